"""Draws one player's minefield."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from linkcable.client.app.boards.mines import FLAG, MISSED, PRESSED, WRONG_FLAG
from linkcable.client.tui.boards.base import Size
from linkcable.client.tui.canvas import Canvas, Cell, cells
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid

SHAPES = [Size(2, 1), Size(3, 1), Size(5, 2), Size(7, 3)]
THUMBNAIL = Size(1, 1)
LOOKS = {
    HIDDEN: ("·", "hidden", ""),
    FLAG: ("⚑", "hidden", "flag"),
    WRONG_FLAG: ("X", "open", "flag"),
    PRESSED: ("·", "open", ""),
    MISSED: ("✱", "open", ""),
    MINE: ("✱", "open", "boom"),
} | {number: (str(number or " "), "open", f"n{number}") for number in range(9)}
"""Each glyph, with the styles of its ground and its ink."""


def extent(grid: Grid, shape: Size) -> Size:
    return Size(grid.columns * shape.width, grid.rows * shape.height)


def draw_field(
    canvas: Canvas,
    grid: Grid,
    values: Sequence[int],
    shape: Size,
    highlights: Mapping[int, str] = {},
    frozen: bool = False,
    odds: Mapping[int, int] = {},
) -> None:
    for row, first in enumerate(grid.cells[:: grid.columns]):
        span = range(first, first + grid.columns)
        marks = tuple([(cell - first, look) for cell, look in highlights.items() if cell in span])
        lines = _row(tuple(values[first : span.stop]), marks, row % 2, shape, frozen)
        for y, run in enumerate(lines, row * shape.height):
            canvas.paste(0, y, run)
    for cell, percent in odds.items():
        if not (percent == 100 and values[cell] == FLAG):
            row, column = divmod(cell, grid.columns)
            area = canvas.part(column * shape.width, row * shape.height, *shape)
            _draw_odds(area, percent, (row + column) % 2, highlights.get(cell, ""))


def _draw_odds(area: Canvas, percent: int, parity: int, highlight: str) -> None:
    text, style = {0: ("ok", "safe"), 100: ("✱", "mined")}.get(percent, (str(percent), "odds"))
    text += "%" if style == "odds" and area.width > 3 else ""
    if style == "odds" and parity and area.width < 3:  # or the figures run together
        style += " odds2"
    area.fill(style := f"hidden {'hidden2' if parity else ''} {style} {highlight}")
    area.centre((area.height - 1) // 2, text, style)


@lru_cache(maxsize=512)
def _row(
    values: tuple[int, ...],
    marks: tuple[tuple[int, str], ...],
    parity: int,
    shape: Size,
    frozen: bool,
) -> list[list[Cell]]:
    highlights, lines = dict(marks), [list[Cell]() for _ in range(shape.height)]
    for column, value in enumerate(values):
        glyph, ground, ink = LOOKS[value]
        style = f"{ground} {ground}2" if (parity + column) % 2 else ground
        style += " frozen" if frozen and ground == "hidden" else ""
        for y, line in enumerate(lines):
            text = glyph if y == (shape.height - 1) // 2 else ""
            line += cells(f"{text:^{shape.width}}", f"{style} {ink} {highlights.get(column, '')}")
    return lines
