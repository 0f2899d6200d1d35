"""One of a file's problems. Its navigator ends with the problem to go to next."""

from collections.abc import Sequence
from functools import partial

from linkcable.client.app.actions import (
    Action,
    Quit,
    back,
)
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens.archive import BookScreen
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.study.book import Book
from linkcable.client.app.study.trainer import Attempt, key_of
from linkcable.client.flows import Flow
from linkcable.client.profile.profile import Profile
from linkcable.engine.records.reader import Entry


class ProblemScreen(PracticeScreen):
    name = "problem"

    def __init__(
        self, context: Context, profile: Profile, problems: Sequence[Entry], entry: Entry
    ) -> None:
        self._attempt = Attempt(context.services, entry, self._remember)
        super().__init__(context, self._attempt)
        self._profile, self._problems, self._entry = profile, problems, entry
        self._count()

    def actions(self) -> list[Action]:
        board, problems = self._attempt.board, self._problems
        following = problems[(problems.index(self._entry) + 1) % len(problems)]
        return [
            *self.board_actions(),
            Action("retry", "retry", partial(Quit, self._entry), key="r"),
            Action("solution", "solution", self._solution, key="s"),
            Action("following", "next", partial(Quit, following), key="n"),
            Action("list", "list", self._list, key="o"),
            Action(
                "cancel",
                "cancel",
                board.cancel,
                key="escape",
                group="cursor",
                offered=board.has_half_move,
            ),
            back("leave")._replace(key="q" if board.has_half_move else "escape q"),
        ]

    def _remember(self) -> None:
        with self._profile.editing() as settings:
            settings.solved = sorted({*settings.solved, key_of(self._entry)})
        self._count()

    def _count(self) -> None:
        self._solved = set(self._profile.settings.solved)
        done = sum(key_of(each) in self._solved for each in self._problems)
        self.title = f"{self._attempt.title} ({done} of {len(self._problems)} solved)"

    def _solution(self) -> Flow[Screen]:
        return ReplayScreen(self.context, (yield from self._attempt.solution()))

    def _list(self) -> Screen:
        book = Book(self._problems, lambda each: "solved" if key_of(each) in self._solved else "")
        return BookScreen(self.context, "Problems", book, Quit)
