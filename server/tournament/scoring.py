"""Points and places. Points are counted in halves, so that they stay whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from linkcable.engine.places import places

WIN = 2


class Pairing(Struct):
    seats: list[int]
    """Entrants in seat order, so the first moves first. One alone has a bye."""
    half_points: list[int] | None = None
    """For each seat. None while the game is on."""
    forfeit: bool = False
    """Whether the result was given without play."""
    table: str = ""
    game: int = 0
    """The id of its finished game, whose stored result `half_points` is a copy of."""


Round = list[Pairing]


class Row(NamedTuple):
    place: int
    entrant: int
    half_points: int
    tiebreak: float


def totals(rounds: Sequence[Round]) -> Counter[int]:
    """Each entrant's half points."""
    total: Counter[int] = Counter()
    for _, result in _results(rounds):
        total.update(result)
    return total


def standings(
    entrants: Sequence[int], rounds: Sequence[Round], *, races: bool, last: Container[int] = ()
) -> list[Row]:
    """Best first. Those equal on points and tiebreak share a place, in the order given.

    Those in `last` come after all the others, whatever their points.

    The tiebreak is Sonneborn-Berger: the points of those beaten, and half the points of those
    drawn with. A bye or a forfeit counts as a game against someone with the player's own points.
    In races the tiebreak is 1 for each first place, 1/2 for each second, 1/3 for a third...
    """
    total, tiebreak = totals(rounds), defaultdict[int, Fraction](Fraction)
    for pairing, result in _results(rounds):
        ranks = places([-earned for earned in result.values()])
        opponents = pairing.seats if pairing.forfeit else pairing.seats[::-1]
        for (entrant, earned), place, opponent in zip(
            result.items(), ranks, opponents, strict=True
        ):
            if not races:
                tiebreak[entrant] += Fraction(earned * total[opponent], WIN * WIN)
            elif earned:
                tiebreak[entrant] += Fraction(1, place)
    ranks = places([(each in last, -total[each], -tiebreak[each]) for each in entrants])
    rows = (
        Row(place, entrant, total[entrant], float(tiebreak[entrant]))
        for place, entrant in zip(ranks, entrants, strict=True)
    )
    return sorted(rows, key=lambda row: row.place)


def race_half_points(ranks: Sequence[int], field: int) -> list[int]:
    """First place earns `field` points, and each later place one less. Equals share the mean."""
    first = max(field, len(ranks))
    return [2 * (first + 1 - place) - (ranks.count(place) - 1) for place in ranks]


def _results(rounds: Sequence[Round]) -> Iterator[tuple[Pairing, dict[int, int]]]:
    for pairings in rounds:
        for pairing in pairings:
            if pairing.half_points is not None:
                yield pairing, dict(zip(pairing.seats, pairing.half_points, strict=True))
