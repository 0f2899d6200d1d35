"""The standings and best times, as rows."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

from linkcable.client.app.screen import Row
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.places import places
from linkcable.protocol.replies import SoloRun, Standing, Standings
from linkcable.protocol.requests import GetStandings

ALL_GAMES = "All games"
COLUMNS = ("Won", "Drawn", "Lost", "Points", "Tonight", "Rating")
RUN_COLUMNS = ("Won", "Win rate", "Streak", "Longest", "Average")


def points(number: float) -> str:
    return f"{round(number, 1):.10g}"


def read_days(since: str, until: str) -> GetStandings:
    """Either may be empty."""
    first, last = _read_day(since), _read_day(until)
    if first and last and first > last:
        raise Illegal(f"{first} comes after {last}: give the earlier day first.")
    return GetStandings(first, last)


def read_period(text: str) -> GetStandings:
    """As "tonight", "all", "DAY", which is the first, or "DAY to DAY"."""
    words = text.lower().replace(" to ", " ").split()
    if words in ([], ["all"], ["all", "time"], ["tonight"]):
        return GetStandings(tonight=words == ["tonight"])
    return read_days(words[0], " ".join(words[1:]))


def period_in_words(period: GetStandings) -> str:
    if period.tonight:
        return "tonight"
    ends = (("from", period.since), ("to", period.until))
    return " ".join(f"{word} {day}" for word, day in ends if day) or "all time"


def combined(results: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """Each player's figures over all games, with their place, best first."""
    totals: dict[str, Standing] = {}
    for each in results:
        total = totals.setdefault(each.name, Standing(each.name, ALL_GAMES, 0, 0, 0))
        total.won += each.won
        total.drawn += each.drawn
        total.lost += each.lost
        total.points = round(total.points + each.points, 6)
        if each.today is not None:
            total.today = (total.today or 0) + each.today
    return _placed(sorted(totals.values(), key=lambda e: (-e.points, e.lost, e.name)))


def by_game(found: Standings, own_name: str, only: str = "") -> list[Row]:
    """A table of all games, one for each, and then the solo games. `only` is one table's title."""
    rows = []
    for number, (title, table) in enumerate(_tables(found, only).items()):
        rows += [Row((title,), kind="heading"), Row(("", "Player", *COLUMNS), kind="labels")]
        for place, each in table:
            cells = (f"{place}.", each.name, *figures(each))
            subject = f"{number} {each.name}"
            rows.append(Row(cells, subject, "own" if each.name == own_name else "entry"))
    return rows + ([] if only else _solo(found))


def in_one_table(found: Standings, only: str = "") -> list[Row]:
    """The same with each row naming its game, for someone who hears one line at a time."""
    results = [each for table in _tables(found, only).values() for _, each in table]
    labels = [Row(("Player", "Game", *COLUMNS), kind="labels")] if results else []
    rows = [Row((each.name, each.game, *figures(each))) for each in results]
    return [*labels, *rows, *([] if only else _solo(found))]


def own_run(found: Standings, table: Replica) -> dict[str, str]:
    """How the player of a solo table has done on its kind of board, by label."""
    wanted = (table.kind.category(table.options), table.names[:1])
    runs = (_run_figures(e) for e in found.runs if (e.category, [e.name]) == wanted)
    return dict(zip(RUN_COLUMNS, next(runs, ()), strict=False))


def best_times(found: Standings, table: Replica) -> list[str]:
    """Those for a table's kind of board."""
    category = table.kind.category(table.options)
    times = [each for each in found.times if each.category == category]
    lines = [f"{n}.{e.milliseconds / 1000:7.2f} {e.name}" for n, e in enumerate(times, 1)]
    return lines or ["None yet."]


def figures(standing: Standing) -> tuple[str, ...]:
    today = "-" if standing.today is None else points(standing.today)
    numbers = (standing.won, standing.drawn, standing.lost, points(standing.points), today)
    return tuple(map(str, (*numbers, standing.rating or "-")))


def _tables(found: Standings, only: str) -> dict[str, list[tuple[int, Standing]]]:
    results = groupby(sorted(found.results, key=lambda each: each.game), lambda each: each.game)
    tables = {game: _placed(list(group)) for game, group in results}
    if len(tables) > 1 or (tables and only):
        tables = {ALL_GAMES: combined(found.results)} | tables
    return {title: table for title, table in tables.items() if only in ("", title)}


def _placed(results: list[Standing]) -> list[tuple[int, Standing]]:
    return list(zip(places([-each.points for each in results]), results, strict=True))


def _read_day(text: str) -> str:
    try:
        return text.strip() and date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Illegal(f"{quoted(text)} is no date. Give one such as 2027-01-31.") from None


def _solo(found: Standings) -> list[Row]:
    rows = []
    for board, times in groupby(found.times, lambda each: each.board):
        rows.append(Row((f"Best times: {board}",), kind="heading"))
        for number, best in enumerate(times, 1):
            rows.append(
                Row((f"{number}.", best.name, f"{best.milliseconds / 1000:.2f}", best.date))
            )
    for board, runs in groupby(found.runs, lambda each: each.board):
        rows.append(Row((f"Solo: {board}",), kind="heading"))
        rows.append(Row(("", "Player", *RUN_COLUMNS), kind="labels"))
        rows += [Row(("", run.name, *_run_figures(run))) for run in runs]
    return rows


def _run_figures(run: SoloRun) -> tuple[str, ...]:
    won, rate = f"{run.won}/{run.played}", f"{run.won / (run.played or 1):.0%}"
    average = "-" if run.average is None else f"{run.average / 1000:.2f} s"
    return won, rate, str(run.streak), str(run.best_streak), average
