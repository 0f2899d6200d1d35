"""A person's way round one server: to the table that they came for, the lobby, and other tables.

Every front end works through this. What needs files or processes is handed in.
"""

from collections.abc import Sequence
from contextlib import suppress
from secrets import token_hex
from typing import Protocol

from linkcable.client.endpoint import Hosted, Local, Server
from linkcable.client.entry import TournamentEntry
from linkcable.client.goals import Goal, Host, Join, NewGame, resumes
from linkcable.client.seats import SavedSeat
from linkcable.client.session.session import Session
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.replies import Held, Listing, Tournament
from linkcable.protocol.requests import (
    Browse,
    Decline,
    Open,
    PlayAnyone,
    Sit,
    Watch,
    WatchAll,
)


class Seats(Protocol):
    def saved(self) -> list[SavedSeat]:
        """Those that this person may take back at this server, latest first."""

    def hold(self, seat: SavedSeat) -> bool: ...

    def release(self, seat: SavedSeat, *, forget: bool) -> None: ...


class Computers(Protocol):
    def bring(self, table: str, levels: dict[str, int], *, returning: bool = False) -> None:
        """Seat a computer for each secret, once the session is at that table."""

    def enter(self, levels: Sequence[int]) -> None:
        """Enter a computer of each level in the tournament, until that is over."""


def choices(session: Session, watch: bool) -> list[Listing]:
    """The tables in the lobby that someone who came to watch, or to play, might want."""
    tables = list(session.lobby.values())
    if watch:
        return [each for each in tables if each.stage != "over"] or tables
    return [each for each in tables if each.has_room]


