"""What is kept of finished games: the standings, and the games themselves."""

from contextlib import suppress

from linkcable.client.model.actions import Action
from linkcable.client.model.lobby import PastGames
from linkcable.client.model.standings import Rows, follow_standings
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Screen, Window
from linkcable.engine.errors import Refusal


class StandingsScreen(Screen):
    path, title = "/standings", "Standings"
    _rows: tuple[tuple[str, ...], ...] = ()

    async def follow(self) -> None:
        def show(rows: Rows) -> None:
            self._rows = tuple(map(tuple, rows))
            self.window.on_change()

        with suppress(Refusal):
            await follow_standings(self.session, show)

    def draw(self, frame: Frame) -> None:
        frame.put("screen", "archive.standings", self.title, self.session.name, self._rows)


class PastScreen(Screen):
    path, title = "/past", "Past games"

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._past, self._empty = PastGames(self.session), ""

    async def follow(self) -> None:
        with suppress(Refusal):
            await self._past.find()
        self._empty = PastGames.EMPTY
        self.window.on_change()

    def draw(self, frame: Frame) -> None:
        past = self._past
        games = tuple((game.id, *row) for game, row in zip(past.games, past.rows, strict=False))
        more = past.rows[-1][0] if len(past.rows) > len(games) else ""
        frame.put("screen", "archive.past", self.title, past.FIND, games, more, self._empty)

    def actions(self) -> list[Action]:
        past, shown = self._past, len(self._past.games)
        return [
            Action("find", "", past.find, asks=past.FIND),
            Action("more", "", lambda: past.pick(shown), len(past.rows) > shown),
        ]
