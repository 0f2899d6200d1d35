"""The shape of a minefield, and the names of its cells."""

import re
from collections.abc import Collection, MutableSequence, Sequence
from functools import lru_cache
from typing import Self

from linkcable.engine.errors import Illegal, Unreadable, quoted

HIDDEN, MINE = -1, -2
"""What a player may see in a cell besides a number. MINE is one that has been uncovered."""

Visible = Sequence[int]
"""For each cell: 0 to 8, HIDDEN or MINE."""


class Grid:
    """Cells are numbered from 0 in reading order, and named by row letter and column: a1, a2..."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.cells = range(rows * columns)
        self.neighbours = [
            tuple(
                r * columns + c
                for r in range(max(row - 1, 0), min(row + 2, rows))
                for c in range(max(column - 1, 0), min(column + 2, columns))
                if (r, c) != (row, column)
            )
            for row in range(rows)
            for column in range(columns)
        ]

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and caches are keyed by it

    def name(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return f"{chr(ord('a') + row)}{column + 1}"

    def find(self, name: str) -> int:
        found = re.fullmatch(r"([a-z])(\d\d?)", name)
        if not found:
            raise Unreadable(f"Cannot read {quoted(name)} as a cell. Cells look like a1 or c10.")
        row, column = ord(found[1]) - ord("a"), int(found[2]) - 1
        if row >= self.rows or not 0 <= column < self.columns:
            last = self.name(self.cells[-1])
            raise Illegal(f"There is no cell {name}: they run from a1 to {last}.")
        return row * self.columns + column

    def numbers(self, mines: Collection[int]) -> list[int]:
        """The whole board uncovered."""
        numbers = [0] * len(self.cells)
        for mine in mines:
            for cell in self.neighbours[mine]:
                numbers[cell] += 1
        for mine in mines:
            numbers[mine] = MINE
        return numbers

    def uncover(
        self, numbers: Sequence[int], visible: MutableSequence[int], cell: int
    ) -> list[int]:
        """Open a hidden cell in `visible`, and a zero's whole area. Lists what opened."""
        visible[cell] = numbers[cell]
        opened = [cell]
        for each in opened:
            if numbers[each] == 0:
                for other in self.neighbours[each]:
                    if visible[other] == HIDDEN:
                        visible[other] = numbers[other]
                        opened.append(other)
        return opened

    def clicks_needed(self, numbers: Sequence[int], visible: Visible) -> int:
        """The fewest plain clicks that open every safe cell still hidden. From nothing, the 3BV."""
        visible = list(visible)
        zeros_first = sorted(self.cells, key=lambda cell: numbers[cell] != 0)
        return sum(
            bool(self.uncover(numbers, visible, cell))
            for cell in zeros_first
            if visible[cell] == HIDDEN and numbers[cell] != MINE
        )


@lru_cache(maxsize=16)
def grid_of(rows: int, columns: int) -> Grid:
    return Grid(rows, columns)
