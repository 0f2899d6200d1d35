"""Colony's board: a diamond of hexagons with a1 at one tip, and seeds as pips."""

from collections.abc import Hashable
from functools import cache, lru_cache
from math import cos, inf, sin, tau

from linkcable.client.app.boards.colony import ColonyModel, Hex
from linkcable.client.web.boards.base import Board
from linkcable.client.web.forecast import Forecast, ForecastBuilder
from linkcable.client.web.frame import Frame, macro

ACROSS, DOWN = 75, 43.3
"""From one hex's centre to the next column's, for a hex 100 wide."""


@cache
def _ring(places: int) -> tuple[tuple[int, int], ...]:
    """Where a hex's seeds lie."""
    radius = 0 if places == 1 else 10 + 3 * places
    angles = (tau * (n / places - (0.5 if places == 2 else 0.25)) for n in range(places))
    return tuple((round(radius * cos(each)), round(radius * sin(each))) for each in angles)


@lru_cache(maxsize=2048)
def _drawing(*values: Hashable) -> str:
    return macro("colony.hex")(*values)


class ColonyBoard(Board):
    model: ColonyModel
    layout = "colony wide"
    _foreseen = -1
    help = (
        "A hex shows its seeds, and a dark dot for each further one that it can hold. With no dot "
        "left its seeds throb, and the next seed explodes it. The last move is outlined, and the "
        "bar shows each player's share of the hexes."
    )

    def draw_board(self, frame: Frame) -> None:
        model, size, hexes = self.model, self.model.size, self.model.hexes(frame.now)
        may_move = self.table.may_move(frame.now) and not (
            model.animation.running(frame.now) or model.sent
        )
        mover = self.table.seat if may_move else None
        owners = [each.seat for each in hexes]
        shares = tuple(map(owners.count, [*range(len(self.table.names)), None]))
        extent = 2 * ACROSS * (size - 1) + 104, round(2 * DOWN * size + 4)
        last = model.last(frame.now)
        inside = "".join(self._hex(n, e, mover, n == last) for n, e in enumerate(hexes))
        frame.put(f"{self.prefix}board", "colony.board", inside, extent, shares)

    def foresee(self, frame: Frame) -> None:
        """The seed shows at once. Any explosion waits for the host, which plays it wave by wave."""
        model, now = self.model, frame.now
        if not self.table.may_move(now) or model.sent:
            frame.forecast = Forecast([*model.gestures()] if self.table.in_play else [])
            return
        if self._foreseen != self.table.heard:
            builder, hexes = ForecastBuilder((), {}), model.hexes(inf)
            for cell in map(model.view.board.find, model.view.moves()):
                sown = self._hex(cell, model.sown(hexes[cell]), None, is_last=True)
                builder.add(cell, {cell: sown}, model.position(now))
                builder.lead((), f"tap {cell}", cell)
            self._foreseen, self._forecast = self.table.heard, builder.finish([*model.gestures()])
        frame.forecast = self._forecast

    def _hex(self, cell: int, hex: Hex, mover: int | None, is_last: bool) -> str:
        size, (name, seat, seeds, room) = self.model.size, hex
        t, u = divmod(cell, size)
        centre = ACROSS * (t + u - size + 1), round(DOWN * (u - t), 1)
        looks = "burst" if seeds > room else "critical" if seeds == room else ""
        looks += " last" if is_last else ""
        looks += " hinted" if name == self.model.hinted else ""
        looks += " open" if mover is not None and seat in (None, mover) else ""
        side = "" if seat is None else self.table.kind.sides[seat]
        return _drawing(cell, name, centre, seat, side, seeds, _ring(max(seeds, room)), looks)
