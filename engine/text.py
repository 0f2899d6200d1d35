"""Keeping other people's text harmless."""

import unicodedata

MOST_MARKS = 2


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
        if char.isspace():
            char = " "
        if not char.isprintable() or "VARIATION SELECTOR" in unicodedata.name(char, ""):
            continue
        marks = marks + 1 if unicodedata.category(char) in ("Mn", "Me") else 0
        if marks <= MOST_MARKS:
            kept.append(char)
    return "".join(kept)
