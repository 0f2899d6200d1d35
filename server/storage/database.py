"""The SQLite file that holds every game: opening it, its format, and what its failures mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from secrets import token_hex

from filelock import FileLock
from msgspec import MsgspecError

from linkcable.engine.errors import Illegal, Refusal

FILE_NAME = "games.db"
FORMAT = 1
SCHEMA = """
CREATE TABLE folder (id TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL, private INTEGER NOT NULL,
    round INTEGER NOT NULL, seats TEXT NOT NULL, record TEXT NOT NULL
);
CREATE INDEX games_by_table ON games (station, code);
CREATE TABLE acts (
    game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT, at INTEGER,
    PRIMARY KEY (game, place)
) WITHOUT ROWID;
CREATE TABLE past (
    game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL, title TEXT NOT NULL,
    players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
);
CREATE TABLE results (
    name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
    PRIMARY KEY (name, game, public)
) WITHOUT ROWID;
CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT);
CREATE INDEX times_by_board ON times (board, public, milliseconds);
"""


class StorageError(Exception):
    """Games cannot be read or kept. The text is a sentence for whoever runs the referee."""


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turn a failure of the database or its folder into a StorageError."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise storage_error(folder, error) from error


@contextmanager
def one_game() -> Iterator[None]:
    """Damage that SQLite cannot see, inside one game's rows, costs that game and no other."""
    try:
        yield
    except (Refusal, MsgspecError, LookupError, TypeError, ValueError) as error:
        raise Illegal(
            f"That game is damaged in the host's {FILE_NAME}, and was left as it is: "
            "restore the file from a backup, or start a new game."
        ) from error


def storage_error(folder: Path, error: sqlite3.Error | OSError) -> StorageError:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return _damaged(folder / FILE_NAME)
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return StorageError(
        f"Cannot keep games in {folder} ({cause.lower()}): "
        "make room or allow writing there, or set LINKCABLE_HOME to another folder."
    )


def _damaged(path: Path) -> StorageError:
    return StorageError(
        f"{path} is damaged and was left as it is: "
        "restore it from a backup, or move it away to start afresh."
    )


def turn_at(folder: Path) -> FileLock:
    """Held briefly, by one process at a time, for steps that are not safe side by side."""
    return FileLock(folder / "games.lock")


def open_database(folder: Path) -> sqlite3.Connection:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / FILE_NAME
    # SQLite does not wait for a rival while it switches to WAL, so first starts take turns.
    with turn_at(folder):
        path.touch(mode=0o600)  # it holds the mines of running games
        db = sqlite3.connect(path, isolation_level=None, timeout=10)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    return db


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    [found] = db.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise StorageError(f"{path} was written by a newer linkcable: upgrade to open it.")
    if not found and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError(f"{path} is not linkcable's: move it away, or set LINKCABLE_HOME.")
    if found and not db.execute("SELECT id FROM folder").fetchone():
        raise _damaged(path)
    db.text_factory = partial(bytes.decode, errors="replace")  # `one_game` finds what is wrong
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA wal_autocheckpoint = 10000")  # rarely, since the Flusher does the most of it
    if not found:
        db.executescript(
            f"BEGIN; {SCHEMA} INSERT INTO folder VALUES ('{token_hex(8)}');"
            f"PRAGMA user_version = {FORMAT}; COMMIT;"
        )
