"""The lobby's screen: tables to sit at or watch, and its chat."""

from linkcable.client.model import wording
from linkcable.client.model.actions import find
from linkcable.client.model.lobby import LobbyModel
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.layout import chat_lines
from linkcable.client.tui.screens.archive import show_history, show_standings
from linkcable.client.tui.screens.form import ask_new_game
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Action
from linkcable.client.tui.widgets import Picker, bind, enter_text
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Reply


class LobbyScreen(VisitScreen[bool]):
    """Its result is True once the session is at a table."""

    def __init__(self, ui: UI, visit: Visit, watching: bool) -> None:
        super().__init__(ui, visit)
        self.model = LobbyModel(visit, watching)
        self._tables = self.model.tables()
        self._picker = Picker(lambda index: self.model.pick(self._tables[index]))

    def hear(self, reply: Reply | None) -> None:
        if self.session.table:
            self.close(True)

    def draw(self, canvas: Canvas) -> None:
        # Once it has been moved off the first row, the highlight follows its table.
        picker, before, tables = self._picker, self._tables, self.model.tables()
        self._tables, codes = tables, [each.table for each in tables]
        if picker.index and before[picker.index].table in codes:
            picker.index = codes.index(before[picker.index].table)
        picker.move(0, len(tables))
        body = self.draw_frame(canvas, "Lobby", f"Others join with: {self.visit.invitation}", "dim")
        page = body.middle(min(body.width - 2, 100), min(body.height, 36))
        chat = chat_lines(self.session.chat, page.width - 4)[-5:]
        talk = len(chat) + 2 if chat else 0
        inside = page.part(0, 0, height=page.height - talk).box(f"Tables: {len(tables)}")
        picker.draw(inside, len(tables), lambda index: self.model.row(tables[index]))
        if not tables:
            text = f"{wording.NO_TABLES} n opens one, and # joins a private one."
            inside.centre(inside.height // 2, text)
        if chat:
            page.part(0, page.height - talk).box("Chat").lines(chat)

    def actions(self) -> list[Action]:
        chosen = self._tables[self._picker.index] if self._tables else None
        actions = bind(
            self.ui,
            self.model.actions(chosen),
            new=self._new,
            standings=lambda: show_standings(self.ui, self.session),
            past=lambda: show_history(self.ui, self.session),
            remove=self.show_people,
        )
        return [*actions, Action("escape", "", self.close), Action("q", "leave", self.close)]

    def key(self, key: str) -> object:
        return self._picker.key(key, len(self._tables))

    def paste(self, text: str) -> object:
        return enter_text(self.ui, find(self.model.actions(), "say"), text)

    async def _new(self) -> None:
        if game := await ask_new_game(self.ui, local=False):
            await self.visit.open(game)
