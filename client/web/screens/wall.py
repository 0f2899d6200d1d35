"""The wall, for a projector: the live boards, the table, and how to join."""

from collections.abc import Sequence
from math import ceil

from linkcable.client.app import crosstable
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.ending import Ending
from linkcable.client.app.screens.wall import (
    JOIN,
    NEXT_ROUND,
    WallScreen,
    is_race,
    page_of,
    race_caption,
    shown_ending,
)
from linkcable.client.web.boards.base import Board
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.view import View

MOST_BOARDS, MOST_WITH_A_RACE, MOST_ROWS, MOST_PAIRS = 18, 6, 16, 8
STAGE, TALL, WIDE = 1.55, 0.83, 1.4
"""Width over height: of the room for boards on a 16:9 screen, and of two kinds of tile."""


class WallView(View[WallScreen]):
    frame_gap = 0.2
    least_wait = 0.2
    has_status = True

    def __init__(self, screen: WallScreen, navigator: ClientNavigator) -> None:
        super().__init__(screen, navigator)
        self._drawings: dict[str, Board] = {}

    def draw(self, frame: Frame) -> None:
        wall, now, link = self.screen, frame.now, self.screen.invitation.link
        room = MOST_WITH_A_RACE if any(map(is_race, wall.boards())) else MOST_BOARDS
        boards, page = wall.page(room, now)
        invitation = (JOIN, link, qr_code(link), wall.invitation.command)
        frame.put("screen", "wall.screen", *invitation)
        frame.put("heading", "wall.heading", *wall.heading(now), page)
        frame.put("announcement", "common.notice", wall.announcement(now))
        title, rows = wall.table()
        in_view, page = page_of(rows, MOST_ROWS, now)
        frame.put("scores", "wall.scores", title, page, tuple(in_view))
        if boards:
            self._draw_boards(frame, boards)
        elif ended := wall.podium():
            frame.put("stage", "wall.podium", tuple(crosstable.podium(ended)))
        elif interval := wall.interval(now):
            pairs, page = page_of(interval[1], MOST_PAIRS, now)
            frame.put("stage", "wall.interval", NEXT_ROUND, page, interval[0], tuple(pairs))
        else:
            frame.put("stage", "wall.join", *invitation)

    def _draw_boards(self, frame: Frame, models: Sequence[BoardModel]) -> None:
        before, self._drawings = self._drawings, {}
        tiles: list[tuple[str, str, str, Ending | None]] = []
        for model in models:
            code = model.table.code
            board = self._drawings[code] = board_for(model, before.get(code))
            board.prefix, board.roomy = f"{code}-", len(models) == 1
            board.draw_board(frame)
            board.draw_players(frame)
            if is_race(model):
                tiles.append((board.prefix, "mines race", race_caption(model, frame.now), None))
            else:
                tiles.append((board.prefix, board.layout, "", shown_ending(model, frame.now)))
        count, shape = len(tiles), TALL if tiles[0][1] == "checkers" else WIDE
        across = max(range(1, count + 1), key=lambda n: min(STAGE / n / shape, 1 / ceil(count / n)))
        frame.put("stage", "wall.boards", tuple(tiles), across, ceil(count / across))
