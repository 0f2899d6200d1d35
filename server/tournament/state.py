"""A tournament as a value: what the journal keeps of it, and what everyone is shown."""

from typing import Literal

from msgspec import Struct

from linkcable.engine.catalog import GAMES
from linkcable.engine.options import Value
from linkcable.protocol import replies
from linkcable.server.storage.journal import StoredSeat
from linkcable.server.tournament.scoring import Round, standings


class Entrant(Struct):
    name: str
    seat: StoredSeat
    """Who they are. Each of their games gets a copy."""
    status: Literal["in", "sitting out", "removed"] = "in"


class State(Struct):
    game: str
    options: dict[str, Value]
    total_rounds: int
    """0 until the start, unless the organiser has chosen."""
    break_seconds: int
    organiser: str
    stage: replies.TournamentStage = "entry"
    paused: bool = False
    entrants: list[Entrant] = []
    rounds: list[Round] = []
    upcoming: Round = []
    """The next round, once it has been paired."""

    @property
    def races(self) -> bool:
        return GAMES[self.game].tournament_format == "races"

    def message(
        self, id: int, present: set[int], wait: float | None, stand_in: str
    ) -> replies.Tournament:
        """Entrants are in order of standing, and pairings name them by that order."""
        removed = {n for n, each in enumerate(self.entrants) if each.status == "removed"}
        rows = standings(range(len(self.entrants)), self.rounds, races=self.races, last=removed)
        order = {row.entrant: index for index, row in enumerate(rows)}
        entrants = []
        for place, number, half_points, tiebreak in rows:
            each = self.entrants[number]
            away = each.status == "in" and number not in present and self.stage != "over"
            status: replies.EntrantStatus = "away" if away else each.status
            entrants.append(replies.Entrant(each.name, place, half_points, tiebreak, status))
        *rounds, upcoming = (
            [
                replies.Pairing(e.table, [order[n] for n in e.seats], e.half_points, e.forfeit)
                for e in pairings
            ]
            for pairings in (*self.rounds, self.upcoming)
        )
        return replies.Tournament(
            id=id,
            game=self.game,
            options=self.options,
            organiser=self.organiser,
            stage=self.stage,
            paused=self.paused,
            wait=None if wait is None else max(0, round(1000 * wait)),
            total_rounds=self.total_rounds,
            entrants=entrants,
            rounds=rounds,
            upcoming=upcoming,
            format=GAMES[self.game].tournament_format,
            stand_in=stand_in,
        )
