"""The standings of any period, and each player's record."""

from contextlib import suppress
from functools import partial

from linkcable.client.app import standings
from linkcable.client.app.actions import Action, Menu, back
from linkcable.client.app.client import AnyClient
from linkcable.client.app.screen import Context, ListScreen, Row, Screen
from linkcable.client.app.screens import names, past_tournaments
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.errors import LinkError
from linkcable.client.flows import Flow
from linkcable.engine.catalog import GAMES, find_game
from linkcable.protocol.replies import Career, Renamed, Reply, Standings
from linkcable.protocol.requests import GetCareer, GetStandings

REFRESH = 2.0
ALL_TIME = GetStandings()


class StandingsScreen(ListScreen):
    name = "standings"

    def __init__(self, context: Context, client: AnyClient) -> None:
        super().__init__(context)
        self._client = client
        self._period = ALL_TIME
        self.only = ""
        """The title of the one table that is shown, if not all are."""
        self.flows.append(self._keep_up())

    @classmethod
    def fetch(cls, context: Context, client: AnyClient, period: str = "") -> Flow[Screen]:
        screen = cls(context, client)
        yield from screen._set_period(period)
        return screen

    def actions(self) -> list[Action]:
        return [
            Action(
                "period",
                "period",
                self._period_menu,
                key="p",
                typed=self._set_period,
                usage="tonight, all, DAY, or DAY to DAY",
            ),
            Action(
                "game",
                "game",
                self._game_menu,
                key="g",
                typed=self._set_game,
                usage="GAME or all: show one table",
            ),
            past_tournaments.list_action(self.context, self._client)._replace(key="t"),
            back(),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        return [self.row_action(row) for row in self.rows if row.subject == subject]

    def row_action(self, row: Row) -> Action:
        return career_action(self.context, self._client, row.cells[1], row.subject)

    def _period_menu(self) -> Menu:
        return Menu(
            "Standings of",
            [
                Action("tonight", "tonight", partial(self._set_period, "tonight"), key="t"),
                Action("all_time", "all time", partial(self._set_period, "all"), key="a"),
                Action(
                    "dates",
                    "a range of dates",
                    key="d",
                    typed=self._set_period,
                    asks="2027-01-04, or 2027-01-04 to 2027-03-26",
                ),
            ],
        )

    def _game_menu(self) -> Menu:
        titles = ["", standings.ALL_GAMES, *(kind.title for kind in GAMES.values())]
        choices = [
            Action(
                f"table-{n}", title or "Every table", partial(self._show_only, title), key=str(n)
            )
            for n, title in enumerate(titles, 1)
        ]
        return Menu("Show", choices)

    def _set_game(self, text: str) -> None:
        is_all = text.lower() == "all"
        self._show_only(standings.ALL_GAMES if is_all else text and find_game(text).title)

    def _show_only(self, title: str) -> None:
        self.only = title
        self._show(self.standings)

    def _set_period(self, text: str) -> Flow[None]:
        """A text that cannot be read is refused at once, so that its prompt stays open."""
        return self._fetch(standings.read_period(text))

    def _fetch(self, period: GetStandings) -> Flow[None]:
        found = yield from self._client.session.fetch(period, Standings)
        self._period = period
        self._show(found)

    def _keep_up(self) -> Flow[None]:
        while True:
            yield from self.context.services.sleep(REFRESH)
            with suppress(LinkError):
                found = yield from self._client.session.fetch(period := self._period, Standings)
                if period is self._period:
                    self._show(found)

    def _show(self, found: Standings) -> None:
        """Best times and solo runs are of all time, and so go with no other period."""
        is_all_time = self._period == ALL_TIME
        self.standings = found if is_all_time else Standings(found.results, [])
        self.rows = standings.by_game(self.standings, self._client.session.name, self.only)
        self.title = self.only or "Standings"
        self.empty = "No results yet. Games at one keyboard do not count."
        if not is_all_time:
            self.title += f", {standings.period_in_words(self._period)}"
            self.empty = "No results in that time."


class CareerScreen(ListScreen):
    name = "career"
    empty = "No results yet."

    def __init__(self, context: Context, client: AnyClient, career: Career) -> None:
        super().__init__(context)
        self._client = client
        self._show(career)

    @classmethod
    def fetch(cls, context: Context, client: AnyClient, name: str) -> Flow[Screen]:
        request = GetCareer(name or client.session.name)
        return cls(context, client, (yield from client.session.fetch(request, Career)))

    def curves(self) -> list[tuple[str, tuple[int, ...]]]:
        """Each game's ratings, with a caption."""
        return [
            (f"{game}: {ratings[-1]}, best {max(ratings)}", tuple(ratings))
            for game, ratings in self._career.ratings.items()
            if len(ratings) > 1
        ]

    def actions(self) -> list[Action]:
        name, client = self._career.name, self._client
        games = partial(PastScreen.fetch, self.context, client, name)
        on_player = [] if name == client.session.name else names.host_actions(client, name)
        return [
            Action("games", "games", games, key="g"),
            *(each._replace(group="main") for each in on_player),
            back(),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        met = (each.name for each in self._career.opponents if each.name == subject)
        return [career_action(self.context, self._client, name, name) for name in met]

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Renamed) and reply.old == self._career.name:
            self.flows.append(self._follow(reply.new))

    def _follow(self, name: str) -> Flow[None]:
        self._show((yield from self._client.session.fetch(GetCareer(name), Career)))

    def _show(self, career: Career) -> None:
        self._career, self.title, self.rows = career, career.name, []
        if career.results:
            self.rows.append(Row(("", "Game", *standings.COLUMNS[:4]), kind="labels"))
            self.rows += [Row(("", e.game, *standings.figures(e)[:4])) for e in career.results]
        if career.opponents:
            self.rows.append(Row(("", "Against", *standings.COLUMNS[:4]), kind="labels"))
        for each in career.opponents:
            points = standings.points(each.won + each.drawn / 2)
            figures = *map(str, (each.won, each.drawn, each.lost)), points
            self.rows.append(Row(("", each.name, *figures), each.name))


def career_action(context: Context, client: AnyClient, name: str, subject: str) -> Action:
    fetch = partial(CareerScreen.fetch, context, client, name)
    return Action("career", "record", fetch, key="enter", subject=subject)
