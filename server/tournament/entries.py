"""Who has entered a tournament, and which of them are awake."""

from itertools import chain, count

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.server.peer import Peer
from linkcable.server.table.seating import is_same_holder, new_seat
from linkcable.server.tournament.state import Entrant

MOST_ENTRANTS = 200


class Entries:
    """An entry belongs to a person. A link only says where to seat them."""

    def __init__(self, entrants: list[Entrant]) -> None:
        self._entrants = entrants
        self.peers: dict[int, Peer] = {}
        self.numbers: dict[Peer, int] = {}

    def enter(self, peer: Peer, key: str, playing: bool | None) -> int:
        """Returns the entrant's number. With `playing` None, they come back as they were."""
        if (number := self.find(peer, key)) is None:
            number = self._add(peer, key)
        entrant = self._entrants[number]
        if entrant.status == "removed":
            raise Illegal("The organiser has removed you from the tournament.", "forbidden")
        if entrant.forfeited and peer.is_computer and playing is None:
            playing = True  # it has no button to press
        if playing is not None:
            entrant.status, entrant.forfeited = "in" if playing else "sitting out", False
        self.leave(peer)
        if previous := self.peers.get(number):
            self.leave(previous)
        self.peers[number], self.numbers[peer] = peer, number
        return number

    def leave(self, peer: Peer) -> int | None:
        """Returns the number of the entrant whose link it was."""
        if (number := self.numbers.pop(peer, None)) is not None:
            del self.peers[number]
        return number

    def sit_out_for_forfeit(self, number: int) -> None:
        entrant, peer = self._entrants[number], self.peers.get(number)
        if entrant.status == "in" and not (peer and peer.is_computer):
            entrant.status, entrant.forfeited = "sitting out", True

    def is_awake(self, number: int) -> bool:
        return number in self.peers and not self.peers[number].is_asleep

    def named(self, name: str) -> int:
        exact = [n for n, each in enumerate(self._entrants) if each.name == name]
        alike = [n for n, e in enumerate(self._entrants) if folded(e.name) == folded(name)]
        if not alike:
            raise Illegal(f"Nobody in the tournament is called {quoted(name)}.")
        return (exact or alike)[0]

    def of_player(self, player: int) -> int | None:
        return next((n for n, e in enumerate(self._entrants) if e.seat.player == player), None)

    def absent_computers(self, player: int) -> list[int]:
        """The levels of those that a player brought, and has to start again."""
        absent = (e for n, e in enumerate(self._entrants) if n not in self.peers)
        wanted = (each for each in absent if each.status == "in" or each.forfeited)
        brought = filter(None, (each.seat.brought_by for each in wanted))
        return [level for owner, level in brought if owner == player]

    def find(self, peer: Peer, key: str = "") -> int | None:
        if peer in self.numbers:
            return self.numbers[peer]
        numbered = list(enumerate(self._entrants))
        own = (n for n, each in numbered if each.seat.key == key)
        same = [n for n, each in numbered if is_same_holder(each.seat, peer, n in self.peers)]
        if peer.is_built_in:  # it need not be the very computer that was removed
            same = [n for n in same if self._entrants[n].status != "removed"]
        return next(chain(own, same), None)

    def _add(self, peer: Peer, key: str) -> int:
        if len(self._entrants) >= MOST_ENTRANTS:
            raise Illegal(f"The tournament is full, with {MOST_ENTRANTS} players.", "full")
        taken = {each.name for each in self._entrants}
        names = chain([peer.name], (f"{peer.name} #{n}" for n in count(2)))
        self._entrants.append(
            Entrant(next(e for e in names if e not in taken), new_seat(key, peer))
        )
        return len(self._entrants) - 1
