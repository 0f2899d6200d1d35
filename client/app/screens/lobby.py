"""The lobby: tables to sit at or watch, and the people who are here."""

from functools import partial
from typing import NamedTuple

from linkcable.client.app import tournament, wording
from linkcable.client.app.actions import (
    Action,
    Follow,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.screen import Context
from linkcable.client.app.screens import people
from linkcable.client.app.screens.room import RoomScreen
from linkcable.client.profile.seats import SavedSeat
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import Listing


class TableRow(NamedTuple):
    code: str
    game: str
    """The game's name, where `title` is for people."""
    title: str
    players: str
    state: str
    is_own: bool
    """Whether we have a seat there."""
    is_open: bool
    """Whether we could sit down there."""


class LobbyScreen(RoomScreen):
    name, title = "lobby", "Lobby"
    empty = "No tables yet."

    def __init__(self, context: Context, client: AnyClient, *, is_watcher: bool = False) -> None:
        super().__init__(context, client)
        self._is_watcher = is_watcher
        self._own = {seat.table: _listing(seat) for seat in client.my_seats() if seat.started}

    def tables(self) -> list[TableRow]:
        """Those with our seat first, and then those with a free one."""
        rows = map(self._row, (self._own | self._client.room.lobby).values())
        return sorted(rows, key=lambda row: (not row.is_own, not row.is_open))

    def tournament(self) -> tuple[str, str, str] | None:
        """Its game's name, its title, and how it stands."""
        if not (event := self._client.room.tournament):
            return None
        return (
            event.game,
            tournament.title(event),
            tournament.progress(self._client, self.context.now()),
        )

    def actions(self) -> list[Action]:
        client = self._client
        new, anyone, *others = self._ways_on()
        by_code = client.watch if self._is_watcher else client.sit
        return [
            Action(
                "tournament",
                "tournament",
                partial(Follow, tournament=True),
                key="t",
                group="cursor",
                offered=client.room.tournament is not None,
            ),
            new._replace(key="") if client.room.challenges else new,  # whose answers are y and n
            anyone,
            *self._talk(who_key="u", who_label="people"),
            *(each for each in others if each.group == "main"),
            Action(
                "code",
                "code",
                key="#",
                group="box",
                typed=by_code,
                asks="A private table's code",
                usage="CODE: go to a private table",
            ),
            self._next_address(),
            self._announce(),
            *(each for each in others if each.group != "main"),
            self._quit()._replace(key="q escape"),
        ]

    def commands(self) -> list[Action]:
        menu = partial(people.own_menu, self.context, self._client)
        myself = Action("myself", "you", menu, usage="what you can do about your name")
        return [*super().commands(), myself]

    def actions_on(self, subject: str) -> list[Action]:
        listing = self._client.room.lobby.get(subject) or self._own.get(subject)
        at_table = self.table_actions(self._row(listing)) if listing else []
        named = (person for person in self.people() if person.name == subject)
        return [*at_table, *(action for person in named for action in self.person_actions(person))]

    def table_actions(self, row: TableRow) -> list[Action]:
        client, would_sit = self._client, row.is_open and not self._is_watcher
        return [
            Action(
                "sit",
                "return" if row.is_own else "sit",
                partial(client.sit, row.code),
                key="enter",
                offered=would_sit,
                subject=row.code,
                primary=True,
            ),
            Action("watch", "watch", partial(client.watch, row.code), key="w", subject=row.code),
        ]

    def person_actions(self, person: people.PersonRow) -> list[Action]:
        return people.actions_on(self.context, self._client, person)

    def _row(self, listing: Listing) -> TableRow:
        title, players, state = wording.listing(listing)
        is_own, is_kept = listing.table in self._own, listing.table in self._client.room.challenges
        return TableRow(
            code=listing.table,
            game=listing.game,
            title=title,
            players=players,
            state="kept for you" if is_kept else state,
            is_own=is_own,
            is_open=is_own or is_kept or listing.has_room,
        )


def _listing(seat: SavedSeat) -> Listing:
    """For a table that the lobby lacks, because it is private or nobody is at it."""
    details = find_game(seat.game).describe(seat.options)
    return Listing(seat.table, seat.game, details, seat.players, len(seat.players), "playing")
