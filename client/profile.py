"""What a user's folder remembers between runs: settings, recent hosts, and seats in games."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from getpass import getuser
from hashlib import sha256
from os import fdopen
from pathlib import Path
from tempfile import mkstemp
from typing import TypeVar

from filelock import FileLock, Timeout
from msgspec import MsgspecError, Struct, json

from linkcable.client.endpoint import Endpoint, Hosted
from linkcable.engine.options import Value
from linkcable.protocol.address import Address
from linkcable.protocol.requests import LONGEST_NAME

T = TypeVar("T")
RECENT_HOSTS = 8


class Settings(Struct):
    name: str = ""
    theme: str = "auto"
    ascii: bool = False
    introduced: list[str] = []
    """The games whose directions have been shown."""
    recent: list[Address] = []
    hosted: list[Address] = []
    """Where this user has hosted, so that a second terminal finds the game without multicast."""


class SavedSeat(Struct):
    """All that it takes to get a seat back."""

    route: Endpoint
    server: str
    table: str
    secret: str
    name: str
    game: str
    options: dict[str, Value]
    players: list[str]
    started: bool
    computers: dict[str, int]
    """The level of each computer player that this client runs, by its secret."""
    date: str
    private: bool = False


class Profile:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._held: dict[Path, FileLock] = {}

    @property
    def settings(self) -> Settings:
        return _load(self.folder / "settings.json", Settings) or Settings()

    @property
    def name(self) -> str:
        if name := self.settings.name:
            return name
        with suppress(OSError, KeyError):
            return getuser()[:LONGEST_NAME]
        return "Player"

    @contextmanager
    def editing(self) -> Iterator[Settings]:
        """Settings are a convenience, so a folder that cannot keep them does not stop a game."""
        settings = self.settings
        yield settings
        if settings != self.settings:
            with suppress(OSError):
                self._save(self.folder / "settings.json", settings)

    def remember(self, address: Address, *, hosted: bool = False) -> None:
        with self.editing() as settings:
            known = settings.hosted if hosted else settings.recent
            known[:] = [address, *(each for each in known if each != address)][:RECENT_HOSTS]

    def saved_seats(self) -> list[SavedSeat]:
        """The seats that no running terminal has, latest first."""
        free = []
        for path in (self.folder / "seats").glob("*.json"):
            with suppress(Timeout, OSError), _lock(path):
                if ticket := _load(path, SavedSeat):
                    free.append(ticket)
        return sorted(free, key=lambda ticket: ticket.date, reverse=True)

    def unfinished(self) -> list[SavedSeat]:
        return [ticket for ticket in self.saved_seats() if ticket.started]

    def hosted_on(self, port: int) -> list[tuple[SavedSeat, Hosted]]:
        """The unfinished games that this user hosted on a port, latest first."""
        routes = ((ticket, ticket.route) for ticket in self.unfinished())
        return [
            (t, route) for t, route in routes if isinstance(route, Hosted) and route.port == port
        ]

    def hold(self, ticket: SavedSeat) -> bool:
        """Make a seat this terminal's, unless another has it: two terminals are two players."""
        path = self._path(ticket)
        if path not in self._held:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                (lock := _lock(path)).acquire(timeout=0.1)  # another may be just looking
            except Timeout:
                return False
            self._held[path] = lock
        return True

    def save(self, ticket: SavedSeat) -> None:
        if self.hold(ticket):
            self._save(self._path(ticket), ticket)

    def release(self, ticket: SavedSeat, *, forget: bool = False) -> None:
        path = self._path(ticket)
        with suppress(OSError):
            if forget:
                path.unlink()
        if lock := self._held.pop(path, None):
            lock.release()
        with suppress(OSError):
            if forget:
                path.with_suffix(".lock").unlink()

    def _path(self, ticket: SavedSeat) -> Path:
        return self.folder / "seats" / f"{sha256(ticket.secret.encode()).hexdigest()[:16]}.json"

    def _save(self, path: Path, value: Struct) -> None:
        """All or nothing, and readable by the owner alone, as a temporary file is."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, part = mkstemp(".part", dir=path.parent)
        try:
            with fdopen(descriptor, "wb") as file:
                file.write(json.encode(value))
            Path(part).replace(path)
        finally:
            Path(part).unlink(missing_ok=True)


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _load(path: Path, kind: type[T]) -> T | None:
    with suppress(OSError, MsgspecError, UnicodeError):
        return json.decode(path.read_bytes(), type=kind)
    return None
