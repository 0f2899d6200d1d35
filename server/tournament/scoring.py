"""Points and places. Points are counted in halves, so that they stay whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

WIN = 2


class Pairing(Struct):
    seats: list[int]
    """Entrants in seat order, so the first moves first. One alone has a bye."""
    half_points: list[int] | None = None
    """For each seat. None while the game is on."""
    forfeit: bool = False
    """Whether the result was given without play."""
    table: str = ""


Round = list[Pairing]


class Row(NamedTuple):
    place: int
    entrant: int
    half_points: int
    tiebreak: float


def totals(rounds: Sequence[Round]) -> Counter[int]:
    """Each entrant's half points."""
    total: Counter[int] = Counter()
    for result in _results(rounds):
        total.update(result)
    return total


def standings(
    entrants: Sequence[int], rounds: Sequence[Round], *, races: bool, last: Container[int] = ()
) -> list[Row]:
    """Best first. Those equal on points and tiebreak share a place, in the order given.

    Those in `last` come after all the others, whatever their points.

    The tiebreak is Sonneborn-Berger: the points of those beaten, and half the points of those
    drawn with. In races it is 1 for each first place, 1/2 for each second, 1/3 for a third...
    """
    total, tiebreak = totals(rounds), defaultdict[int, Fraction](Fraction)
    for result in _results(rounds):
        for entrant, earned in result.items():
            if not races:
                opposition = sum(total[other] for other in result if other != entrant)
                tiebreak[entrant] += Fraction(earned * opposition, WIN * WIN)
            elif earned:
                tiebreak[entrant] += Fraction(1, 1 + sum(e > earned for e in result.values()))
    rows: list[Row] = []
    places: dict[object, int] = {}
    ranks = {each: (each in last, -total[each], -tiebreak[each]) for each in entrants}
    for entrant in sorted(entrants, key=ranks.__getitem__):
        place = places.setdefault(ranks[entrant], len(rows) + 1)
        rows.append(Row(place, entrant, total[entrant], float(tiebreak[entrant])))
    return rows


def race_half_points(places: Sequence[int], field: int) -> list[int]:
    """First place earns `field` points, and each later place one less. Equals share the mean."""
    ranked, first = sorted(places), max(field, len(places))
    return [2 * (first - ranked.index(place)) - (ranked.count(place) - 1) for place in places]


def _results(rounds: Sequence[Round]) -> Iterator[dict[int, int]]:
    for pairings in rounds:
        for pairing in pairings:
            if pairing.half_points is not None:
                yield dict(zip(pairing.seats, pairing.half_points, strict=True))
