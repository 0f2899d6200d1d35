"""The standings, the ratings and the best times."""

from collections.abc import Sequence
from datetime import date

from linkcable.engine.catalog import GAMES
from linkcable.engine.game import Outcome
from linkcable.engine.record import Record
from linkcable.protocol.replies import BestTime, SoloRun, Standing, Standings
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import StoredSeat
from linkcable.server.storage.players import Players
from linkcable.server.storage.solo import count_solo

BEST_TIMES = 8
MOST_ROWS = 500


class Results:
    """A local referee sees all of the folder's results; one on the network, only public ones."""

    def __init__(self, db: Database, *, public: bool) -> None:
        self._db, self._public, self._players = db, public, Players(db)

    def add(
        self, record: Record, seats: Sequence[StoredSeat], *, public: bool, taken_back: bool
    ) -> None:
        kind, outcome = GAMES[record.game], record.outcome
        assert outcome
        if kind.is_set_position(record.options) or len({e.key for e in seats}) < len(seats):
            return
        names = [
            seat.owned_name or (self._players.unowned(name) if self._public else name)
            for name, seat in zip(record.players, seats, strict=True)
        ]
        places = {
            seat.owned_name: outcome.place(n) for n, seat in enumerate(seats) if seat.owned_name
        }
        people = {seat.secret_id for seat in seats if seat.owned_name}
        is_rated = public and not taken_back and len(people) == len(places) > 1
        ratings = self._rate(kind.name, places) if is_rated else {}
        today = date.today().isoformat()
        for seat, name in enumerate(names):
            earned = outcome.half_points(seat)
            row = (name, kind.name, public, earned == 2, earned == 1, earned == 0)
            self._db.write_batched(
                "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?7, ?9, ?10)"
                " ON CONFLICT (name, game, public) DO UPDATE SET won = won + ?4,"
                " drawn = drawn + ?5, lost = lost + ?6, points = points + ?7,"
                " day_points = iif(day = ?8, day_points, 0) + ?7, day = ?8,"
                " mu = ifnull(?9, mu), sigma = ifnull(?10, sigma)",
                (*row, _points(outcome, seat), today, *ratings.get(name, (None, None))),
            )
        if len(seats) == 1 and not seats[0].is_computer:
            count_solo(self._db.write, record, names[0], public=public)
        for seat, milliseconds in outcome.times:
            if not seats[seat].is_computer:
                self._add_time(record, names[seat], milliseconds, public)

    def _rate(self, game: str, places: dict[str, int]) -> dict[str, tuple[float, float]]:
        """Each player's new mu and sigma."""
        from openskill.models import PlackettLuce

        model, teams = PlackettLuce(), []
        for name in places:
            known = self._db.read(
                "SELECT mu, sigma FROM results WHERE name = ? AND game = ? AND public", name, game
            )
            teams.append([model.rating(*known[0]) if known else model.rating()])
        rated = model.rate(teams, ranks=list(places.values()))
        return {name: (new.mu, new.sigma) for name, [new] in zip(places, rated, strict=True)}

    def _add_time(self, record: Record, name: str, milliseconds: int, public: bool) -> None:
        kind = GAMES[record.game]
        caption, category = kind.caption(record.options), kind.category(record.options)
        row = (caption, public, milliseconds, name, record.date, category)
        self._db.write("INSERT INTO times VALUES (?, ?, ?, ?, ?, ?)", *row)
        self._db.write(
            "DELETE FROM times WHERE rowid IN (SELECT rowid FROM times"
            " WHERE category = ? AND public = ? ORDER BY milliseconds LIMIT -1 OFFSET ?)",
            *(category, public, BEST_TIMES),
        )

    def standings(self) -> Standings:
        """Locally, times set on the network are a list apart, so that guests displace none."""
        results = self._db.read(
            "SELECT name, game, sum(won), sum(drawn), sum(lost), sum(points),"
            " sum(iif(day = ?, day_points, NULL)), CAST(round(500 + 40 * max(mu)) AS INTEGER)"
            " FROM results WHERE public >= ? GROUP BY name, game"
            " ORDER BY 6 DESC, 8 DESC, 5, 1 LIMIT ?",
            *(date.today().isoformat(), self._public, MOST_ROWS),
        )
        times = self._db.read(
            "SELECT board || iif(public > ?1, ', hosted', ''), name, milliseconds, date,"
            " iif(public > ?1, '', category) FROM times WHERE public >= ?1"
            " ORDER BY category, public, milliseconds LIMIT ?2",
            *(self._public, MOST_ROWS * BEST_TIMES),
        )
        runs = self._db.read(
            "SELECT board || iif(public > ?1, ', hosted', ''), iif(public > ?1, '', category),"
            " name, played, won, streak, best_streak, milliseconds / timed FROM solo"
            " WHERE public >= ?1 ORDER BY category, public, won DESC LIMIT ?2",
            *(self._public, MOST_ROWS),
        )
        titles = {kind.name: kind.title for kind in GAMES.values()}
        rows = [Standing(name, titles.get(game, game), *rest) for name, game, *rest in results]
        return Standings(rows, [BestTime(*row) for row in times], [SoloRun(*row) for row in runs])


def _points(outcome: Outcome, seat: int) -> float:
    """1 for a win and 1/2 for a draw. In a race, the share of the other racers that were beaten."""
    if len(places := outcome.places) < 2:
        return outcome.half_points(seat) / 2
    beaten, level = sum(place > places[seat] for place in places), places.count(places[seat]) - 1
    return (beaten + level / 2) / (len(places) - 1)
