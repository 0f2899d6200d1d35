"""Someone at a terminal: their visits, and what their folder keeps of each."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from linkcable.client.computer import ComputerPlayers
from linkcable.client.endpoint import Endpoint, Hosted, Hosting, Remote, Server
from linkcable.client.goals import Goal, Join
from linkcable.client.identity import NOBODY, identity_in
from linkcable.client.profile import Profile
from linkcable.client.seats import SavedSeat
from linkcable.client.session.link import Dialer, another_host
from linkcable.client.session.machine import LinkError
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.replies import Changed, Ended, Event, Lobby, Reply, Snapshot, Tournament


@dataclass
class User:
    profile: Profile
    hosting: Hosting
    chosen_name: str = ""
    """The name given for this run, if one was."""
    tally: list[bool] = field(default_factory=list)
    """Whether each solo game of this run was won."""

    @property
    def name(self) -> str:
        return self.chosen_name or self.profile.name

    def unfinished(self, *, hosted_only: bool = False) -> str:
        """A sentence about the latest unfinished game that no terminal has open, if any."""
        store = self.profile.seats
        for seat in [seat for seat, _ in store.hosted()] if hosted_only else store.unfinished():
            game = f"{find_game(seat.game).title} ({', '.join(seat.players)})"
            return f"Your game of {game} is unfinished."
        return ""

    def reminders(self) -> list[str]:
        """For a host who has started something else."""
        unfinished = self.unfinished(hosted_only=True)
        return [f"{unfinished} `linkcable continue` goes back to it."] if unfinished else []


class Recorder:
    """Follows a session, and keeps its seat while the game is on and its result afterwards."""

    def __init__(
        self, user: User, endpoint: Endpoint, session: Session, computers: ComputerPlayers
    ) -> None:
        self._user, self._session, self._computers = user, session, computers
        self._endpoint = endpoint.saved() if isinstance(endpoint, Hosted) else endpoint
        self._store = store = user.profile.seats
        self.hold, self.release = store.hold, store.release
        self._seat: SavedSeat | None = None
        self._recorded: tuple[str, int] | None = None
        session.listeners.append(self._listen)

    def saved(self) -> list[SavedSeat]:
        """The host's only if we host, and never another name's or another key's."""
        return [
            seat
            for seat in self._store.free()
            if seat.server == self._session.server
            and type(seat.endpoint) is type(self._endpoint)
            and getattr(seat.endpoint, "key", "") == getattr(self._endpoint, "key", "")
            and self._user.chosen_name in ("", seat.name)
        ]

    def close(self) -> None:
        self._session.listeners.remove(self._listen)
        self._leave()
        self._user.profile.files.wait()

    def _listen(self, reply: Reply | None) -> None:
        table, seat = self._session.table, self._seat
        is_guest = isinstance(self._endpoint, Remote)
        if is_guest and isinstance(reply, Tournament) and reply.stage == "over":
            self._keep(partial(self._user.hosting.keep_tournament, reply, self._session.server))
        elsewhere = seat and not (table and table.code == seat.table)
        if elsewhere and isinstance(reply, Lobby | Snapshot):
            self._leave()
        if not (table and table.seats):
            return
        if isinstance(reply, Snapshot | Ended) and table.record:
            self._keep_result(table)
        elif isinstance(reply, Snapshot) or (
            seat and not seat.started and isinstance(reply, Event | Changed)
        ):
            self._keep_seat(table)

    def _leave(self) -> None:
        if seat := self._seat:
            self._store.release(seat, forget=not seat.started)
        self._seat = None

    def _describe(self, table: Replica) -> SavedSeat:
        session, started = self._session, table.stage == "playing" and not table.untouched
        return SavedSeat(
            *(self._endpoint, session.server, table.code, session.secret, session.hello.name),
            *(table.kind.name, table.options, table.names, started, self._computers.at(table.code)),
            date=datetime.now().isoformat(" "),
            private=table.snapshot.private,
        )

    def _keep_seat(self, table: Replica) -> None:
        def failed(error: OSError) -> None:
            self._session.notices.append(
                f"Your seat will not survive a restart: {error.strerror} in your data folder."
            )

        before, self._seat = self._seat, self._describe(table)
        if not before or replace(before, date=self._seat.date) != self._seat:
            self._store.save(self._seat, failed)

    def _keep(self, copy: Callable[[], None]) -> None:
        def job() -> None:
            try:
                copy()
            except Refusal as refusal:
                self._session.notices.append(str(refusal))

        self._user.profile.files.in_turn(job)

    def _keep_result(self, table: Replica) -> None:
        self._store.release(self._describe(table), forget=True)
        assert table.record and table.record.outcome
        self._seat, record, game = None, table.record, (table.code, table.round)
        if game != self._recorded:
            self._recorded = game
            if len(record.players) == 1:
                self._user.tally.append(table.record.outcome.winner == 0)
            if isinstance(self._endpoint, Remote):
                name = f"{table.code}-{table.round}"
                self._keep(partial(self._user.hosting.keep, record, self._session.server, name))


