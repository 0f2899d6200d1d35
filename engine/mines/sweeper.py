"""One player's private copy of the minefield."""

from array import array
from collections.abc import MutableSequence, Sequence

from linkcable.engine.errors import Illegal
from linkcable.engine.mines.facts import Flagged, Lane, Opened
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid
from linkcable.engine.places import places


class Sweeper:
    """What a player has opened and flagged. The referee and the views both keep these."""

    __slots__ = ("clicks", "flags", "grid", "lane", "mines", "mistakes", "seat", "visible")

    def __init__(self, seat: int, grid: Grid, mines: int, *, compact: bool = False) -> None:
        """A `compact` one takes a byte for each cell. A host has one for each pair of tabs."""
        self.seat, self.grid, self.mines = seat, grid, mines
        hidden = array("b", [HIDDEN]) if compact else [HIDDEN]
        self.visible: MutableSequence[int] = hidden * len(grid.cells)
        self.flags: set[int] = set()
        self.lane = Lane(seat)
        self.clicks = 0
        self.mistakes = 0

    @property
    def flags_left(self) -> int:
        """A mine that a racer has survived stands in for its flag. A fatal one does not."""
        survived = 0 if self.lane.state == "out" else self.visible.count(MINE)
        return max(0, self.mines - len(self.flags) - survived)

    def targets(self, cell: int) -> list[int]:
        """What selecting a cell opens: itself, or the rest around a fully flagged number."""
        name, shown = self.grid.name(cell), self.visible[cell]
        if cell in self.flags:
            raise Illegal(f"{name} is flagged. Take the flag off to open it.")
        if shown == HIDDEN:
            return [cell]
        around = self.grid.neighbours[cell]
        hidden = [c for c in around if self.visible[c] == HIDDEN and c not in self.flags]
        if shown == MINE or not hidden:
            raise Illegal(f"{name} is already open.")
        if sum(c in self.flags or self.visible[c] == MINE for c in around) != shown:
            raise Illegal(f"Flag exactly {shown} around {name} to open the rest at once.")
        return hidden

    def open(self, cells: Sequence[int], numbers: Sequence[int]) -> Opened:
        opened: list[int] = []
        for cell in cells:
            if self.visible[cell] == HIDDEN:
                opened += self.grid.uncover(numbers, self.visible, cell)
        self.flags.difference_update(opened)
        return Opened(self.seat, opened, [numbers[cell] for cell in opened])

    def flag(self, cell: int) -> Flagged:
        if self.visible[cell] != HIDDEN:
            raise Illegal(f"{self.grid.name(cell)} is already open.")
        if cell not in self.flags and not self.flags_left:
            raise Illegal("You have no flags left. Take one off, or finish.")
        self.flags ^= {cell}
        return Flagged(self.seat, [cell], cell in self.flags)

    def recap(self) -> list[Opened | Flagged]:
        cells = [cell for cell, shown in enumerate(self.visible) if shown != HIDDEN]
        values = [self.visible[cell] for cell in cells]
        return [Opened(self.seat, cells, values), Flagged(self.seat, sorted(self.flags), True)]


def standing(lane: Lane) -> tuple[int, int]:
    """Sorts finishers by time, then the others by cells opened, and those who left last."""
    if lane.state == "finished":
        return 0, lane.time
    return 2 if lane.state == "left" else 1, -lane.opened


def lane_places(lanes: Sequence[Lane]) -> tuple[int, ...]:
    return tuple(places([standing(lane) for lane in lanes]))
