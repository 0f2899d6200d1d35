"""The screen of a recorded game."""

from collections.abc import Sequence

from linkcable.client.model.book import Book
from linkcable.client.model.replay import Replay
from linkcable.client.reviewer import ReviewQueue
from linkcable.client.tasks import background
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.screens.archive import show_book
from linkcable.client.tui.study import draw_study
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.client.tui.widgets import Dialog, bind, show_help
from linkcable.engine.errors import Illegal
from linkcable.engine.records.reader import Entry

STEPS = {",": -1, ".": 1, "wheel-up": -1, "wheel-down": 1, "up": -10, "down": 10}


async def show_file(ui: UI, name: str, entries: Sequence[Entry]) -> None:
    async def replay(entry: Entry) -> None:
        if not entry.record:
            raise Illegal(str(entry.error))
        await show_replay(ui, Replay(entry.record, entry.error or "", entry.notes))

    if len(entries) == 1:
        await replay(entries[0])
    else:
        await show_book(ui, name, Book(entries), replay)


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

    def bindings(self) -> list[Binding]:
        read = "read on" if self._cut_short and self.replay.comments() else ""
        return [
            Binding("c", read, self._read),
            *bind(self.ui, self.replay.actions()),
            Binding("q", "", self.close),
            Binding("?", "help", self._help),
            Binding("escape", "close", self.close),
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

    def _help(self) -> object:
        text = "Up and down go ten moves, and Home goes to the start."
        if self.replay.review and self.replay.review.has_graph:
            first = self.replay.record.players[0]
            text += f" The graph is high where {first} was ahead. Under it, X is a blunder (??),"
            text += " ? a mistake and a dot an inaccuracy (?!)."
        return show_help(self, "Replay", text)
