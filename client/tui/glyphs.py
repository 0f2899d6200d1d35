"""What to draw instead, on a terminal that cannot draw the usual glyphs."""

import os
import sys

from prompt_toolkit.utils import get_cwidth

Substitutes = dict[int, str]
"""A table for `str.translate`."""


def _substitutes(groups: dict[str, str]) -> Substitutes:
    return {ord(glyph): other for other, glyphs in groups.items() for glyph in glyphs}


ASCII = _substitutes(
    {
        "#": "█▓▟▙▜▛▌▐▞▚■",
        "-": "─╌",
        "=": "▀═",
        "_": "▄",
        ".": "·░▗▖▝▘…",
        "|": "│",
        "+": "╭╮╰╯",
        "/": "\u2571",
        "\\": "\u2572",
        "*": "●✱",
        "o": "○",
        "^": "▲↑",
        "v": "↓",
        ">": "▸→",
        "<": "◂←",
        "x": "◆",
        "F": "⚑",
    }
)
CONSOLE = _substitutes(
    dict(zip("┌┐└┘╔╗╚╝║►◄♦*F-/\\", "╭╮╰╯┏┓┗┛┃▸◂◆✱⚑╌\u2571\u2572", strict=True))
    | {" ": "▁▏▎▗▖▝▘", "▄": "▂▃▅▆▟▙", "▀": "▜▛", "▌": "▍▋", "█": "▇▊▉", "▒": "▞▚"}
)
"""Leaves only glyphs of WGL4, the set that the fonts of the classic Windows console have."""


def for_this_terminal() -> Substitutes:
    """A system's own console cannot borrow a glyph from another font, as newer terminals do."""
    newer = "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    console = not newer if sys.platform == "win32" else os.environ.get("TERM") == "linux"
    return CONSOLE if console else {}


def as_ascii(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c if c.isascii() else "?" * get_cwidth(c) for c in text.translate(ASCII))
