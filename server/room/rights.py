"""Who may do what: the one table of rights, and the roles that each peer has."""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, auto
from typing import get_args

from linkcable.engine.errors import Illegal
from linkcable.protocol import replies, requests
from linkcable.protocol.replies import Right
from linkcable.server.peer import Peer
from linkcable.server.room.people import People
from linkcable.server.scheduler import Scheduler
from linkcable.server.storage.database import Database
from linkcable.server.storage.players import Players
from linkcable.server.table.table import Table

EVENING = 12 * 3600
"""Seconds for which an appointed host stays one."""


class Role(Enum):
    HOST = auto()
    ORGANISER = auto()
    STAND_IN = auto()
    UNATTENDED_ENTRANT = auto()
    """An entrant of a tournament that nobody has been running for a while."""
    TABLE_OWNER = auto()
    SERVER_GUEST = auto()
    """Someone who owns their name, at a referee that runs with nobody at it."""


RIGHTS: dict[Role, set[Right]] = {
    Role.HOST: set(get_args(Right)) - {"take_over"},
    Role.ORGANISER: {
        "run_rounds", "pause_rounds", "correct", "withdraw", "enter_computer", "announce",
    },
    Role.STAND_IN: {"run_rounds"},
    Role.UNATTENDED_ENTRANT: {"take_over"},
    Role.TABLE_OWNER: {"start_table", "add_computer", "remove_from_table"},
    Role.SERVER_GUEST: {"open_tournament"},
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
}

_FOR_REQUEST: dict[type, Right] = {
    requests.OpenTournament: "open_tournament",
    requests.Correct: "correct",
    requests.Announce: "announce",
    requests.Start: "start_table",
    requests.Remove: "remove_from_table",
    requests.Release: "release",
    requests.Appoint: "appoint",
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
        self._players, self._time_of_day = Players(db), db.clock
        self._table_of = table_of
        self._tournament_role = tournament_role
        self._scheduler = scheduler
        self._unattended = unattended
        self._appointed: dict[int, float] = {}
        """The seconds that each appointed host had left at the last tick."""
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
        return Rank.APPOINTED if peer.player in self._appointed else Rank.GUEST

    def of(self, peer: Peer) -> set[Right]:
        roles = [self._tournament_role(peer)]
        if self.rank(peer) > Rank.GUEST:
            roles.append(Role.HOST)
        if (table := self._table_of.get(peer)) and table.owner is peer:
            roles.append(Role.TABLE_OWNER)
        if self._unattended and peer.player:
            roles.append(Role.SERVER_GUEST)
        return {right for role in roles if role for right in RIGHTS[role]}

    def check(self, peer: Peer, request: requests.Request) -> None:
        """Refuse a request that needs a right which the peer lacks."""
        right = _FOR_REQUEST.get(type(request))
        if isinstance(request, requests.Organise):
            right = _FOR_ORGANISING[request.action]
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
        self._players.appoint(peer.player, self._time_of_day() + EVENING if request.is_host else 0)
        role = "a host for the evening" if request.is_host else "a guest again"
        self._people.announce(f"{by.name} has made {peer.name} {role}.")
        self.tick(now)

    def tick(self, now: float) -> None:
        """Read the appointments again. They are stored, so that they outlast a restart."""
        self._appointed = self._players.appointed()
        for left in self._appointed.values():
            self._scheduler.wake(self, now + left)
        self.tell(self._people)

    def leave(self, peer: Peer) -> None:
        self._told.pop(peer, None)
        if self._hosts.pop(peer, None):
            self.tell(self._people)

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
        return replies.Rights(
            rights=sorted(rights),
            protected=protected if "remove_from_table" in rights else [],
            hosts=[host.name for host in hosts],
            appointed=[host.name for host, rank in hosts.items() if rank is Rank.APPOINTED],
        )
