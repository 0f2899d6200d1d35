"""Lists of what has been played: past games, and the games in a file."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from linkcable.client.app.actions import (
    Action,
    back,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.screen import Context, ListScreen, Row, Screen
from linkcable.client.app.screens.book import BookScreen
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.study.book import Book
from linkcable.client.app.study.replay import Replay
from linkcable.client.flows import Flow
from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Found, History, PastGame
from linkcable.protocol.requests import GetHistory, GetRecord

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


class PastScreen(ListScreen):
    """Finished games, latest first, a page at a time."""

    name, title = "past", "Past games"
    empty = "No finished games were found."
    can_search = True

    def __init__(self, context: Context, client: AnyClient, player: str = "") -> None:
        super().__init__(context)
        self._client, self._player = client, player
        if player:
            self.name, self.title = "games", f"{player}'s games"
        self.games: list[PastGame] = []
        self.rows = []
        self.search = ""
        self._has_more = False

    @classmethod
    def fetch(cls, context: Context, client: AnyClient, player: str = "") -> Flow["PastScreen"]:
        screen = cls(context, client, player)
        yield from screen._find("")
        return screen

    def actions(self) -> list[Action]:
        return [
            Action(
                "find",
                "find",
                key="/",
                group="box",
                offered=self.can_search,
                typed=self._find,
                asks="Find a name, game or date",
            ),
            Action(
                "more",
                "more",
                partial(self._find, self.search, more=True),
                key="m",
                offered=self._has_more,
            ),
            back(),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        return [self.replay_action(game) for game in self.games if str(game.id) == subject]

    def replay_action(self, game: PastGame) -> Action:
        return Action(
            "replay", "replay", partial(self.replay, game.id), key="enter", subject=str(game.id)
        )

    def replay(self, number: int) -> Flow[ReplayScreen]:
        found = yield from self._client.session.fetch(GetRecord(number), Found)
        screen = ReplayScreen.of(self.context, self._client, found.record)
        screen.number = number
        return screen

    def _find(self, search: str, *, more: bool = False) -> Flow[None]:
        before = self.games[-1].id if more else None
        page = yield from self._client.session.fetch(
            GetHistory(search, before, self._player), History
        )
        self.search, self._has_more = search, page.more
        self.show(self.games + page.games if more else page.games)

    def show(self, games: list[PastGame]) -> None:
        self.games = games
        self.rows = [
            Row((game.date, game.game, " v ".join(game.players), game.result), subject=str(game.id))
            for game in self.games
        ]


def file_screen(context: Context, name: str, entries: Sequence["Entry"]) -> Screen:
    """A file's only game, or else the list of its games."""

    def replay(entry: "Entry") -> Screen:
        if not entry.record:
            raise Illegal(str(entry.error))
        return ReplayScreen(
            context, Replay(context.now, entry.record, entry.error or "", entry.notes)
        )

    return (
        replay(entries[0])
        if len(entries) == 1
        else BookScreen(context, name, Book(entries), replay)
    )
