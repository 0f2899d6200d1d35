"""The standings and the best times."""

from collections.abc import Sequence

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record
from linkcable.protocol.replies import BestTime, Standing, Standings
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import StoredSeat

BEST_TIMES = 8
MOST_ROWS = 500


class Results:
    """A local referee sees all of the folder's results; one on the network, only public ones."""

    def __init__(self, db: Database, *, public: bool) -> None:
        self._db, self._public = db, public

    def add(self, record: Record, seats: Sequence[StoredSeat], *, public: bool) -> None:
        kind, outcome = GAMES[record.game], record.outcome
        assert outcome
        if kind.is_set_position(record.options) or len({e.key for e in seats}) < len(seats):
            return
        for seat, name in enumerate(record.players):
            half_points = outcome.half_points(seat)
            self._db.write(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name, game, public)"
                " DO UPDATE SET won = won + excluded.won, drawn = drawn + excluded.drawn,"
                " lost = lost + excluded.lost",
                *(name, kind.name, public, half_points == 2, half_points == 1, half_points == 0),
            )
        for seat, milliseconds in outcome.times:
            if not seats[seat].is_computer:
                self._add_time(record, record.players[seat], milliseconds, public)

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
            "SELECT name, game, sum(won), sum(drawn), sum(lost) FROM results WHERE public >= ?"
            " GROUP BY name, game ORDER BY 3 DESC, 4 DESC, 5, 1 LIMIT ?",
            *(self._public, MOST_ROWS),
        )
        times = self._db.read(
            "SELECT board || iif(public > ?1, ', hosted', ''), name, milliseconds, date,"
            " iif(public > ?1, '', category) FROM times WHERE public >= ?1"
            " ORDER BY category, public, milliseconds LIMIT ?2",
            *(self._public, MOST_ROWS * BEST_TIMES),
        )
        titles = {kind.name: kind.title for kind in GAMES.values()}
        rows = [Standing(name, titles.get(game, game), *rest) for name, game, *rest in results]
        return Standings(rows, [BestTime(*row) for row in times])
