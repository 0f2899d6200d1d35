"""The table's screen: a board, the people at it, and a key for all that they can do there."""

from functools import partial
from typing import Literal

from linkcable.client.model import wording
from linkcable.client.model.actions import find
from linkcable.client.model.lesson import Lesson
from linkcable.client.model.table import TableModel
from linkcable.client.tui import layout
from linkcable.client.tui.boards.base import ARROWS
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.invitation import draw_invitation
from linkcable.client.tui.screens.practice import show_lesson
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import (
    MenuDialog,
    Prompt,
    Waiting,
    bind,
    choose,
    enter_text,
    show_help,
)
from linkcable.client.visit import Visit
from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Reply, Said


class TableScreen(VisitScreen[Literal["lobby", "leave", "leave for sure"]]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        super().__init__(ui, visit)
        assert self.session.table
        self.model = TableModel(visit, self.session.table)
        self._shows_chat, self._was_in_play = True, self.model.table.in_play
        self._letter = ""
        """The last key, if it could start the name of a cell."""

    def hear(self, reply: Reply | None) -> None:
        if self.model.hear(reply):
            self.ui.terminal.ring()
        in_play = bool(self.session.table and self.session.table.in_play)
        if in_play != self._was_in_play and isinstance(self.ui.top, MenuDialog):
            self.ui.top.close()
        self._was_in_play = in_play
        if not self.session.table:
            self.close("lobby")
        elif isinstance(reply, Said) and not self._shows_chat:
            self.notice, self.notice_style = wording.said(reply), ""

    def draw(self, canvas: Canvas) -> None:
        model = self.model
        if shown := layout.draw_table(canvas, model.past or model.board, model.best_times):
            body = canvas.part(0, 1, height=canvas.height - layout.CHROME)
            if model.table.has_room and not self.visit.is_local:
                lines = wording.waiting(self.visit, model.table, "Press s to start")
                draw_invitation(body, wording.WAITING, lines, self.visit.link)
            elif model.table.stage == "waiting":
                body.middle(17, 3).box().centre(0, "Setting up...")
            self._shows_chat = shown == "whole"
            status, tone = model.status(canvas.now)
            status += " Esc returns." if model.past else ""
            self.draw_frame(canvas, model.table.title, status, tone)

    async def before_press(self) -> None:
        await self.model.before_input()

    def key(self, key: str) -> object:
        """Typing a move opens its prompt, or the Enter after it would play the cursor's cell."""
        table, letter, self._letter = self.model.table, self._letter, ""
        if key in ARROWS:
            self.model.past = None
            board_for(self.model.board).step(*ARROWS[key])
        elif key.isdigit() and table.in_play:
            return self._type("move", letter + key)
        elif len(key) == 1 and key.isalpha() and self._names_cells:
            self._letter = key
        return None

    def paste(self, text: str) -> object:
        return self._type("move" if self.visit.is_local else "say", text)

    def bindings(self) -> list[Binding]:
        ui, table = self.ui, self.model.table
        actions = [
            *bind(ui, self.model.actions(), hint=self._hint, say=self._chat, lobby=self._to_lobby),
            Binding(
                "escape", "" if table.in_play or self.visit.is_local else "lobby", self._escape
            ),
            Binding("?", "help", self._help),
            Binding("q", "leave", self._leave),
        ]
        if table.kind.name == Lesson.GAME:  # prominent until everyone has moved
            place = 0 if table.moves < len(table.names) else -3
            actions.insert(place, Binding("g", "lesson", partial(show_lesson, ui)))
        return actions

    @property
    def _names_cells(self) -> bool:
        return self.model.table.kind.example[0].isalpha()

    async def _chat(self) -> object:
        """Its key also starts the names of a row of cells, so a bare number is asked about."""
        say = find(self.model.actions(), "say")
        text = await self.ui.show(Prompt(self.ui, say.asks))
        if text and text.isdigit() and self._names_cells and self.model.table.in_play:
            return self._type("move", f"c{text}")
        return say.run(text) if text else None

    def _type(self, action: str, start: str) -> object:
        self.model.past = None
        return enter_text(self.ui, find(self.model.actions(), action), start)

    def _escape(self) -> object:
        model = self.model
        if model.past or model.board.cancel():
            model.past = None
        elif model.table.in_play or (model.table.record and self.session.trouble):
            return self._leave()
        else:
            self._to_lobby()
        return None

    def _to_lobby(self) -> None:
        if self.session.trouble:
            raise Illegal("The lobby has to wait until the link is back. q leaves.")
        self.close("lobby")

    async def _hint(self) -> None:
        with self.ui.waiting(Waiting(self.ui, "Thinking...")):
            await self.model.hint()

    def _help(self) -> object:
        kind = self.model.table.kind
        text = f"{kind.rules} {self.model.board.legend}\n"
        text += "Arrows or hjkl move the cursor, and the mouse works too."
        return show_help(self, kind.title, text)

    async def _leave(self) -> None:
        if not (warning := self.model.leave_warning()):
            self.close("leave")
            return
        self.model.past = None
        ways = [
            Binding("n", "No, play on", lambda: None),
            Binding("y", "Leave it for later", partial(self.close, "leave for sure")),
            Binding("r", "Resign", lambda: find(self.model.actions(), "resign").run()),
        ]
        ways += [] if self.visit.is_local else [Binding("o", "Go to the lobby", self._to_lobby)]
        await choose(self.ui, "Leave the game?", warning, ways)