class Visit:
    def __init__(
        self, server: Server, session: Session, computers: Computers, seats: Seats | None = None
    ) -> None:
        self.server, self.session, self._seats, self._computers = server, session, seats, computers
        self.addresses = [session.address] if session.address else server.addresses
        self.guests = server.guests
        self.is_local = isinstance(server.endpoint, Local)
        self.is_host = isinstance(server.endpoint, Hosted)
        self.notices = session.notices
        self.notices += server.notices
        self.entry = TournamentEntry(session, computers.enter)

    @property
    def invitation(self) -> str:
        """The exact command for another player to type."""
        if not self.addresses:
            return ""
        table = self.session.table
        code = f" --table {table.code}" if table and table.snapshot.private else ""
        password = " --password ..." if self.server.has_password else ""
        return f"linkcable join {self.addresses[0].typed}{code}{password}"

    @property
    def link(self) -> str:
        """The address at which a browser comes to where we are."""
        table = self.session.table
        path = f"/t/{table.code}" if table else ""
        return f"http://{self.addresses[0]}{path}" if self.addresses else ""

    @property
    def page(self) -> str:
        """The address to type into a browser. It names our table only if that is private."""
        private = self.session.table and self.session.table.snapshot.private
        return self.link if private or not self.addresses else f"http://{self.addresses[0]}"

    def my_seats(self) -> list[SavedSeat]:
        """Those in our own files, and then any others that the referee keeps for our name."""
        seats = self._seats.saved() if self._seats else []
        saved = {seat.table for seat in seats}
        return seats + [self._seat(e) for e in self.session.mine if e.listing.table not in saved]

    async def arrive(self, goal: Goal) -> None:
        """Go to what was asked for, or to a seat that is still ours, or else to the lobby."""
        self.entry.wanted = False  # or passing through the lobby would enter us in a tournament
        try:
            await self._go_to(goal)
        finally:
            if isinstance(goal, SavedSeat) or (isinstance(goal, Join) and not goal.watch):
                self.entry.wanted = True
                self.entry.enter_if_free()

    async def _go_to(self, goal: Goal) -> None:
        if isinstance(goal, SavedSeat):
            await self.browse()
            if not await self._come_back(goal):
                raise Illegal("That game is no longer there.", "no_seat")
        elif isinstance(goal, NewGame):
            await self.open(goal)
        elif isinstance(goal, Join) and goal.wall:
            await self.browse()
            self.session.send(WatchAll())
        elif isinstance(goal, Join) and goal.table:
            await self.browse()  # to learn our seats
            await (self.watch if goal.watch else self.sit)(goal.table)
        elif not await self._resume(goal):
            await self._start_anew(goal)

    async def browse(self) -> None:
        await self.session.go(Browse())

    async def open(self, game: NewGame) -> None:
        if game.tournament:
            await self.entry.open(game, game.tournament)
            return
        options, secret = find_game(game.game).choose_options(game.options), token_hex(16)
        self._computers.bring(code_of(secret), {token_hex(16): level for level in game.computers})
        await self.session.go(
            Open(game.game, options, secret, game.private, game.seats, game.seat, game.rival)
        )

    async def sit(self, code: str) -> None:
        for seat in self.my_seats():
            if seat.table == read_code(code) and await self._come_back(seat):
                return
        await self.session.go(Sit(code, token_hex(16)))

    async def play_anyone(self, game: str = "") -> None:
        await self.session.go(PlayAnyone(token_hex(16), game))

    async def answer_challenge(self, accept: bool) -> None:
        if not (challenge := self.session.challenge):
            raise Illegal("Nobody is challenging you.")
        self.session.challenge = None
        if accept:
            await self.sit(challenge.table)
        else:
            self.session.send(Decline(challenge.table))

    @property
    def tournament(self) -> Tournament | None:
        """The one that is on, if any."""
        return self.entry.tournament

    @property
    def is_organiser(self) -> bool:
        """The host always is."""
        shown = self.session.tournament
        return self.is_host or bool(shown and shown.organiser == self.session.name)

    async def watch(self, code: str) -> None:
        await self.session.go(Watch(code))

    def add_computer(self, level: int) -> None:
        table = self.session.table
        if not (table and table.has_room):
            raise Illegal("There is no free seat for a computer.", "full")
        self._computers.bring(table.code, {token_hex(16): level})

    def _seat(self, held: Held) -> SavedSeat:
        """The referee knows it by our name, so any secret will do."""
        return SavedSeat(
            *(self.server.endpoint, self.session.server, held.listing.table, token_hex(16)),
            *(self.session.name, held.listing.game, held.options, held.listing.players),
            started=True,
            computers={token_hex(16): level for level in held.computers},
            date="",
            private=held.private,
        )

    def _resume_tournament(self, goal: Host | Join, shown: Tournament) -> bool:
        if isinstance(goal, Host):
            wanted = goal.game
            if wanted and not wanted.tournament and (wanted.game != shown.game or wanted.private):
                self.notices.append("A tournament here is unfinished. The lobby leads to it.")
                return False
            self.notices.append("This is your unfinished tournament. End it to start another.")
            self.entry.enter_again()
        return True

    async def _resume(self, goal: Host | Join) -> bool:
        """The one place that decides between an unfinished game and a new one."""
        await self.browse()
        if self.tournament and self._resume_tournament(goal, self.tournament):
            return True
        waiting = choices(self.session, watch=False)
        for seat in self.my_seats():
            try:
                if resumes(goal, seat, waiting) and await self._come_back(seat):
                    table = self.session.table
                    if table and table.stage == "playing":
                        self.notices.append("This is your unfinished game. The lobby has new ones.")
                        return True
                    if isinstance(goal, Join) and not waiting:
                        return True  # to see how it ended
                    await self.browse()
            except Illegal as refusal:
                self.notices.append(str(refusal))
        return False

    async def _start_anew(self, goal: Host | Join) -> None:
        if isinstance(goal, Host):
            if goal.game:
                await self.open(goal.game)
        elif len(tables := choices(self.session, goal.watch)) == 1:
            with suppress(Illegal):  # someone else was quicker
                await (self.watch if goal.watch else self.sit)(tables[0].table)

    async def _come_back(self, seat: SavedSeat) -> bool:
        if seat.server != self.session.server or (self._seats and not self._seats.hold(seat)):
            return False
        self._computers.bring(seat.table, seat.computers, returning=True)
        try:
            await self.session.go(Sit(seat.table, seat.secret, returning=True))
        except Refusal as refusal:
            if self._seats:
                self._seats.release(seat, forget=refusal.code == "no_seat")
            if refusal.code == "no_seat":
                return False
            raise
        return True
