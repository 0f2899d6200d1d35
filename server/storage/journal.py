"""The journal: each game's set-up and acts, written before anyone hears of them.

Games belong to a *station*: a port that is hosted on, or one local game. A lock lets only one
process run a station, so several can share a folder and no game is ever run twice.
"""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from msgspec import json

from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import (
    FILE_NAME,
    StorageError,
    explained,
    open_database,
    storage_error,
    turn_at,
)
from linkcable.server.storage.flusher import Flusher

Stakes = list[tuple[str, int]]
"""For each seat, the hash of its secret and its running score."""


class StationBusy(StorageError):
    pass


class Saved(NamedTuple):
    id: int
    private: bool
    round: int
    seats: Stakes
    record: Record
    numbers: list[int]


class Journal:
    def __init__(self, folder: Path, station: str, *, public: bool) -> None:
        """A `public` station is on the network, and sees nothing of the folder's local games."""
        self.folder, self.station, self.public = folder, station, public
        self._acts: list[tuple[int, int, int, str, int, str, int]] = []
        self._failure: StorageError | None = None
        self._lock = FileLock(folder / "stations" / f"{station}.lock", blocking=False)
        with explained(folder), ExitStack() as on_failure:
            self._db = on_failure.enter_context(closing(open_database(folder)))
            [self._folder_id] = self._db.execute("SELECT id FROM folder").fetchone()
            try:
                with turn_at(folder):
                    self._lock.acquire()
            except Timeout:
                raise StationBusy("That game is already open in another terminal.") from None
            on_failure.pop_all()
        self.id = f"{self._folder_id}-{station}"
        self._flusher = Flusher(folder / FILE_NAME)
        self.archive = Archive(self._read, self._write, public)

    def close(self) -> None:
        """What has not been committed is dropped."""
        self._flusher.close()
        self._db.close()
        # In turn, or a rival could lock the file as it goes, and a third process its successor.
        with suppress(OSError), turn_at(self.folder):
            self._lock.release()
            Path(self._lock.lock_file).unlink()
        self._lock.release()

    def shares_folder_with(self, journal_id: str) -> bool:
        return journal_id.startswith(self._folder_id)

    def begin(self, code: str, private: bool, round: int, seats: Stakes, record: Record) -> int:
        row = (self.station, code, private, round, _text(seats), _text(record))
        return self._write("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)

    def add(self, game: int, place: int, number: int, act: Act) -> None:
        self._acts.append((game, place, number, act.kind, act.seat, act.text, act.at))

    def rewind(self, game: int, place: int) -> None:
        self._write("DELETE FROM acts WHERE game = ? AND place >= ?", (game, place))

    def set_round(self, game: int, round: int) -> None:
        self._write("UPDATE games SET round = ? WHERE id = ?", (round, game))

    def finish(self, game: int, private: bool, seats: Stakes, record: Record) -> None:
        """Fold a game's acts into its record, so that `acts` holds only running games."""
        row = (_text(seats), _text(record), game)
        self._write("UPDATE games SET seats = ?, record = ? WHERE id = ?", row)
        self.rewind(game, 0)
        self.archive.file(game, record, listed=not private)
        if len({key for key, _ in seats}) == len(seats):  # not one person playing both sides
            self.archive.score(record)

    def keep(self, record: Record, name: str) -> None:
        """File a copy of a game that was refereed elsewhere, once, under a name unique to it."""
        if not self._read("SELECT 1 FROM games WHERE station = '' AND code = ?", (name,)):
            row = (name, _text(record))
            game = self._write("INSERT INTO games VALUES (NULL, '', ?, 1, 0, '[]', ?)", row)
            self.archive.file(game, record, listed=False)

    def latest(self, code: str) -> Saved | None:
        """The last game played at one of this station's tables."""
        for game, private, round, seats, text in self._read(
            "SELECT id, private, round, seats, record FROM games"
            " WHERE station = ? AND code = ? ORDER BY id DESC LIMIT 1",
            (self.station, code),
        ):
            record, numbers = json.decode(text, type=Record), []
            for number, *act in self._read(
                "SELECT number, kind, seat, text, at FROM acts WHERE game = ? ORDER BY place",
                (game,),
            ):
                record.acts.append(Act(*act))
                numbers.append(number)
            stakes = json.decode(seats, type=Stakes)
            return Saved(game, bool(private), round, stakes, record, numbers)
        return None

    def commit(self) -> None:
        if self._acts or self._db.in_transaction or self._failure:
            self._write("COMMIT", ())
            self._flusher.note_commit()

    def _read(self, sql: str, values: tuple[Any, ...]) -> list[Any]:
        try:
            if self._acts:
                self._catch_up()
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise self._fail(error) from error

    def _write(self, sql: str, values: tuple[Any, ...]) -> int:
        try:
            self._catch_up()
            return self._db.execute(sql, values).lastrowid or 0
        except sqlite3.Error as error:
            raise self._fail(error) from error

    def _fail(self, error: sqlite3.Error) -> StorageError:
        """SQLite may have rolled back earlier writes, so no later commit can vouch for them."""
        self._failure = storage_error(self.folder, error)
        return self._failure

    def _catch_up(self) -> None:
        if self._failure:
            raise self._failure
        if not self._db.in_transaction:
            self._db.execute("BEGIN IMMEDIATE")
        if self._acts:
            self._db.executemany("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?, ?)", self._acts)
            self._acts.clear()


def _text(value: object) -> str:
    return json.encode(value).decode()
