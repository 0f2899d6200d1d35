"""The screens of a game with no referee: Colony's lesson, and a problem to solve."""

from linkcable.client.app.actions import (
    Action,
    Close,
)
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.study.lesson import Lesson
from linkcable.client.app.study.practice import Practice
from linkcable.client.session.replica import Replica


class PracticeScreen(Screen):
    def __init__(self, context: Context, practice: Practice) -> None:
        super().__init__(context)
        self.practice = practice
        self.title, self.help = practice.title, practice.table.kind.rules
        self.flows.append(practice.run())

    @property
    def position(self) -> str:
        return str(self.practice.table.moves)

    def status(self) -> Toned:
        return self.practice.status(self.context.now())

    def next_change(self, now: float) -> float:
        return self.practice.board.next_change(now)

    def gestures(self) -> list[Action]:
        return self.practice.board.gesture_actions()

    def board_actions(self) -> list[Action]:
        practice, board = self.practice, self.practice.board
        return [
            *board.actions(),
            Action(
                "move",
                "type",
                key="t :",
                group="cursor",
                offered=practice.table.in_play,
                typed=practice.move,
                asks=f"Move ({practice.table.kind.example})",
            ),
            *board.view_actions(),
        ]


class LessonScreen(PracticeScreen):
    name = "lesson"

    def __init__(self, context: Context, table: Replica | None = None) -> None:
        """`table` is the one at which it was asked for."""
        super().__init__(context, Lesson(context.services))
        self.is_game_waiting = bool(table and table.in_play)

    def actions(self) -> list[Action]:
        if self.practice.ending:
            return [Action("close", "play", Close, key="enter space escape q", primary=True)]
        return [*self.board_actions(), Action("close", "skip the lesson", Close, key="escape q")]
