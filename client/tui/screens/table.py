"""Draws a table: its board, the people at it, and how to join while there is room."""

from functools import partial
from typing import TypeVar

from linkcable.client.app import wording
from linkcable.client.app.actions import Action
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Screen
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.tui import layout
from linkcable.client.tui.boards.base import ARROWS
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.canvas import Canvas, Intent
from linkcable.client.tui.ending import draw_ending
from linkcable.client.tui.invitation import draw_invitation
from linkcable.client.tui.screens.view import Typing, View, body_of
from linkcable.client.tui.widgets import VI_KEYS
from linkcable.protocol.replies import Said

S = TypeVar("S", bound=Screen, covariant=True)

SAID_FOR = 6.0
"""Seconds for which a line of chat is shown, where the board leaves no room for the chat."""


class BoardView(View[S]):
    """A view with a cursor on a board, where a move can also just be typed."""

    keys_help = "Arrows or hjkl move the cursor, and the mouse works too."
    takes_letters = True
    _letter = ""
    """The last key, if it could start the name of a cell."""

    @property
    def board(self) -> BoardModel:
        raise NotImplementedError

    def key(self, key: str) -> Intent | None:
        """Typing a move opens its prompt, or the Enter after it would play the cursor's cell."""
        letter, self._letter = self._letter, ""
        if (arrow := VI_KEYS.get(key, key)) in ARROWS:
            board_for(self.board).step(*ARROWS[arrow])
        if key.isdigit() and self.board.table.in_play:
            return Typing("move", letter + key)
        if len(key) == 1 and key.isalpha() and self._names_cells:
            self._letter = key
        return None

    def as_move(self, action: Action, text: str) -> str:
        """The key for chat also starts the names of some cells, and then a number follows it."""
        is_cell = text.isdigit() and len(text) < 3 and self._names_cells
        is_chat = action.group == "chat" and self.board.table.in_play
        return action.key + text if is_chat and is_cell else ""

    @property
    def _names_cells(self) -> bool:
        return self.board.table.kind.example[0].isalpha()


class TableView(BoardView[TableScreen]):
    _said: Said | None = None
    _said_until = 0.0

    @property
    def board(self) -> BoardModel:
        return self.screen.board

    @property
    def frame_gap(self) -> float:  # type: ignore[override]
        table = self.screen.table
        return 0.0 if table.seats or table.kind.has_turns else 0.1

    def draw(self, canvas: Canvas) -> None:
        screen, body = self.screen, body_of(canvas)
        ending = screen.ending
        card = ending and partial(draw_ending, ending=ending, next_steps=screen.next_steps())
        room = layout.draw_table(canvas, screen.board_in_view, screen.best_times, ending=card)
        if room and screen.is_inviting:
            lines: list[Toned] = [
                (wording.latest(screen.table.names), "strong"),
                *screen.seating("Press s to start"),
                *(screen.advice() or [("", "")]),
                *wording.how_to_join(screen.invitation),
            ]
            draw_invitation(body, wording.WAITING, lines, screen.invitation.link)
        elif room and screen.table.stage == "waiting":
            body.middle(17, 3).box().centre(0, "Setting up...")
        elif room == "no chat":
            self._draw_latest_line(body)

    def key(self, key: str) -> Intent | None:
        if self.screen.past and (VI_KEYS.get(key, key) in ARROWS or key.isdigit()):
            self.screen.past = None
        return super().key(key)

    def paste(self, text: str) -> Intent | None:
        can_chat = any(each.group == "chat" and each.offered for each in self.screen.actions())
        return Typing("say" if can_chat else "move", text)

    def _draw_latest_line(self, body: Canvas) -> None:
        if self.screen.chat and self.screen.chat[-1] is not self._said:
            self._said = self.screen.chat[-1]
            self._said_until = body.now + SAID_FOR
        if self._said and body.now < self._said_until:
            line = body.part(0, body.height - 1)
            line.fill()
            line.centre(0, wording.said(self._said))
            body.again(self._said_until)
