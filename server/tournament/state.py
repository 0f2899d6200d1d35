"""A tournament as a value: what the journal keeps of it, and what everyone is shown."""

from collections.abc import Collection
from typing import Literal, Self

from msgspec import Struct

from linkcable.engine.catalog import GAMES
from linkcable.engine.options import Value
from linkcable.protocol import replies
from linkcable.server.storage.journal import StoredSeat
from linkcable.server.storage.players import Players
from linkcable.server.tournament.scoring import Pairing, Round, Row, standings


class Entrant(Struct):
    name: str
    seat: StoredSeat
    """Who they are. Each of their games gets a copy."""
    status: Literal["in", "sitting out", "removed"] = "in"
    forfeited: bool = False
    """Whether they sit out because they forfeited a game without moving."""
    final: tuple[int, float] | None = None
    """Their place and tiebreak, if those were worked out by another referee or an older release."""


class State(Struct, kw_only=True):
    game: str
    options: dict[str, Value]
    rounds_asked: int = 0
    """0 leaves it to the size of the field."""
    total_rounds: int
    break_seconds: int
    organiser: str
    organiser_id: int = 0
    enters_all: bool = False
    stage: Literal["entry", "break", "round", "over"] = "entry"
    paused: bool = False
    ended: float = 0
    """The time of day at which it was over."""
    entrants: list[Entrant] = []
    rounds: list[Round] = []
    upcoming: Round = []
    """The next round, once it has been paired."""

    @classmethod
    def copy_of(cls, table: replies.Tournament, ended: float) -> Self:
        """A finished tournament that was run elsewhere."""
        entrants = [
            Entrant(
                name=each.name,
                seat=StoredSeat(key=""),
                status="in" if each.status == "away" else each.status,
                final=(each.place, each.tiebreak),
            )
            for each in table.entrants
        ]
        return cls(
            game=table.game,
            options=table.options,
            total_rounds=table.total_rounds,
            break_seconds=0,
            organiser=table.organiser,
            stage="over",
            ended=ended,
            entrants=entrants,
            rounds=[
                [Pairing(e.seats, e.half_points, e.forfeit, e.table) for e in pairings]
                for pairings in table.rounds
            ],
        )

    def follow_names(self, players: Players) -> None:
        """Bring it up to date with renamings and merges."""
        seats, names = [e.seat for e in self.entrants], [e.name for e in self.entrants]
        for entrant, name in zip(self.entrants, players.follow_names(seats, names), strict=True):
            entrant.name = name
        self.organiser_id = players.current(self.organiser_id)
        self.organiser = players.name_of(self.organiser_id) or self.organiser

    @property
    def races(self) -> bool:
        return GAMES[self.game].tournament_format == "races"

    @property
    def field(self) -> list[int]:
        """The entrants to pair, whether or not they are here."""
        return [number for number, each in enumerate(self.entrants) if each.status == "in"]

    @property
    def unfinished(self) -> list[Pairing]:
        """The games that are on."""
        pairings = self.rounds[-1] if self.stage == "round" else []
        return [each for each in pairings if each.half_points is None]

    def table(self) -> list[Row]:
        """Someone who has stepped out before their first game has no row."""
        paired = {n for pairings in self.rounds for each in pairings for n in each.seats}
        listed = [
            number
            for number, each in enumerate(self.entrants)
            if each.status != "sitting out" or number in paired or each.final
        ]
        removed = {n for n, each in enumerate(self.entrants) if each.status == "removed"}
        rows = standings(listed, self.rounds, races=self.races, last=removed)
        for index, row in enumerate(rows):
            if final := self.entrants[row.entrant].final:
                rows[index] = row._replace(place=final[0], tiebreak=final[1])
        return sorted(rows)

    def message(
        self, id: int, asleep: Collection[int] = (), awaited: Collection[int] = ()
    ) -> replies.Tournament:
        """Entrants are in order of standing, and pairings name them by that order."""
        rows = self.table()
        order = {row.entrant: index for index, row in enumerate(rows)}
        entrants = [
            replies.Entrant(
                name=(each := self.entrants[number]).name,
                place=place,
                half_points=half_points,
                tiebreak=tiebreak,
                status="away" if number in asleep and each.status == "in" else each.status,
                forfeited=each.forfeited,
                is_person=bool(each.seat.player),
            )
            for place, number, half_points, tiebreak in rows
        ]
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
            wait=None,
            total_rounds=self.total_rounds,
            entrants=entrants,
            rounds=rounds,
            upcoming=upcoming,
            format=GAMES[self.game].tournament_format,
            enters_all=self.enters_all,
            awaited=sorted(order[number] for number in awaited),
        )
