"""Draws a replay, a lesson or a problem."""

from functools import partial

from linkcable.client.app.actions import Action
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas, Intent
from linkcable.client.tui.ending import draw_ending
from linkcable.client.tui.screens.table import BoardView
from linkcable.client.tui.screens.view import Typing
from linkcable.client.tui.study import draw_study

JUMPS = {"wheel-up": -1, "wheel-down": 1, "up": -10, "down": 10}
STEPPING_HELP = "Up and down go ten turns, and Home goes to the start. On the graph, X is ??."


class ReplayView(BoardView[ReplayScreen]):
    """While an idea is being tried, the arrows move a cursor and not through the game."""

    _is_cut_short = False

    @property
    def board(self) -> BoardModel:
        return self.screen.board

    @property
    def takes_letters(self) -> bool:  # type: ignore[override]
        return bool(self.screen.idea)

    @property
    def keys_help(self) -> str:  # type: ignore[override]
        return super().keys_help if self.screen.idea else STEPPING_HELP

    def draw(self, canvas: Canvas) -> None:
        replay = self.screen.replay
        aside = self._draw_aside if replay.review or replay.notes.after else None
        layout.draw_table(canvas, self.board, aside=aside)

    def actions(self) -> list[Action]:
        """A comment may be too long for the panel."""
        has_comments = bool(self.screen.comments()) and not self.screen.idea
        return [
            Action("read", "read on" if self._is_cut_short else "", key="c", offered=has_comments)
        ]

    def key(self, key: str) -> Intent | None:
        if self.screen.idea or key.isdigit():
            return super().key(key)
        if key == "c":
            return Intent("comment")
        if key == "home":
            return Intent("seek", "0")
        return (
            Intent("seek", str(max(self.screen.replay.place + JUMPS[key], 0)))
            if key in JUMPS
            else None
        )

    def _draw_aside(self, area: Canvas) -> int:
        height = draw_study(area, self.screen.replay, self.screen.comments())
        self._is_cut_short = height > area.height
        return height


class PracticeView(BoardView[PracticeScreen]):
    @property
    def board(self) -> BoardModel:
        return self.screen.practice.board

    def draw(self, canvas: Canvas) -> None:
        aside = partial(layout.draw_text, texts=self.screen.practice.text)
        ending = self.screen.ending
        card = ending and partial(draw_ending, ending=ending, next_steps=self.screen.next_steps())
        layout.draw_table(canvas, self.board, aside=aside, ending=card)

    def paste(self, text: str) -> Intent | None:
        return Typing("move", text)
