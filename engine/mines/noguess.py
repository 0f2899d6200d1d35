"""Lays mines so that the board can be cleared from its opening without a guess.

A random layout is played through. Wherever the play sticks, the fewest mines that free it move to
random cells anywhere on the board, so they gather nowhere. A move can spoil an earlier deduction,
so the board is played again until one pass needs no repair.
"""

from collections.abc import Generator
from random import Random

from linkcable.engine.mines.bitboard import Bitboard, Bits, singly
from linkcable.engine.mines.grid import Grid

TRIES = 100
"""How often to deal in search of a board that its opening does not clear outright."""


def most_mines(grid: Grid) -> int:
    """A third of the cells. Near 40%, repairs spoil a large board as fast as they mend it."""
    return len(grid.cells) // 3


def lay_mines(grid: Grid, count: int, rng: Random) -> Generator[None, None, tuple[int, list[int]]]:
    """An opening that is a zero, and the mines: up to `most_mines`. Yields between short steps."""
    board = Bitboard(grid)
    for _ in range(TRIES):
        opening = rng.choice(grid.cells)
        field = _Field(grid, board, opening, rng)
        yield from field.scatter(count)
        while (yield from field.play()):
            pass
        if board.flood(field.clearing, field.mines) | field.mines != board.all:
            break
    return opening, board.cells(field.mines)


class _Field:
    """A layout in the making."""

    def __init__(self, grid: Grid, board: Bitboard, opening: int, rng: Random) -> None:
        self.cells, self.board, self.rng = grid.cells, board, rng
        self.clearing = board.around(board.bit(opening))
        """The opening and its neighbours, which stay free of mines."""
        self.mines: Bits = 0

    def scatter(self, count: int) -> Generator[None, None, None]:
        """Add mines on random free cells."""
        for laid in range(count):
            if laid % 100 == 99:
                yield
            taken = self.mines | self.clearing
            while (mine := self.board.bit(self.rng.choice(self.cells))) & taken:
                pass
            self.mines |= mine

    def play(self) -> Generator[None, None, bool]:
        """Clear the board from its opening, and say whether that took any repair."""
        board, known, repaired = self.board, self.clearing, False
        while True:
            while settled := board.settled_singly(known, self.mines):
                known |= settled
            yield
            if known | self.mines == board.all:
                return repaired
            if settled := board.settled_in_pairs(known, self.mines):
                known |= settled
            else:
                obstacle = self._obstacle(known)
                self.mines ^= obstacle
                yield from self.scatter(obstacle.bit_count())
                repaired = True

    def _obstacle(self, known: Bits) -> Bits:
        """As few mines as possible whose removal lets the play go on."""
        board = self.board
        unknown = board.all ^ known
        numbers = known & ~self.mines & board.around(unknown)
        if not numbers:
            wall = known & board.around(unknown)
            return self.rng.choice(singly(wall))
        mined = unknown & self.mines
        obstacles = [board.around(number) & mined for number in singly(numbers)]
        fewest = min(map(int.bit_count, obstacles))
        return self.rng.choice([each for each in obstacles if each.bit_count() == fewest])
