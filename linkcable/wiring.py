"""Puts a referee together and runs it: a local one, or one on the network."""

import gc
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import asdict
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from random import SystemRandom

import trio
from msgspec.structs import replace

from linkcable.client.endpoint import BrowserConnection, Hosted, Local, Server
from linkcable.client.profile.profile import Profile
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.protocol.address import Address
from linkcable.server.access import hash_password
from linkcable.server.addresses import reachable_at
from linkcable.server.limits import Limits
from linkcable.server.net.announce import announce
from linkcable.server.net.gateway import Gateway, HttpClient, ServeHttp
from linkcable.server.net.listener import listen
from linkcable.server.net.service import Service, run_referee
from linkcable.server.net.tls import HostKey
from linkcable.server.referee import Referee
from linkcable.server.storage.journal import Journal, StationBusy

LOOK_EVERY = 3.0
PASSWORD_KEPT = "The password stays while games here are unfinished. --no-password drops it."


@asynccontextmanager
async def local(folder: Path, endpoint: Local) -> AsyncIterator[Server]:
    with closing(Journal(folder, endpoint.station, public=False)) as journal:
        referee = Referee(journal, Limits(), "", SystemRandom())
        async with background(), run_referee(referee) as service:
            yield Server(endpoint, service.dial)


@asynccontextmanager
async def hosted(
    folder: Path, endpoint: Hosted, name: str, *, unattended: bool = False
) -> AsyncIterator[Server]:
    with ExitStack() as stack:
        listener = stack.enter_context(listen(endpoint.bind, endpoint.port))
        endpoint = replace(endpoint, port=listener.getsockname()[1])
        journal = stack.enter_context(closing(_journal_for(folder, endpoint.port)))
        password = _password(folder, journal, endpoint)
        offload = stack.enter_context(ThreadPoolExecutor(max_workers=1)).submit
        sys.setswitchinterval(0.0005)  # or each move would wait 5 ms at a time for that thread
        limits, host_key = Limits(**endpoint.limits), HostKey(journal.db)
        referee = Referee(
            journal,
            limits,
            password,
            SystemRandom(),
            host_key=host_key.key,
            host_secret=host_key.secret,
            unattended=unattended,
            has_chat=endpoint.has_chat,
            offload=offload,
        )
        addresses = reachable_at(listener, open_to_all=bool(password))
        referee.address = str(addresses[0])
        async with background() as nursery, run_referee(referee) as service:
            server = Server(endpoint, service.dial, host_key.key, addresses, bool(password))
            server.guests, server.limits = referee.guests, asdict(limits)
            server.notices = [PASSWORD_KEPT] if password and not endpoint.password else []
            gateway = Gateway(service, host_key.context, _page(server, service.nursery))
            service.nursery.start_soon(gateway.accept, listener)
            look = partial(reachable_at, listener, open_to_all=bool(password))
            nursery.start_soon(_follow_addresses, name, service, addresses, look)
            yield server


async def _follow_addresses(
    name: str, service: Service, addresses: list[Address], look: Callable[[], list[Address]]
) -> None:
    """Announce them, and keep that list up to date. The first stays first while it works."""
    while True:
        found = addresses
        async with background() as nursery:
            nursery.start_soon(announce, name, service.referee.journal.id, addresses.copy())
            while {*found} == {*addresses}:
                await trio.sleep(LOOK_EVERY)
                with suppress(OSError, Refusal):
                    found = await trio.to_thread.run_sync(look)
        is_gone = addresses[0] not in found
        addresses[:] = found if is_gone else sorted(found, key=lambda each: each != addresses[0])
        if is_gone:
            service.referee.moved_to(str(addresses[0]), service.now())


def _journal_for(folder: Path, port: int) -> Journal:
    """Games belong to their port, which is where their players will look for them."""
    for other in count():  # several addresses of one machine can each use the port
        with suppress(StationBusy):
            return Journal(folder, f"{port}-{other}" if other else str(port), public=True)
    raise AssertionError


def _password(folder: Path, journal: Journal, endpoint: Hosted) -> str:
    """The hash of the password to ask for. Format 1 kept passwords in the host's seat files."""
    store = Profile(folder).seats
    old = [(e, at) for e, at in store.hosted() if e.server == journal.id and at.password]
    given = endpoint.password or (old[0][1].password if old else "")
    chosen = "" if endpoint.drop_password else hash_password(given) if given else None
    password = journal.choose_password(chosen)
    for seat, earlier in old:
        store.save(replace(seat, endpoint=earlier.saved()))
        store.release(seat)
    return password


def _page(server: Server, nursery: trio.Nursery) -> ServeHttp:
    """The page's code is loaded for the first browser, so that hosting starts no slower for it."""
    http_server = None

    async def serve(client: HttpClient) -> None:
        nonlocal http_server
        if not http_server:
            module = await trio.to_thread.run_sync(
                import_module, "linkcable.client.web.http_server"
            )
            await trio.to_thread.run_sync(import_module, "openskill.models")
            http_server = http_server or module.HttpServer(server, nursery)
            gc.freeze()
        await http_server.serve(BrowserConnection(*client))

    return serve
