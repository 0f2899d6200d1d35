"""Nobody becomes another player but by a host's word, that player's code, or a release."""

from linkcable.engine.text import folded
from linkcable.protocol.codes import read_code
from linkcable.protocol.requests import ClaimName, Merge, Settle
from linkcable.server.room.rights import Rank


class Ownership:
    def __init__(self, world):
        self._world = world
        self.codes = {}
        """Each that has reached someone, with their player."""
        self._claimed, self._approved, self._ordered, self._proved = set(), set(), set(), set()
        self._players = {}
        """Whom each secret made its holder, at first or by a merge that was in order."""

    def hear(self, peer, request):
        is_host = self._world.referee._room.rights.rank(peer) > Rank.GUEST
        match request:
            case Settle(claims, True) if is_host:
                self._approved.update(claims)
            case Merge(name, into) if is_host:
                self._ordered.add((folded(name), folded(into)))
            case ClaimName(True, ""):
                self._claimed.add((peer.player, peer.namesake))
            case ClaimName(True, code):
                self._proved.add((peer.player, self.codes.get(read_code(code))))

    def check_merge(self, players, source, target):
        names = tuple(folded(players.name_of(each)) for each in (source, target))
        assert (
            (source in self._approved and (source, target) in self._claimed)
            or names in self._ordered
            or (source, target) in self._proved
            or not (players.is_owned(source) and players.is_owned(target))
        ), f"{names[0]} became {names[1]} unasked."
        self._players = {key: target if e == source else e for key, e in self._players.items()}

    def check_links(self):
        room = self._world.referee._room
        keys = dict(self._world.referee.journal.db.read("SELECT key, player FROM keys"))
        self._players = {key: self._players.get(key, player) for key, player in keys.items()}
        assert self._players == keys, "A secret leads to another player."
        for peer in room.people:
            assert not peer.player or peer.name == room.context.players.name_of(peer.player)
            for seat in (room.tables.of[peer].seating.seats[number] for number in peer.seats):
                assert seat.stored.player == peer.player, f"{peer.name} has {seat.name}'s seat."
