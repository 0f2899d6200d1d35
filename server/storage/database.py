"""The SQLite file: opening it, one transaction at a time, and what its failures mean."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock
from msgspec import MsgspecError

from linkcable.engine.errors import Refusal
from linkcable.server.storage.flusher import LOG_BYTES, SETTINGS, Flusher
from linkcable.server.storage.migrations import FORMAT, migrate

FILE_NAME = "games.db"
LOCK_WAIT = 10.0


class StorageError(Exception):
    """Games cannot be read or kept. The text is a sentence for whoever runs the referee."""


class Database:
    """Writes join one transaction, which lasts until `commit`."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        """`clock` gives the time of day, by which results are dated."""
        self.clock = clock
        self.folder, self._path = folder, folder / FILE_NAME
        self._batches: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._failure: StorageError | None = None
        with self.explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.folder_lock():  # SQLite does not wait for a rival while it switches to WAL
                self._path.touch(mode=0o600)  # it holds the mines of running games
                self._db = sqlite3.connect(self._path, isolation_level=None, timeout=LOCK_WAIT)
                try:
                    self.id = self._prepare()
                except BaseException:
                    self._db.close()
                    raise
        self._flusher = Flusher(self._path)

    def close(self) -> None:
        """What has not been committed is dropped."""
        self._flusher.close()
        self._db.close()

    def folder_lock(self) -> FileLock:
        """Held briefly, by one process at a time, for steps that are not safe side by side."""
        return FileLock(self.folder / "games.lock")

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            if self._batches:
                self._begin()
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._fail(error) from error

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.read(sql, *values)
        return rows[0][0] if rows else None

    def write(self, sql: str, *values: object) -> int:
        """Returns the id of an inserted row."""
        try:
            self._begin()
            return self._db.execute(sql, values).lastrowid or 0
        except sqlite3.Error as error:
            raise self._fail(error) from error

    def write_batched(self, sql: str, row: tuple[Any, ...]) -> None:
        """Cheaper than `write`: rows go in together, before the next statement."""
        self._batches[sql].append(row)

    def commit(self) -> None:
        if self._batches or self._db.in_transaction or self._failure:
            self.write("COMMIT")
            self._flusher.note_commit()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the database or its folder into a StorageError."""
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._fail(error) from error

    def _begin(self) -> None:
        if self._failure:
            raise self._failure
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")
        while self._batches:
            self._db.executemany(*self._batches.popitem())

    def _fail(self, error: sqlite3.Error | OSError) -> StorageError:
        """SQLite may have rolled back earlier writes, so no later commit can vouch for them."""
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            self._failure = self._damaged()
        elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            self._failure = StorageError(
                f"Another program has {self._path} locked: close that program, and start again. "
                "Every move is kept."
            )
        elif name == "SQLITE_ERROR":
            self._failure = StorageError(
                f"This Python's SQLite, {sqlite3.sqlite_version}, cannot work with {self._path} "
                f"({error}). linkcable needs version 3.24 or later, with its JSON functions."
            )
        else:
            cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
            self._failure = StorageError(
                f"Cannot keep games in {self.folder} ({cause.lower()}): "
                "make room or allow writing there, or set LINKCABLE_HOME to another folder."
            )
        return self._failure

    def _damaged(self) -> StorageError:
        return StorageError(
            f"{self._path} is damaged and was left as it is: "
            "restore it from a backup, or move it away to start afresh."
        )

    def _prepare(self) -> str:
        """Returns the folder's id."""
        db, path = self._db, self._path
        [found] = db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise StorageError(f"{path} was written by a newer linkcable: upgrade to open it.")
        if not found and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError(f"{path} is not linkcable's: move it away, or set LINKCABLE_HOME.")
        if found and not db.execute("SELECT id FROM folder").fetchone():
            raise self._damaged()
        db.text_factory = partial(bytes.decode, errors="replace")  # `one_game` finds the damage
        db.executescript(
            f"PRAGMA journal_mode = WAL; {SETTINGS}"
            # Reached only if commits come so fast that the flusher's checkpoints never catch up.
            f"PRAGMA wal_autocheckpoint = {2 * LOG_BYTES // 4096};"
        )
        migrate(db, found)
        return str(db.execute("SELECT id FROM folder").fetchone()[0])


@contextmanager
def one_game() -> Iterator[None]:
    """Damage that SQLite cannot see, inside one game's rows, costs that game and no other."""
    try:
        yield
    except (Refusal, MsgspecError, LookupError, TypeError, ValueError) as error:
        raise Refusal(
            f"That game is damaged in the host's {FILE_NAME}, and was left as it is: "
            "restore the file from a backup, or start a new game.",
            "storage",
        ) from error
