"""Finding hosts: on this machine, among those used lately, and by multicast DNS on the LAN."""

from collections.abc import Callable
from threading import Event
from typing import NamedTuple

import trio

from linkcable.client.discovery import mdns
from linkcable.client.errors import LinkError
from linkcable.client.profile.profile import Profile
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.protocol.address import Address
from linkcable.protocol.requests import Browse

SETTLE = 0.4
"""How long to wait for other hosts after the first is found."""
LOOK_AGAIN = 2.0
GIVE_UP = 3.0
MOST_ADDRESSES = 64
USUAL_PLACES = [Address("127.0.0.1")]


class FoundHost(NamedTuple):
    address: Address
    about: str


class Finder:
    """A crashed host stays announced for a while, so only those that answer over TCP are listed."""

    def __init__(self, profile: Profile, on_change: Callable[[], None] = lambda: None) -> None:
        self._profile, self._on_change = profile, on_change
        self._announced: set[Address] = set()
        self._hosts: dict[str, FoundHost] = {}
        self._found = trio.Event()

    @property
    def hosts(self) -> list[FoundHost]:
        return list(self._hosts.values())

    async def settled(self) -> list[FoundHost]:
        await self._found.wait()
        await trio.sleep(SETTLE)
        return self.hosts

    async def run(self) -> None:
        """Search until cancelled."""
        stop, token = Event(), trio.lowlevel.current_trio_token()
        async with trio.open_nursery() as nursery:

            def heard(address: Address) -> None:
                new = address not in self._announced and len(self._announced) < MOST_ADDRESSES
                if new and not stop.is_set():
                    self._announced.add(address)
                    nursery.start_soon(self._probe, address)

            def browse() -> None:
                mdns.browse(lambda address: token.run_sync_soon(heard, address), stop)

            nursery.start_soon(lambda: trio.to_thread.run_sync(browse, abandon_on_cancel=True))
            try:
                while True:
                    settings = self._profile.settings
                    known = [*USUAL_PLACES, *settings.hosted, *settings.recent]
                    for address in dict.fromkeys([*known, *self._announced]):
                        nursery.start_soon(self._probe, address)
                    await trio.sleep(LOOK_AGAIN)
            finally:
                stop.set()

    async def _probe(self, address: Address) -> None:
        dial = Dialer(address)
        try:
            async with open_session(dial, self._profile.name) as session:
                await session.go(Browse())
        except LinkError as error:
            if error.cause not in ("password", "version"):
                self._hosts = {k: h for k, h in self._hosts.items() if h.address != address}
                self._on_change()
                return
            server = dial.key + error.server or str(address)
            about = "needs a password" if error.cause == "password" else "another version"
        else:
            server, tables = dial.key + session.server, session.room.lobby.values()
            waiting = [f"{e.game} with {', '.join(e.players)}" for e in tables if e.has_room]
            about = "; ".join(waiting[:3]) or f"{len(tables)} playing, none waiting"
        first = self._hosts.get(server, FoundHost(address, about)).address
        self._hosts[server] = FoundHost(first, about)
        self._found.set()
        self._on_change()


async def the_only_host(profile: Profile) -> Address:
    """For a client that cannot offer a list."""
    finder, hosts = Finder(profile), []
    async with background() as nursery:
        nursery.start_soon(finder.run)
        with trio.move_on_after(GIVE_UP):
            hosts = await finder.settled()
    if len(hosts) == 1:
        return hosts[0].address
    if not hosts:
        raise LinkError("No game was found on your network. Give the address on the host's screen.")
    listed = ", ".join(f"{host.address.typed} ({host.about})" for host in hosts)
    raise LinkError(f"Several games were found. Give one of these addresses: {listed}.")
