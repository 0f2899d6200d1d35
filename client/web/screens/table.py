"""Draws a table: its board, the people at it, and a button for all that they can do there."""

from linkcable.client.app import wording
from linkcable.client.app.actions import Action
from linkcable.client.app.screens.table import TableScreen
from linkcable.client.web.boards.base import Board
from linkcable.client.web.boards.catalog import board_for
from linkcable.client.web.forecast import Forecast
from linkcable.client.web.frame import Frame
from linkcable.client.web.messages import Memo
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.view import View, buttons, entries
from linkcable.protocol.replies import Said

SAID_FOR = 6.0


def _advice(next_steps: list[Action]) -> str:
    return f"Next: {' or '.join(each.label for each in next_steps[:2])}." if next_steps else ""


class TableView(View[TableScreen]):
    has_status = True
    _board: Board | None = None
    _position_drawn = ""
    _ending_seen = ("", 0.0)
    _last_line: Said | None = None
    _latest = (0, "")
    """Someone else's latest line of chat, with a number that tells it from the one before."""
    _latest_until = 0.0

    @property
    def path(self) -> str:
        table = self.screen.table
        return f"/{'t' if table.seats else 'watch'}/{table.code}"

    @property
    def title(self) -> str:
        table = self.screen.table
        return f"{wording.turn(table)[0]} {table.title}" if self.screen.is_own_turn else table.title

    @property
    def frame_gap(self) -> float:  # type: ignore[override]
        table = self.screen.table
        if table.kind.has_turns:
            return 0.02 if table.seats else 0.1
        if self.screen.position != self._position_drawn:
            return 0.02  # A race's opening must not wait, and taps are refused until it is drawn.
        return 1.0 if self._is_in_big_race else 0.4

    @property
    def _is_in_big_race(self) -> bool:
        return self.screen.table.in_play and self.screen.table.is_big_race

    def draw_own_cells(self, frame: Frame) -> bool:
        board = self._board
        if not (board and board.model is self.screen.board and self._is_in_big_race):
            return False
        board.model.sent = ()
        board.draw_board(frame)
        board.foresee(frame)
        return True

    def draw(self, frame: Frame) -> None:
        screen, table, actions = self.screen, self.screen.table, self.screen.actions()
        board = self._board = board_for(screen.board_in_view, self._board)
        self._position_drawn = screen.position
        frame.put(
            "screen",
            "table.screen",
            table.title,
            board.layout,
            table.kind.rules,
            f"{board.help} {table.kind.credit}",
            entries(actions, "chat"),
        )
        frame.put("way-back", "common.tools", buttons(actions, "back"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        board.draw(frame, screen.best_times)
        if screen.past:
            frame.forecast = Forecast([*screen.board.gestures()])
        else:
            board.foresee(frame)
        status = self.navigator.status()
        ending = screen.ending
        frame.put("status", "table.status", *status, ending.details if ending else ())
        own_clock = screen.board.player(table.seats[0], frame.now).clock if table.in_play else None
        answers = buttons(screen.answers(), "main")
        frame.put(
            "talk-game",
            "table.in_brief",
            *(status if table.kind.has_turns or answers else ("", "")),
            own_clock,
            answers,
        )
        frame.put("watchers", "table.watchers", wording.watchers(table))
        self._draw_chat(frame)
        in_row = buttons(actions, "main")
        frame.put("actions", "table.actions", () if screen.is_inviting else in_row)
        if screen.is_inviting:
            link, command = screen.invitation.link, screen.invitation.command
            lines = tuple(screen.seating("Press Start"))
            frame.put(
                "over",
                "table.waiting",
                wording.WAITING,
                link,
                qr_code(link),
                command,
                lines,
                in_row,
            )
        elif ending and self._is_fresh(ending.headline, frame.now) and not screen.past:
            frame.put("over", "table.ending", table.round, ending, _advice(screen.next_steps()))
        else:
            frame.put("over", "table.typing", entries(actions, "box"))

    def memo(self) -> Memo:
        return Memo(self._game, board_for(self.screen.board, self._board).memo())

    def restore(self, memo: Memo) -> None:
        if memo.screen == self._game:
            board_for(self.screen.board, self._board).restore(memo.values)

    @property
    def _game(self) -> str:
        return f"{self.path} {self.screen.table.round}"

    def _is_fresh(self, headline: str, now: float) -> bool:
        """An ending is not shown again to someone who comes back from a review."""
        if self._ending_seen[0] != (ending := f"{self._game} {headline}"):
            self._ending_seen = ending, now
        return now < self._ending_seen[1] + SAID_FOR

    def _draw_chat(self, frame: Frame) -> None:
        """An announcement has its banner, and the lines from before we came are no news."""
        table = self.screen.table
        line = table.chat[-1] if table.chat else None
        is_news = line is not self._last_line and not any(line is e for e in table.snapshot.chat)
        if line and is_news and line.name != table.snapshot.name and not line.announced:
            self._latest = self._latest[0] + 1, wording.said(line)
            self._latest_until = frame.now + SAID_FOR
        if frame.now >= self._latest_until:  # or it would pop up again over each new drawing
            self._latest = self._latest[0], ""
        self._last_line = line
        frame.put("latest", "table.latest", *self._latest)
        self.draw_chat(frame, table.chat)
