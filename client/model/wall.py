"""The wall: what a room should see of a whole server, with nobody at the keyboard."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import ceil, inf
from typing import TypeVar

import trio

from linkcable.client.model import tournament, wording
from linkcable.client.model.board import BoardModel
from linkcable.client.model.catalog import model_for
from linkcable.client.model.crosstable import is_races
from linkcable.client.model.mines import MinesModel
from linkcable.client.model.race import HOLD, REPLAY
from linkcable.client.model.standings import REFRESH, points
from linkcable.client.session.machine import LinkError
from linkcable.client.session.session import Session
from linkcable.protocol.replies import Relayed, Reply, Said, Standings, Tournament
from linkcable.protocol.requests import GetStandings

T = TypeVar("T")

PAGE, RESULT, ANNOUNCEMENT = 10, 6, 60
"""The seconds for which each stays up."""
JOIN, NEXT_ROUND = "Join in", "Next round"


def page_of(items: Sequence[T], room: int, now: float) -> tuple[Sequence[T], str]:
    """The page whose turn it is, and its number if there are several."""
    pages = max(1, ceil(len(items) / max(room, 1)))
    number, size = int(now // PAGE) % pages, ceil(len(items) / pages)
    return items[number * size :][:size], f"{number + 1} of {pages}" if pages > 1 else ""


def is_race(board: BoardModel) -> bool:
    return isinstance(board, MinesModel) and board.view.racing


def caption(board: BoardModel, now: float) -> str:
    """What goes above a race, or across any other board once its game is over."""
    table = board.table
    result = table.record.result if table.record and not board.animation.running(now) else ""
    if is_race(board):
        return f"{result or table.kind.caption(table.options)}. {board.status(now)}"
    return result


class Wall:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._boards: dict[str, BoardModel] = {}
        self._until: dict[str, float] = {}
        """When each finished game comes down."""
        self._announced, self._today = ("", -inf), Counter[str]()
        self._standings_stale = True
        session.notices.clear()
        for code in session.boards:
            self._follow_board(code)

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Relayed):
            self._follow_board(reply.table)
        elif reply is None:
            self._standings_stale = True
        elif isinstance(reply, Said) and reply.announced:
            self._announced = wording.said(reply), trio.current_time() + ANNOUNCEMENT

    async def follow(self, changed: Callable[[], object]) -> None:
        """Keep the standings up to date, until cancelled."""
        while True:
            with suppress(LinkError):
                if self._standings_stale:
                    found = await self._session.ask(GetStandings(), Standings)
                    self._standings_stale, self._today = False, Counter()
                    for each in found.results:
                        self._today.update({} if each.today is None else {each.name: each.today})
                    changed()
            await trio.sleep(REFRESH)

    def boards(self, now: float) -> list[BoardModel]:
        """Live games, and those just finished. A round's are first, and stay until it is over."""
        session, shown = self._session, self._session.tournament
        this_round = [e.table for e in shown.rounds[-1]] if shown and shown.stage == "round" else []
        for code, board in list(self._boards.items()):
            if board.table.record:
                is_recent = now < self._until.get(code, -inf)
                of_past_round = this_round and board.table.snapshot.event
                stays = code in this_round or (is_recent and not of_past_round)
            else:
                stays = code in session.boards
            if not stays:
                del self._boards[code]
                self._until.pop(code, None)
        codes = dict.fromkeys([*this_round, *self._boards])
        boards = [self._boards[code] for code in codes if code in self._boards]
        if shown and shown.stage == "over":  # a game that an early end left on no longer counts
            return [each for each in boards if each.table.record or not each.table.snapshot.event]
        return boards

    def page(self, room: int, now: float) -> tuple[Sequence[BoardModel], str]:
        """If not all the boards fit, the finished ones give way."""
        boards = self.boards(now)
        live = [e for e in boards if now < self._until.get(e.table.code, inf)]
        return page_of(live or boards if len(boards) > room else boards, room, now)

    def heading(self, now: float) -> tuple[str, str]:
        if shown := self._tournament():
            return tournament.title(shown), tournament.progress(self._session, now)
        live = sum(not each.table.record for each in self._boards.values())
        games = {0: "No game is", 1: "1 game is"}.get(live, f"{live} games are")
        return "Game night", f"{games} on."

    def table(self) -> tuple[str, list[list[str]]]:
        """Its title, and for each player: place, name, points and a note."""
        if shown := self._tournament():
            return "Standings" if shown.rounds else "Entered", tournament.rows(shown)
        best = self._today.most_common()
        scores = [score for _, score in best]
        return "Today", [[f"{scores.index(n) + 1}.", name, points(n), ""] for name, n in best]

    def podium(self) -> Tournament | None:
        shown = self._session.tournament
        return shown if shown and shown.stage == "over" and shown.rounds else None

    def interval(self, now: float) -> tuple[str, list[tuple[str, str]]] | None:
        """Between rounds: the seconds left, if they are being counted, and who meets whom."""
        if not (shown := self._session.tournament) or shown.stage != "break":
            return None
        left = tournament.seconds_left(self._session, now)
        pairs = [
            (shown.entrants[each.seats[0]].name, tournament.opponent(shown, each, each.seats[0]))
            for each in ([] if is_races(shown) else shown.upcoming)
        ]
        return str(ceil(left)) if left else "", pairs

    def announcement(self, now: float) -> str:
        text, until = self._announced
        return text if now < until else ""

    def _tournament(self) -> Tournament | None:
        """A finished one makes way for the games that are played after it."""
        shown = self._session.tournament
        others = any(not each.table.snapshot.event for each in self._boards.values())
        return None if shown and shown.stage == "over" and others else shown

    def _follow_board(self, code: str) -> None:
        table, board = self._session.boards.get(code), self._boards.get(code)
        now = trio.current_time()
        if not table or table.stage == "waiting":
            return
        if not board or board.table is not table:
            if table.record and not table.snapshot.event:
                self._boards.pop(code, None)
                return
            board = self._boards[code] = model_for(table)
            if isinstance(board, MinesModel) and "chart" in board.pages:
                board.page_number = board.pages.index("chart")
            self._until.pop(code, None)
            if table.record:  # it ended before we came, and is shown only as part of its round
                self._until[code] = -inf
        board.heard(now)
        if table.record and code not in self._until:
            self._until[code] = now + (REPLAY + HOLD if is_race(board) else RESULT)
            self._standings_stale = True
