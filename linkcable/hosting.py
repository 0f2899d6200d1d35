"""Runs referees for the command line: a local one, a host's, or one that serves on its own."""

import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from itertools import count
from pathlib import Path
from random import SystemRandom

from msgspec.structs import replace

from linkcable.client.endpoint import Hosted, Local, Venue
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.engine.record import Record
from linkcable.server.limits import Limits
from linkcable.server.net.addresses import reachable_at
from linkcable.server.net.announce import announce
from linkcable.server.net.listener import listen
from linkcable.server.net.service import run_referee
from linkcable.server.referee import Referee
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal, StationBusy


class FolderReferees:
    """Referees that keep their games in one data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @asynccontextmanager
    async def run(self, route: Local | Hosted, name: str) -> AsyncIterator[Venue]:
        listener: socket.socket | None = None
        try:
            with ExitStack() as stack:
                if isinstance(route, Hosted):
                    listener = stack.enter_context(listen(route.bind, route.port))
                    route = replace(route, port=listener.getsockname()[1])
                    journal = self._journal_for(route.port)
                    rules = (Limits(**route.limits), route.password)
                else:
                    journal = Journal(self.folder, route.station, public=False)
                    rules = (Limits(), "")
                stack.callback(journal.close)
                referee = Referee(journal, *rules, SystemRandom())
                addresses = reachable_at(listener, open_to_all=bool(rules[1])) if listener else []
                async with background() as nursery, run_referee(referee, listener) as service:
                    nursery.start_soon(announce, name, journal.id, addresses)
                    yield Venue(route, service.dial, addresses, referee.guests)
        except StorageError as error:
            raise Refusal(str(error)) from error

    def keep(self, record: Record, server: str, game: str) -> None:
        try:
            with closing(Journal(self.folder, Local().station, public=False)) as journal:
                if not journal.shares_folder_with(server):
                    journal.keep(record, f"{server}-{game}")
                    journal.commit()
        except StorageError as error:
            raise Refusal(str(error)) from error

    def _journal_for(self, port: int) -> Journal:
        """Games belong to their port, which is where their players will look for them."""
        for other in count():  # several addresses of one machine can each use the port
            try:
                return Journal(self.folder, f"{port}-{other}" if other else str(port), public=True)
            except StationBusy:
                continue
        raise AssertionError
