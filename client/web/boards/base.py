"""Draws a board with its players and moves. As it stands, it draws any game as plain text."""

from collections.abc import Sequence

from linkcable.client.app import wording
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.web.forecast import Forecast
from linkcable.client.web.frame import Frame
from linkcable.engine.game import Line

ROWS_SHOWN = 100


class Board:
    layout = "plain"
    """Classes for the stylesheet."""
    help = ""
    """How this drawing is read and worked."""
    prefix = ""
    """Goes before its slots' ids, on a page with several boards."""
    roomy = False
    """Whether it has a whole wall to itself."""

    def __init__(self, model: BoardModel) -> None:
        self.model, self.table = model, model.table

    def memo(self) -> list[int]:
        return []

    def restore(self, memo: list[int]) -> None:
        """The numbers come from the browser, and may be any."""

    def draw(self, frame: Frame, best_times: Sequence[str] = ()) -> None:
        self.draw_board(frame)
        self.draw_players(frame)
        table = self.table
        if table.kind.has_turns:
            rows = table.move_rows[-ROWS_SHOWN:]
            moves = tuple(tuple(map(row.get, range(len(table.names)))) for row in rows)
            frame.put("log", "table.moves", len(table.move_rows) - len(rows) + 1, moves)
        elif best_times:
            frame.put("log", "table.lines", wording.BEST_TIMES, tuple(best_times))
        else:
            frame.put("log", "table.lines", "", tuple(map(table.words, self.news()[-12:])))

    def news(self) -> list[Line]:
        return self.model.news()

    def draw_board(self, frame: Frame) -> None:
        frame.put(f"{self.prefix}board", "table.plain", str(self.table.view))

    def foresee(self, frame: Frame) -> None:
        """After `draw`, tell the script what a gesture would do."""
        frame.forecast = Forecast([*self.model.gestures()])

    def near_seat(self) -> int:
        return self.model.near_seat

    def draw_players(self, frame: Frame) -> None:
        seats, near = range(len(self.table.names)), self.near_seat()
        for slot, is_near in (("far", False), ("near", True)):
            players = (self.model.player(e, frame.now) for e in seats if (e == near) == is_near)
            frame.put(self.prefix + slot, "table.players", tuple(players))