@asynccontextmanager
async def open_visit(
    user: User, endpoint: Endpoint, goal: Goal | None = None
) -> AsyncIterator[Visit]:
    """Connect. `goal` is what `Visit.arrive` will be given."""
    async with AsyncExitStack() as stack:
        password, identity, name = "", NOBODY, user.name
        if isinstance(endpoint, Remote):
            password = endpoint.password
            server = await _reach(user, endpoint, goal if isinstance(goal, SavedSeat) else None)
        else:
            server = await stack.enter_async_context(user.hosting.run(endpoint, name))
        if isinstance(goal, SavedSeat):
            name = user.chosen_name or goal.name
        held = stack.enter_context(ExitStack())
        if server.key:
            identity = held.enter_context(identity_in(user.profile.folder, server.key, name))
        if identity.terminal and isinstance(goal, Join) and goal.watch:
            identity = NOBODY  # watching one's own game takes no second player's name
            held.close()
        try:
            opening = open_session(server.dial, name, password, identity=identity)
            session = await stack.enter_async_context(opening)
        except LinkError as error:
            if error.cause == "password" and isinstance(goal, SavedSeat):
                way = f"linkcable join {server.addresses[0].typed} --password ..."
                raise Illegal(f"The host's password has changed. To go on: {way}") from None
            raise
        if isinstance(server.dial, Dialer):
            for seat in user.profile.seats.free():
                if seat.server == session.server:
                    await _pin(user, seat, server.dial)
        session.trusted = not isinstance(endpoint, Remote)
        for address in server.addresses[:1]:
            user.profile.remember(address, hosted=isinstance(endpoint, Hosted))
        computers = ComputerPlayers(session, await stack.enter_async_context(background()))
        recorder = stack.enter_context(closing(Recorder(user, server.endpoint, session, computers)))
        yield Visit(server, session, computers, recorder)


async def _reach(user: User, endpoint: Remote, seat: SavedSeat | None) -> Server:
    """A saved seat's password is for its own host, so the key is checked before the hello."""
    dial = Dialer(endpoint.address, endpoint.key)
    if seat and not await _pin(user, seat, dial):
        raise another_host(endpoint.address)
    key = await dial.learn_key()
    return Server(
        replace(endpoint, key=key), dial, key, [endpoint.address], bool(endpoint.password)
    )


async def _pin(user: User, seat: SavedSeat, dial: Dialer) -> bool:
    """A seat saved before hosts had keys gets that of a host that proves it knows the seat."""
    if isinstance(seat.endpoint, Remote) and not seat.endpoint.key:
        if not await dial.knows(seat.secret):
            return False
        user.profile.seats.save(replace(seat, endpoint=replace(seat.endpoint, key=dial.key)))
        user.profile.seats.release(seat)
    return True
