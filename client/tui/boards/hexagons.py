"""Where Colony's hexagons lie on the screen: the original's diamond, with a1 at the left tip."""

from functools import lru_cache

from linkcable.client.tui.boards.base import Size

SHAPES = [(1, 3), (1, 5), (2, 5), (2, 7), (3, 9), (4, 11), (5, 15)]
"""The height of a slanted side, and the width of the top."""


def centre(size: int, cell: int) -> tuple[int, int]:
    """A hex's column, and its depth in half hexes. Neighbours in a column are two apart."""
    t, u = divmod(cell, size)
    return t + u, size - 1 + u - t


def extent(size: int, slant: int, top: int) -> Size:
    return Size((2 * size - 1) * (slant + top) + slant, 2 * size * slant + 1)


class Hexagons:
    def __init__(self, size: int, slant: int, top: int, ascii: bool) -> None:
        self.slant, self.top = slant, top
        rising, falling = "/\\" if ascii else "\u2571\u2572"
        width, height = extent(size, slant, top)
        lines = [[" "] * width for _ in range(height)]
        self.insides: list[list[tuple[int, int, int]]] = []
        """For each hex, the (x, y, width) of each line inside it. The last lies on its base."""
        self.sides: dict[tuple[int, int], dict[int, str]] = {}
        """For each place on a slanted side, the corner of it that lies in each hex."""
        self.cell_at: dict[tuple[int, int], int] = {}
        for cell in range(size * size):
            column, depth = centre(size, cell)
            left, roof = column * (slant + top), depth * slant
            inside = []
            for down in range(2 * slant):
                upper = down < slant
                indent = slant - 1 - down if upper else down - slant
                x, y, span = left + indent + 1, roof + down + 1, top + 2 * (slant - 1 - indent)
                lines[y][x - 1], lines[y][x + span] = (rising, falling)[:: 1 if upper else -1]
                inside.append((x, y, span))
                self.cell_at |= {(each, y): cell for each in range(x, x + span)}
                for edge, corner in zip((x - 1, x + span), "▗▖" if upper else "▝▘", strict=True):
                    self.sides.setdefault((edge, y), {})[cell] = corner
                    self.cell_at.setdefault((edge, y), cell)
            for y in (roof, roof + 2 * slant):
                lines[y][left + slant : left + slant + top] = "_" * top
            self.insides.append(inside)
        self.outline = ["".join(line) for line in lines]


@lru_cache(maxsize=8)
def hexagons(size: int, scale: int, ascii: bool) -> Hexagons:
    return Hexagons(size, *SHAPES[scale], ascii)
