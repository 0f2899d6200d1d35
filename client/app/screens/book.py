"""The games of a file, or a set of problems, as a list to search and to choose from."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from linkcable.client.app.actions import Action, Step, back
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, ListScreen
from linkcable.client.app.study.book import Book

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


class BookScreen(ListScreen):
    name, empty = "book", "No game has all those words."

    def __init__(
        self, context: Context, title: str, book: Book, pick: Callable[["Entry"], Step]
    ) -> None:
        super().__init__(context)
        self.title, self._book, self._pick = title, book, pick
        self._find("")

    def status(self) -> Toned:
        return self._book.status(), "dim"

    def actions(self) -> list[Action]:
        asks = "Find a name, a title, a result or a comment"
        return [Action("find", "find", key="/", group="box", typed=self._find, asks=asks), back()]

    def actions_on(self, subject: str) -> list[Action]:
        found = (entry for entry in self._book.found if str(entry.number) == subject)
        return [
            Action("choose", "choose", partial(self._pick, e), key="enter", subject=subject)
            for e in found
        ]

    def _find(self, text: str) -> None:
        self._book.find(text)
        self.search = text
        self.rows = self._book.rows()
