"""The tournaments that have been played: the list of them, and each with its games."""

from collections.abc import Generator
from datetime import date
from itertools import chain

from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import FoundTournament, PastGame, PastTournament, PastTournaments
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.tournament.state import State
from linkcable.server.tournament.store import TournamentStore

PAGE = 20
GAMES_A_STEP = 50


class PlayedTournaments:
    """A local referee also sees the copies of those that were run elsewhere."""

    def __init__(self, db: Database, *, public: bool) -> None:
        self._store, self._archive = TournamentStore(db, ""), Archive(db, public=public)
        self._public = public

    def page(self, before: int | None) -> Generator[None, None, PastTournaments]:
        rows = list[PastTournament]()
        for id, state in self._store.played(before):
            if self._is_shown(state):
                if len(rows) == PAGE:
                    return PastTournaments(rows, more=True)
                rows.append(self._listed(id, state))
            yield
        return PastTournaments(rows, more=False)

    def find(self, id: int) -> Generator[None, None, FoundTournament]:
        if not ((state := self._store.load(id)) and self._is_shown(state)):
            raise Illegal("There is no such finished tournament.")
        station, games = self._store.station_of(id), list[PastGame]()
        for number, pairing in enumerate(chain(*state.rounds)):
            if number % GAMES_A_STEP == 0:
                yield
            if game := self._archive.at_table(station, pairing.table):
                games.append(game)
        return FoundTournament(state.message(id), games)

    def _is_shown(self, state: State) -> bool:
        was_run_here = any(each.seat.key for each in state.entrants)
        return state.stage == "over" and bool(state.rounds) and (was_run_here or not self._public)

    def _listed(self, id: int, state: State) -> PastTournament:
        rows, station = state.table(), self._store.station_of(id)
        games = (self._archive.at_table(station, each.table) for each in state.rounds[0])
        ended = date.fromtimestamp(state.ended).isoformat() if state.ended else ""
        day = next((game.date for game in games if game), ended)
        winners = [state.entrants[e.entrant].name for e in rows if e.place == 1 and e.half_points]
        return PastTournament(id, day, state.game, len(rows), winners)
