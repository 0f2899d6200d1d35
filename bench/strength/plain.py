"""The yardstick for Colony: plain alpha-beta that counts seeds, deepened until its time is up."""

from collections.abc import Callable
from contextlib import suppress
from random import shuffle

from linkcable.engine.colony.board import Position
from linkcable.engine.colony.game import Colony
from linkcable.engine.search import MAX_DEPTH, OutOfTime

WON = 1000


def count_seeds(view: Colony, seat: int, spent: Callable[[], float]) -> str:
    board = view.board

    def worth(position: Position, mover: int, cell: int, depth: int, low: int, high: int) -> int:
        """What sowing in `cell` is worth to `mover`."""
        rivals = position[1][1 - mover]
        seeds, owned = position = board.sow(position, mover, cell, rivals)
        if rivals and not owned[1 - mover]:
            return WON + depth
        if depth == 1:
            own = owned[mover]
            return 2 * sum([n for at, n in enumerate(seeds) if own >> at & 1]) - sum(seeds)
        if spent() >= 1:
            raise OutOfTime
        for reply in board.open_to(position, 1 - mover):
            high = min(high, -worth(position, 1 - mover, reply, depth - 1, -high, -low))
            if high <= low:
                break
        return high

    cells = board.open_to(view.position, seat)
    shuffle(cells)
    with suppress(OutOfTime):
        for depth in range(1, MAX_DEPTH):
            top = -2 * WON
            for index, cell in enumerate(cells.copy()):
                if (score := worth(view.position, seat, cell, depth, top, 2 * WON)) > top:
                    top = score
                    cells.insert(0, cells.pop(index))
            if abs(top) >= WON:
                break
    return board.names[cells[0]]
