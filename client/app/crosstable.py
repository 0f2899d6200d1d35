"""A tournament's results as rows of cells."""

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
    numbered = (f"round {number}" for number, _ in enumerate(rounds, 1))
    rows = [["place", "name", "points", "tiebreak", *numbered, "row", "status"]]
    for index, each in enumerate(tournament.entrants):
        figures = [score(each.half_points), f"{round(each.tiebreak, 2):g}"]
        results = [result(pairings.get(index), index, races=races) for pairings in rounds]
        status = "removed" if each.status == "removed" else ""
        rows.append([str(each.place), each.name, *figures, *results, str(index + 1), status])
    return rows


def compact(tournament: Tournament, own_name: str) -> list[Row]:
    """The crosstable for a screen. Only a race has no use for the rows' numbers."""
    numbers = (str(number) for number, _ in enumerate(tournament.rounds, 1))
    rows = [Row(("", "Player", "Points", "Tiebreak", *numbers, "Row"), kind="labels")]
    for place, name, *rest, status in crosstable(tournament)[1:]:
        cells = (f"{place}.", f"{name} ({status})" if status else name, *rest)
        rows.append(Row(cells, kind="own" if name == own_name else "entry"))
    return [row._replace(cells=row.cells[:-1]) for row in rows] if is_races(tournament) else rows


def legend(tournament: Tournament) -> str:
    swiss = "W3 is a win against row 3, D a draw, L a loss, and v a game with no result."
    return "The points of each race." if is_races(tournament) else swiss


def podium(tournament: Tournament) -> list[tuple[int, tuple[str, ...], str]]:
    """The first three places of a finished tournament: each one's number, names and points."""
    scorers = [e for e in tournament.entrants if e.half_points and e.status != "removed"]
    steps = ((place, [each for each in scorers if each.place == place]) for place in (1, 2, 3))
    return [
        (place, tuple(each.name for each in there), points(there[0].half_points))
        for place, there in steps
        if there and tournament.stage == "over"
    ]


def points(half_points: int) -> str:
    return "1 point" if half_points == 2 else f"{score(half_points)} points"


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{suffix or 'th'}"
