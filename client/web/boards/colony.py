"""Colony's board: a diamond of hexagons with a1 at one tip, and seeds as pips."""

from functools import cache
from math import cos, sin, tau

from linkcable.client.app.boards.colony import ColonyModel
from linkcable.client.web.boards.base import Board
from linkcable.client.web.frame import Frame

ACROSS, DOWN = 75, 43.3
"""From one hex's centre to the next column's, for a hex 100 wide."""


@cache
def _ring(places: int) -> tuple[tuple[int, int], ...]:
    """Where a hex's seeds lie."""
    radius = 0 if places == 1 else 10 + 3 * places
    angles = (tau * (n / places - (0.5 if places == 2 else 0.25)) for n in range(places))
    return tuple((round(radius * cos(each)), round(radius * sin(each))) for each in angles)


class ColonyBoard(Board):
    model: ColonyModel
    layout = "colony wide"
    help = (
        "A hex shows its seeds, and a dark dot for each further one that it can hold. With no dot "
        "left its seeds throb, and the next seed explodes it. The last move is outlined, and the "
        "bar shows each player's share of the hexes."
    )

    def draw_board(self, frame: Frame) -> None:
        model, size, hexes = self.model, self.model.size, []
        for cell, (name, seat, seeds, room) in enumerate(cells := model.hexes(frame.now)):
            t, u = divmod(cell, size)
            centre = ACROSS * (t + u - size + 1), round(DOWN * (u - t), 1)
            looks = "burst" if seeds > room else "critical" if seeds == room else ""
            looks += " last" if cell == model.view.last else ""
            looks += " hinted" if name == model.hinted else ""
            side = "" if seat is None else self.table.kind.sides[seat]
            hexes.append((cell, name, centre, seat, side, seeds, _ring(max(seeds, room)), looks))
        owners = [each.seat for each in cells]
        shares = tuple(map(owners.count, [*range(len(self.table.names)), None]))
        extent = 2 * ACROSS * (size - 1) + 104, round(2 * DOWN * size + 4)
        may_move = self.table.may_move(frame.now) and not model.animation.running(frame.now)
        mover = self.table.seat if may_move else None
        frame.put(f"{self.prefix}board", "colony.board", tuple(hexes), extent, shares, mover)
