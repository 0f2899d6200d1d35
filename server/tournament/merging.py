"""Makes one entry of two that turn out to be the same person's."""

from collections.abc import Callable
from itertools import chain, count

from linkcable.server.storage.journal import StoredSeat
from linkcable.server.tournament.scoring import Pairing
from linkcable.server.tournament.state import State


def merge_entries(
    state: State, spare: int, kept: int, has_moved: Callable[[Pairing, int], bool]
) -> None:
    """In a round in which both were paired, the person keeps the game that they really played.

    The other stays with the spare entry, which is removed, so that its opponent keeps their result.
    """

    def merit(pairings: list[Pairing], entrant: int) -> tuple[bool, float]:
        if not (pairing := next((e for e in pairings if entrant in e.seats), None)):
            return False, -1
        if pairing.half_points is None:
            return has_moved(pairing, entrant), 0.5
        was_played = len(pairing.seats) > 1 and not pairing.forfeit
        return was_played, pairing.half_points[pairing.seats.index(entrant)]

    person, other, swap = state.entrants[kept], state.entrants[spare], {spare: kept, kept: spare}
    for pairings in state.rounds:
        if merit(pairings, spare) > merit(pairings, kept):
            if pairings is state.rounds[-1]:
                person.seat.key = other.seat.key  # by which they are seated at its table
            for pairing in pairings:
                pairing.seats = [swap.get(seat, seat) for seat in pairing.seats]
    if person.status != "removed" and other.status != "sitting out":
        person.status, person.forfeited = other.status, False
    has_games = any(spare in pairing.seats for pairing in chain(*state.rounds))
    other.status, other.forfeited = "removed" if has_games else "sitting out", False
    taken = {each.name for each in state.entrants}
    names = (f"{person.name} (entry {number})" for number in count(2))
    other.name, other.seat = next(e for e in names if e not in taken), StoredSeat(key="")
