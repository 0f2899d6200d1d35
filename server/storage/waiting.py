"""Tables whose game has not begun, kept so that their codes still lead to them after a restart."""

from contextlib import suppress

from msgspec import MsgspecError, Struct, json

from linkcable.engine.options import Value
from linkcable.server.storage.database import Database
from linkcable.server.storage.evenings import GAP
from linkcable.server.storage.journal import StoredSeat, as_text


class WaitingTable(Struct):
    game: str
    options: dict[str, Value]
    private: bool
    opener: str
    rival: str
    seats: list[StoredSeat]
    names: list[str]
    wanted: list[int | None]
    """The seat that each has asked for."""


class WaitingTables:
    def __init__(self, db: Database, station: str) -> None:
        self._db, self._station = db, station
        self.left_over: dict[str, WaitingTable] = {}
        """Those that this evening's last referee had, and that nobody has come back to yet."""
        for code, text, saved in db.read(
            "SELECT code, state, saved FROM waiting WHERE station = ?", station
        ):
            if db.clock() - saved > GAP:
                self.remove(code)
                continue
            with suppress(MsgspecError):
                self.left_over[code] = json.decode(text, type=WaitingTable)

    def save(self, code: str, table: WaitingTable) -> None:
        row = (self._station, code, as_text(table), self._db.clock())
        self._db.write("REPLACE INTO waiting VALUES (?, ?, ?, ?)", *row)

    def remove(self, code: str) -> None:
        self._db.write("DELETE FROM waiting WHERE station = ? AND code = ?", self._station, code)
