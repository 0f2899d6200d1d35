"""Who may do what: the one table of rights, and the roles that each peer has."""

import logging
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from itertools import islice
from typing import get_args

from linkcable.engine.errors import Illegal
from linkcable.protocol import replies, requests
from linkcable.protocol.replies import Right
from linkcable.server.peer import Peer
from linkcable.server.room.people import People
from linkcable.server.scheduler import Scheduler
from linkcable.server.storage.database import Database
from linkcable.server.storage.players import Mark, Players
from linkcable.server.table.table import Table

log = logging.getLogger("linkcable")

MOST_CLAIMS = 200


class Role(Enum):
    HOST = auto()
    ORGANISER = auto()
    STAND_IN = auto()
    UNATTENDED_ENTRANT = auto()
    """An entrant of a tournament that nobody has been running for a while."""
    TABLE_OWNER = auto()
    SERVER_GUEST = auto()
    """Someone who owns their name, at a referee that runs with nobody at it."""
    NAME_OWNER = auto()
    TRUSTED_OWNER = auto()
    """Someone who owns their name, and whom no host has muted or renamed this evening."""


RIGHTS: dict[Role, set[Right]] = {
    Role.HOST: set(get_args(Right)) - {"take_over", "rename_self", "move_device"},
    Role.ORGANISER: {
        "run_rounds", "pause_rounds", "correct", "withdraw", "enter_computer", "announce",
    },
    Role.STAND_IN: {"run_rounds"},
    Role.UNATTENDED_ENTRANT: {"take_over"},
    Role.TABLE_OWNER: {"start_table", "add_computer", "remove_from_table"},
    Role.SERVER_GUEST: {"open_tournament"},
    Role.NAME_OWNER: {"move_device"},
    Role.TRUSTED_OWNER: {"rename_self"},
}  # fmt: skip

REFUSALS: dict[Right, str] = {
    "open_tournament": "Only a host can open a tournament here.",
    "run_rounds": "Only the organiser or a host can start or end the rounds.",
    "pause_rounds": "Only the organiser or a host can pause the rounds.",
    "correct": "Only the organiser or a host can correct a result.",
    "withdraw": "Only the organiser or a host can remove an entrant.",
    "enter_computer": "Only the organiser or a host can enter a computer.",
    "take_over": "Only an entrant can take over, once the organiser has been away for a while.",
    "announce": "Only the organiser or a host can announce.",
    "start_table": "Only the player who opened the table can start.",
    "add_computer": "Only the player who opened the table can add a computer.",
    "remove_from_table": "Only a host, or whoever opened the table, can remove someone.",
    "remove_from_server": "Only a host can remove someone from the server.",
    "release": "Only a host can release a name.",
    "appoint": "Only a host can make someone a host.",
    "keep_order": "Only a host can do that to someone else.",
    "rename_self": "You cannot change your name now: ask a host.",
    "move_device": "You own no name here, so there is none to move.",
}

_FOR_REQUEST: dict[type, Right] = {
    requests.OpenTournament: "open_tournament",
    requests.Correct: "correct",
    requests.Announce: "announce",
    requests.Start: "start_table",
    requests.Remove: "remove_from_table",
    requests.Release: "release",
    requests.Appoint: "appoint",
    requests.Moderate: "keep_order",
    requests.Merge: "keep_order",
    requests.Settle: "keep_order",
    requests.GetCode: "move_device",
}
_FOR_ORGANISING: dict[str, Right] = {
    "start": "run_rounds",
    "resume": "run_rounds",
    "end": "run_rounds",
    "pause": "pause_rounds",
    "remove": "withdraw",
    "take_over": "take_over",
}


class Rank(IntEnum):
    """All but a guest are hosts. Nobody can remove someone of a higher rank."""

    GUEST = auto()
    APPOINTED = auto()
    HAS_FOLDER = auto()
    RUNS_REFEREE = auto()


