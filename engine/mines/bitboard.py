"""A minefield as the bits of an integer, to test a layout on the whole board at once.

Whoever lays the mines knows them, so need not work out what a number proves, only whether it
proves anything. That takes no counting, just a few shifts for all the numbers together.
"""

from collections.abc import Iterable
from itertools import product
from operator import neg

from linkcable.engine.mines.grid import Grid

Bits = int
"""A set of cells."""


class Bitboard:
    def __init__(self, grid: Grid) -> None:
        self.columns = grid.columns
        # Two spare columns keep a step of two cells from wrapping into the next row.
        self.stride = stride = grid.columns + 2
        self.all = _shifted((1 << grid.columns) - 1, range(0, grid.rows * stride, stride))
        block = {row * stride + column for row, column in product((-1, 0, 1), repeat=2)}
        self.pairs: list[tuple[int, set[int], set[int]]] = []
        """Steps from a number: to a second one nearby, to its own cells, and to the second's."""
        for gap in {first + second for first in block for second in block} - {0}:
            other = {gap + step for step in block}
            self.pairs.append((gap, block - other, other - block))

    def bit(self, cell: int) -> Bits:
        row, column = divmod(cell, self.columns)
        return 1 << row * self.stride + column

    def cells(self, bits: Bits) -> list[int]:
        places = (divmod(bit.bit_length() - 1, self.stride) for bit in singly(bits))
        return [row * self.columns + column for row, column in places]

    def around(self, bits: Bits) -> Bits:
        """The cells and their neighbours."""
        bits |= bits << 1 | bits >> 1
        return (bits | bits << self.stride | bits >> self.stride) & self.all

    def flood(self, opened: Bits, mines: Bits) -> Bits:
        """The open cells, once every zero among them has opened its area."""
        zeros = ~self.around(mines)
        while more := self.around(opened & zeros) & ~opened:
            opened |= more
        return opened

    def settled_singly(self, known: Bits, mines: Bits) -> Bits:
        """The unknown cells of each number that touches only mines, or only safe cells."""
        unknown = self.all ^ known
        mixed = self.around(unknown & mines) & self.around(unknown & ~mines)
        return self.around(known & ~mines & ~mixed) & unknown

    def settled_in_pairs(self, known: Bits, mines: Bits) -> Bits:
        """The unknown cells that two numbers settle together, as in the 1-1 and 1-2 patterns.

        If one number needs as many more mines than the other as it has cells of its own, those
        are mines and the other's own cells are safe. So look for just that arrangement.
        """
        unknown = self.all ^ known
        numbers = known & ~mines & self.around(unknown)
        safe, mined = unknown & ~mines, unknown & mines
        settled = 0
        for gap, own, others in self.pairs:
            if firsts := numbers & _shifted(numbers, [-gap]):
                firsts &= ~_shifted(safe, map(neg, own)) & ~_shifted(mined, map(neg, others))
                settled |= _shifted(firsts, own | others)
        return settled & unknown


def singly(bits: Bits) -> list[Bits]:
    """Each cell as a set of its own."""
    each = []
    while bits:
        each.append(lowest := bits & -bits)
        bits ^= lowest
    return each


def _shifted(bits: Bits, steps: Iterable[int]) -> Bits:
    """Everywhere that one of the steps leads from one of the cells."""
    reached = 0
    for step in steps:
        reached |= bits << step if step > 0 else bits >> -step
    return reached
