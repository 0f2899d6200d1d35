"""The screen of a recorded game."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from linkcable.client.goals import NewGame
from linkcable.client.model.replay import Replay
from linkcable.client.saving import save
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Action, Screen
from linkcable.client.tui.widgets import Dialog, bind
from linkcable.engine.record import Record

STEPS = {",": -1, ".": 1, "wheel-up": -1, "wheel-down": 1, "up": -10, "down": 10}

PlayFrom = Callable[[NewGame], Awaitable[None]]


async def save_here(ui: UI, record: Record) -> None:
    await ui.show(Dialog(ui, "Saved", str(save(record, Path()).absolute()), [["OK"]]))


class ReplayScreen(Screen[None]):
    def __init__(
        self, ui: UI, record: Record, note: str = "", play: PlayFrom | None = None
    ) -> None:
        super().__init__(ui)
        self.replay, self._play = Replay(record, note), play

    def draw(self, canvas: Canvas) -> None:
        if self.replay.advance(canvas.now):
            canvas.again(canvas.now + 0.05)
        if layout.draw_table(canvas, self.replay.board):
            self.draw_frame(canvas, f"Replay: {self.replay.title}", *self.replay.status())

    def actions(self) -> list[Action]:
        record, start = self.replay.record, self.replay.board.view.as_start()
        play = partial(self._play, NewGame(record.game, start)) if self._play else None
        keep = partial(save_here, self.ui, record)
        actions = bind(self.ui, self.replay.actions(), play_on=play, save=keep)
        return [*actions, Action("q", "", self.close), Action("escape", "close", self.close)]

    def key(self, key: str) -> None:
        if by := (STEPS | {"home": -len(self.replay.steps)}).get(key):
            self.replay.step(by)
