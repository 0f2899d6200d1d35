"""Draws a replay with its review, and Colony's lesson."""

from linkcable.client.app.screens.practice import LessonScreen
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
    def least_wait(self) -> float:  # type: ignore[override]
        return self.frame_gap if self.screen.replay.is_running else 0

    def draw(self, frame: Frame) -> None:
        screen, replay, actions = self.screen, self.screen.replay, self.screen.actions()
        if not screen.is_ready:  # the page keeps what it shows until then
            return
        board = self._board = board_for(replay.board, self._board)
        frame.put("screen", "table.screen", screen.title, board.layout, screen.help, board.help, ())
        frame.put("way-back", "common.tools", buttons(actions, "back"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        board.draw(frame)
        frame.put("status", "table.status", *self.navigator.status())
        frame.put("actions", "table.actions", buttons(actions, "main"))
        frame.put("over", "table.slider", replay.place, len(replay.steps) - 1)
        if review := replay.review:
            said = review.title, review.done, tuple(review.tally()), tuple(replay.comments())
            frame.put("log", "study.review", *said, tuple(review.graph()), replay.place)


class LessonView(View[LessonScreen]):
    frame_gap = 0.02
    has_status = True

    @property
    def path(self) -> str:
        return f"{self.beneath}/lesson"

    def draw(self, frame: Frame) -> None:
        screen, board, actions = (
            self.screen,
            board_for(self.screen.practice.board),
            self.screen.actions(),
        )
        frame.put("screen", "table.screen", screen.title, board.layout, screen.help, board.help, ())
        frame.put("way-back", "common.tools", buttons(actions, "back"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        board.draw(frame)
        frame.forecast = Forecast([*screen.practice.board.gestures()])
        frame.put("log", "study.lesson", tuple(screen.practice.text), screen.is_game_waiting)
        frame.put("status", "table.status", *self.navigator.status())
        frame.put("actions", "table.actions", buttons(actions, "main"))
        frame.put("over", "table.typing", ())
