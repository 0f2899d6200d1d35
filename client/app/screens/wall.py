"""The wall: what a room should see of a whole server, with nobody at the keyboard."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import ceil, inf
from typing import TypeVar

from linkcable.client.app import tournament, wording
from linkcable.client.app.actions import Action, Quit
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.boards.mines import MinesModel
from linkcable.client.app.boards.race import HOLD, REPLAY
from linkcable.client.app.client import AnyClient, Invitation
from linkcable.client.app.crosstable import is_races, podium
from linkcable.client.app.ending import Ending, ending_of
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens.season import REFRESH
from linkcable.client.app.standings import points
from linkcable.client.app.tournament import EntrantRow
from linkcable.client.errors import LinkError
from linkcable.client.flows import Flow, Pending
from linkcable.client.session.replica import Replica
from linkcable.engine.places import places
from linkcable.protocol.replies import (
    Erased,
    Relayed,
    Renamed,
    Reply,
    Said,
    Standings,
    Summary,
    Tournament,
)
from linkcable.protocol.requests import GetStandings, GetSummary

T = TypeVar("T")

PAGE, RESULT, ANNOUNCEMENT = 10, 6, 60
"""The seconds for which each stays up."""
STANDINGS_LAST = 60
"""They also change with no game on the wall, as by a correction or at the end of an evening."""
JOIN, NEXT_ROUND = "Join in", "Next round"


def page_of(items: Sequence[T], room: int, now: float) -> tuple[Sequence[T], str]:
    """The page whose turn it is, and its number if there are several."""
    pages = max(1, ceil(len(items) / max(room, 1)))
    number, size = int(now // PAGE) % pages, ceil(len(items) / pages)
    return items[number * size :][:size], f"{number + 1} of {pages}" if pages > 1 else ""


def is_race(board: BoardModel) -> bool:
    return isinstance(board, MinesModel) and board.view.racing


def shown_ending(board: BoardModel, now: float) -> Ending | None:
    """What goes across a board once its game is over."""
    return None if board.animation.running(now) else ending_of(board.table)


def race_caption(board: BoardModel, now: float) -> str:
    table = board.table
    heading = table.record.result if table.record else table.kind.caption(table.options)
    return f"{heading}. {board.status(now)}"


class WallScreen(Screen):
    name, title = "wall", "Wall"

    def __init__(self, context: Context, client: AnyClient) -> None:
        super().__init__(context)
        self._client, self._room = client, client.room
        self._boards: dict[str, BoardModel] = {}
        self._until: dict[str, float] = {}
        """When each finished game comes down."""
        self._announcement = ""
        self._announced_until = -inf
        self._today = Counter[str]()
        self._standings_stale = True
        for code in self._room.boards:
            self._follow_board(code)
        self._announcer = ""
        self.flows.append(self._follow_standings())

    @property
    def invitation(self) -> Invitation:
        return self._client.invitation

    def actions(self) -> list[Action]:
        return [Action("quit", "leave", Quit, key="q", group="quit", offered=self.context.can_quit)]

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Relayed):
            self._follow_board(reply.table)
        elif isinstance(reply, Summary) and reply.table in self._boards:
            self._boards[reply.table].table.take_summary(reply)
        elif reply is None or (isinstance(reply, Tournament) and reply.stage == "over"):
            self._standings_stale = True
        elif isinstance(reply, Renamed):
            self._standings_stale = True
            if reply.old in self._today:
                self._today.update({reply.new: self._today.pop(reply.old)})
        elif isinstance(reply, Erased) and reply.name == self._announcer:
            self._announced_until = -inf
        elif isinstance(reply, Said) and reply.announced:
            self._announcement, self._announcer = wording.said(reply), reply.name
            self._announced_until = self.context.now() + ANNOUNCEMENT

    def tick(self, now: float) -> None:
        """A finished game stays a while. A round's games stay until it is over."""
        this_round = self._this_round()
        for code, board in list(self._boards.items()):
            if board.table.record:
                is_recent = now < self._until.get(code, -inf)
                of_past_round = this_round and board.table.snapshot.in_tournament
                stays = code in this_round or (is_recent and not of_past_round)
            else:
                stays = code in self._room.boards
            if stays:
                board.tick(now)
            else:
                del self._boards[code]
                self._until.pop(code, None)

    def next_change(self, now: float) -> float:
        """Pages turn by the second."""
        return min([now + 1, *(board.next_change(now) for board in self._boards.values())])

    def boards(self) -> list[BoardModel]:
        """Live games, and those just finished. A round's come first."""
        codes = dict.fromkeys([*self._this_round(), *self._boards])
        boards = (self._boards[code] for code in codes if code in self._boards)
        return [board for board in boards if self._still_counts(board.table)]

    def _still_counts(self, table: Replica) -> bool:
        """A game that an early end left on does not, nor does one of an earlier tournament."""
        event = self._room.tournament
        if not (event and table.snapshot.in_tournament):
            return True
        is_ours = any(
            each.table == table.code for pairings in event.rounds[-2:] for each in pairings
        )
        return is_ours and (event.stage != "over" or table.record is not None)

    def _this_round(self) -> list[str]:
        event = self._room.tournament
        return [each.table for each in event.rounds[-1]] if event and event.stage == "round" else []

    def _follow_standings(self) -> Flow[None]:
        while True:
            old = self.context.services.sleep(STANDINGS_LAST)
            yield partial(self._needs_standings, old)
            with suppress(LinkError):
                found = yield from self._client.session.fetch(GetStandings(tonight=True), Standings)
                self._standings_stale = False
                self._today = Counter()
                for each in found.results:
                    self._today.update({} if each.today is None else {each.name: each.today})
            yield from self.context.services.sleep(REFRESH)

    def _needs_standings(self, old: Pending[None]) -> bool:
        return self._standings_stale or old.is_done

    def page(self, room: int, now: float) -> tuple[Sequence[BoardModel], str]:
        """If not all the boards fit, the finished ones give way."""
        boards = self.boards()
        live = [e for e in boards if now < self._until.get(e.table.code, inf)]
        return page_of(live or boards if len(boards) > room else boards, room, now)

    def heading(self, now: float) -> tuple[str, str]:
        if event := self._tournament():
            return tournament.title(event), tournament.progress(self._client, now)
        live = sum(not each.table.record for each in self.boards())
        games = {0: "No game is", 1: "1 game is"}.get(live, f"{live} games are")
        return "Game night", f"{games} on."

    def table(self) -> tuple[str, list[EntrantRow]]:
        """Its title, and its rows."""
        if event := self._tournament():
            return "Standings" if event.rounds else "Entered", tournament.rows(event)
        best = self._today.most_common()
        ranks = places([-round(score, 6) for _, score in best])
        return "Tonight", [
            EntrantRow(f"{place}.", name, points(score), leads=place == 1 and score > 0)
            for place, (name, score) in zip(ranks, best, strict=True)
        ]

    def podium(self) -> Tournament | None:
        event = self._room.tournament
        return event if event and not event.is_past and podium(event) else None

    def interval(self, now: float) -> tuple[str, list[tuple[str, str]]] | None:
        """Between rounds: the seconds left, if they are being counted, and who meets whom."""
        if not (event := self._room.tournament) or event.stage != "break":
            return None
        left = tournament.seconds_left(self._room, now)
        pairs = [
            (event.entrants[each.seats[0]].name, tournament.opponent(event, each, each.seats[0]))
            for each in ([] if is_races(event) else event.upcoming)
        ]
        return str(ceil(left)) if left else "", pairs

    def announcement(self, now: float) -> str:
        return self._announcement if now < self._announced_until else ""

    def _tournament(self) -> Tournament | None:
        """A finished one makes way for the games that are played after it."""
        event = self._room.tournament
        others = any(not each.table.snapshot.in_tournament for each in self._boards.values())
        return None if event and (event.is_past or (event.stage == "over" and others)) else event

    def _follow_board(self, code: str) -> None:
        table, board = self._room.boards.get(code), self._boards.get(code)
        now = self.context.now()
        if not table or table.stage == "waiting":
            return
        if not board or board.table is not table:
            if table.record and not table.snapshot.in_tournament:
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
            if not self._client.session.trouble:
                self._client.session.send(GetSummary(code))
            self._standings_stale = True
