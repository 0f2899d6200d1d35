"""Learning from a game, through each front end, at the usual length and at ten times that."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

import trio

from bench.speed import report
from bench.speed.rig import Rig
from linkcable.client.app.navigator import Navigator
from linkcable.client.app.screen import Context
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.study.replay import Replay
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.display import Display
from linkcable.client.web.frame import Frame
from linkcable.client.web.screens.catalog import view_of
from linkcable.engine.game import Act
from linkcable.engine.record import Record

LENGTHS = (60, 600)


def study(rig: Rig) -> str:
    columns = [trio.run(_measure, _game(plies), rig.repeats) for plies in LENGTHS]
    rows = [(label, *(report.duration(each[label]) for each in columns)) for label in columns[0]]
    return report.table("A review of Checkers", ("Work", *(f"{n} plies" for n in LENGTHS)), rows)


def _game(plies: int) -> Record:
    """Random moves, with captures put off so that it lasts."""
    rng = Random(0)
    while True:
        record = Record("checkers", {"play_on": True, "optional_capture": True}, ["A", "B"])
        game = record.opening()
        while not game.outcome:
            moves = [each for each in game.moves() if "x" not in each] or game.moves()
            if len(record.acts) == plies:
                return record
            record.acts.append(Act("move", game.turn, rng.choice(moves)))
            game.apply(record.acts[-1])


async def _measure(record: Record, repeats: int) -> dict[str, float]:
    times: dict[str, list[float]] = {}

    async def timed(label: str, do: Callable[[], object], until=lambda: True) -> None:
        began = time.perf_counter()
        do()
        while not until():
            navigator.on_change = (changed := trio.Event()).set
            await changed.wait()
        times.setdefault(label, []).append(1000 * (time.perf_counter() - began))

    def in_terminal(ref: str, text: str | None = None) -> None:
        navigator.perform(ref, text)
        display.draw(Canvas.blank(80, 24, context.now(), ascii=False))

    def on_page(ref: str, text: str | None = None) -> None:
        navigator.perform(ref, text)
        view_of(navigator.top, navigator).draw(Frame(context.now()))

    async with background() as nursery:
        context = Context(TrioServices(nursery))
        screen = ReplayScreen(context, Replay(context.now, record), review=True)
        display = Display(navigator := Navigator(context, screen))
        await timed("The whole review", navigator.tick, lambda: screen.replay.review.done)
        in_terminal("last")
        for name, act in [("terminal", in_terminal), ("page", on_page)] * repeats:
            move = screen.board.view.moves()[0]
            await timed(f"A move is tried and drawn, {name}", partial(act, "move", move))
            await timed("Its verdict", navigator.tick, lambda: len(screen.comments()) > 1)
            act("end_try")
            await timed(f"Mistakes become problems, {name}", partial(act, "drill"))
            act("back")
    return {label: median(each) for label, each in times.items()}
