"""Keeping other people's text harmless."""

import unicodedata

from linkcable.engine.errors import Illegal

MOST_MARKS = 2
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols that are drawn as nothing."""
_INVISIBLE_MARKS = "\u034f\u17b4\u17b5"


def printable(text: str) -> str:
    """`text` as one line that cannot steer a terminal or spill over its neighbours.

    Control and format characters go, and so do variation selectors, which change a glyph's width
    in some terminals and not in others. A letter keeps only a few combining marks.
    """
    if text.isascii() and text.isprintable():
        return text
    kept: list[str] = []
    marks = MOST_MARKS
    for char in unicodedata.normalize("NFC", text):
        if char.isspace() or char in _BLANKS:
            char = " "
        selector = "VARIATION SELECTOR" in unicodedata.name(char, "")
        if selector or char in _INVISIBLE_MARKS or not char.isprintable():
            continue
        if unicodedata.category(char) in ("Mn", "Me"):
            marks += 1
        else:
            marks = MOST_MARKS if char == " " else 0
        if marks <= MOST_MARKS:
            kept.append(char)
    return "".join(kept)


def tidy(text: str, longest: int, what: str) -> str:
    """A name or a line of chat, fit to pass on."""
    text = " ".join(printable(text).split())
    if not 0 < len(text) <= longest:
        raise Illegal(f"{what} must have 1 to {longest} characters.")
    return text
