"""A rectangle of character cells to draw on. Whatever falls outside it is cut off."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from prompt_toolkit.utils import get_cwidth

from linkcable.engine.text import terminal_line

Cell = tuple[str, str]
"""A character and its style. A wide character is followed by a cell with no character."""
Button = Literal["left", "middle", "right", "drop"]
"""A drop is the left button let go, away from where it was pressed."""


class Intent(NamedTuple):
    """An action to perform, by its `ref`, and any text for it."""

    ref: str
    text: str | None = None


OnClick = Callable[[int, int, Button], Intent | None]
"""Gets the column and row inside its area."""

BLANK: Cell = (" ", "")


@lru_cache(maxsize=4096)
def cells(text: str, style: str = "") -> tuple[Cell, ...]:
    """All text reaches the screen through here, which is what keeps escape sequences off it."""
    found: list[Cell] = []
    for char in terminal_line(text):
        if width := get_cwidth(char):
            found += [(char, style), ("", style)][:width]
        elif found:
            base = -1 if found[-1][0] else -2
            found[base] = (found[base][0] + char, style)
    return tuple(found)


def width_of(text: str) -> int:
    return len(cells(text))


def fit(text: str, width: int) -> str:
    """`text` cut to a width, with an ellipsis if it had to be."""
    found = cells(text)
    if len(found) <= width:
        return text
    end = max(width - 1, 0)
    return "".join(char for char, _ in found[: end if found[end][0] else end - 1]) + "…"


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines = [""]
    for word in text.split():
        if lines[-1] and width_of(f"{lines[-1]} {word}") > width:
            lines.append("")
        for char in f" {word}" if lines[-1] else word:
            if width_of(lines[-1] + char) > width:
                lines.append("")
            lines[-1] += char
    return tuple(lines)


def columns(rows: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    """Rows of cells as aligned lines. A row of one cell is a heading, and spans them all."""
    widths: dict[int, int] = {}
    for row in rows:
        for index, cell in enumerate(row if len(row) > 1 else ()):
            widths[index] = max(widths.get(index, 0), width_of(cell))
    while widths and sum(widths.values()) + 2 * (len(widths) - 1) > max(width, 3 * len(widths)):
        widest = max(widths, key=widths.__getitem__)
        widths[widest] = min(widths[widest] - 1, width)
    for row in rows:
        if len(row) == 1:
            yield fit(row[0], width)
        else:
            cut = [fit(cell, widths[index]) for index, cell in enumerate(row)]
            yield "  ".join(c + " " * (widths[i] - width_of(c)) for i, c in enumerate(cut)).rstrip()


@dataclass
class Frame:
    """One whole picture, and what it asked for while it was drawn."""

    rows: list[list[Cell]]
    now: float
    ascii: bool
    mono: bool
    fills: bool = False
    """Whether the theme has colours to fill a player's areas with."""
    is_typing: bool = False
    """Whether a move is being typed."""
    clickable: list[tuple["Canvas", OnClick, bool]] = field(default_factory=list)
    """Each area, its handler, and whether that takes drops too."""
    again: float = float("inf")
    blind: bool = False
    """Whether there was no room to show the screen."""
    cursor: tuple[int, int] | None = None


class Canvas:
    __slots__ = ("frame", "height", "left", "top", "width")

    def __init__(self, frame: Frame, left: int, top: int, width: int, height: int) -> None:
        self.frame, self.left, self.top, self.width, self.height = frame, left, top, width, height

    @classmethod
    def blank(
        cls, width: int, height: int, now: float, ascii: bool, mono: bool = False
    ) -> "Canvas":
        frame = Frame([[BLANK] * width for _ in range(height)], now, ascii, mono)
        return cls(frame, 0, 0, width, height)

    @property
    def now(self) -> float:
        return self.frame.now

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        x, y = max(x, 0), max(y, 0)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        return Canvas(self.frame, self.left + x, self.top + y, max(width, 0), max(height, 0))

    def middle(self, width: int, height: int) -> "Canvas":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Returns the column after the text."""
        return self.paste(x, y, cells(text, style))

    def paste(self, x: int, y: int, run: Sequence[Cell]) -> int:
        end = x + len(run)
        if 0 <= y < self.height and 0 <= x < self.width and run:
            row, start = self.frame.rows[self.top + y], self.left + x
            if end > self.width:
                cut = self.width - x
                run = run[:cut] if run[cut][0] else [*run[: cut - 1], BLANK]
            # Half of a wide character cannot stay.
            if not row[start][0]:
                row[start - 1] = BLANK
            row[start : (stop := start + len(run))] = run
            if stop < len(row) and not row[stop][0]:
                row[stop] = BLANK
        return end

    def lines(self, lines: Sequence[str], style: str = "") -> None:
        for y, line in enumerate(lines):
            self.put(0, y, fit(line, self.width), style)

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = fit(text, self.width)
        self.put((self.width - width_of(text)) // 2, y, text, style)

    def right(self, y: int, text: str, style: str = "") -> int:
        """Returns the column where the text starts."""
        self.put(x := max(self.width - width_of(text), 0), y, text, style)
        return x

    def fill(self, style: str = "") -> None:
        for y in range(self.height):
            self.put(0, y, " " * self.width, style)

    def box(self, title: str = "") -> "Canvas":
        """Clear the area and frame it. Returns what is inside."""
        inside = self.width - 2
        for y in range(self.height):
            self.put(0, y, f"│{' ' * inside}│", "dim")
        self.put(0, 0, f"╭{'─' * inside}╮", "dim")
        self.put(0, self.height - 1, f"╰{'─' * inside}╯", "dim")
        if title:
            self.put(2, 0, f" {fit(title, inside - 4)} ", "accent")
        return self.part(2, 1, self.width - 4, self.height - 2)

    def on_click(self, handler: OnClick, *, drops: bool = False) -> None:
        self.frame.clickable.append((self, handler, drops))

    def button(self, ref: str, text: str | None = None) -> None:
        self.on_click(lambda *_: Intent(ref, text))

    def again(self, when: float) -> None:
        """Ask to be drawn again at a time. With no such request, an idle screen costs nothing."""
        self.frame.again = min(self.frame.again, when)
