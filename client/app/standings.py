"""The standings and best times, as rows."""

from itertools import groupby

from linkcable.client.app.screen import Row
from linkcable.client.session.replica import Replica
from linkcable.engine.places import places
from linkcable.protocol.replies import SoloRun, Standing, Standings

COLUMNS = ("Won", "Drawn", "Lost", "Points", "Tonight", "Rating")
RUN_COLUMNS = ("Won", "Win rate", "Streak", "Longest", "Average")


def points(number: float) -> str:
    return f"{round(number, 1):g}"


def by_game(found: Standings, own_name: str) -> list[Row]:
    """A table for each game, and then the best times and the solo games."""
    rows = []
    for game, group in groupby(sorted(found.results, key=lambda e: e.game), lambda e: e.game):
        rows += [Row((game,), kind="heading"), Row(("", "Player", *COLUMNS), kind="labels")]
        results = list(group)
        for place, each in zip(places([-each.points for each in results]), results, strict=True):
            cells = (f"{place}.", each.name, *_figures(each))
            rows.append(Row(cells, kind="own" if each.name == own_name else "entry"))
    return rows + _solo(found)


def in_one_table(found: Standings) -> list[Row]:
    """The same with each row naming its game, for someone who hears one line at a time."""
    labels = [Row(("Player", "Game", *COLUMNS), kind="labels")] if found.results else []
    results = sorted(found.results, key=lambda each: each.game)
    return [*labels, *(Row((e.name, e.game, *_figures(e))) for e in results), *_solo(found)]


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


def _figures(standing: Standing) -> tuple[str, ...]:
    today = "-" if standing.today is None else points(standing.today)
    figures = (standing.won, standing.drawn, standing.lost, points(standing.points), today)
    return tuple(map(str, (*figures, standing.rating or "-")))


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
