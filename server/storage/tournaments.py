"""Tournaments in the database: each one's state, and its table as people were last shown it."""

from contextlib import suppress
from typing import TypeVar

from msgspec import MsgspecError, Struct, json

from linkcable.protocol.replies import Tournament
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import as_text

S = TypeVar("S", bound=Struct)


class TournamentStore:
    def __init__(self, db: Database, station: str) -> None:
        self._db, self._station = db, station

    def add(self, state: Struct) -> int:
        row = (self._station, as_text(state))
        return self._db.write("INSERT INTO tournaments VALUES (NULL, ?, ?, NULL)", *row)

    def save(self, id: int, state: Struct) -> None:
        self._db.write("UPDATE tournaments SET state = ? WHERE id = ?", as_text(state), id)

    def show(self, table: Tournament) -> None:
        self._db.write("UPDATE tournaments SET shown = ? WHERE id = ?", as_text(table), table.id)

    def latest(self, kind: type[S]) -> tuple[int, S] | None:
        """This station's. A damaged one is left as it is, and stops no new one."""
        for id, text in self._db.read(
            "SELECT id, state FROM tournaments WHERE station = ? ORDER BY id DESC LIMIT 1",
            self._station,
        ):
            with suppress(MsgspecError):
                return id, json.decode(text, type=kind)
        return None

    def add_copy(self, table: Tournament) -> None:
        """Keep the table of a tournament that was run elsewhere. The station is unique to it."""
        self._db.write("DELETE FROM tournaments WHERE station = ?", self._station)
        row = (self._station, as_text(table))
        self._db.write("INSERT INTO tournaments VALUES (NULL, ?, '', ?)", *row)

    def latest_shown(self) -> Tournament | None:
        """The whole folder's latest in which a round was played."""
        for [text] in self._db.read(
            "SELECT shown FROM tournaments WHERE shown IS NOT NULL ORDER BY id DESC LIMIT 20"
        ):
            with suppress(MsgspecError):
                if (table := json.decode(text, type=Tournament)).rounds:
                    return table
        return None
