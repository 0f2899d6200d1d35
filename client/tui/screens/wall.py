"""The wall, for a projector: as many boards as fit, the table, and how to join."""

from math import ceil

from linkcable.client.model import crosstable, wording
from linkcable.client.model.board import BoardModel
from linkcable.client.model.checkers import SQUARE_AT
from linkcable.client.model.wall import JOIN, NEXT_ROUND, Wall, caption, is_race, page_of
from linkcable.client.tasks import background
from linkcable.client.tui.boards.base import Board, Size
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.boards.checkers import CheckersBoard
from linkcable.client.tui.boards.mines import MinesBoard
from linkcable.client.tui.canvas import Canvas, columns, fit
from linkcable.client.tui.invitation import draw_invitation, draw_qr_code, qr_code
from linkcable.client.tui.layout import draw_player
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Reply, Tournament

FRAME_GAP = 0.2
MARGIN = Size(2, 2)
"""Around a board: a gap, and lines for its players."""
RACE = Size(48, 18)
DIGITS = ("█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█", "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█",
          "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀")  # fmt: skip


class WallCheckers(CheckersBoard):
    """It has one more size, too small to play on."""

    def sizes(self) -> list[Size]:
        return [Size(24, 8), *super().sizes()]

    def draw(self, canvas: Canvas, scale: int) -> None:
        if scale:
            super().draw(canvas, scale - 1)
            return
        pieces, _, highlights = self.model.shown(canvas.now)
        for y in range(8):
            canvas.put(0, y, " " * 24, "light")
        for cell, square in SQUARE_AT.items():
            (y, x), (colour, king) = divmod(63 - cell, 8), pieces.get(square, ("", False))
            hollow = colour == "white" and (canvas.frame.mono or canvas.frame.ascii)
            glyph = ("○W" if hollow else "●▲")[king] if colour else " "
            canvas.put(3 * x, y, f" {glyph} ", f"dark {highlights.get(square, '')} {colour}")


class WallScreen(VisitScreen[None]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        self._wall = Wall(visit.session)
        super().__init__(ui, visit)

    async def run(self) -> None:
        async with background() as nursery:
            nursery.start_soon(self._wall.follow, self.ui.refresh)
            await super().run()

    def bindings(self) -> list[Binding]:
        return [Binding("q", "leave", self.close)]

    def paste(self, text: str) -> None:
        """A wall has no voice."""

    def draw(self, canvas: Canvas) -> None:
        wall, now, visit = self._wall, canvas.now, self.visit
        boards, (title, progress) = wall.boards(now), wall.heading(now)
        body = self.draw_frame(canvas, "", f"{JOIN} at {visit.page}", "accent")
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
        elif shown := wall.podium():
            _draw_podium(stage, shown)
        elif interval:
            _draw_interval(stage, *interval)
        else:
            draw_invitation(stage, JOIN, wording.invitation(visit), visit.link)
        self._draw_side(body.part(body.width - side - 1, 0, side), invites)
        # Every clock asks for a drawing of its own, and pages turn by the second.
        canvas.frame.again = max(min(canvas.frame.again, now + 1), now + FRAME_GAP)

    def _listen(self, reply: Reply | None) -> None:
        self._wall.hear(reply)
        self.ui.refresh(within=FRAME_GAP)

    def _draw_side(self, side: Canvas, invites: bool) -> None:
        title, rows = self._wall.table()
        code = qr_code(side, self.visit.link) if invites else []
        if code and len(code) + 16 <= side.height and len(code[0]) + 2 <= side.width:
            box = side.part(0, side.height - len(code) - 2).box(JOIN)
            draw_qr_code(box.middle(len(code[0]), len(code)), code)
            side = side.part(0, 0, height=side.height - len(code) - 2)
        shown, page = page_of(rows, side.height - 2, side.now)
        inside = side.box(f"{title} {page}".strip())
        spacing = 2 if 2 * len(shown) < inside.height else 1
        cells = [row if inside.width > 36 else row[:3] for row in shown]
        for y, line in enumerate(columns(cells, inside.width)):
            style = "accent" if shown[y][0] == "1." and shown[y][2] != "0" else "strong"
            inside.put(0, spacing * (y + 1) - 1, line, style)

    def _draw_boards(self, stage: Canvas, models: list[BoardModel]) -> None:
        """The tiles are alike, and as large as lets every board be seen, or else the most."""
        least = [RACE if is_race(each) else _board(each).sizes()[0] for each in models]
        width = max(each.width for each in least) + MARGIN.width
        height = max(each.height for each in least) + MARGIN.height
        most_across, most_down = max(stage.width // width, 1), max(stage.height // height, 1)
        shown, page = self._wall.page(most_across * most_down, stage.now)
        boards, count = [_board(each) for each in shown], len(shown)

        def tile_size(across: int) -> Size:
            return Size(stage.width // across, stage.height // ceil(count / across))

        def size_shown(across: int) -> tuple[int, int]:
            wide, high = size = tile_size(across)
            return _scale(boards[0], size), min(wide, 3 * high)

        across = max(range(ceil(count / most_down), min(count, most_across) + 1), key=size_shown)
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
    table, model, note = board.table, board.model, caption(board.model, tile.now)
    tile.again(model.next_change(tile.now))
    if isinstance(board, MinesBoard) and board.view.racing:
        tile = tile.part(1, 0, tile.width - 2)
        tile.centre(0, note, "good" if table.record else "strong")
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
    if note:
        tile.centre(1 + height // 2, f" {fit(note, width - 2)} ", "chosen")


def _draw_number(area: Canvas, digits: str, style: str) -> None:
    for y, line in enumerate(DIGITS):
        area.centre(y, " ".join(line[4 * int(digit) :][:3] for digit in digits), style)


def _draw_podium(stage: Canvas, shown: Tournament) -> None:
    """First place in the middle, on the highest step."""
    area = stage.middle(min(stage.width - 2, 120), min(stage.height, 34))
    width = area.width // 3
    for place, names, points in crosstable.podium(shown):
        top = 3 + (place - 1) * (area.height // 5)
        style = ("chosen", "open", "dark black")[place - 1]
        column = area.part((1, 0, 2)[place - 1] * width, 0, width - 1)
        column.centre(top - 2, ", ".join(names), "accent" if place == 1 else "strong")
        (step := column.part(0, top)).fill(style)
        _draw_number(face := step.middle(step.width, 5), str(place), style)
        face.centre(4, points, style)


def _draw_interval(stage: Canvas, seconds: str, pairs: list[tuple[str, str]]) -> None:
    shown, page = page_of(pairs, (stage.height - 6) // 2, stage.now)
    area = stage.middle(stage.width, 6 + 2 * len(shown))
    area.centre(0, f"{NEXT_ROUND} {page}".strip(), "strong")
    _draw_number(area.part(0, 2), seconds, "accent")
    for y, (first, second) in enumerate(shown):
        area.part(0, 0, area.width // 2 - 2).right(6 + 2 * y, first, "strong")
        area.put(area.put(area.width // 2, 6 + 2 * y, "v  ", "dim"), 6 + 2 * y, second, "strong")
