"""The wall, for a projector: as many boards as fit, the table, and how to join."""

from math import ceil

from linkcable.client.app import wording
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.checkers import SQUARE_AT
from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.wall import (
    JOIN,
    NEXT_ROUND,
    WallScreen,
    is_race,
    page_of,
    race_caption,
    shown_ending,
)
from linkcable.client.tui.boards.base import Board, Size
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.boards.checkers import CheckersBoard
from linkcable.client.tui.boards.mines import MinesBoard
from linkcable.client.tui.canvas import Canvas, columns, wrap
from linkcable.client.tui.ending import draw_podium
from linkcable.client.tui.invitation import draw_invitation, draw_qr_code, qr_code
from linkcable.client.tui.layout import draw_player
from linkcable.client.tui.lettering import draw_heading
from linkcable.client.tui.screens.view import View, body_of

FRAME_GAP = 0.2
MARGIN = Size(2, 2)
"""Around a board: a gap, and lines for its players."""
RACE = Size(48, 18)


class WallCheckers(CheckersBoard):
    """It has one more size, too small to play on."""

    def sizes(self) -> list[Size]:
        return [Size(24, 8), *super().sizes()]

    def draw(self, canvas: Canvas, scale: int) -> None:
        if scale:
            super().draw(canvas, scale - 1)
            return
        pieces, _, highlights = self.model.squares(canvas.now)
        for y in range(8):
            canvas.put(0, y, " " * 24, "light")
        for cell, square in SQUARE_AT.items():
            (y, x), (colour, king) = divmod(63 - cell, 8), pieces.get(square, ("", False))
            hollow = colour == "white" and (canvas.frame.mono or canvas.frame.ascii)
            glyph = ("○W" if hollow else "●▲")[king] if colour else " "
            canvas.put(3 * x, y, f" {glyph} ", f"dark {highlights.get(square, '')} {colour}")


