"""What the lobby, the tournament and a table have in common: chat, and the ways between them."""

from collections import deque
from functools import partial
from math import inf

from linkcable.client.app.actions import (
    Action,
    Follow,
    Menu,
    Quit,
    Step,
    stay,
)
from linkcable.client.app.client import AnyClient, Invitation
from linkcable.client.app.forms import NewGameForm, read_game
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens import organising, past_tournaments, people
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.screens.season import StandingsScreen
from linkcable.protocol.replies import Listing, Said
from linkcable.protocol.requests import Announce, Decline, Release, Say

ADVISE_AFTER = 45


class RoomScreen(Screen):
    def __init__(self, context: Context, client: AnyClient) -> None:
        super().__init__(context)
        self._client = client
        self._session = client.session
        self._advise_at = context.now() + ADVISE_AFTER

    @property
    def own_name(self) -> str:
        return self._session.name

    @property
    def invitation(self) -> Invitation:
        return self._client.invitation

    @property
    def is_hosting(self) -> bool:
        return self._client.is_hosting

    @property
    def chat(self) -> deque[Said]:
        return self._client.room.chat

    def people(self) -> list[people.PersonRow]:
        return people.rows(self._client)

    def commands(self) -> list[Action]:
        """Someone who types can go anywhere from anywhere, with no way through the lobby."""
        client, table = self._client, self._session.table
        commands = []
        if event := client.room.tournament:
            commands += organising.entrant_actions(self.context, client, event)
        if event and not (table and not table.snapshot.in_tournament):
            commands += organising.organiser_actions(client, event)
        return [
            *commands,
            *self._ways_on(),
            *self._typed_ways(),
            *people.commands(self.context, client),
        ]

    def _talk(self, who_key: str = "w", who_label: str = "who") -> list[Action]:
        client, request = self._client, self._session.request
        has_company = not client.is_local
        silence = "A host has muted you." if client.room.rights.is_muted else "Chat is off here."
        return [
            Action(
                "say",
                "chat",
                key="c",
                group="chat",
                offered=has_company and client.may_talk,
                refusal=silence if has_company else "",
                about="nothing",
                typed=lambda text: request(Say(text)) if text else None,
                asks="Say",
                usage="TEXT: say something to the others",
            ),
            Action(
                "who",
                who_label,
                partial(people.menu, self.context, client),
                key=who_key,
                group="tool",
                offered=has_company,
                usage="list who is here",
            ),
        ]

    def _next_address(self, *, is_shown: bool = True) -> Action:
        client = self._client
        return Action(
            "address",
            "other address",
            client.show_next_address,
            key="@",
            group="tool",
            offered=is_shown and client.is_hosting and len(client.addresses) > 1,
            usage="show guests another of this machine's addresses",
        )

    def advice(self) -> list[Toned]:
        """For a host who has been showing the address for a while, to no avail."""
        is_early = self.context.now() < self._advise_at
        if is_early or not self.is_hosting or self._client.server.guests():
            return []
        other = " Or press @ for another address." if len(self._client.addresses) > 1 else ""
        return [(f"Nobody yet? Phones need this Wi-Fi, with mobile data off.{other}", "bad")]

    def next_change(self, now: float) -> float:
        return self._advise_at if self.is_hosting and now < self._advise_at else inf

    def _announce(self) -> Action:
        client, request = self._client, self._session.request
        return Action(
            "announce",
            "announce",
            key="!",
            group="tool",
            offered=client.may("announce") and not client.room.rights.is_muted,
            about="nothing",
            typed=lambda text: request(Announce(text)) if text else None,
            asks="To every screen",
            usage="TEXT: speak to every screen",
        )

    def _ways_on(self) -> list[Action]:
        """To a table, to the tournament, or to what has been played."""
        context, client = self.context, self._client
        has_company = not client.is_local
        may_organise = client.may("open_tournament") and not client.tournament
        form = partial(NewGameForm, local=False, may_organise=may_organise)
        return [
            Action(
                "new",
                "new table",
                lambda: FormScreen(context, form(), client.open),
                key="n",
                typed=lambda text: client.open(read_game(text)),
                usage="GAME [OPTION=VALUE ...]: open a table",
                primary=True,
            ),
            Action(
                "anyone",
                "play anyone",
                client.play_anyone,
                key="a",
                offered=has_company,
                typed=client.play_anyone,
                usage="[GAME]: play whoever is waiting, or wait for the next to ask",
            ),
            Action(
                "standings",
                "standings",
                partial(StandingsScreen.fetch, context, client),
                key="s",
                typed=partial(StandingsScreen.fetch, context, client),
                usage="[tonight, DAY, or DAY to DAY]: results and best times",
            ),
            Action("past", "past games", partial(PastScreen.fetch, context, client), key="p"),
            Action(
                "release",
                "free a name",
                key="f",
                group="tool",
                offered=client.may("release"),
                typed=lambda name: self._session.request(Release(name)),
                asks="The name to free for whoever next asks for it",
                usage="NAME: free a name for whoever next asks for it",
            ),
        ]

    def _quit(self) -> Action:
        def quit() -> Step:
            return stop_hosting(self._client) or Quit()

        return Action(
            "quit",
            "leave",
            quit,
            key="q",
            group="quit",
            offered=self.context.can_quit,
            about="nothing",
            usage="leave; an unfinished game is kept",
        )

    def _typed_ways(self) -> list[Action]:
        client = self._client
        may_organise = client.may("open_tournament") and not client.tournament
        return [
            Action("lobby", "lobby", partial(Follow, tournament=False), usage="list the tables"),
            past_tournaments.list_action(self.context, client),
            Action("sit", "sit", typed=client.sit, usage="TABLE: take a seat"),
            Action("watch", "watch", typed=client.watch, usage="TABLE: watch a game"),
            Action(
                "open_tournament",
                "open a tournament",
                offered=may_organise,
                typed=lambda text: client.open(read_game(text, tournament=True)),
                word="tournament",
                usage="GAME [OPTION=VALUE ...]: open a tournament",
                refusal="A tournament is already on here."
                if client.tournament
                else "Only a host can open a tournament here.",
            ),
        ]


def challenge_answers(client: AnyClient, table: Listing) -> list[Action]:
    def decline() -> Step:
        client.session.send(Decline(table.table))
        del client.room.challenges[table.table]
        return None

    code = table.table
    return [
        Action(
            "accept",
            "accept",
            partial(client.sit, code),
            key="y",
            subject=code,
            about="nothing",
            usage="take up the challenge",
            primary=True,
        ),
        Action(
            "decline",
            "decline",
            decline,
            key="n backspace",
            subject=code,
            about="nothing",
            usage="turn it down",
        ),
    ]


def stop_hosting(client: AnyClient, result: object = None) -> Menu | None:
    """The question for a host who would leave, if others depend on them."""
    if not client.is_hosting or not ((guests := len(client.server.guests())) or client.tournament):
        return None
    others = "1 other person is" if guests == 1 else f"{guests} other people are"
    text = f"{others} here. Games are kept, and wait until you host again."
    if client.tournament:
        text = "The tournament is kept, and goes on when you host again."
    stop = Action("stop", "Stop", partial(Quit, result), key="y", word="quit", usage="stop hosting")
    return Menu("Stop hosting?", [stay("Keep hosting"), stop], text)
