"""Goes through a file's problems, and remembers which are solved."""

from collections.abc import Sequence
from functools import partial

from linkcable.client.model.actions import find
from linkcable.client.model.book import Book
from linkcable.client.model.trainer import Attempt, key_of
from linkcable.client.profile import Profile
from linkcable.client.tui.screens.archive import show_book
from linkcable.client.tui.screens.practice import PracticeScreen
from linkcable.client.tui.screens.replay import show_replay
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import Waiting, bind, enter_text
from linkcable.engine.records.reader import Entry


async def train(ui: UI, profile: Profile, problems: Sequence[Entry], first: Entry | None) -> None:
    """Unless another is asked for, start at the first that is not yet solved."""
    solved = set(profile.settings.solved)
    entry: Entry | None = first or next(
        (e for e in problems if key_of(e) not in solved), problems[0]
    )
    while entry:
        entry = await ProblemScreen(ui, profile, problems, entry).run()


class ProblemScreen(PracticeScreen[Entry]):
    """Its result is the problem to go to."""

    def __init__(self, ui: UI, profile: Profile, problems: Sequence[Entry], entry: Entry) -> None:
        self._attempt = Attempt(entry, self._remember)
        super().__init__(ui, self._attempt)
        self._profile, self._problems, self._entry = profile, problems, entry
        self._name, self.own = self._attempt.title, self._own
        self._count()

    def key(self, key: str) -> object:
        if key.isdigit() and self._attempt.table.in_play:
            return enter_text(self.ui, find(self._attempt.actions(), "move"), key)
        return super().key(key)

    def _own(self) -> list[Binding]:
        following = self._problems[(self._problems.index(self._entry) + 1) % len(self._problems)]
        ways = {
            "retry": partial(self.close, self._entry),
            "following": partial(self.close, following),
        }
        actions = bind(
            self.ui, self._attempt.actions(), solution=self._solution, list=self._list, **ways
        )
        return [*actions, Binding("escape", "leave", self._escape)]

    def _escape(self) -> None:
        if not self._attempt.board.cancel():
            self.close()

    def _remember(self) -> None:
        with self._profile.editing() as settings:
            settings.solved = sorted({*settings.solved, key_of(self._entry)})
        self._count()

    def _count(self) -> None:
        self._solved = set(self._profile.settings.solved)
        done = sum(key_of(each) in self._solved for each in self._problems)
        self._attempt.title = f"{self._name} ({done} of {len(self._problems)} solved)"

    async def _solution(self) -> None:
        replay = None
        with self.ui.waiting(Waiting(self.ui, "Working it out...")):
            replay = await self._attempt.solution()
        if replay:
            await show_replay(self.ui, replay)

    async def _list(self) -> None:
        book = Book(self._problems, lambda each: "solved" if key_of(each) in self._solved else "")
        if entry := await show_book(self.ui, "Problems", book):
            self.close(entry)
