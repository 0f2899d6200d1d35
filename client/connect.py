"""Connects someone at a terminal, or in a browser's tab, to a referee."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing

import trio
from msgspec.structs import replace

from linkcable.client.app.client import Client
from linkcable.client.app.goals import Goal, JoinGoal
from linkcable.client.endpoint import Endpoint, Hosted, Hosting, Remote, Server
from linkcable.client.errors import LinkError
from linkcable.client.players.computer import ComputerPlayers
from linkcable.client.profile.identity import NOBODY, Identity, host_secret_in, identity_in
from linkcable.client.profile.profile import Profile
from linkcable.client.profile.seats import SavedSeat
from linkcable.client.recorder import Recorder
from linkcable.client.session.link import Dialer, another_host
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal
from linkcable.engine.text import visible


@asynccontextmanager
async def open_client(
    profile: Profile, hosting: Hosting, endpoint: Endpoint, goal: Goal | None = None
) -> AsyncIterator[Client[Session]]:
    """Connect. `goal` is what `resuming.arrive` will be given."""
    async with AsyncExitStack() as stack:
        password, identity, name = "", NOBODY, profile.name
        if isinstance(endpoint, Remote):
            password = endpoint.password
            server = await _reach(profile, endpoint, goal if isinstance(goal, SavedSeat) else None)
        else:
            server = await stack.enter_async_context(hosting.run(endpoint, name))
        if isinstance(goal, SavedSeat):
            name = profile.chosen_name or goal.name
        held = stack.enter_context(ExitStack())
        if server.key:
            identity = held.enter_context(identity_in(profile.folder, server.key, visible(name)))
        if identity.terminal and isinstance(goal, JoinGoal) and goal.watch:
            identity = NOBODY  # watching one's own game takes no second player's name
            held.close()
        is_wall = isinstance(goal, JoinGoal) and goal.wall
        host_secret = "" if is_wall else host_secret_in(profile.folder, server.key)
        try:
            opening = open_session(
                server.dial, name, password, identity=identity, host_secret=host_secret
            )
            session = await stack.enter_async_context(opening)
        except LinkError as error:
            if error.cause == "password" and isinstance(goal, SavedSeat):
                way = f"linkcable join {server.addresses[0].typed} --password ..."
                raise Illegal(f"The host's password has changed. To go on: {way}") from None
            raise
        if isinstance(server.dial, Dialer):
            for seat in profile.seats.free():
                if seat.server == session.server:
                    await _pin(profile, seat, server.dial)
        session.room.trusted = not isinstance(endpoint, Remote)
        for address in server.addresses[:1]:
            profile.remember(address, hosted=isinstance(endpoint, Hosted))
        nursery = await stack.enter_async_context(background())
        computers = ComputerPlayers(session, nursery, profile=profile)
        recorder = stack.enter_context(
            closing(Recorder(profile, hosting, server.endpoint, session, computers))
        )
        yield Client(server, session, computers, recorder)


@asynccontextmanager
async def open_guest(
    server: Server,
    name: str,
    password: str,
    identity: Identity,
    nursery: trio.Nursery,
    computer_places: trio.CapacityLimiter,
) -> AsyncIterator[Client[Session]]:
    """A guest's client that runs on the host, for a browser.

    Its computers run in `nursery`, and outlast it, since others may be playing them.
    """
    async with open_session(server.dial, name, password, identity=identity) as session:
        session.room.trusted = True
        yield Client(server, session, ComputerPlayers(session, nursery, computer_places))


async def _reach(profile: Profile, endpoint: Remote, seat: SavedSeat | None) -> Server:
    """A saved seat's password is for its own host, so the key is checked before the hello."""
    dial = Dialer(endpoint.address, endpoint.key)
    if seat and not await _pin(profile, seat, dial):
        raise another_host(endpoint.address)
    key = await dial.learn_key()
    return Server(
        replace(endpoint, key=key), dial, key, [endpoint.address], bool(endpoint.password)
    )


async def _pin(profile: Profile, seat: SavedSeat, dial: Dialer) -> bool:
    """A seat saved before hosts had keys gets that of a host that proves it knows the seat."""
    if isinstance(seat.endpoint, Remote) and not seat.endpoint.key:
        if not await dial.knows(seat.secret):
            return False
        profile.seats.save(replace(seat, endpoint=replace(seat.endpoint, key=dial.key)))
        profile.seats.release(seat)
    return True
