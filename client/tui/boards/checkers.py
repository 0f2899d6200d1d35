"""The checkerboard, with the original's bracket cursor."""

from functools import lru_cache
from itertools import chain

from linkcable.client.app.boards.checkers import SQUARE_AT, CheckersModel
from linkcable.client.tui.boards.base import Board, Size
from linkcable.client.tui.boards.pieces import Square, picture
from linkcable.client.tui.canvas import Button, Canvas, Cell, Intent
from linkcable.engine.checkers.board import BLACK

SQUARES = [(7, 2), (7, 3), (9, 4), (11, 5), (13, 6), (15, 7)]


@lru_cache(maxsize=128)
def _row(
    squares: tuple[Square, ...], width: int, height: int, ascii: bool, mono: bool
) -> list[list[Cell]]:
    pictures = [picture(each, width, height, ascii, mono) for each in squares]
    return [list(chain.from_iterable(runs)) for runs in zip(*pictures, strict=True)]


class CheckersBoard(Board):
    model: CheckersModel

    def panel(self) -> Size:
        return Size(22, 20)

    def sizes(self) -> list[Size]:
        return [Size(8 * width, 8 * height) for width, height in SQUARES]

    def marker(self, seat: int) -> tuple[str, str]:
        is_black = self.model.side(seat) == BLACK
        return (" ● ", "dark black") if is_black else (" ○ ", "dark white")

    def step(self, dx: int, dy: int) -> None:
        sign = -1 if self.model.flipped else 1
        self.step_in_grid(sign * dx, sign * dy, 8, 8)

    def draw(self, canvas: Canvas, scale: int) -> None:
        model, (width, height) = self.model, SQUARES[scale]
        pieces, marks, highlights = model.squares(canvas.now)
        cursor = model.focus if self.shows_cursor else None
        numbers_pieces = height > 3 or canvas.frame.is_typing  # It spoils a small piece's shape.

        def square(cell: int) -> Square:
            if not (number := SQUARE_AT.get(cell)):
                return Square("shaded" if canvas.frame.mono else "light", cursor=cell == cursor)
            piece, king = pieces.get(number, ("", False))
            ground = f"dark {highlights.get(number, '')}".strip()
            label = str(number) if numbers_pieces or not piece else ""
            return Square(ground, piece, king, label, marks.get(number, ""), cell == cursor)

        looks = canvas.frame.ascii, canvas.frame.mono
        order = range(7, -1, -1) if model.flipped else range(8)
        for y, row in enumerate(order):
            squares = tuple([square(8 * row + column) for column in order])
            for line, run in enumerate(_row(squares, width, height, *looks), y * height):
                canvas.paste(0, line, run)

        def click(x: int, y: int, button: Button) -> Intent:
            cell = 8 * order[y // height] + order[x // width]
            return Intent("drop" if button == "drop" else "tap", str(cell))

        canvas.on_click(click, drops=True)
