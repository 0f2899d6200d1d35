"""What a file says about a game besides its record: comments, marks, variations and other tags."""

import re
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from linkcable.engine.text import harmless

NoteKind = Literal["comment", "mark", "variation"]
NOTE_KINDS: Final = ("comment", "mark", "variation")
COMMAND = r"\[%[^\[\]]*+\]"
"""A part of a comment that is meant for programs, such as [%clk 0:04:53]."""


class Note(NamedTuple):
    kind: NoteKind
    text: str
    """A comment's words, a mark such as ?! or $14, or a variation's moves. No outer brackets."""


class Notes(Struct):
    tags: dict[str, str] = {}
    """The tags that a record has no place for, under their names as written."""
    after: dict[int, list[Note]] = {}
    """By the number of moves made. A mark judges the last of them, and a variation replaces it."""

    def add(self, moves: int, text: str, kind: NoteKind = "comment") -> None:
        if text := " ".join(harmless(text).split()):
            self.after.setdefault(moves, []).append(Note(kind, text))

    def comment(self, moves: int) -> str:
        """The words to show once this many moves have been made. At 0, a problem's goal."""
        texts = (note.text for note in self.after.get(moves, ()) if note.kind == "comment")
        return " ".join(re.sub(COMMAND, "", " ".join(texts)).split())
