"""One of a set of problems, and the ways on to the others."""

from collections.abc import Callable
from functools import partial

from linkcable.client.app.actions import Action
from linkcable.client.app.screen import Context, Instead, Screen
from linkcable.client.app.screens.book import BookScreen
from linkcable.client.app.screens.practice import PracticeScreen
from linkcable.client.app.study.book import Book
from linkcable.client.app.study.problems import Problems, key_of
from linkcable.client.app.study.replay import Replay
from linkcable.client.flows import Flow
from linkcable.engine.records.reader import Entry


class ProblemScreen(PracticeScreen):
    name = "problem"

    def __init__(
        self,
        context: Context,
        problems: Problems,
        entry: Entry,
        replay: Callable[[Context, Replay], Screen],
    ) -> None:
        """`replay` makes the screen that shows a solution."""
        self._replay = replay
        self._attempt = problems.attempt(context.services, entry)
        self._attempt.on_solved = self._remember
        super().__init__(context, self._attempt)
        self._problems, self._entry = problems, entry
        self._count()

    def actions(self) -> list[Action]:
        problems, entry, ending = self._problems, self._entry, self._attempt.ending
        has_others, is_solved = len(problems.entries) > 1, bool(ending and ending.tone == "good")
        is_finished = all(map(problems.is_solved, problems.entries))
        return [
            *self.board_actions(),
            Action(
                "retry",
                "retry",
                partial(self._turn_to, entry),
                key="r",
                primary=bool(ending) and not is_solved,
            ),
            Action("solution", "solution", self._solution, key="s"),
            Action(
                "following",
                "next",
                partial(self._turn_to, problems.after(entry)),
                key="n",
                offered=has_others,
                subject=str(entry.number),
                primary=is_solved and not is_finished,
            ),
            Action("list", "list", self._list, key="o", offered=has_others),
            *self.ways_out(),
        ]

    def _turn_to(self, entry: Entry) -> Instead:
        return Instead(self, ProblemScreen(self.context, self._problems, entry, self._replay))

    def _remember(self) -> None:
        self._problems.solved.add(key := key_of(self._entry))
        self._problems.remember(key)
        self._count()

    def _count(self) -> None:
        done = sum(map(self._problems.is_solved, entries := self._problems.entries))
        self.title = f"{self._attempt.title} ({done} of {len(entries)} solved)"

    def _solution(self) -> Flow[Screen]:
        return self._replay(self.context, (yield from self._attempt.solution()))

    def _list(self) -> Screen:
        problems = self._problems
        book = Book(problems.entries, lambda each: "solved" if problems.is_solved(each) else "")
        return BookScreen(self.context, "Problems", book, self._turn_to)
