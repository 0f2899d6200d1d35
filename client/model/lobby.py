"""The lobby's tables, and the past games that can be looked up from it."""

from collections.abc import Sequence
from functools import partial

from linkcable.client.model import people, wording
from linkcable.client.model.actions import Action, Fill
from linkcable.client.model.forms import NewGameForm
from linkcable.client.seats import SavedSeat
from linkcable.client.session.session import Session
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game
from linkcable.engine.record import Record
from linkcable.protocol.replies import Found, History, Listing, PastGame
from linkcable.protocol.requests import GetHistory, GetRecord


class LobbyModel:
    def __init__(self, visit: Visit, watching: bool) -> None:
        self._visit, self._watching = visit, watching
        self._mine = {seat.table: _listing(seat) for seat in visit.my_seats() if seat.started}

    def tables(self) -> list[Listing]:
        """Those with our seat first, and then those with a free one."""
        lobby = self._visit.session.lobby
        listed = [*lobby.values(), *(e for code, e in self._mine.items() if code not in lobby)]
        return sorted(listed, key=lambda each: (each.table not in self._mine, not each.has_room))

    def is_mine(self, table: Listing) -> bool:
        return table.table in self._mine

    def row(self, table: Listing) -> list[str]:
        verb = "Return" if self.is_mine(table) else "Sit"
        return [verb if self._would_sit(table) else "Watch", *wording.listing(table)]

    async def pick(self, table: Listing) -> None:
        await (self._visit.sit if self._would_sit(table) else self._visit.watch)(table.table)

    def actions(self, chosen: Listing | None = None) -> list[Action]:
        visit, code = self._visit, chosen.table if chosen else ""
        take_up, turn_down, say, who, *others = people.actions(visit, visit.session.send)
        may_sit = bool(chosen and self._would_sit(chosen))
        by_code = visit.watch if self._watching else visit.sit
        return [
            take_up,
            turn_down,
            Action("tournament", "tournament", offered=visit.session.tournament is not None),
            Action("sit", "sit", partial(visit.sit, code), may_sit),
            Action("watch", "watch", partial(visit.watch, code), bool(chosen)),
            Action("anyone", "play anyone", visit.play_anyone, not self._watching),
            Action("new", "new", lambda: Fill(NewGameForm(local=False), visit.open)),
            who._replace(id="people"),
            say,
            Action("code", "code", by_code, asks="A private table's code"),
            Action("standings", "scores"),
            Action("past", "past"),
            *others,
        ]

    def _would_sit(self, table: Listing) -> bool:
        return (table.has_room or table.table in self._mine) and not self._watching


def _listing(seat: SavedSeat) -> Listing:
    """For a table that the lobby lacks, because it is private or nobody is at it."""
    details = find_game(seat.game).describe(seat.options)
    return Listing(seat.table, seat.game, details, seat.players, len(seat.players), "playing")


class PastGames:
    """Finished games, latest first, a page at a time."""

    EMPTY, FIND = "No finished games were found.", "Find a name, game or date"

    def __init__(self, session: Session) -> None:
        self._session, self.search = session, ""
        self.games: list[PastGame] = []
        self.rows: list[Sequence[str]] = []

    async def find(self, search: str = "", after: int | None = None) -> None:
        page = await self._session.ask(GetHistory(search, after), History)
        self.search, self.games = search, page.games if after is None else self.games + page.games
        self.rows[:] = [[e.date, e.game, " v ".join(e.players), e.result] for e in self.games]
        if page.more:
            self.rows.append(["More..."])

    async def pick(self, row: int) -> Record | None:
        """A row's game. The row after the last game loads the next page."""
        if row < len(self.games):
            return await self.record(self.games[row].id)
        await self.find(self.search, self.games[-1].id)
        return None

    async def record(self, number: int) -> Record:
        return (await self._session.ask(GetRecord(number), Found)).record
