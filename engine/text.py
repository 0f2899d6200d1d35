"""Other people's text: passed on as it was typed, compared by how it looks, and drawn safely."""

import re
import unicodedata

from linkcable.engine.errors import Illegal

MOST_MARKS = 8
"""Combining marks on one letter. No script needs more, and more would cover other lines."""
MOST_MARKS_DRAWN = 2
"""The same in a terminal, which has one cell for them."""
ISOLATE, END_ISOLATE, LEFT_TO_RIGHT_MARK = "\u2068", "\u2069", "\u200e"

_CONTROLS = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
"""What steers a terminal, cannot be encoded, or turns the text that follows it around."""
_BLANKS = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
"""Spaces, and the letters and symbols that are drawn as one."""
_INVISIBLE_MARKS = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)
_RIGHT_TO_LEFT = (
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001eeff]"
)
_RUNS = re.compile(
    rf"{ISOLATE}[^{END_ISOLATE}]*{END_ISOLATE}?"
    rf"|{_RIGHT_TO_LEFT}(?:[ \u200c\u200d]*{_RIGHT_TO_LEFT})*"
)
"""Text that is isolated already, or else some right-to-left words."""


def harmless(text: str) -> str:
    """`text` as one line that cannot steer a terminal or spill over its neighbours.

    Joiners, variation selectors and characters that are newer than this Python all stay.
    """
    if text.isascii() and text.isprintable():
        return text
    one_line = re.sub(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]", " ", text)
    return _without_extra_marks(_CONTROLS.sub("", one_line), MOST_MARKS)


def visible(text: str) -> str:
    """`text` without the characters that show nothing of their own."""
    text = unicodedata.normalize("NFC", harmless(text))
    text = _BLANKS.sub(" ", _INVISIBLE_MARKS.sub("", text))
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def printable(text: str) -> str:
    """`text` for a terminal, which must agree with us on the width of every character."""
    if text.isascii() and text.isprintable():
        return text
    known = "".join(filter(str.isprintable, visible(text)))
    return _without_extra_marks(known, MOST_MARKS_DRAWN)


def folded(name: str) -> str:
    """The same for two names that differ only in case, spacing or invisible characters."""
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())


def tidy(text: str, longest: int, what: str) -> str:
    """A name or a line of chat, fit to pass on. Its joiners and selectors do not count."""
    text = " ".join(filter(None, harmless(text).split(" "))).strip()
    length = len(visible(text).strip())
    if not 0 < length <= longest or len(text) > 4 * longest:
        found = f" That has {length}." if length > longest else ""
        raise Illegal(f"{what} must have 1 to {longest} characters.{found}")
    return text


def isolated(text: str) -> str:
    """Somebody's sentence, which keeps a direction of its own inside one of ours."""
    return f"{ISOLATE}{text}{END_ISOLATE}" if re.search(_RIGHT_TO_LEFT, text) else text


def in_reading_order(sentence: str) -> str:
    """Isolate each right-to-left name, or two of them would swap places when they are drawn."""
    if sentence.isascii() or _RUNS.fullmatch(sentence):
        return sentence
    return _RUNS.sub(lambda run: run[0] if run[0][0] == ISOLATE else isolated(run[0]), sentence)


def terminal_line(sentence: str) -> str:
    """`printable`, in reading order. Few terminals know isolates, so a mark ends each instead."""
    return LEFT_TO_RIGHT_MARK.join(map(printable, in_reading_order(sentence).split(END_ISOLATE)))


def _without_extra_marks(text: str, most: int) -> str:
    """A mark that has no letter to go on is dropped too."""
    kept: list[str] = []
    marks = most
    for char in text:
        if unicodedata.category(char) not in ("Mn", "Me"):
            marks = most if char == " " else 0
            kept.append(char)
        elif (marks := marks + 1) <= most:
            kept.append(char)
    return "".join(kept)
