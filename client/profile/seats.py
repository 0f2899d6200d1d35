"""Seats in unfinished games, kept in files so that a restarted terminal gets them back."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct, field

from linkcable.client.endpoint import Endpoint, Hosted
from linkcable.client.profile.files import Files
from linkcable.engine.options import Value
from linkcable.protocol.trust import key_of


class SavedSeat(Struct):
    """All that it takes to get a seat back."""

    endpoint: Endpoint = field(name="route")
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


class SeatStore:
    def __init__(self, files: Files) -> None:
        self._files, self._folder = files, files.folder / "seats"
        self._held: dict[Path, FileLock] = {}

    def free(self) -> list[SavedSeat]:
        """The seats that no running terminal has, latest first."""
        self._files.wait()
        free = []
        for path in self._folder.glob("*.json"):
            with suppress(Timeout, OSError), _lock(path):
                if seat := self._files.load(path, SavedSeat):
                    free.append(seat)
        return sorted(free, key=lambda seat: seat.date, reverse=True)

    def unfinished(self) -> list[SavedSeat]:
        return [seat for seat in self.free() if seat.started]

    def hosted(self) -> list[tuple[SavedSeat, Hosted]]:
        return [(e, e.endpoint) for e in self.unfinished() if isinstance(e.endpoint, Hosted)]

    def hold(self, seat: SavedSeat) -> bool:
        """Make a seat this terminal's, unless another has it: two terminals are two players."""
        path = self._path(seat)
        if path not in self._held:
            try:
                self._files.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                (lock := _lock(path)).acquire(timeout=0.1)  # another may be just looking
                self._held[path] = lock
            except Timeout:
                return False
            except OSError:
                pass  # saving will fail too, and say so
        return True

    def save(self, seat: SavedSeat, failed: Callable[[OSError], None] = lambda _: None) -> None:
        if self.hold(seat):
            self._files.save(self._path(seat), seat, failed)

    def release(self, seat: SavedSeat, *, forget: bool = False) -> None:
        self._files.wait()
        path = self._path(seat)
        with suppress(OSError):
            if forget:
                path.unlink()
        if lock := self._held.pop(path, None):
            lock.release()
        with suppress(OSError):
            if forget:
                path.with_suffix(".lock").unlink()

    def _path(self, seat: SavedSeat) -> Path:
        return self._folder / f"{key_of(seat.secret)[:16]}.json"


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)
