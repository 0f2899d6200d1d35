"""The screen of a recorded game."""

from functools import partial
from pathlib import Path

from linkcable.client.model.replay import Replay
from linkcable.client.reviewer import ReviewQueue
from linkcable.client.saving import save
from linkcable.client.tasks import background
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.study import draw_study
from linkcable.client.tui.ui import UI, Action, Screen
from linkcable.client.tui.widgets import Dialog, bind, choose
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes

STEPS = {",": -1, ".": 1, "wheel-up": -1, "wheel-down": 1, "up": -10, "down": 10}


async def save_here(ui: UI, record: Record, notes: Notes | None = None) -> None:
    await ui.show(Dialog(ui, "Saved", str(save(record, Path(), notes).absolute()), [["OK"]]))


async def show_replay(ui: UI, replay: Replay, *, review: bool = False) -> None:
    if review:
        replay.toggle_review()
    async with background() as nursery:
        nursery.start_soon(replay.run, ReviewQueue(), ui.refresh)
        await ui.show(ReplayScreen(ui, replay))


class ReplayScreen(Screen[None]):
    def __init__(self, ui: UI, replay: Replay) -> None:
        super().__init__(ui)
        self.replay, self._cut_short = replay, False

    def draw(self, canvas: Canvas) -> None:
        replay = self.replay
        if replay.advance(canvas.now):
            canvas.again(canvas.now + 0.05)
        aside = self._draw_aside if replay.review or replay.notes.after else None
        if layout.draw_table(canvas, replay.board, aside=aside):
            self.draw_frame(canvas, f"Replay: {replay.title}", *replay.status())

    def actions(self) -> list[Action]:
        ui, replay = self.ui, self.replay
        play = partial(ui.play_from, replay.new_game()) if ui.play_from else None
        keep = partial(save_here, ui, replay.record, replay.notes)
        return [
            Action("c", "read on" if self._cut_short and replay.comments() else "", self._read),
            *bind(ui, replay.actions(), play_on=play, save=keep),
            Action("q", "", self.close),
            Action("?", "help", self._help),
            Action("escape", "close", self.close),
        ]

    def key(self, key: str) -> None:
        if by := (STEPS | {"home": -len(self.replay.steps)}).get(key):
            self.replay.step(by)

    def _draw_aside(self, area: Canvas) -> int:
        self._cut_short = (height := draw_study(area, self.replay)) > area.height
        return height

    async def _read(self) -> None:
        if text := "\n".join(text for text, _ in self.replay.comments()):
            await self.ui.show(Dialog(self.ui, "Comment", text, [["Back"]]))

    async def _help(self) -> None:
        text = "Up and down go ten moves, and Home goes to the start."
        if self.replay.review and self.replay.review.has_graph:
            first = self.replay.record.players[0]
            text += f" The graph is high where {first} was ahead. Under it, X is a blunder (??),"
            text += " ? a mistake and a dot an inaccuracy (?!)."
        actions = [e for e in self.actions() if e.label and e.key not in ("?", "escape")]
        await choose(self.ui, "Replay", text, [Action("escape", "back", lambda: None), *actions])
