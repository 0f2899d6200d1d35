"""Steps through a recorded game, or plays it back: a race in real time or faster."""

from bisect import bisect_right
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import accumulate
from pathlib import Path

import trio

from linkcable.client import extras
from linkcable.client.goals import NewGame
from linkcable.client.session.replica import Replica
from linkcable.client.tui import layout
from linkcable.client.tui.boards.base import Board
from linkcable.client.tui.boards.catalog import BOARDS
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Action, Screen, too_small
from linkcable.client.tui.widgets import tell
from linkcable.engine.record import Record

TURN = 1000
"""Milliseconds that a turn takes in playback, however long it took in the game."""
SPEEDS = (1, 2, 4, 8, 16)
STEPS = {",": -1, ".": 1, "wheel-up": -1, "wheel-down": 1, "up": -10, "down": 10}

PlayFrom = Callable[[NewGame], Awaitable[None]]


async def save_here(ui: UI, record: Record) -> None:
    await tell(ui, "Saved", str(extras.save(record, Path()).absolute()))


class ReplayScreen(Screen[None]):
    def __init__(
        self, ui: UI, record: Record, note: str = "", play: PlayFrom | None = None
    ) -> None:
        super().__init__(ui)
        self._record, self._note, self._play = record, note, play
        self._title = Replica.before(record).title
        self._open = record.unveiled()
        self._facts = list(self._open.facts())
        self._turns = self._open.opening().has_turns
        self._times = [at for _, at in self._facts]
        if self._turns:  # a resignation is no move, so it shows with the move before it
            self._times = [*accumulate(TURN if isinstance(f, str) else 0 for f, _ in self._facts)]
        self._steps = sorted({0, *self._times})
        self._time = 0.0
        self._speed = SPEEDS[0]
        self._playing_since: float | None = None
        self.board = self._rewind()
        self._seek(0)

    def draw(self, canvas: Canvas) -> None:
        if self._playing_since is not None:
            self._advance(canvas)
        body = canvas.part(0, 1, height=canvas.height - layout.CHROME)
        if not (placed := layout.draw_table(body, self.board)):
            too_small(canvas, *layout.needed(self.board))
            return
        self.board.draw_result(placed.centre)
        step, last = bisect_right(self._steps, self._time) - 1, len(self._steps) - 1
        place = (
            f"Move {step} of {last}"
            if self._turns
            else f"{self._time / 1000:.1f} of {self._steps[-1] / 1000:.1f} s"
        )
        ending = f". {self._note or self._record.result + '.'}" if step == last else ""
        title = ", ".join(filter(None, (self._title, self._record.event)))
        self.draw_frame(canvas, f"Replay: {title}", place + ending, "good" if ending else "")

    def actions(self) -> list[Action]:
        from_here = []
        if self._play and (start := self.board.table.view.as_start()):
            play = partial(self._play, NewGame(self._record.game, start))
            from_here = [Action("p", "play from here", play)]
        return [
            Action(" ", "run" if self._playing_since is None else "pause", self._toggle),
            Action("left", "back", partial(self._step, -1)),
            Action("right", "on", partial(self._step, 1)),
            Action("end", "last", partial(self._step, len(self._steps))),
            Action("+", f"{self._speed}x", self._faster),
            *from_here,
            *self.board.actions(),
            Action("q", "", self.close),
            Action("s", "save", partial(save_here, self.ui, self._record)),
            Action("escape", "close", self.close),
        ]

    def key(self, key: str) -> None:
        if by := (STEPS | {"home": -len(self._steps)}).get(key):
            self._step(by)

    def _step(self, by: int) -> None:
        self._playing_since = None
        self.board.animation.skip()
        index = bisect_right(self._steps, self._time) - 1 + by
        self._seek(self._steps[max(0, min(index, len(self._steps) - 1))])
        if by != 1:
            self.board.animation.skip()

    def _toggle(self) -> None:
        if self._time >= self._steps[-1]:
            self._seek(0)
        self._playing_since = trio.current_time() if self._playing_since is None else None

    def _faster(self) -> None:
        self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]

    def _advance(self, canvas: Canvas) -> None:
        assert self._playing_since is not None
        passed, self._playing_since = canvas.now - self._playing_since, canvas.now
        if not (self._turns and self.board.animation.running(canvas.now)):
            self._seek(min(self._time + passed * 1000 * self._speed, self._steps[-1]))
        if self._time >= self._steps[-1]:
            self._playing_since = None
        canvas.again(canvas.now + 0.05)

    def _seek(self, time: float) -> None:
        count, now = bisect_right(self._times, time), trio.current_time()
        if count < len(self.board.table.facts):
            before, self.board = self.board, self._rewind()
            self.board.carry_on(before)
        table = self.board.table
        for fact, at in self._facts[len(table.facts) : count]:
            table.hear(fact, at)
            self.board.heard(now)
        self._time = time
        table.scene.at = table.facts[-1][1] if self._turns and table.facts else int(time)

    def _rewind(self) -> Board:
        table = Replica.before(self._open)
        return BOARDS[table.kind.name](table)
