"""How "ann #2" becomes ann again: by a host's approval, by ann's code, or once ann is freed."""

import logging
from collections.abc import Iterable
from hmac import compare_digest
from typing import NamedTuple

from linkcable.engine.errors import Illegal
from linkcable.protocol.codes import LETTERS, read_code
from linkcable.protocol.replies import Code, Said
from linkcable.protocol.requests import ClaimName, Settle
from linkcable.server.access import TOO_MANY_GUESSES, Guesses
from linkcable.server.peer import Peer, tell_all
from linkcable.server.room.names import Names
from linkcable.server.room.room import Room
from linkcable.server.scheduler import Job
from linkcable.server.storage.players import NOT_CLAIMED

log = logging.getLogger("linkcable")

CODE_LENGTH, CODE_LASTS = 8, 600


class _Issued(NamedTuple):
    code: str
    until: float


class Claims:
    def __init__(self, room: Room, names: Names, guesses: Guesses) -> None:
        self._room, self._players, self._names = room, room.context.players, names
        self._guesses = guesses
        self._codes: dict[int, _Issued] = {}

    def give_code(self, peer: Peer, now: float) -> None:
        """It replaces the player's last one."""
        code = "".join(self._room.context.rng.choice(LETTERS) for _ in range(CODE_LENGTH))
        self._codes[peer.player] = _Issued(code, now + CODE_LASTS)
        peer.tell(Code(code, CODE_LASTS))

    def claim(self, peer: Peer, request: ClaimName, now: float) -> None:
        if not (owner := peer.namesake):
            raise Illegal("Your name is your own. To be someone else, join under their name.")
        claimant, name = peer.name, self._players.name_of(owner)
        if not request.is_theirs:
            self._players.set_claim(peer.player, NOT_CLAIMED)
            answer = f"You stay {claimant}."
        elif owner in self._players.marked("barred"):
            raise Illegal(f"The host has removed {name}.", "forbidden")
        elif request.code:
            self._use_code(peer, read_code(request.code), now)
            self._names.merge(peer.player, owner, now, is_move=True)
            log.info("%s gave %s's code", claimant, name)
            answer = f"You are {name} again."
        elif self._room.people.is_awake(owner):
            raise Illegal(f"{name} is here. If that is you, get a code on that device.")
        else:
            self._players.set_claim(peer.player, owner)
            log.info("%s claims to be %s, from %s", claimant, name, peer.address)
            answer = f"A host has been asked whether you are {name}. You can play meanwhile."
        self._room.rights.presence_changed(peer)
        peer.tell(Said("", answer, announced=True))

    def settle(self, by: Peer, request: Settle) -> Job:
        """A claim at each step. One that has lapsed meanwhile is passed over."""
        room, players, settled = self._room, self._players, []
        for claimant in request.claims:
            if not (owner := room.rights.claims().get(claimant)):
                continue
            old, name = players.name_of(claimant), players.name_of(owner)
            if request.approve:
                self._names.check_may_merge(by, claimant, owner)
                self._names.merge(claimant, owner, room.scheduler.now)
            else:
                players.set_claim(claimant, NOT_CLAIMED)
                refusal = Said("", f"{by.name} says that you are not {name}.", announced=True)
                tell_all(room.people.links_of(claimant), refusal)
                room.rights.tell([*room.people.links_of(claimant), *room.rights.hosts])
            settled.append(name)
            log.info("%s %s %s as %s", by.name, ("refused", "approved")[request.approve], old, name)
            yield
        if not settled:
            raise Illegal("That claim no longer waits.", "stale")
        verdict = "Approved" if request.approve else "Refused"
        by.tell(Said("", f"{verdict}: {', '.join(settled)}.", announced=True))

    def take_if_freed(self, player: int, now: float) -> int:
        """Give a numbered player the name that has since been released. Returns who they are."""
        players = self._players
        freed = players.namesake_of(players.name_of(player))
        if not freed or players.is_owned(freed) or players.claim_of(player) == NOT_CLAIMED:
            return player
        log.info("%s takes the free name %s", players.name_of(player), players.name_of(freed))
        self._names.merge(player, freed, now, is_move=True)
        return freed

    def note_finishers(self, players: Iterable[int]) -> None:
        """Nobody who has seen ann finish a game is asked whether they are ann when she goes."""
        people = self._room.people
        for player in players:
            if (others := people.namesakes.get(player)) and people.is_awake(player):
                for peer in others:
                    peer.has_met_namesake = True
                self._room.rights.tell(others)

    def notice_releases(self, now: float) -> None:
        """The `release` command runs in another process, which cannot tell this one."""
        for owner, peers in [*self._room.people.namesakes.items()]:
            for peer in [] if self._players.is_owned(owner) else [*peers]:
                self.take_if_freed(peer.player, now)

    def _use_code(self, peer: Peer, code: str, now: float) -> None:
        if self._guesses.must_wait(peer.address, now):
            raise Illegal(TOO_MANY_GUESSES, "limit")
        issued = self._codes.get(peer.namesake)
        given = code.encode(errors="replace")
        if not (issued and now < issued.until and compare_digest(given, issued.code.encode())):
            # The same guess at another name is a new one.
            self._guesses.count_wrong(peer.address, f"{peer.namesake} {code}", now)
            log.info("A wrong code for a name came from %s", peer.address)
            raise Illegal("That code is wrong or too old. Compare it with your other device's.")
        del self._codes[peer.namesake]
