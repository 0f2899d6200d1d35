"""Minesweeper: a field with its counters, the racers' lanes, and the ranking."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.mines import FLAG, MISSED, PRESSED, WRONG_FLAG, MinesModel
from linkcable.client.app.boards.race import label_heights
from linkcable.client.web.boards.base import Board
from linkcable.client.web.forecast import Forecast
from linkcable.client.web.frame import Frame, macro
from linkcable.engine.game import Line
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.mines.sweeper import lane_places
from linkcable.engine.mines.view import OwnMove

LOOKS = {HIDDEN: "covered", MINE: "boom", FLAG: "flag", WRONG_FLAG: "wrong", MISSED: "mine"}
LOOKS[PRESSED] = "covered"
FLAGGING = {"covered": "flag", "flag": "covered"}
FIELDS_SHOWN, LANES_ON_A_WALL, LABEL_GAP = 6, 30, 8


@lru_cache(maxsize=8192)
def _cell(cell: int, name: str, value: int, odds: int | None = None, marks: str = "") -> str:
    return macro("mines.cell")(cell, name, LOOKS.get(value, value), odds, marks)


class MinesBoard(Board):
    model: MinesModel
    help = "A long press, a right click or F places a flag. Drag to pan, and pinch to zoom."

    def __init__(self, model: BoardModel) -> None:
        super().__init__(model)
        self.view, self.grid = self.model.view, self.model.grid
        self._rows: dict[str, tuple[Sequence[int | None], tuple[str, ...]]] = {}
        self._start = None if self.view.racing else self.model.focus
        self.layout = "mines wide" if self.grid.columns > self.grid.rows else "mines"

    def memo(self) -> list[int]:
        return [1] if self.model.flagging else []

    def restore(self, memo: list[int]) -> None:
        self.model.flagging = bool(memo)

    def foresee(self, frame: Frame) -> None:
        model, seat = self.model, self.table.viewer
        frame.forecast = forecast = Forecast([*model.gestures()])
        if seat is not None and self.table.may_move(frame.now):
            flagging = FLAGGING if self.view.sweepers[seat].flags_left else {"flag": "covered"}
            modes = {"hold": flagging}, {"hold": flagging, "tap": flagging}
            forecast.swaps = modes[model.flagging]
            forecast.switch = model.mode_switch().ref, modes[not model.flagging]

    def news(self) -> list[Line]:
        """A racer's own moves would send the whole list again with every tap."""
        lines = self.model.news()
        return [e for e in lines if not isinstance(e, OwnMove)] if self.view.racing else lines

    def draw_players(self, frame: Frame) -> None:
        model, table, at = self.model, self.table, self.table.at(frame.now)
        lanes, room = [], LANES_ON_A_WALL if self.roomy else None
        for place, lane in model.lanes_near(room) if self.view.racing else ():
            figures = (self.view.percent(lane), *model.lane_note(lane, at))
            is_own = lane.seat == table.viewer
            lanes.append(macro("mines.lane")(place, table.names[lane.seat], is_own, *figures))
        frame.parts[f"{self.prefix}far"] = tuple(lanes)
        figures_by_label = {} if self.view.racing else model.figures()
        frame.put(f"{self.prefix}near", "mines.figures", tuple(figures_by_label.items()))

    def draw_board(self, frame: Frame) -> None:
        model, view, at = self.model, self.view, self.table.at(frame.now)
        if model.page == "ranking":
            frame.put(f"{self.prefix}board", "mines.ranking", tuple(model.ranking()))
            return
        if model.page == "chart":
            self._draw_chart(frame, at)
            return
        if model.page == "replay" and model.leaders:
            leaders = MinesBoard(model.leaders)
            leaders.prefix = self.prefix
            leaders.draw_board(frame)
            return
        seats = [model.seat]
        if model.page == "all":
            seats = [*sorted(lane.seat for lane in view.lanes()[:FIELDS_SHOWN])]
        if self._start is None and model.seat is not None and view.sweepers[model.seat].lane.opened:
            self._start = model.focus
        fields = tuple(self._draw_field(frame, n, seat, at) for n, seat in enumerate(seats))
        centre = self._start if model.picked is None else model.picked
        values = (self.grid.rows, self.grid.columns, fields, centre, model.countdown(at))
        frame.put(f"{self.prefix}board", "mines.board", self.prefix, *values)

    def _draw_chart(self, frame: Frame, at: int) -> None:
        model, paths, labels = self.model, [], []
        curves = model.chart.curves(at)
        for _, colour, points in reversed(curves):
            spots = [(f"{1000 * e.time:.0f} {100 - e.percent}", e.frozen) for e in points]
            frozen = "".join(f"M{a} {b}" for (a, is_frozen), (b, _) in pairwise(spots) if is_frozen)
            paths.append((colour, " ".join(spot for spot, _ in spots), frozen))
        ranks, heights = lane_places([e.lane for e in curves]), label_heights(curves, LABEL_GAP)
        for place, height, (lane, colour, _) in zip(ranks, heights, curves, strict=False):
            texts = (self.table.names[lane.seat], *model.lane_note(lane, at))
            labels.append((lane.seat, place, colour, height, *texts))
        # In order of seat, since an element that is moved in the page does not glide.
        values = (tuple(paths), tuple(sorted(labels)), tuple(model.chart.news), model.countdown(at))
        frame.put(f"{self.prefix}board", "mines.chart", *values)

    def _draw_field(self, frame: Frame, number: int, seat: int | None, at: int) -> str:
        """Fills a field's slots, and returns its classes."""
        model, columns, values = self.model, self.grid.columns, self.model.field(seat, frame.now)
        flags, face, tone, name, seconds = model.counters(seat, at)
        restart = f"rematch:{self.table.round}" if model.can_restart else ""
        frame.parts[f"{self.prefix}counters{number}"] = (
            macro("mines.flags")(flags),
            macro("mines.smiley")(face, tone, name, restart),
            macro("mines.timer")(seconds),
        )
        lane = None if seat is None else self.view.sweepers[seat].lane
        looks = "" if not lane else "frozen" if model.is_frozen(lane, at) else lane.state
        for row, first in enumerate(self.grid.cells[::columns]):
            slot, cells = f"{self.prefix}row{number}-{row}", values[first : first + columns]
            if model.picked is not None and seat == model.seat:
                frame.parts[slot] = self._reviewed_row(first, cells)
            else:
                frame.parts[slot] = self._row(slot, first, cells)
        return f"{looks} flagging" if model.flagging else looks

    def _row(self, slot: str, first: int, values: list[int]) -> tuple[str, ...]:
        """A tap usually changes one cell, so each row is a part, and is drawn from the last."""
        before, drawn = self._rows.get(slot) or ([None] * len(values), ("",) * len(values))
        if values != before:
            drawn = tuple(
                html if old == new else _cell(cell, self.grid.name(cell), new)
                for cell, old, new, html in zip(count(first), before, values, drawn)
            )
            self._rows[slot] = values, drawn
        return drawn

    def _reviewed_row(self, first: int, values: list[int]) -> tuple[str, ...]:
        model, grid, cells = self.model, self.grid, []
        for cell, each in enumerate(values, first):
            marks = " remote" if cell in model.remote else ""
            marks += " picked" if cell == model.picked else ""
            marks += " hinted" if grid.name(cell) == model.hinted else ""
            cells.append(_cell(cell, grid.name(cell), each, model.odds.get(cell), marks))
        return tuple(cells)
