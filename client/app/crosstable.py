"""A tournament's results as rows of cells."""

from collections.abc import Iterator

from linkcable.client.app.screen import Row
from linkcable.client.app.wording import score
from linkcable.protocol.replies import Pairing, Tournament


def is_races(tournament: Tournament) -> bool:
    return tournament.format == "races"


def by_entrant(pairings: list[Pairing]) -> dict[int, Pairing]:
    return {seat: pairing for pairing in pairings for seat in pairing.seats}


def result(pairing: Pairing | None, entrant: int, *, races: bool) -> str:
    """W3 is a win against the third row, D a draw and L a loss. A race gives its points."""
    if not pairing:
        return ""
    others = "".join(str(seat + 1) for seat in pairing.seats if seat != entrant)
    if pairing.half_points is None:
        return "..." if races else f"v{others}"
    earned = pairing.earned(entrant)
    return score(earned) if races else "LDW"[min(earned, 2)] + others if others else "bye"


def crosstable(tournament: Tournament) -> list[list[str]]:
    """A row of headings, and then one for each entrant. Opponents go by the number of their row."""
    rounds, races = [by_entrant(each) for each in tournament.rounds], is_races(tournament)
    rows = [["row", "place", "name", "points", "tiebreak"]]
    rows[0] += [f"round {number}" for number, _ in enumerate(rounds, 1)]
    for index, each in enumerate(tournament.entrants):
        figures = [score(each.half_points), f"{round(each.tiebreak, 2):g}"]
        results = [result(pairings.get(index), index, races=races) for pairings in rounds]
        rows.append([str(index + 1), str(each.place), each.name, *figures, *results])
    return rows


def compact(tournament: Tournament, own_name: str) -> list[Row]:
    """The crosstable for a screen."""
    numbers = (str(number) for number, _ in enumerate(tournament.rounds, 1))
    rows = [
        Row((row, name, *rest), kind="own" if name == own_name else "entry")
        for row, _, name, *rest in crosstable(tournament)[1:]
    ]
    return [Row(("", "Player", "Points", "Tiebreak", *numbers), kind="labels"), *rows]


def legend(tournament: Tournament) -> str:
    swiss = "W3 is a win against row 3, D a draw and L a loss."
    return "The points of each race." if is_races(tournament) else swiss


def podium(tournament: Tournament) -> Iterator[tuple[int, tuple[str, ...], str]]:
    """Each of the first three places that anyone has: its number, its names and their points."""
    for place in (1, 2, 3):
        if there := [e for e in tournament.entrants if e.place == place and e.status != "removed"]:
            yield place, tuple(each.name for each in there), points(there[0].half_points)


def points(half_points: int) -> str:
    return "1 point" if half_points == 2 else f"{score(half_points)} points"


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"
