"""Tournaments in the database. The points of their games are kept with those games' results."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec import MsgspecError, json
from msgspec.structs import replace

from linkcable.protocol.replies import Tournament
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import as_text
from linkcable.server.storage.players import Players
from linkcable.server.storage.results import Results
from linkcable.server.tournament.scoring import Pairing
from linkcable.server.tournament.state import State


class TournamentStore:
    def __init__(self, db: Database, station: str) -> None:
        self._db, self._station = db, station
        self._results = Results(db, public=True)
        self.clock = db.clock

    def add(self, state: State) -> int:
        row = (self._station, as_text(state))
        return self._db.write("INSERT INTO tournaments VALUES (NULL, ?, ?)", *row)

    def add_copy(self, table: Tournament) -> None:
        """Keep the table of a tournament that was run elsewhere. The station is unique to it."""
        state = State.copy_of(table, self.clock())
        if known := self.latest():
            self.save(known[0], replace(state, ended=known[1].ended))
        else:
            self.add(state)

    def save(self, id: int, state: State) -> None:
        rounds = [
            [replace(each, half_points=None) if each.game else each for each in pairings]
            for pairings in state.rounds
        ]
        text = as_text(replace(state, rounds=rounds))
        self._db.write("UPDATE tournaments SET state = ? WHERE id = ?", text, id)

    def award(self, pairing: Pairing, game: int, half_points: list[int]) -> None:
        pairing.game, pairing.half_points = game, half_points
        self._results.award(game, half_points)

    def correct(self, pairing: Pairing, half_points: list[int]) -> None:
        pairing.half_points = half_points
        if pairing.game:
            places = self._results.correct(pairing.game, half_points)
            Archive(self._db, public=True).note_correction(pairing.game, places)

    def latest(self) -> tuple[int, State] | None:
        """This station's. A damaged one is left as it is, and stops no new one."""
        query = "SELECT max(id) FROM tournaments WHERE station = ?"
        id = self._db.value(query, self._station)
        return (id, state) if (state := self.load(id)) else None

    def played(self, before: int | None = None) -> Iterator[tuple[int, State]]:
        """All the folder's in which a round was played, latest first."""
        query = "SELECT id FROM tournaments WHERE ?1 IS NULL OR id < ?1 ORDER BY id DESC"
        for [id] in self._db.read(query, before):
            if (state := self.load(id)) and state.rounds:
                yield id, state

    def station_of(self, id: int) -> str:
        return str(self._db.value("SELECT station FROM tournaments WHERE id = ?", id))

    def load(self, id: int | None) -> State | None:
        with suppress(MsgspecError):
            text = self._db.value("SELECT state FROM tournaments WHERE id = ?", id)
            state = json.decode(text or "", type=State)
            played = [pairing for pairing in chain(*state.rounds) if pairing.game]
            earned = self._results.awarded([pairing.game for pairing in played])
            for pairing in played:
                pairing.half_points = earned[pairing.game]
            state.follow_names(Players(self._db))
            return state
        return None
