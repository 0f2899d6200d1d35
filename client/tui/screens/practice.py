"""The screen of a lesson or a problem."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from linkcable.client.model.lesson import Lesson
from linkcable.client.model.practice import Practice
from linkcable.client.tasks import background
from linkcable.client.tui import layout
from linkcable.client.tui.boards.base import ARROWS
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.client.tui.widgets import bind

T = TypeVar("T")


class PracticeScreen(Screen[T]):
    def __init__(self, ui: UI, practice: Practice) -> None:
        super().__init__(ui)
        self.practice = practice
        self.own: Callable[[], list[Binding]] = list

    async def run(self) -> T | None:
        async with background() as nursery:
            nursery.start_soon(self.practice.run, self.ui.refresh)
            return await self.ui.show(self)

    def draw(self, canvas: Canvas) -> None:
        practice = self.practice
        aside = partial(layout.draw_text, texts=practice.text)
        if layout.draw_table(canvas, practice.board, aside=aside):
            self.draw_frame(canvas, practice.title, *practice.status(canvas.now))

    def bindings(self) -> list[Binding]:
        board = self.practice.board
        on_board = bind(self.ui, [*board.actions(), *board.view_actions()])
        return [*on_board, *self.own(), Binding("q", "", self.close)]

    def key(self, key: str) -> object:
        if key in ARROWS:
            board_for(self.practice.board).step(*ARROWS[key])
        return None


async def show_lesson(ui: UI) -> None:
    screen: PracticeScreen[None] = PracticeScreen(ui, lesson := Lesson())
    play = [Binding("enter", "play", screen.close), Binding(" ", "", screen.close)]
    skip = Binding("escape", "skip the lesson", screen.close)
    screen.own = lambda: [*play, skip._replace(label="")] if lesson.ending else [skip]
    await screen.run()
