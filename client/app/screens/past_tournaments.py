"""The tournaments that have been played, each with its podium, crosstable and games."""

from functools import partial

from linkcable.client.app import crosstable, tournament, wording
from linkcable.client.app.actions import Action, back
from linkcable.client.app.client import AnyClient
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, ListScreen, Row, Screen
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.flows import Flow
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import FoundTournament, PastTournament, PastTournaments
from linkcable.protocol.requests import GetTournament, GetTournaments


def list_action(context: Context, client: AnyClient) -> Action:
    fetch = partial(TournamentsScreen.fetch, context, client)
    return Action("tournaments", "tournaments", fetch, usage="list the past tournaments")


class TournamentsScreen(ListScreen):
    name, title = "tournaments", "Past tournaments"
    empty = "No tournament has been played to its end."

    def __init__(self, context: Context, client: AnyClient) -> None:
        super().__init__(context)
        self._client = client
        self._listed: list[PastTournament] = []
        self._has_more = False

    @classmethod
    def fetch(cls, context: Context, client: AnyClient) -> Flow[Screen]:
        screen = cls(context, client)
        yield from screen._fetch_more()
        return screen

    def actions(self) -> list[Action]:
        return [Action("more", "more", self._fetch_more, key="m", offered=self._has_more), back()]

    def actions_on(self, subject: str) -> list[Action]:
        """A subject is the number that `export --tournament` takes."""
        return [
            Action("open", "open", partial(self._open, each), key="enter", subject=subject)
            for number, each in enumerate(self._listed, 1)
            if str(number) == subject
        ]

    def _fetch_more(self) -> Flow[None]:
        request = GetTournaments(self._listed[-1].id if self._listed else None)
        page = yield from self._client.session.fetch(request, PastTournaments)
        self._listed += page.tournaments
        self._has_more = page.more
        self.rows = [Row(_cells(e), str(number)) for number, e in enumerate(self._listed, 1)]

    def _open(self, listed: PastTournament) -> Flow[Screen]:
        found = yield from self._client.session.fetch(GetTournament(listed.id), FoundTournament)
        return ResultsScreen(self.context, self._client, found, listed.date)


class ResultsScreen(ListScreen):
    name = "results"

    def __init__(
        self, context: Context, client: AnyClient, found: FoundTournament, date: str
    ) -> None:
        super().__init__(context)
        self._client, self._games = client, found.games
        self.tournament = found.tournament
        self.title = ", ".join(filter(None, (tournament.title(found.tournament), date)))
        self.rows = crosstable.compact(found.tournament, client.session.name)

    def status(self) -> Toned:
        return crosstable.legend(self.tournament), "dim"

    def actions(self) -> list[Action]:
        games = Action("games", "games", self._list_games, key="g", offered=bool(self._games))
        return [games, back()]

    def _list_games(self) -> Screen:
        screen = PastScreen(self.context, self._client)
        screen.name, screen.title, screen.can_search = "games", self.title, False
        screen.show(self._games)
        return screen


def _cells(listed: PastTournament) -> tuple[str, ...]:
    winners = wording.listed(listed.winners) if listed.winners else "No winner"
    return listed.date, winners, f"{find_game(listed.game).title}, {listed.entrants} players"
