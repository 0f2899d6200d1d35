"""Who has entered a tournament, and which of them are here."""

from itertools import chain, count

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.server.peer import Peer
from linkcable.server.table.seating import is_same_holder, new_seat
from linkcable.server.tournament.state import Entrant

MOST_ENTRANTS = 200


class Entries:
    def __init__(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants
        self.peers: dict[int, Peer] = {}

    def enter(self, peer: Peer, key: str, playing: bool | None) -> int:
        """Returns the entrant's number. With `playing` None, they come back as they were."""
        if (number := self.find(peer, key)) is None:
            if len(self._entrants) >= MOST_ENTRANTS:
                raise Illegal(f"The tournament is full, with {MOST_ENTRANTS} players.", "full")
            taken, wanted = {each.name for each in self._entrants}, peer.name
            names = chain([wanted], (f"{wanted} #{n}" for n in count(2)))
            number, name = len(self._entrants), next(e for e in names if e not in taken)
            self._entrants.append(Entrant(name, new_seat(key, peer)))
        entrant = self._entrants[number]
        if entrant.status == "removed":
            raise Illegal("The organiser has removed you from the tournament.", "forbidden")
        if playing is not None:
            entrant.status = "in" if playing else "sitting out"
        self.leave(peer)
        self.peers[number] = peer
        return number

    def leave(self, peer: Peer) -> bool:
        """Returns whether the peer was an entrant."""
        before, self.peers = self.peers, {n: e for n, e in self.peers.items() if e is not peer}
        return len(before) > len(self.peers)

    def ready(self) -> list[int]:
        """Those to pair."""
        return sorted(number for number in self.peers if self._entrants[number].status == "in")

    def named(self, name: str) -> int:
        exact = [n for n, each in enumerate(self._entrants) if each.name == name]
        alike = [n for n, e in enumerate(self._entrants) if folded(e.name) == folded(name)]
        if not alike:
            raise Illegal(f"Nobody in the tournament is called {quoted(name)}.")
        return (exact or alike)[0]

    def absent_computers(self, player: str) -> list[int]:
        """The levels of those that a player brought, and has to start again."""
        absent = (e for n, e in enumerate(self._entrants) if n not in self.peers)
        brought = filter(None, (each.seat.brought_by for each in absent if each.status == "in"))
        return [level for owner, level in brought if owner == player]

    def find(self, peer: Peer, key: str) -> int | None:
        numbered = list(enumerate(each.seat for each in self._entrants))
        own = (n for n, seat in numbered if seat.key == key or self.peers.get(n) is peer)
        same = (n for n, seat in numbered if is_same_holder(seat, peer, n in self.peers))
        return next(chain(own, same), None)