class Rights:
    def __init__(
        self,
        people: People,
        db: Database,
        table_of: Mapping[Peer, Table],
        tournament_role: Callable[[Peer], Role | None],
        scheduler: Scheduler,
        *,
        unattended: bool,
    ) -> None:
        self._people = people
        self._players = Players(db)
        self._table_of = table_of
        self._tournament_role = tournament_role
        self._scheduler = scheduler
        self._unattended = unattended
        self.has_chat = True
        self.muted_guests: set[str] = set()
        """The muted names that nobody owns. A player's mark is stored."""
        self._marked: dict[Mark, dict[int, float]] = {mark: {} for mark in get_args(Mark)}
        """The players who had each mark at the last tick, with the seconds that it had left."""
        self._hosts: dict[Peer, Rank] = {}
        """Those who are connected."""
        self._told: dict[Peer, replies.Rights] = {}

    @property
    def hosts(self) -> list[Peer]:
        return list(self._hosts)

    def rank(self, peer: Peer) -> Rank:
        if not peer.is_person:
            return Rank.GUEST
        if peer.is_in_process:
            return Rank.RUNS_REFEREE
        if peer.has_host_folder:
            return Rank.HAS_FOLDER
        return Rank.APPOINTED if peer.player in self._marked["host"] else Rank.GUEST

    def check_outranks(self, by: Peer, peers: Iterable[Peer]) -> None:
        for peer in peers:
            if self.rank(peer) > self.rank(by):
                raise Illegal(f"You cannot do that to {peer.name}, who is a host.", "forbidden")

    def is_muted(self, peer: Peer) -> bool:
        is_marked = peer.name in self.muted_guests or peer.player in self._marked["muted"]
        return is_marked and self.rank(peer) <= Rank.APPOINTED

    def check_may_talk(self, peer: Peer) -> None:
        if self.is_muted(peer):
            raise Illegal("A host has muted you.", "forbidden")
        if not self.has_chat and self.rank(peer) is Rank.GUEST:
            raise Illegal("Chat is off here.", "forbidden")

    def claims(self) -> dict[int, int]:
        """Those that a host may approve, since the name's owner is not here."""
        found = self._players.claims().items()
        return {claimant: owner for claimant, owner in found if not self._people.is_awake(owner)}

    def of(self, peer: Peer) -> set[Right]:
        roles = [self._tournament_role(peer)]
        if self.rank(peer) > Rank.GUEST:
            roles.append(Role.HOST)
        if (table := self._table_of.get(peer)) and table.owner is peer:
            roles.append(Role.TABLE_OWNER)
        if self._unattended and peer.player:
            roles.append(Role.SERVER_GUEST)
        if peer.player:
            roles.append(Role.NAME_OWNER)
            if not (self.is_muted(peer) or peer.player in self._marked["renamed"]):
                roles.append(Role.TRUSTED_OWNER)
        return {right for role in roles if role for right in RIGHTS[role]}

    def check(self, peer: Peer, request: requests.Request) -> None:
        """Refuse a request that needs a right which the peer lacks."""
        right = _FOR_REQUEST.get(type(request))
        if isinstance(request, requests.Organise):
            right = _FOR_ORGANISING[request.action]
        elif isinstance(request, requests.Rename):
            right = "keep_order" if request.player else "rename_self"
        table = self._table_of.get(peer)
        if right == "start_table" and table and table.offers.is_rematch_by(peer.seats):
            return
        if right and right not in self.of(peer):
            raise Illegal(REFUSALS[right], "forbidden")

    def check_computer(self, computer: Peer, table: Table | None) -> None:
        """A built-in computer joins a table, or else the tournament, by its bringer's right."""
        right: Right = "add_computer" if table else "enter_computer"
        for peer in self._people.links_of(computer.brought_by[0] if computer.brought_by else 0):
            is_there = not table or self._table_of.get(peer) is table
            if is_there and right in self.of(peer):
                return
        if not computer.is_in_process:
            raise Illegal(REFUSALS[right], "forbidden")

    def appoint(self, by: Peer, request: requests.Appoint, now: float) -> None:
        peer = self._people.named(request.name, but=by)
        if self.rank(peer) > Rank.APPOINTED:
            raise Illegal(f"{peer.name} is a host already, and stays one.")
        if not peer.player:
            raise Illegal(f"{peer.name} does not own that name, and so cannot be a host.")
        self._players.set_mark(peer.player, "host", is_on=request.is_host)
        role = "a host for the evening" if request.is_host else "a guest again"
        self._people.announce(news := f"{by.name} has made {peer.name} {role}.")
        log.info("%s", news)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Read the marks again. They are stored, so that they outlast a restart."""
        for mark in self._marked:
            self._marked[mark] = self._players.marked(mark)
            for left in self._marked[mark].values():
                self._scheduler.wake(self, now + left)
        self.tell(self._people)

    def presence_changed(self, peer: Peer) -> None:
        """Whether a name can be claimed goes by whether its owner is here."""
        self.tell([peer, *self._people.namesakes.get(peer.player, ()), *self._hosts])

    def leave(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        if self._hosts.pop(peer, None):
            self.tell(self._people)
        self.presence_changed(peer)

    def tell(self, peers: Iterable[Peer]) -> None:
        """Send each of these its rights, if they have changed. A change of hosts concerns all."""
        before, present = self._hosts.copy(), [each for each in peers if each in self._people]
        for peer in present:
            if (rank := self.rank(peer)) > Rank.GUEST:
                self._hosts[peer] = rank
            else:
                self._hosts.pop(peer, None)
        for peer in present if self._hosts == before else self._people:
            if peer.wants_rights and (message := self._message(peer)) != self._told.get(peer):
                self._told[peer] = message
                peer.tell(message)

    def _message(self, peer: Peer) -> replies.Rights:
        rights, own_rank = self.of(peer), self.rank(peer)
        protected = [host.name for host, rank in self._hosts.items() if rank > own_rank]
        hosts = self._hosts if "appoint" in rights else {}
        message = replies.Rights(
            rights=sorted(rights),
            protected=protected if "remove_from_table" in rights else [],
            hosts=[host.name for host in hosts],
            appointed=[host.name for host, rank in hosts.items() if rank is Rank.APPOINTED],
            namesake=self._namesake(peer) if peer.namesake else None,
            is_muted=self.is_muted(peer),
            has_chat=self.has_chat,
        )
        if "keep_order" in rights:
            name_of, claims = self._players.name_of, islice(self.claims().items(), MOST_CLAIMS)
            message.claims = [replies.NameClaim(a, name_of(a), name_of(b)) for a, b in claims]
            message.muted = [*map(name_of, self._marked["muted"]), *self.muted_guests]
        return message

    def _namesake(self, peer: Peer) -> replies.Namesake:
        claim = self._players.claim_of(peer.player)
        is_barred = peer.namesake in self._marked["barred"]
        is_unasked = claim is None and not peer.has_met_namesake
        return replies.Namesake(
            name=self._players.name_of(peer.namesake),
            is_absent=not (self._people.is_awake(peer.namesake) or is_barred),
            claim="unasked" if is_unasked else "waiting" if claim else "none",
        )
