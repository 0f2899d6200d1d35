"""The standings and best times, as rows of cells. A row of one cell is a heading."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby

import trio

from linkcable.client.session.machine import LinkError
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.protocol.replies import SoloRun, Standings
from linkcable.protocol.requests import GetStandings

Rows = list[Sequence[str]]

REFRESH = 2.0
COLUMNS = ("Won", "Drawn", "Lost", "Points", "Today", "Rating")
RUN_COLUMNS = ("Won", "Win rate", "Streak", "Longest", "Average")


def points(number: float) -> str:
    return f"{round(number, 1):g}"


async def standings(session: Session, *, flat: bool = False) -> Rows:
    """A table for each game or, if `flat`, one in which each row names its game."""
    found = await session.ask(GetStandings(), Standings)
    rows: Rows = [("",), ("Player", "Game", *COLUMNS)] if flat and found.results else []
    for game, group in groupby(sorted(found.results, key=lambda e: e.game), lambda e: e.game):
        rows += [] if flat else [("",), (game,), ("", "Player", *COLUMNS)]
        results = list(group)
        scores = [each.points for each in results]
        for each in results:
            start = (each.name, game) if flat else (f"{scores.index(each.points) + 1}.", each.name)
            today = "-" if each.today is None else points(each.today)
            figures = (each.won, each.drawn, each.lost, points(each.points), today)
            rows.append((*start, *map(str, (*figures, each.rating or "-"))))
    for board, times in groupby(found.times, lambda each: each.board):
        rows += [("",), (f"Best times: {board}",)]
        for number, best in enumerate(times, 1):
            rows.append((f"{number}.", best.name, f"{best.milliseconds / 1000:.2f}", best.date))
    for board, runs in groupby(found.runs, lambda each: each.board):
        rows += [("",), (f"Solo: {board}",), ("", "Player", *RUN_COLUMNS)]
        rows += [("", run.name, *_run_figures(run)) for run in runs]
    return rows[1:] or [("No results yet. Games at one keyboard do not count.",)]


async def follow_standings(session: Session, show: Callable[[Rows], object]) -> None:
    """Show the standings again and again, until cancelled."""
    while True:
        with suppress(LinkError):
            show(await standings(session))
        await trio.sleep(REFRESH)


def own_run(found: Standings, table: Replica) -> dict[str, str]:
    """How the player of a solo table has done on its kind of board, by label."""
    wanted = (table.kind.category(table.options), table.names[:1])
    runs = (_run_figures(e) for e in found.runs if (e.category, [e.name]) == wanted)
    return dict(zip(RUN_COLUMNS, next(runs, ()), strict=False))


def _run_figures(run: SoloRun) -> tuple[str, ...]:
    won, rate = f"{run.won}/{run.played}", f"{run.won / (run.played or 1):.0%}"
    average = "-" if run.average is None else f"{run.average / 1000:.2f} s"
    return won, rate, str(run.streak), str(run.best_streak), average


def best_times(found: Standings, table: Replica) -> list[str]:
    """Those for a table's kind of board."""
    category = table.kind.category(table.options)
    times = [each for each in found.times if each.category == category]
    lines = [f"{n}.{e.milliseconds / 1000:7.2f} {e.name}" for n, e in enumerate(times, 1)]
    return lines or ["None yet."]
