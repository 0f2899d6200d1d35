"""A person's visit to a venue: finding their table, keeping their seat, running their computers.

Both the full-screen client and the plain one work through this.
"""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from secrets import token_hex

import trio
from msgspec import structs

from linkcable.client.endpoint import Endpoint, Hosted, Local, Referees, Remote, Venue
from linkcable.client.goals import Goal, NewGame
from linkcable.client.profile import Profile, SavedSeat
from linkcable.client.session.link import dial_tcp
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.codes import read_code
from linkcable.protocol.replies import NO_SEAT, Ended, Event, Listing, Lobby, Reply, Snapshot
from linkcable.protocol.requests import Browse, Open, Sit, Watch


@dataclass
class User:
    profile: Profile
    referees: Referees
    chosen_name: str = ""
    """The name given for this run, if one was."""
    tally: list[bool] = field(default_factory=list)
    """Whether each solo game of this run was won."""

    @property
    def name(self) -> str:
        return self.chosen_name or self.profile.name


def choices(session: Session, watch: bool) -> list[Listing]:
    """The tables in the lobby that someone who came to watch, or to play, might want."""
    tables = list(session.lobby.values())
    if watch:
        return [each for each in tables if each.stage != "over"] or tables
    return [each for each in tables if each.has_room]


class Visit:
    def __init__(self, user: User, venue: Venue, session: Session, nursery: trio.Nursery) -> None:
        self.user, self.venue, self.session, self._nursery = user, venue, session, nursery
        self.notices: list[str] = []
        """Things for the client to tell the user, and remove."""
        self.addresses, self.guests = venue.addresses, venue.guests
        self._code: str | None = None
        self._ticket: SavedSeat | None = None
        self._computers: dict[str, int] = {}
        self._computer_scopes: list[trio.CancelScope] = []
        self._escorts: dict[str, dict[str, int]] = {}
        """The computers to start on arriving with a secret, which can be after a reconnect."""
        self._tallied: tuple[str, int] | None = None
        session.listeners.append(self._listen)

    @property
    def is_local(self) -> bool:
        return isinstance(self.venue.route, Local)

    @property
    def is_host(self) -> bool:
        return isinstance(self.venue.route, Hosted)

    async def arrive(self, goal: Goal) -> None:
        """Go to what was asked for, or to a seat that is still ours, or else to the lobby."""
        if isinstance(goal, SavedSeat):
            if not await self.come_back(goal):
                raise Illegal("That game is no longer there.")
        elif isinstance(goal, NewGame):
            if not await self._resume(goal):
                await self.open(goal)
        elif goal and goal.table:
            await (self.watch if goal.watch else self.sit)(goal.table)
        elif goal:
            await self._join(goal.watch)
        else:
            await self.browse()

    async def browse(self) -> None:
        await self.session.go(Browse())

    async def open(self, game: NewGame) -> None:
        session, secret = self.session, token_hex(16)
        request: Open | Sit = Open(game.game, game.options, secret, game.private, game.seats)
        if game.seat:  # seats go in order of arrival, so we watch until ours is next
            await self.open(
                replace(game, seats="none", computers=game.computers[: game.seat], seat=0)
            )
            await session.until(lambda: not session.table or len(session.table.names) >= game.seat)
            request = Sit(self._code or "", secret)
        self._escorts = {secret: {token_hex(16): level for level in game.computers[game.seat :]}}
        await session.go(request)

    async def sit(self, code: str) -> None:
        for ticket in self.my_seats():
            if ticket.table == read_code(code) and await self.come_back(ticket):
                return
        await self.session.go(Sit(code, token_hex(16)))

    async def watch(self, code: str) -> None:
        await self.session.go(Watch(code))

    async def come_back(self, ticket: SavedSeat) -> bool:
        profile = self.user.profile
        if ticket.server != self.session.server or not profile.hold(ticket):
            return False
        self._escorts = {ticket.secret: ticket.computers}
        try:
            await self.session.go(Sit(ticket.table, ticket.secret, returning=True))
        except Refusal as refusal:
            gone = str(refusal) == NO_SEAT
            profile.release(ticket, forget=gone)
            if gone:
                return False
            raise
        return True

    def my_seats(self) -> list[SavedSeat]:
        """Seats to take back here: the host's only if we host, and never another name's."""
        return [
            ticket
            for ticket in self.user.profile.saved_seats()
            if ticket.server == self.session.server
            and type(ticket.route) is type(self.venue.route)
            and self.user.chosen_name in ("", ticket.name)
        ]

    def add_computer(self, level: int) -> None:
        table = self.session.table
        if not table or table.stage != "waiting" or len(table.names) >= table.seating[-1]:
            raise Illegal("There is no free seat for a computer.")
        self._start_computer(table, token_hex(16), level)
        self._keep_seat(table)

    @property
    def invitation(self) -> str:
        """The exact command for another player to type."""
        table, route = self.session.table, self.venue.route
        if not self.addresses or isinstance(route, Local):
            return ""
        code = f" --table {table.code}" if table and table.snapshot.private else ""
        password = " --password ..." if route.password else ""
        return f"linkcable join {self.addresses[0].typed}{code}{password}"

    def leave(self) -> None:
        """Let go of the table: its ticket, and its computers."""
        if self._ticket:
            self.user.profile.release(self._ticket, forget=not self._ticket.started)
        for scope in self._computer_scopes:
            scope.cancel()
        self._ticket, self._computers, self._computer_scopes = None, {}, []

    def close(self) -> None:
        """The session lasts a moment longer, and must not hand us another ticket in it."""
        self.session.listeners.remove(self._listen)
        self.leave()

    async def _resume(self, wanted: NewGame) -> bool:
        """A restarted host goes back to the same game."""
        for ticket in [] if self.is_local else self.my_seats():
            try:
                if wanted.continues(ticket) and await self.come_back(ticket) and self._playing():
                    self.notices.append("This is your unfinished game. The lobby has new ones.")
                    return True
            except Illegal as refusal:
                self.notices.append(str(refusal))
        return False

    async def _join(self, watch: bool) -> None:
        await self.browse()
        tables = choices(self.session, watch)
        if not watch:
            waiting = {name for each in tables for name in each.players}
            for ticket in self.my_seats():
                # An old opponent who waits at a new table has moved on. The game is in Continue.
                if waiting.isdisjoint(ticket.players) and await self.come_back(ticket):
                    if self._playing() or not tables:
                        return
                    await self.browse()
        if len(tables) == 1:
            with suppress(Illegal):  # someone else was quicker
                await (self.watch if watch else self.sit)(tables[0].table)

    def _playing(self) -> bool:
        return self.session.table is not None and self.session.table.stage == "playing"

    def _start_computer(self, table: Replica, secret: str, level: int) -> None:
        from linkcable.client.computer import run_computer

        async def run() -> None:
            with scope:
                await run_computer(self.session, table.code, secret, level)

        self._computers[secret] = level
        self._computer_scopes.append(scope := trio.CancelScope())
        self._nursery.start_soon(run)

    def _listen(self, reply: Reply | None) -> None:
        table = self.session.table
        code = table.code if table else None
        if isinstance(reply, Lobby | Snapshot) and self._code != code:
            self.leave()
            self._code = code
        if table and isinstance(reply, Snapshot | Ended):
            for secret, level in self._escorts.pop(self.session.secret, {}).items():
                self._start_computer(table, secret, level)
            self._keep_seat(table)
            if table.record and table.seats:
                self._keep_result(table)
        elif table and self._ticket and not self._ticket.started and isinstance(reply, Event):
            self._keep_seat(table)

    def _keep_seat(self, table: Replica) -> None:
        if not table.seats:
            return
        session = self.session
        self._ticket = SavedSeat(
            self.venue.route,
            session.server,
            table.code,
            session.secret,
            session.name,
            table.kind.name,
            table.options,
            table.names,
            table.stage == "playing" and not table.untouched,
            self._computers,
            datetime.now().isoformat(" "),
            table.snapshot.private,
        )
        try:
            if table.stage == "over":
                self.user.profile.release(self._ticket, forget=True)
            else:
                self.user.profile.save(self._ticket)
        except OSError as error:
            self.notices.append(
                f"Your seat will not survive a restart: {error.strerror} in your data folder."
            )

    def _keep_result(self, table: Replica) -> None:
        record, game = table.record, (table.code, table.round)
        if not record or not record.outcome or game == self._tallied:
            return
        self._tallied = game
        if len(record.players) == 1:
            self.user.tally.append(record.outcome.winner == 0)
        if isinstance(self.venue.route, Remote):
            try:
                self.user.referees.keep(record, self.session.server, f"{table.code}-{table.round}")
            except Refusal as refusal:
                self.notices.append(str(refusal))


def _guarded(user: User, route: Endpoint, goal: Goal) -> Endpoint:
    """A game that resumes is as well guarded as it was, and its guests know that password."""
    if isinstance(route, Hosted) and isinstance(goal, NewGame) and not route.password:
        for ticket, earlier in user.profile.hosted_on(route.port):
            if goal.continues(ticket):
                return structs.replace(route, password=earlier.password)
    return route


@asynccontextmanager
async def open_visit(user: User, route: Endpoint, goal: Goal = None) -> AsyncIterator[Visit]:
    """Connect. `goal` is what `Visit.arrive` will be given."""
    route = _guarded(user, route, goal)
    async with AsyncExitStack() as stack:
        if isinstance(route, Remote):
            venue = Venue(route, dial_tcp(route.address), [route.address])
        else:
            venue = await stack.enter_async_context(user.referees.run(route, user.name))
        password = "" if isinstance(route, Local) else route.password
        session = await stack.enter_async_context(open_session(venue.dial, user.name, password))
        for address in venue.addresses[:1]:
            user.profile.remember(address, hosted=isinstance(route, Hosted))
        visit = Visit(user, venue, session, await stack.enter_async_context(background()))
        stack.callback(visit.close)
        yield visit
