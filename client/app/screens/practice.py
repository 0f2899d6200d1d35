"""The screens of a game with no referee: Colony's lesson, and a board of Minesweeper again."""

from functools import partial

from linkcable.client.app.actions import Action, Close, back
from linkcable.client.app.ending import Ending
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, Instead, Screen
from linkcable.client.app.study.lesson import Lesson
from linkcable.client.app.study.practice import Practice
from linkcable.client.app.study.retry import Retry
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record


class PracticeScreen(Screen):
    is_game_waiting = False

    def __init__(self, context: Context, practice: Practice) -> None:
        super().__init__(context)
        self.practice = practice
        self.title, self.help = practice.title, practice.table.kind.rules
        self.flows.append(practice.run())

    @property
    def position(self) -> str:
        return self.practice.board.position(self.context.now())

    @property
    def ending(self) -> Ending | None:
        is_moving = self.practice.board.animation.running(self.context.now())
        return None if is_moving else self.practice.ending

    def next_steps(self) -> list[Action]:
        return [each for each in self.actions() if each.offered and each.primary]

    def before_input(self) -> None:
        self.practice.board.animation.skip()

    def status(self) -> Toned:
        return self.practice.status(self.context.now())

    def next_change(self, now: float) -> float:
        return self.practice.board.next_change(now)

    def gestures(self) -> list[Action]:
        return self.practice.board.gesture_actions()

    def board_actions(self) -> list[Action]:
        board = self.practice.board
        return [*board.actions(), board.typing(self.practice.move), *board.view_actions()]

    def ways_out(self) -> list[Action]:
        board = self.practice.board
        let_go = Action("cancel", "let go", board.cancel, key="escape", group="cursor")
        return [let_go, back("leave")._replace(key="q")] if board.has_half_move else [back("leave")]


class RetryScreen(PracticeScreen):
    name = "retry"

    def __init__(self, context: Context, played: Record, own_name: str) -> None:
        super().__init__(context, Retry(context.services, played, own_name))
        self._again = lambda: Instead(self, RetryScreen(context, played, own_name))

    def actions(self) -> list[Action]:
        again = Action("retry", "retry", self._again, key="r", primary=bool(self.practice.ending))
        return [*self.board_actions(), again, *self.ways_out()]


def retry_action(context: Context, record: Record, seat: int | None) -> Action:
    own_name = "You" if seat is None else record.players[seat]
    return Action(
        "same_board",
        "retry board",
        partial(RetryScreen, context, record, own_name),
        key="t",
        offered=record.game == Retry.GAME,
        word="retry",
        usage="play the same board again, for no best time",
    )


class LessonScreen(PracticeScreen):
    name = "lesson"

    def __init__(self, context: Context, table: Replica | None = None) -> None:
        """`table` is the one at which it was asked for."""
        super().__init__(context, Lesson(context.services))
        self.is_game_waiting = bool(table and table.in_play)

    def actions(self) -> list[Action]:
        if self.practice.ending:
            return [Action("close", "done", Close, key="enter space escape q", primary=True)]
        return [*self.board_actions(), Action("close", "skip the lesson", Close, key="escape q")]
