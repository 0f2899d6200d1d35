"""The games of a file, as a list that can be searched."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from linkcable.client.app.screen import Row

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


def _ending(entry: "Entry") -> str:
    return entry.error or (entry.record.result if entry.record else "")


class Book:
    def __init__(
        self, entries: Sequence["Entry"], remark: Callable[["Entry"], str] = _ending
    ) -> None:
        """`remark` gives the last cell of a game's row."""
        self._entries, self._remark = entries, remark
        self.search, self.found = "", list(entries)

    def find(self, text: str) -> None:
        def has_all(entry: "Entry") -> bool:
            notes = (note.text for each in entry.notes.after.values() for note in each)
            date = entry.record.date if entry.record else ""
            parts = [*self._row(entry), date, *entry.notes.tags.values(), *notes]
            about = " ".join(parts).casefold()
            return all(word in about for word in text.casefold().split())

        self.search, self.found = text, list(filter(has_all, self._entries))

    def rows(self) -> list[Row]:
        return [Row(tuple(self._row(entry)), subject=str(entry.number)) for entry in self.found]

    def status(self) -> str:
        return f"{len(self.found)} of {len(self._entries)} games" if self.search else ""

    def _row(self, entry: "Entry") -> list[str]:
        if not (record := entry.record):
            return [str(entry.error)]
        return [str(entry.number), record.event, " v ".join(record.players), self._remark(entry)]
