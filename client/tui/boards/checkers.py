"""The checkerboard, with the original's bracket cursor. A capture is entered hop by hop."""

from collections.abc import Iterator
from itertools import chain, pairwise

from linkcable.client.session.replica import Replica
from linkcable.client.tui.boards.base import Board, Play, Size, only_looking
from linkcable.client.tui.boards.pieces import Square, picture
from linkcable.client.tui.canvas import Canvas
from linkcable.engine.checkers.board import BIT, BLACK, WHITE, Move, Position, place
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import colours, fitting, why_not
from linkcable.engine.errors import Illegal

SQUARES = [(6, 2), (7, 3), (9, 4), (11, 5), (13, 6), (15, 7)]
SQUARE_AT = {place(square): square for square in BIT}
HOP = 0.18

Pieces = dict[int, tuple[str, bool]]
"""For each occupied square, the piece's colour and whether it is a king."""


def pieces_of(position: Position) -> Pieces:
    black, white = colours(position)
    return {
        square: ("black" if black & bit else "white", bool(position[2] & bit))
        for square, bit in BIT.items()
        if bit & (black | white)
    }


def hops(pieces: Pieces, path: tuple[int, ...]) -> Iterator[Pieces]:
    """The board after each hop of a capture."""
    for start, end in pairwise(path):
        (row, column), (to_row, to_column) = place(start), place(end)
        pieces = pieces.copy()
        pieces[end] = pieces.pop(start)
        del pieces[SQUARE_AT[(row + to_row) // 2, (column + to_column) // 2]]
        yield pieces


class CheckersBoard(Board):
    def __init__(self, table: Replica, play: Play = only_looking) -> None:
        super().__init__(table, play)
        assert isinstance(table.view, Checkers)
        self.game = table.view
        self.pieces = pieces_of(self.game.position)
        self.flipped = table.viewer != WHITE
        """Black's side is at the bottom for everyone but White."""
        self.cursor = place(22 if table.viewer == WHITE else 11)
        self.path: tuple[int, ...] = ()
        """The squares picked so far."""
        self._entered = 0

    def sizes(self) -> list[Size]:
        return [Size(8 * width, 8 * height) for width, height in SQUARES]

    def marker(self, seat: int) -> tuple[str, str]:
        return (" ● ", "dark black") if seat == BLACK else (" ○ ", "dark white strong")

    def heard(self, now: float) -> None:
        super().heard(now)
        before, self.pieces = self.pieces, pieces_of(self.game.position)
        if before != self.pieces and (move := self.game.last) and len(move.path) > 2:
            unseen = list(hops(before, move.path))[self._entered : -1]
            self.animation.add([(pieces, HOP) for pieces in unseen], now)
        self.path, self._entered = (), 0

    def step(self, dx: int, dy: int) -> None:
        sign = -1 if self.flipped else 1
        row, column = self.cursor
        self.cursor = max(0, min(row + sign * dy, 7)), max(0, min(column + sign * dx, 7))

    def select(self) -> None:
        self.need_turn()
        square = SQUARE_AT.get(self.cursor)
        if square is None:
            raise Illegal("Only the dark squares are played on.")
        moves, position = list(self.game.legal.values()), self.game.position
        path = (*self.path, square)
        routes = _along(path, moves)
        if not routes and self.path == (square,):
            self.path = ()
            return
        if not routes and BIT[square] & position[0]:
            path = (square,)
            routes = _along(path, moves)
        elif not routes and self.path:  # the end of a capture will do, if one route leads there
            routes = [e for e in fitting(path, moves) if e in _along(self.path, moves)]
            if len(routes) > 1:
                raise Illegal("More than one route leads there: pick the next hop.")
        if not routes:
            raise Illegal(why_not(path, position, moves))
        if len(path) > 1 and len(routes) == 1:
            self._entered, self.path = len(self.path) - 1, ()
            self.play(routes[0].text)
            return
        while len(path) > 1 and len({route.path[len(path)] for route in routes}) == 1:
            path = routes[0].path[: len(path) + 1]
        self.path, self.cursor = path, place(path[-1])

    def cancel(self) -> bool:
        had, self.path = bool(self.path), ()
        return had

    def status(self, now: float) -> str:
        if len(self.path) > 1:
            return "Keep jumping: pick the next square."
        if self.path:
            return f"Pick where the piece on {self.path[0]} goes."
        forced = all(move.taken for move in self.game.legal.values())
        mine = self.table.may_move(now) and len(self.table.seats) == 1
        return "Your move: you must capture." if forced and mine else ""

    def draw(self, canvas: Canvas, scale: int) -> None:
        width, height = SQUARES[scale]
        moving = self.animation.current(canvas)
        pieces = moving or [self.pieces, *hops(self.pieces, self.path)][-1]
        playing = self.in_play
        marks: dict[int, str] = {}
        if self.table.may_move(canvas.now) and not moving:
            for move in _along(self.path, list(self.game.legal.values())):
                marks[move.path[len(self.path)]] = "target" if self.path else "movable"
        hinted = self.game.legal.get(self.hinted or "")
        grounds = dict.fromkeys(self.game.last.path if self.game.last else (), "dark trail")
        grounds |= dict.fromkeys(marks, "dark marked")
        grounds |= dict.fromkeys(self.path or (hinted.path if hinted else ()), "dark picked")

        def square_at(row: int, column: int) -> Square:
            cursor = playing and (row, column) == self.cursor
            if not (number := SQUARE_AT.get((row, column))):
                return Square("shaded" if canvas.frame.mono else "light", cursor=cursor)
            piece, king = pieces.get(number, ("", False))
            return Square(
                grounds.get(number, "dark"), piece, king, str(number), marks.get(number, ""), cursor
            )

        order = range(7, -1, -1) if self.flipped else range(8)
        for y, row in enumerate(order):
            strip = [picture(square_at(row, c), width, height, canvas.frame.ascii) for c in order]
            for line, runs in enumerate(zip(*strip, strict=True)):
                canvas.paste(0, y * height + line, list(chain.from_iterable(runs)))

        def click(x: int, y: int, _: bool) -> None:
            self.cursor = order[y // height], order[x // width]
            self.select()

        canvas.on_click(click)


def _along(path: tuple[int, ...], moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.path[: len(path)] == path]
