"""The checkerboard. A piece that has moved glides, and one that is taken fades."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from linkcable.client.app.boards.checkers import (
    CELL_OF,
    SQUARE_AT,
    CheckersModel,
    Path,
    Pieces,
    Squares,
)
from linkcable.client.web.boards.base import Board
from linkcable.client.web.forecast import Forecast, ForecastBuilder
from linkcable.client.web.frame import Frame, macro
from linkcable.engine.checkers.board import BLACK, WHITE, Move
from linkcable.engine.errors import Refusal

LIGHT_CELLS = [cell for cell in range(64) if cell not in SQUARE_AT]


class Motion(NamedTuple):
    """What has just changed on the board, by square."""

    glides: dict[int, tuple[int, int]]
    """Where a piece came from, across and down."""
    taken: Pieces


@lru_cache(maxsize=4096)
def _square(*values: Hashable) -> str:
    return macro("checkers.square")(*values)


def _differences(old: Any, new: Any) -> set[int]:
    return {square for square, _ in old.items() ^ new.items()}


class CheckersBoard(Board):
    model: CheckersModel
    layout = "checkers"
    _drawn: Pieces | None = None
    _motion = Motion({}, {})
    _foreseen: object = None

    def memo(self) -> list[int]:
        path = self.model.path
        return [self.table.moves, *map(CELL_OF.__getitem__, path)] if path else []

    def restore(self, memo: list[int]) -> None:
        for cell in memo[1:] if memo[:1] == [self.table.moves] else ():
            with suppress(Refusal):
                self.model.lift(cell % len(self.model.cells))

    def near_seat(self) -> int:
        return BLACK if self.model.flipped else WHITE

    def draw_board(self, frame: Frame) -> None:
        squares = self.model.squares(frame.now)
        if squares[0] != self._drawn:
            self._motion = self._motion_between(self._drawn or squares[0], squares[0])
            self._drawn = squares[0]
        in_order = self.model.cells[:: -1 if self.model.flipped else 1]
        frame.put(f"{self.prefix}board", "checkers.board", self.prefix)
        frame.parts[f"{self.prefix}squares"] = (
            *self._cells(in_order, squares, self._motion).values(),
        )

    def foresee(self, frame: Frame) -> None:
        model, table = self.model, self.table
        if not table.in_play or model.sent:
            frame.forecast = Forecast([*model.gestures()] if table.in_play else [])
            return
        if (basis := (table.heard, model.flipped, self._motion, model.hinted)) != self._foreseen:
            self._foreseen = basis
            self._forecast, self._states = self._build_forecast(frame.now)
        frame.forecast, frame.picked = self._forecast, self._states.get(model.path, 0)

    def _build_forecast(self, now: float) -> tuple[Forecast, dict[Hashable, int]]:
        model, first = self.model, self.model.squares_at(())
        builder = ForecastBuilder((), self._cells(model.cells, first, self._motion))
        paths: list[Path] = [()]
        for path in paths:
            for square, picks in model.likely_picks(path).items():
                if picks not in builder.numbers:
                    position = model.position(now, ahead=1) if isinstance(picks, Move) else None
                    builder.add(picks, self._changes(first, path, picks), position)
                    paths += [] if isinstance(picks, Move) else [picks]
                builder.lead(path, f"tap {CELL_OF[square]}", picks)
                if not path:
                    builder.lead(path, f"lift {CELL_OF[square]}", picks)
        for gesture in ("hold", "escape", *(f"tap {cell}" for cell in LIGHT_CELLS)):
            builder.lead((), gesture, ())
        return builder.finish([*model.gestures()]), builder.numbers

    def _changes(self, first: Squares, before: Path, picks: Path | Move) -> dict[int, str]:
        squares, motion = self.model.squares_at(picks), self._motion
        changed = set().union(*map(_differences, first, squares))
        if squares[0] != first[0]:
            motion = self._motion_between(self.model.squares_at(before)[0], squares[0])
            changed.update(*self._motion, *motion)
        return self._cells(map(CELL_OF.__getitem__, changed), squares, motion)

    def _motion_between(self, before: Pieces, after: Pieces) -> Motion:
        gone = {square: piece for square, piece in before.items() if square not in after}
        sign, glides = -1 if self.model.flipped else 1, {}
        for square in after.keys() - before.keys():
            for origin in [each for each in gone if gone[each][0] == after[square][0]][:1]:
                del gone[origin]
                (y0, x0), (y1, x1) = divmod(CELL_OF[origin], 8), divmod(CELL_OF[square], 8)
                glides[square] = sign * (x0 - x1), sign * (y0 - y1)
        return Motion(glides, gone)

    def _cells(self, cells: Iterable[int], squares: Squares, motion: Motion) -> dict[int, str]:
        (pieces, marks, highlights), table, drawn = squares, self.table, {}
        mover = table.kind.sides[table.seat or 0].lower() if table.in_play else ""
        for cell in cells:
            square = SQUARE_AT.get(cell, 0)
            piece, looks = (
                pieces.get(square),
                f"{marks.get(square, '')} {highlights.get(square, '')}",
            )
            is_own = piece is not None and piece[0] == mover
            moved = motion.glides.get(square), motion.taken.get(square)
            drawn[cell] = _square(self.prefix, cell, square, looks.strip(), piece, is_own, *moved)
        return drawn
