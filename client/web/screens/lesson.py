"""Colony's lesson, over the table at which it was asked for."""

from linkcable.client.model.actions import Action
from linkcable.client.model.lesson import Lesson
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Screen, Window
from linkcable.protocol.replies import Reply


class LessonScreen(Screen):
    frame_gap = 0.02

    def __init__(self, window: Window, path: str) -> None:
        super().__init__(window)
        self._lesson, self.path = Lesson(), path
        self._board, self.title = board_for(self._lesson.board), self._lesson.title

    async def follow(self) -> None:
        await self._lesson.run(lambda: self.window.on_change())

    def hear(self, reply: Reply | None) -> None:
        if (table := self.session.table) and not Lesson.fits(table):
            self.window.close()

    def draw(self, frame: Frame) -> None:
        lesson, table = self._lesson, self.session.table
        frame.put("screen", "table.screen", self.title, "colony wide", lesson.table.kind.rules, "")
        self._board.draw(frame)
        is_on = bool(table and table.in_play)
        frame.put("log", "study.lesson", tuple(lesson.text), is_on)
        frame.put("status", "table.status", *lesson.status(frame.now))
        frame.put("actions", "study.way_out", bool(lesson.ending))
        frame.put("over", "table.typing")

    def gestures(self) -> list[Action]:
        return [Action("tap", "", self._tap, not self._lesson.ending, asks="Cell")]

    def _tap(self, cell: str) -> None:
        if cell.isdecimal() and int(cell) in self._board.cells:
            self._lesson.board.pick(int(cell))
