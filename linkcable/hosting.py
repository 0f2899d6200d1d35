"""Puts a referee together and runs it: a local one, a host's, or one that serves on its own."""

import gc
import logging
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import asdict
from functools import cache
from importlib import import_module
from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import Any

import trio
from msgspec.structs import replace

from linkcable.client.endpoint import Hosted, Local, Server, Visitor
from linkcable.client.profile import Profile
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.engine.record import Record
from linkcable.protocol.replies import Tournament
from linkcable.protocol.trust import fingerprint
from linkcable.server.access import hash_password
from linkcable.server.addresses import reachable_at
from linkcable.server.limits import Limits
from linkcable.server.net.announce import announce
from linkcable.server.net.gateway import Gateway, HttpClient, ServeHttp
from linkcable.server.net.listener import listen
from linkcable.server.net.service import run_referee
from linkcable.server.net.tls import HostKey
from linkcable.server.referee import Referee
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database, StorageError
from linkcable.server.storage.journal import Journal, StationBusy
from linkcable.server.storage.players import Players
from linkcable.server.storage.tournaments import TournamentStore

log = logging.getLogger("linkcable")

PASSWORD_KEPT = "The password stays while games here are unfinished. --no-password drops it."


class FolderHosting:
    """Referees that keep their games in one data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @asynccontextmanager
    async def run(self, endpoint: Local | Hosted, name: str) -> AsyncIterator[Server]:
        with as_refusal(), ExitStack() as stack:
            if isinstance(endpoint, Local):
                journal = Journal(self.folder, endpoint.station, public=False)
                stack.callback(journal.close)
                referee = Referee(journal, Limits(), "", SystemRandom())
                async with background(), run_referee(referee) as service:
                    yield Server(endpoint, service.dial)
                return
            listener = stack.enter_context(listen(endpoint.bind, endpoint.port))
            endpoint = replace(endpoint, port=listener.getsockname()[1])
            journal = stack.enter_context(closing(self._journal_for(endpoint.port)))
            password = self._password(journal, endpoint)
            notices = [PASSWORD_KEPT] if password and not endpoint.password else []
            offload = stack.enter_context(ThreadPoolExecutor(max_workers=1)).submit
            sys.setswitchinterval(0.0005)  # or each move would wait 5 ms at a time for that thread
            limits, host_key = Limits(**endpoint.limits), HostKey(journal.db)
            referee = Referee(journal, limits, password, SystemRandom(), host_key.key, offload)
            addresses = reachable_at(listener, open_to_all=bool(password))
            async with background() as nursery, run_referee(referee) as service:
                about = (host_key.key, addresses, bool(password), referee.guests, notices)
                server = Server(endpoint, service.dial, *about, asdict(limits))
                gateway = Gateway(service, host_key.context, _page(server, service.nursery))
                service.nursery.start_soon(gateway.accept, listener)
                nursery.start_soon(announce, name, journal.id, addresses)
                yield server

    async def serve(self, endpoint: Hosted) -> None:
        async with self.run(endpoint, socket.gethostname()) as server:
            log.info("Serving at %s, with games kept in %s", server.addresses[0], self.folder)
            log.info("Players can type: linkcable join %s", server.addresses[0].typed)
            log.info("Or they can open http://%s in a browser", server.addresses[0])
            log.info("This host's fingerprint is %s", fingerprint(server.key))
            for notice in server.notices:
                log.info("%s", notice)
            await trio.sleep_forever()

    def keep(self, record: Record, server: str, game: str) -> None:
        with as_refusal(), closing(Database(self.folder)) as db:
            if not server.startswith(db.id):  # or it is in this folder already
                Archive(db, public=False).add_copy(record, f"{server}-{game}")
                db.commit()

    def keep_tournament(self, shown: Tournament, server: str) -> None:
        with as_refusal(), closing(Database(self.folder)) as db:
            if not server.startswith(db.id):
                TournamentStore(db, f"{server}-{shown.id}").add_copy(shown)
                db.commit()

    def release(self, name: str) -> None:
        with as_refusal(), closing(Database(self.folder)) as db:
            Players(db).release(name)
            db.commit()

    def _journal_for(self, port: int) -> Journal:
        """Games belong to their port, which is where their players will look for them."""
        for other in count():  # several addresses of one machine can each use the port
            try:
                return Journal(self.folder, f"{port}-{other}" if other else str(port), public=True)
            except StationBusy:
                continue
        raise AssertionError

    def _password(self, journal: Journal, endpoint: Hosted) -> str:
        """The hash of the password to ask for. Format 1 kept passwords in the host's seat files."""
        store = Profile(self.folder).seats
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

    @cache
    def site(module: Any) -> Any:
        gc.freeze()
        return module.Site(server, nursery)

    async def serve(client: HttpClient) -> None:
        module = await trio.to_thread.run_sync(import_module, "linkcable.client.web.site")
        await site(module).serve(Visitor(*client))

    return serve


@contextmanager
def as_refusal() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refusal(str(error), "storage") from error
