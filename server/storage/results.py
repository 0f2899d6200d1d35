"""The one record of results: a row for each seat of each finished game.

Standings, ratings and tournaments' tables are all worked out from these rows. A row with no game is
an opening balance, which holds the totals of an earlier format.
"""

from collections import defaultdict
from collections.abc import Sequence

from linkcable.engine.catalog import GAMES
from linkcable.engine.places import places
from linkcable.engine.record import Record
from linkcable.server.storage import evenings, solo
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import StoredSeat, as_text
from linkcable.server.storage.players import Players
from linkcable.server.storage.ratings import Ratings


class Results:
    def __init__(self, db: Database, *, public: bool) -> None:
        """On a `public` referee, nobody's result may go to a name that someone else owns."""
        self._db, self._public = db, public
        self._players = Players(db)
        self.ratings = Ratings(db)

    def add(
        self,
        game: int,
        record: Record,
        seats: Sequence[StoredSeat],
        *,
        public: bool,
        taken_back: bool,
    ) -> None:
        """A game at one keyboard has no result. One from a set position is in no standings."""
        kind, db = GAMES[record.game], self._db
        if len({seat.key for seat in seats}) < len(seats):
            return
        counts = not kind.is_set_position(record.options)
        players = [self._player(*each) for each in zip(record.players, seats, strict=True)]
        is_rated = counts and public and not taken_back and len({*players}) == len(players)
        rated = _rated_seats(record, seats) if is_rated else set()
        first = self._insert(game, record, players, public, rated)
        if rated:
            self.ratings.invalidate(first)
        if counts:
            people = {
                seat: self._players.name_of(player)
                for seat, player in enumerate(players)
                if not seats[seat].is_computer
            }
            solo.add(db, record, people, public=public)

    def add_copy(self, game: int, record: Record) -> None:
        """A game that was refereed elsewhere counts, unrated, in this folder's own standings."""
        players = [self._players.called(name) for name in record.players]
        self._insert(game, record, players, public=False, rated=set())

    def _insert(
        self, game: int, record: Record, players: list[int], public: bool, rated: set[int]
    ) -> int:
        """Returns the id of the first seat's result."""
        kind, outcome = GAMES[record.game], record.outcome
        assert outcome
        is_against_self = len(players) > len({*players}) == 1
        counts = not (kind.is_set_position(record.options) or is_against_self)
        ranks = [outcome.place(seat) for seat in range(len(players))]
        ids = [
            self._db.write(
                "INSERT INTO results (game, player, kind, public, is_rated,"
                " place, won, drawn, lost, points) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(game, player, kind.name, public if counts else None, seat in rated),
                *_figures(ranks, seat, is_race=not kind.has_turns),
            )
            for seat, player in enumerate(players)
        ]
        evenings.note_result(self._db, ids[0])
        return ids[0]

    def award(self, game: int, half_points: Sequence[int]) -> None:
        """Set what each seat has earned in the game's tournament."""
        for id, earned in zip(self._ids(game), half_points, strict=True):
            self._db.write("UPDATE results SET half_points = ? WHERE id = ?", earned, id)

    def awarded(self, games: list[int]) -> dict[int, list[int]]:
        """By game, in order of seat."""
        earned = defaultdict[int, list[int]](list)
        for game, half_points in self._db.read(
            "SELECT game, half_points FROM results"
            " WHERE game IN (SELECT value FROM json_each(?)) ORDER BY game, id",
            as_text(games),
        ):
            earned[game].append(half_points)
        return earned

    def correct(self, game: int, half_points: Sequence[int]) -> list[int]:
        """Award other points, and place the seats by those. Returns their places."""
        ids, ranks = self._ids(game), places([-earned for earned in half_points])
        if not any(half_points):
            ranks = [2] * len(ranks)
        kind = GAMES[self._db.value("SELECT kind FROM results WHERE id = ?", ids[0])]
        self.award(game, half_points)
        for seat, id in enumerate(ids):
            self._db.write(
                "UPDATE results SET place = ?, won = ?, drawn = ?, lost = ?, points = ?"
                " WHERE id = ?",
                *(*_figures(ranks, seat, is_race=not kind.has_turns), id),
            )
        self.ratings.invalidate(ids[0])
        return ranks

    def _ids(self, game: int) -> list[int]:
        """In order of seat."""
        rows = self._db.read("SELECT id FROM results WHERE game = ? ORDER BY id", game)
        return [id for [id] in rows]

    def _player(self, name: str, seat: StoredSeat) -> int:
        players = self._players
        return seat.player or players.called(players.unowned(name) if self._public else name)


def _rated_seats(record: Record, seats: Sequence[StoredSeat]) -> set[int]:
    """Those of different people who own their names, and who really played."""
    played = {act.seat for act in record.acts if act.kind == "move"}
    played -= {number for number, seat in enumerate(seats) if seat.revoked}
    if GAMES[record.game].has_turns and len(played) < len(seats):
        return set()
    rated = {seat for seat in played if seats[seat].player}
    people = {seats[seat].secret_id for seat in rated}
    return rated if len(people) == len(rated) > 1 else set()


def _figures(ranks: list[int], seat: int, *, is_race: bool) -> tuple[int, bool, bool, bool, float]:
    """A seat's place, whether it won, drew or lost, and its points.

    Those are 1 for a win and 1/2 for a draw. In a race, they are the share of the other racers that
    were beaten. If no seat has first place, everyone has lost. A solo game earns none.
    """
    place, level = ranks[seat], ranks.count(ranks[seat]) - 1
    won, drawn = place == 1 and not level, place == 1 and level > 0
    points = won + drawn / 2 if len(ranks) > 1 else 0
    if is_race and len(ranks) > 1 and 1 in ranks:
        points = (sum(other > place for other in ranks) + level / 2) / (len(ranks) - 1)
    return place, won, drawn, place > 1, points