class WallView(View[WallScreen]):
    title = ""
    frame_gap = FRAME_GAP

    def hint(self) -> Toned:
        return f"{JOIN} at {self.screen.invitation.page}", "accent"

    def paste(self, text: str) -> None:
        """A wall has no voice."""

    def draw(self, canvas: Canvas) -> None:
        wall, now, body = self.screen, canvas.now, body_of(canvas)
        boards, (title, progress) = wall.boards(), wall.heading(now)
        (header := canvas.part(0, 0, height=1)).fill()
        header.put(header.put(1, 0, title, "strong") + 2, 0, progress, "accent")
        if text := wall.announcement(now):
            (banner := body.part(0, 0, height=3 if body.height > 30 else 1)).fill("chosen")
            banner.centre(banner.height // 2, text, "chosen")
            body = body.part(0, banner.height)
        side = min(body.width // 4 + 6, 44)
        stage, interval = body.part(0, 0, body.width - side - 1), wall.interval(now)
        invites = bool(boards or interval or wall.podium())
        if boards:
            self._draw_boards(stage, boards)
        elif ended := wall.podium():
            draw_podium(stage.middle(min(stage.width - 2, 120), min(stage.height, 34)), ended)
        elif interval:
            _draw_interval(stage, *interval)
        else:
            draw_invitation(stage, JOIN, wording.how_to_join(wall.invitation), wall.invitation.link)
        self._draw_side(body.part(body.width - side - 1, 0, side), invites)

    def _draw_side(self, side: Canvas, invites: bool) -> None:
        title, rows = self.screen.table()
        code = qr_code(side, self.screen.invitation.link) if invites else []
        if code and len(code) + 16 <= side.height and len(code[0]) + 2 <= side.width:
            box = side.part(0, side.height - len(code) - 2).box(JOIN)
            draw_qr_code(box.middle(len(code[0]), len(code)), code)
            side = side.part(0, 0, height=side.height - len(code) - 2)
        in_view, page = page_of(rows, side.height - 2, side.now)
        inside = side.box(f"{title} {page}".strip())
        spacing = 2 if 2 * len(in_view) < inside.height else 1
        cells = [
            (row.place, row.name, row.points, row.doing if inside.width > 36 else "")
            for row in in_view
        ]
        for y, line in enumerate(columns(cells, inside.width)):
            style = "accent" if in_view[y].leads else "strong"
            inside.put(0, spacing * (y + 1) - 1, line, style)

    def _draw_boards(self, stage: Canvas, models: list[BoardModel]) -> None:
        """The tiles are alike, and as large as lets every board be seen, or else the most."""
        least = [RACE if is_race(each) else _board(each).sizes()[0] for each in models]
        width = max(each.width for each in least) + MARGIN.width
        height = max(each.height for each in least) + MARGIN.height
        most_across, most_down = max(stage.width // width, 1), max(stage.height // height, 1)
        in_view, page = self.screen.page(most_across * most_down, stage.now)
        boards, count = [_board(each) for each in in_view], len(in_view)

        def tile_size(across: int) -> Size:
            return Size(stage.width // across, stage.height // ceil(count / across))

        def board_size(across: int) -> tuple[int, int]:
            wide, high = size = tile_size(across)
            return _scale(boards[0], size), min(wide, 3 * high)

        across = max(range(ceil(count / most_down), min(count, most_across) + 1), key=board_size)
        wide, high = tile_size(across)
        for index, board in enumerate(boards):
            row, column = divmod(index, across)
            indent = max(0, (row + 1) * across - count) * wide // 2
            _draw_tile(stage.part(indent + column * wide, row * high, wide, high), board)
        Canvas(stage.frame, 1, stage.top + stage.height, 12, 1).put(0, 0, page, "dim")


def _board(model: BoardModel) -> Board:
    board = board_for(model)
    return WallCheckers(model) if isinstance(board, CheckersBoard) else board


def _scale(board: Board, tile: Size) -> int:
    room = Size(tile.width - MARGIN.width, tile.height - MARGIN.height)
    return max(0, sum(w <= room.width and h <= room.height for w, h in board.sizes()) - 1)


def _draw_tile(tile: Canvas, board: Board) -> None:
    table = board.table
    if isinstance(board, MinesBoard) and board.view.racing:
        tile = tile.part(1, 0, tile.width - 2)
        tile.centre(0, race_caption(board.model, tile.now), "good" if table.record else "strong")
        across = max(tile.width // 24, 1)
        most = tile.height // 8 if tile.height > 28 else 0
        lanes = 2 * min(ceil(len(table.names) / across), most)
        board.draw(tile.part(0, 2, height=tile.height - lanes - 3), 0)
        board.draw_lanes(tile.part(0, tile.height - lanes), across, across * lanes // 2)
        return
    scale = _scale(board, Size(tile.width, tile.height))
    width, height = board.sizes()[scale]
    tile = tile.middle(width, height + MARGIN.height)
    board.draw(tile.part(0, 1, height=height), scale)
    seats = range(len(table.names))
    for y, half in ((0, seats[1::2]), (height + 1, seats[::2])):
        for place, seat in enumerate(half):
            share = width // len(half)
            draw_player(tile.part(place * share, y, share, 1), board, seat)
    if ending := shown_ending(board.model, tile.now):
        lines = [line for text in (ending.reason, *ending.details) for line in wrap(text, width)]
        (card := tile.middle(width, min(len(lines) + 1, height))).fill("gold")
        for y, line in enumerate([ending.headline.upper(), *lines]):
            card.centre(y, line, "gold" if y else "gold strong")


def _draw_interval(stage: Canvas, seconds: str, pairs: list[tuple[str, str]]) -> None:
    in_view, page = page_of(pairs, (stage.height - 6) // 2, stage.now)
    area = stage.middle(stage.width, 6 + 2 * len(in_view))
    area.centre(0, f"{NEXT_ROUND} {page}".strip(), "strong")
    draw_heading(area.part(0, 2), seconds, "accent")
    for y, (first, second) in enumerate(in_view):
        area.part(0, 0, area.width // 2 - 2).right(6 + 2 * y, first, "strong")
        area.put(area.put(area.width // 2, 6 + 2 * y, "v  ", "dim"), 6 + 2 * y, second, "strong")
