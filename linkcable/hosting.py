"""What a client needs of the server package, for one data folder."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from linkcable.client.endpoint import Hosted, Local, Server
from linkcable.engine.errors import Refusal
from linkcable.engine.record import Record
from linkcable.protocol.replies import Tournament
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database, StorageError
from linkcable.server.storage.players import Players
from linkcable.server.storage.results import Results
from linkcable.server.tournament.store import TournamentStore


class FolderHosting:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @asynccontextmanager
    async def run(
        self, endpoint: Local | Hosted, name: str, *, unattended: bool = False
    ) -> AsyncIterator[Server]:
        from linkcable import wiring  # late, since the menu and a guest need no referee

        with _as_refusal():
            async with (
                wiring.local(self.folder, endpoint)
                if isinstance(endpoint, Local)
                else wiring.hosted(self.folder, endpoint, name, unattended=unattended)
            ) as server:
                yield server

    def keep(self, record: Record, server: str, game: str) -> None:
        with database(self.folder) as db:
            if server.startswith(db.id):  # it is in this folder already
                return
            if copy := Archive(db, public=False).add_copy(record, f"{server}-{game}"):
                Results(db, public=False).add_copy(copy, record)

    def keep_tournament(self, tournament: Tournament, server: str) -> None:
        with database(self.folder) as db:
            if not server.startswith(db.id):
                TournamentStore(db, f"{server}-{tournament.id}").add_copy(tournament)

    def release(self, name: str) -> None:
        with database(self.folder) as db:
            Players(db).release(name)


@contextmanager
def database(folder: Path) -> Iterator[Database]:
    """Commits if the block succeeds."""
    with _as_refusal(), closing(Database(folder)) as db:
        yield db
        db.commit()


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refusal(str(error), "storage") from error
