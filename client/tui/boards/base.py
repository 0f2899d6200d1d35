"""Draws a game's board from its model. As it stands, it draws any game as plain text."""

from typing import NamedTuple

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.tui.canvas import Canvas, width_of

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Size(NamedTuple):
    width: int
    height: int


class Board:
    graph_style = "graph"
    """The first seat's colour on the second's."""

    def __init__(self, model: BoardModel) -> None:
        self.model, self.table = model, model.table

    @property
    def shows_cursor(self) -> bool:
        return self.table.in_play and self.model.has_cursor

    def panel(self) -> Size:
        """The least that the panel beside the board needs."""
        return Size(22, 16)

    def fills_room(self) -> bool:
        """Whether the board wants all the room there is, and not just one of its sizes."""
        return False

    def sizes(self) -> list[Size]:
        """The sizes at which the board can be drawn, smallest first."""
        lines = str(self.table.view).splitlines()
        return [Size(max(map(width_of, lines), default=0), len(lines))]

    def draw(self, canvas: Canvas, scale: int) -> None:
        """Draw at one of `sizes()`, given by its index."""
        canvas.lines(str(self.table.view).splitlines())

    def step(self, dx: int, dy: int) -> None:
        """Move the cursor, which is drawn at the model's focus."""

    def step_in_grid(self, dx: int, dy: int, columns: int, rows: int) -> None:
        row, column = divmod(self.model.focus, columns)
        if 0 <= row + dy < rows and 0 <= column + dx < columns:
            self.model.focus += dy * columns + dx

    def marker(self, seat: int) -> tuple[str, str]:
        """The glyph and the style by which a seat is known."""
        return "●", f"seat{seat}"

    def draw_players(self, canvas: Canvas) -> int | None:
        """Draw the top of the panel and return its height, or leave that to the panel."""

    def draw_players_below(self, canvas: Canvas) -> bool:
        """Fill two lines under the board, or return False to leave that to the panel."""
        return False
