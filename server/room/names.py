"""Renaming a player and merging two, in storage and wherever the room has them."""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded, tidy
from linkcable.protocol.replies import Renamed, Said
from linkcable.protocol.requests import Merge, Rename
from linkcable.server.limits import Throttle
from linkcable.server.peer import Peer, tell_all
from linkcable.server.room.room import Room

log = logging.getLogger("linkcable")

RENAMES_AT_ONCE, SECONDS_A_RENAME = 3, 60


class Names:
    def __init__(self, room: Room, on_change: Callable[[int, int, float], None]) -> None:
        """`on_change` gets a player's old id and their new one, which a renaming leaves alike."""
        self._room, self._players, self._on_change = room, room.context.players, on_change
        self._renames = defaultdict[int, Throttle](
            partial(Throttle, 1 / SECONDS_A_RENAME, RENAMES_AT_ONCE)
        )

    def rename(self, by: Peer, request: Rename, now: float) -> None:
        room, players = self._room, self._players
        player = players.named(request.player) if request.player else by.player
        old, name = players.name_of(player), tidy(request.name, room.context.limits.name, "A name")
        room.rights.check_outranks(by, room.people.links_of(player))
        if (other := players.find(name)) == player:
            other = 0
        is_used = any(folded(e.name) == folded(name) and e.player != player for e in room.people)
        if is_used or players.is_owned(other) or players.has_public_results(other):
            raise Illegal(f"The name {quoted(name)} is taken here.")
        if player != by.player:
            players.set_mark(player, "renamed")
        elif not self._renames[player].allows(now):
            raise Illegal("You have changed your name several times. Wait a minute.", "limit")
        if other:  # a name that nobody owns goes to whoever next asks for it
            players.merge(other, player)
        players.rename(player, name)
        self._spread(player, player, old, now)
        log.info("%s renamed %s to %s", by.name if request.player else old, old, name)
        by.tell(Said("", f"{old} is now called {name}.", announced=True))

    def merge_for(self, by: Peer, request: Merge, now: float) -> None:
        source, target = map(self._players.named, (request.name, request.into))
        if source == target:
            raise Illegal("Those are one player already.")
        self.check_may_merge(by, source, target)
        old, new = map(self._players.name_of, (source, target))
        self.merge(source, target, now)
        log.info("%s merged %s into %s", by.name, old, new)
        by.tell(Said("", f"{old} is now part of {new}.", announced=True))

    def check_may_merge(self, by: Peer, source: int, target: int) -> None:
        links_of = self._room.people.links_of
        self._room.rights.check_outranks(by, [*links_of(source), *links_of(target)])

    def merge(self, source: int, target: int, now: float, *, is_move: bool = False) -> None:
        """The target's other devices are let go if they are asleep, or if this `is_move`."""
        room, old = self._room, self._players.name_of(source)
        for peer in room.people.links_of(target) if is_move or room.people.links_of(source) else ():
            if (is_move or peer.is_asleep) and not peer.is_in_process:
                room.tables.part(peer, now)
                peer.dismiss("removed", "You have gone on at another device.")
        for claimant, owner in self._players.claims().items():
            if owner == target and claimant != source:
                news = f"Someone else has turned out to be {self._players.name_of(target)}."
                tell_all(room.people.links_of(claimant), Said("", news, announced=True))
        self._players.merge(source, target)
        self._spread(source, target, old, now)

    def _spread(self, source: int, target: int, old: str, now: float) -> None:
        room, new = self._room, self._players.name_of(target)
        links = [*room.people.links_of(source)]
        room.people.follow_names(source, target)
        room.people.tell_navigators(Renamed(old, new, source != target))
        room.challenges.rename(old, new)
        room.tables.follow_names(source, old, new, now)
        self._on_change(source, target, now)
        room.rights.tick(now)
        for peer in links:
            room.challenges.greet(peer)
            if peer not in room.tables.of:
                peer.table_name = new
