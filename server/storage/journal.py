"""The journal: each game's set-up and acts, written before anyone hears of them.

Games belong to a *station*: a port that is hosted on, or one local game. A lock lets only one
process run a station, so several can share a folder and no game is ever run twice.
"""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from msgspec import MsgspecError, Struct, json

from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.server.storage.database import Database, StorageError

ACTS_A_STEP = 1000
LOG_ROWS = 2000
"""How many acts the log may gather before they are filed under their games."""
MOST_HELD = 20


class StationBusy(StorageError):
    pass


class StoredSeat(Struct, array_like=True):
    key: str
    """The hash of the seat's secret."""
    half_points: int = 0
    """The running score over rematches."""
    is_computer: bool = False
    has_left: bool = False
    """Whether its player went away while the referee was running."""
    player: int = 0
    """The player who holds the seat, with or without its secret."""
    secret_id: str = ""
    """As `Peer.secret_id`."""
    brought_by: tuple[int, int] | None = None
    revoked: bool = False
    """Its player was removed, and cannot take it back."""
    is_opener: bool = False
    """Its player opened the table."""


class Stored(NamedTuple):
    """A game without its record, which can be long."""

    id: int
    private: bool
    round: int
    seats: list[StoredSeat]
    taken_back: bool
    at: int | None
    """The game's time when it stopped, or None if it is over."""


