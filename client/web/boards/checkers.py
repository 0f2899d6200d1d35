"""The checkerboard. A piece that has moved glides, and one that is taken fades."""

from contextlib import suppress

from linkcable.client.app.boards.checkers import CELL_OF, SQUARE_AT, CheckersModel, Pieces
from linkcable.client.web.boards.base import Board
from linkcable.client.web.frame import Frame
from linkcable.engine.checkers.board import BLACK, WHITE
from linkcable.engine.errors import Refusal


class CheckersBoard(Board):
    model: CheckersModel
    layout = "checkers"
    _drawn: Pieces | None = None
    _before: Pieces | None = None
    """What was shown until the last change."""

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
        pieces, marks, highlights = self.model.squares(frame.now)
        if pieces != self._drawn:
            self._before, self._drawn = self._drawn, pieces
        gone = {e: piece for e, piece in (self._before or {}).items() if e not in pieces}
        sign, squares = -1 if self.model.flipped else 1, []
        glides = {}
        for square in pieces.keys() - (self._before or pieces).keys():
            for origin in [each for each in gone if gone[each][0] == pieces[square][0]][:1]:
                del gone[origin]
                (y0, x0), (y1, x1) = divmod(CELL_OF[origin], 8), divmod(CELL_OF[square], 8)
                glides[square] = sign * (x0 - x1), sign * (y0 - y1)
        for cell in self.model.cells[::sign]:
            square = SQUARE_AT.get(cell, 0)
            looks = f"{marks.get(square, '')} {highlights.get(square, '')}".strip()
            squares.append((cell, square, looks, *(e.get(square) for e in (pieces, glides, gone))))
        table = self.table
        mover = table.kind.sides[table.seat or 0].lower() if table.in_play else ""
        frame.put(f"{self.prefix}board", "checkers.board", self.prefix, tuple(squares), mover)
