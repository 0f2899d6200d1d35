"""The look of one square of the checkerboard, at any size."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import hypot
from typing import NamedTuple

from linkcable.client.tui.canvas import Cell

Shape = list[list[tuple[str, bool]]]
Picture = tuple[tuple[Cell, ...], ...]


class Square(NamedTuple):
    ground: str
    piece: str = ""
    """Its colour."""
    king: bool = False
    label: str = ""
    mark: str = ""
    """"movable" or "target"."""
    cursor: bool = False


@lru_cache(maxsize=1024)
def picture(square: Square, width: int, height: int, ascii: bool, mono: bool) -> Picture:
    ground = square.ground + (" pointed" if square.cursor and "picked" not in square.ground else "")
    rows = [[("░" if square.ground == "shaded" else " ", ground)] * width for _ in range(height)]

    def write(x: int, y: int, text: str, style: str) -> None:
        rows[y][x : x + len(text)] = [(char, f"{ground} {style}") for char in text]

    is_solid = not (ascii or (mono and square.piece == "white"))
    on_piece = f"{square.piece} inverse" if is_solid else square.piece
    if square.piece:
        is_hollow = square.piece == "white" and not is_solid
        shape = (_sketch if ascii else _disc)(width - 2, height, is_hollow)
        for y, line in enumerate(shape):
            for x, (char, negative) in enumerate(line, 1):
                write(x, y, char, f"{square.piece} inverse" if negative else square.piece)
    if square.king:
        crown = ("K" if ascii else "▲") * (3 if height > 2 else 1)
        style = f"{on_piece} crown" if is_solid else f"{on_piece} strong"
        write((width - len(crown)) // 2, (height - 1) // 2, crown, style)
    if square.piece and square.label and height == 2:  # The piece leaves no corner free.
        write(2, 1, f"{square.label:^3}", f"{on_piece} {square.piece}-label")
    elif square.label:
        write(int(height == 2 or square.cursor), 0, square.label, "label")
    if square.mark == "target":
        write(width // 2, height // 2, "●", "target")
    if square.mark == "movable":
        write(0, (height - 1) // 2, "▸", "movable")
    if square.cursor:
        for y in range(height):
            corners = "┏┓" if y == 0 else "┗┛" if y == height - 1 else "┃┃"
            for x, bracket in zip((0, width - 1), "[]" if ascii else corners, strict=True):
                write(x, y, bracket, "cursor")
    return tuple(map(tuple, rows))


@cache
def _disc(width: int, height: int, hollow: bool) -> Shape:
    """A disc or a ring. Each cell gets the block, or its negative, that best fits the outline."""
    if height == 2:  # too few cells for a fit to look round
        top, bottom = ("╭───╮", "╰───╯") if hollow else ("▄▆▇▆▄", "▄▂▁▂▄")
        return [[(char, False) for char in top], [(char, not hollow) for char in bottom]]
    radius = min(width / 4, height / 2 - 0.12)
    hole = 0.62 * radius if hollow else 0

    def block(column: int, row: int) -> tuple[str, bool]:
        def inside(x: int, y: int) -> bool:
            across = (column + (x + 0.5) / 8 - width / 2) / 2  # a cell is half as wide as tall
            return hole <= hypot(across, row + (y + 0.5) / 8 - height / 2) <= radius

        wanted = _pixels(inside)
        return BLOCKS[min(BLOCKS, key=lambda pixels: (pixels ^ wanted).bit_count())]

    return [[block(column, row) for column in range(width)] for row in range(height)]


def _sketch(width: int, height: int, hollow: bool) -> Shape:
    top, fill, base = ("-", " ", "_") if hollow else ("#", "#", "#")
    lines = [f"/{top * (width - 2)}\\", *[f"({fill * (width - 2)})"] * (height - 2)]
    return [[(char, False) for char in line] for line in [*lines, f"\\{base * (width - 2)}/"]]


def _pixels(inked: Callable[[int, int], object]) -> int:
    return sum(1 << 8 * y + x for y in range(8) for x in range(8) if inked(x, y))


def _blocks() -> dict[int, tuple[str, bool]]:
    """The block characters by their 8 x 8 pixels, each with whether it is drawn in negative."""
    rows, columns = 0xFF, _pixels(lambda x, y: x == 0)
    found = {}
    for eighths, (lower, left) in enumerate(zip("▁▂▃▄▅▆▇", "▏▎▍▌▋▊▉", strict=True), 1):
        found[sum(rows << 8 * y for y in range(8 - eighths, 8))] = lower
        found[sum(columns << x for x in range(eighths))] = left
    quarter = _pixels(lambda x, y: x < 4 and y < 4)
    for bits, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"):
        pixels = sum(quarter << shift for n, shift in enumerate((0, 4, 32, 36)) if bits >> n & 1)
        found[pixels] = char
    negatives = {pixels ^ (1 << 64) - 1: (char, True) for pixels, char in found.items()}
    return negatives | {pixels: (char, False) for pixels, char in found.items()}


BLOCKS = _blocks()
