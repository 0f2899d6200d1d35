"""Draws one player's minefield."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import chain

from linkcable.client.tui.boards.base import Size
from linkcable.client.tui.canvas import Canvas, Cell, cells
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid
from linkcable.engine.mines.sweeper import Sweeper

SHAPES = [Size(2, 1), Size(3, 1), Size(5, 2), Size(7, 3)]
THUMBNAIL = Size(1, 1)


def extent(grid: Grid, shape: Size) -> Size:
    return Size(grid.columns * shape.width, grid.rows * shape.height)


def draw_field(
    canvas: Canvas,
    sweeper: Sweeper,
    shape: Size,
    flags: Collection[int] = (),
    corrected: Collection[int] = (),
    highlights: Mapping[int, str] = {},
    frozen: bool = False,
    odds: Mapping[int, int] = {},
) -> None:
    grid = sweeper.grid
    for row in range(grid.rows):
        span = grid.cells[row * grid.columns : (row + 1) * grid.columns]
        marks = tuple(
            (cell - span[0], cell in flags, cell in corrected, highlights.get(cell, ""))
            for cell in span
            if cell in flags or cell in corrected or cell in highlights
        )
        shown = tuple(sweeper.visible[span[0] : span[-1] + 1])
        for line, run in enumerate(_row(shown, marks, row % 2, shape, frozen)):
            canvas.paste(0, row * shape.height + line, run)
    for cell in odds.keys() - {cell for cell in flags if odds.get(cell) == 100}:
        row, column = divmod(cell, grid.columns)
        area = canvas.part(column * shape.width, row * shape.height, *shape)
        _draw_odds(area, odds[cell], (row + column) % 2, highlights.get(cell, ""))


def _draw_odds(area: Canvas, percent: int, parity: int, highlight: str) -> None:
    text, style = {0: ("ok", "safe"), 100: ("✱", "mined")}.get(percent, (str(percent), "odds"))
    text += "%" if style == "odds" and area.width > 3 else ""
    style += (
        " odds2" if style == "odds" and parity and area.width < 3 else ""
    )  # or they run together
    area.fill(style := f"hidden {'hidden2' if parity else ''} {style} {highlight}")
    area.centre((area.height - 1) // 2, text, style)


@lru_cache(maxsize=512)
def _row(
    shown: tuple[int, ...],
    marks: tuple[tuple[int, bool, bool, str], ...],
    parity: int,
    shape: Size,
    frozen: bool,
) -> list[list[Cell]]:
    marked = {column: mark for column, *mark in marks}
    lines: list[list[tuple[Cell, ...]]] = [[] for _ in range(shape.height)]
    for column, value in enumerate(shown):
        flagged, corrected, highlight = marked.get(column, (False, False, ""))
        ground = "hidden" if value == HIDDEN and not corrected else "open"
        ground += f" {ground}2" if (parity + column) % 2 else ""
        if corrected:
            glyph, style = ("X", f"{ground} flag") if flagged else ("✱", ground)
        elif value == HIDDEN:
            ground += " frozen" if frozen else ""
            glyph, style = ("⚑", f"{ground} flag") if flagged else ("·", ground)
        elif value == MINE:
            glyph, style = "✱", f"{ground} boom"
        else:
            glyph, style = str(value or " "), f"{ground} n{value}"
        for y, line in enumerate(lines):
            text = glyph if y == (shape.height - 1) // 2 else ""
            line.append(cells(f"{text:^{shape.width}}", f"{style} {highlight}"))
    return [list(chain.from_iterable(line)) for line in lines]