class Journal:
    def __init__(
        self, folder: Path, station: str, *, public: bool, clock: Callable[[], float] = time.time
    ) -> None:
        """A `public` station is on the network, and sees nothing of the folder's local games."""
        self.station, self.public = station, public
        self._logged = 0
        self._lock = FileLock(folder / "stations" / f"{station}.lock", blocking=False)
        with ExitStack() as on_failure:
            self.db = db = on_failure.enter_context(closing(Database(folder, clock)))
            with db.explained(), db.folder_lock():
                try:
                    on_failure.enter_context(self._lock)
                except Timeout:
                    raise StationBusy("That game is already open in another terminal.") from None
            self._stop_clocks()
            on_failure.pop_all()
        self.id, self.commit = f"{db.id}-{station}", db.commit

    def close(self) -> None:
        self.db.close()
        # Under the folder's lock, or a rival could lock the file as it goes.
        with suppress(OSError), self.db.folder_lock():
            self._lock.release()
            Path(self._lock.lock_file).unlink()
        self._lock.release()

    # The station

    def note_alive(self, now: float) -> None:
        """Running games have had their time up to `now`, whatever happens to the process."""
        self._set("alive", now)

    def choose_password(self, given: str | None) -> str:
        """The hash to ask for: the one given or, with None, the one that unfinished games had."""
        kept = self.db.read(
            "SELECT password FROM stations WHERE station = ? AND password != '' AND station IN"
            " (SELECT station FROM unfinished UNION SELECT station FROM tournaments"
            " WHERE json_valid(state) AND json_extract(state, '$.stage') != 'over')",
            self.station,
        )
        self._set("password", password := kept[0][0] if given is None and kept else given or "")
        self.commit()
        return password

    def _set(self, column: str, value: object) -> None:
        self.db.write(
            f"INSERT INTO stations (station, {column}) VALUES (?1, ?2)"
            f" ON CONFLICT (station) DO UPDATE SET {column} = ?2",
            *(self.station, value),
        )

    def _stop_clocks(self) -> None:
        """Games that were running when the last process ended stop at its last sign of life."""
        for [alive] in self.db.read("SELECT alive FROM stations WHERE station = ?", self.station):
            self.db.write(
                "UPDATE unfinished SET since = NULL,"
                " at = at + max(0, ifnull(CAST(round(1000 * (? - since)) AS INTEGER), 0))"
                " WHERE station = ? AND since IS NOT NULL",
                *(alive, self.station),
            )
            self._set("alive", None)
            self.db.commit()

    # Its games

    def begin(
        self, code: str, private: bool, round: int, seats: list[StoredSeat], record: Record
    ) -> int:
        row = (self.station, code, private, round, as_text(seats), as_text(record))
        game = self.db.write("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)", *row)
        self._hold(game, seats)
        return game

    def add(self, game: int, place: int, number: int, act: Act) -> None:
        """Acts are appended to one log, so a commit writes one page however many games it has."""
        row = (game, place, number, act.kind, act.seat, act.text, act.at)
        self.db.write_batched("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self._logged += 1
        if self._logged >= LOG_ROWS:
            self._file_acts()

    def _file_acts(self) -> None:
        """Must come before a game's acts are read or cut. A finished game's are in its record."""
        self._logged = 0
        if self.db.read("SELECT 1 FROM log LIMIT 1"):
            self.db.write(
                "INSERT INTO acts SELECT * FROM log WHERE game IN (SELECT game FROM unfinished)"
            )
            self.db.write("DELETE FROM log")

    def set_time(self, game: int, at: int, since: float | None) -> None:
        """The game's time is `at`, and runs on from the referee's time `since` unless paused."""
        row = game, self.station, at, since
        self.db.write_batched("REPLACE INTO unfinished VALUES (?, ?, ?, ?)", row)

    def set_seats(self, game: int, seats: list[StoredSeat]) -> None:
        self.db.write("UPDATE games SET seats = ? WHERE id = ?", as_text(seats), game)
        self.db.write("DELETE FROM holders WHERE game = ?", game)
        if self.db.read("SELECT 1 FROM unfinished WHERE game = ?", game):
            self._hold(game, seats)

    def _hold(self, game: int, seats: list[StoredSeat]) -> None:
        for player in {seat.player for seat in seats if seat.player and not seat.revoked}:
            self.db.write_batched("INSERT INTO holders VALUES (?, ?)", (game, player))

    def take_back(self, game: int, place: int, round: int) -> None:
        self._file_acts()
        self.db.write("DELETE FROM acts WHERE game = ? AND place >= ?", game, place)
        self.db.write("UPDATE games SET round = ?, taken_back = 1 WHERE id = ?", round, game)

    def finish(self, game: int, seats: list[StoredSeat], record: Record) -> None:
        """Fold a game's acts into its record, so that `acts` holds only unfinished games."""
        row = (as_text(seats), as_text(record), game)
        self.db.write("UPDATE games SET seats = ?, record = ? WHERE id = ?", *row)
        self.db.write("DELETE FROM acts WHERE game = ?", game)
        self.db.write("DELETE FROM unfinished WHERE game = ?", game)
        self.db.write("DELETE FROM holders WHERE game = ?", game)

    def held_by(self, player: int) -> Iterator[tuple[str, bool, list[StoredSeat], Record]]:
        """The code, privacy, seats and set-up of a player's latest unfinished games.

        A solo board that has not been touched is no game to go back to.
        """
        if self.db.read("SELECT 1 FROM holders WHERE player = ? LIMIT 1", player):
            self._file_acts()
        for code, private, seats, text in self.db.read(
            "SELECT code, private, seats, record FROM holders JOIN unfinished USING (game)"
            " JOIN games ON id = game WHERE player = ? AND games.station = ?"
            " AND (NOT json_valid(seats) OR json_array_length(seats) > 1"
            " OR EXISTS (SELECT 1 FROM acts WHERE acts.game = id AND kind = 'move'))"
            " ORDER BY game DESC LIMIT ?",
            *(player, self.station, MOST_HELD),
        ):
            with suppress(MsgspecError):
                stored = json.decode(seats, type=list[StoredSeat])
                yield code, bool(private), stored, json.decode(text, type=Record)

    def unpinned_key(self, seat: str) -> str | None:
        """The key of a format 1 seat, by its hash."""
        found = self.db.read("SELECT key FROM unpinned WHERE seat = ?", seat)
        return found[0][0] if found else None

    def latest(self, code: str) -> Stored | None:
        """The last game played at one of this station's tables."""
        for game, private, round, seats, taken_back, at in self.db.read(
            "SELECT id, private, round, seats, taken_back, at"
            " FROM games LEFT JOIN unfinished ON game = id"
            " WHERE games.station = ? AND code = ? ORDER BY id DESC LIMIT 1",
            *(self.station, code),
        ):
            stored = json.decode(seats, type=list[StoredSeat])
            return Stored(game, bool(private), round, stored, bool(taken_back), at)
        return None

    def load(self, game: int) -> Generator[None, None, tuple[Record, list[int]]]:
        """In steps, a game's record and the sender's number for each act."""
        self._file_acts()
        [[text]] = self.db.read("SELECT record FROM games WHERE id = ?", game)
        record = json.decode(text, type=Record)
        numbers: list[int] = []
        while True:
            for number, *act in (
                rows := self.db.read(
                    "SELECT number, kind, seat, text, at FROM acts"
                    " WHERE game = ? AND place >= ? ORDER BY place LIMIT ?",
                    *(game, len(numbers), ACTS_A_STEP),
                )
            ):
                record.acts.append(Act(*act))
                numbers.append(number)
            if len(rows) < ACTS_A_STEP:
                return record, numbers
            yield


def as_text(value: object) -> str:
    return json.encode(value).decode()
