"""Draws a replay with its review, and a game with no referee."""

from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.web.boards.base import Board
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.forecast import Forecast
from linkcable.client.web.frame import Frame
from linkcable.client.web.screens.view import View, buttons


class ReplayView(View[ReplayScreen]):
    has_status = True
    _board: Board | None = None

    @property
    def path(self) -> str:
        return f"{self.beneath}/{self.screen.number or 'replay'}"

    @property
    def catches_back(self) -> bool:
        return self.screen.idea is not None

    @property
    def least_wait(self) -> float:  # type: ignore[override]
        return self.frame_gap if self.screen.replay.is_running else 0

    def draw(self, frame: Frame) -> None:
        screen, replay, actions = self.screen, self.screen.replay, self.screen.actions()
        if not screen.is_ready:  # the page keeps what it shows until then
            return
        board = self._board = board_for(screen.board, self._board)
        frame.put("screen", "table.screen", screen.title, board.layout, screen.help, board.help, ())
        frame.put("way-back", "common.tools", buttons(actions, "back"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        board.draw(frame)
        if board.table.in_play:
            board.foresee(frame)
        frame.put("status", "table.status", *self.navigator.status())
        frame.put("actions", "table.actions", buttons(actions, "main"))
        frame.put("over", "table.slider", replay.place, len(replay.steps) - 1)
        if review := replay.review:
            said = review.title, review.done, tuple(review.tally()), tuple(screen.comments())
            frame.put("log", "study.review", *said, tuple(review.graph()), replay.place)


class PracticeView(View[PracticeScreen]):
    frame_gap = 0.02
    has_status = True
    _board: Board | None = None

    def draw(self, frame: Frame) -> None:
        screen, practice, actions = self.screen, self.screen.practice, self.screen.actions()
        board = self._board = board_for(practice.board, self._board)
        frame.put("screen", "table.screen", screen.title, board.layout, screen.help, board.help, ())
        frame.put("way-back", "common.tools", buttons(actions, "back"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        board.draw(frame)
        if practice.shows_picks_ahead:
            board.foresee(frame)
        else:
            frame.forecast = Forecast([*practice.board.gestures()])
        if practice.text:
            frame.put("log", "study.lesson", tuple(practice.text), screen.is_game_waiting)
        frame.put("status", "table.status", *self.navigator.status())
        frame.put("actions", "table.actions", buttons(actions, "main"))
        if ending := screen.ending:
            frame.put("over", "table.ending", 0, ending, "")
        else:
            frame.put("over", "table.typing", ())
