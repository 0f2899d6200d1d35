"""The standings and best times, as rows of cells. A row of one cell is a heading."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby

import trio

from linkcable.client.session.machine import LinkError
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.protocol.replies import Standings
from linkcable.protocol.requests import GetStandings

Rows = list[Sequence[str]]

REFRESH = 2.0
COLUMNS = ("Won", "Drawn", "Lost", "Points", "Today", "Rating")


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
    return rows[1:] or [("No results yet. Games at one keyboard do not count.",)]


async def follow_standings(session: Session, show: Callable[[Rows], object]) -> None:
    """Show the standings again and again, until cancelled."""
    while True:
        with suppress(LinkError):
            show(await standings(session))
        await trio.sleep(REFRESH)


def best_times(found: Standings, table: Replica) -> list[str]:
    """Those for a table's kind of board."""
    category = table.kind.category(table.options)
    times = [each for each in found.times if each.category == category]
    lines = [f"{n}.{e.milliseconds / 1000:7.2f} {e.name}" for n, e in enumerate(times, 1)]
    return lines or ["None yet."]
