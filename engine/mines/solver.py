"""What follows from the visible board alone. Flags are opinions, so they play no part.

`mines` is always the number on the whole board. Clues that contradict each other are refused with
Illegal, and a board past the bound on work with TooTangled.
"""

from typing import NamedTuple

from linkcable.engine.errors import Illegal
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid, Visible
from linkcable.engine.mines.layouts import NO_LAYOUT, Clue, count_layouts


class Glance(NamedTuple):
    """The hidden cells that one number at a time settles, and the clues that are left."""

    safe: set[int]
    mines: set[int]
    clues: list[Clue]


def glance(grid: Grid, visible: Visible) -> Glance:
    """Apply the beginner's rule until it runs dry: a number has all its mines, or no cell spare."""
    clues: dict[int, Clue] = {}
    for cell, shown in enumerate(visible):
        around = grid.neighbours[cell]
        if shown >= 0 and (hidden := {c for c in around if visible[c] == HIDDEN}):
            clues[cell] = Clue(hidden, shown - [visible[c] for c in around].count(MINE))
    safe: set[int] = set()
    mines: set[int] = set()
    pending = list(clues.values())
    while pending:
        clue = pending.pop()
        if not 0 <= clue.need <= len(clue.cells):
            raise Illegal(NO_LAYOUT)
        if clue.need in (0, len(clue.cells)):
            mined = clue.need > 0
            for cell in list(clue.cells):
                (mines if mined else safe).add(cell)
                for number in grid.neighbours[cell]:
                    if other := clues.get(number):
                        other.cells.remove(cell)
                        other.need -= mined
                        pending.append(other)
    return Glance(safe, mines, [clue for clue in clues.values() if clue.cells])


def certain(grid: Grid, visible: Visible, mines: int) -> tuple[set[int], set[int]]:
    """All the hidden cells that are provably safe, and all that are provably mines."""
    total, mined = _layouts(glance(grid, visible), visible, mines)
    return {c for c in mined if mined[c] == 0}, {c for c in mined if mined[c] == total}


def probabilities(grid: Grid, visible: Visible, mines: int) -> dict[int, float]:
    """Each hidden cell's chance of being a mine, if all layouts that fit are equally likely."""
    total, mined = _layouts(glance(grid, visible), visible, mines)
    return {cell: count / total for cell, count in mined.items()}


def safest(grid: Grid, visible: Visible, mines: int) -> tuple[int, float]:
    """The best cell to open, and its chance of being a mine."""
    seen = glance(grid, visible)
    if seen.safe:
        return min(seen.safe), 0.0
    total, mined = _layouts(seen, visible, mines)
    if not mined:
        raise Illegal("No cell is left to open.")

    def doubtful_neighbours(cell: int) -> int:
        """The fewer there are, the likelier that the cell's number settles them."""
        return sum(0 < mined.get(other, 0) < total for other in grid.neighbours[cell])

    least = min(mined.values())
    tied = sorted(cell for cell, count in mined.items() if count == least)
    return min(tied, key=doubtful_neighbours), least / total


def _layouts(seen: Glance, visible: Visible, mines: int) -> tuple[int, dict[int, int]]:
    """How many layouts fit the board, and how many of them mine each hidden cell."""
    doubtful = {c for c, shown in enumerate(visible) if shown == HIDDEN} - seen.safe - seen.mines
    unplaced = mines - len(seen.mines) - visible.count(MINE)
    total, mined = count_layouts(seen.clues, doubtful, unplaced)
    return total, mined | dict.fromkeys(seen.safe, 0) | dict.fromkeys(seen.mines, total)
