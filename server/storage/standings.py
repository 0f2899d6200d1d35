"""The standings: each player's results, added up."""

from collections.abc import Generator

from linkcable.engine.catalog import GAMES
from linkcable.protocol.replies import Standing, Standings
from linkcable.server.storage import evenings, solo
from linkcable.server.storage.database import Database
from linkcable.server.storage.ratings import Ratings

MOST_ROWS = 500
"""Besides those of tonight's players."""
PLAYERS_A_STEP = 8


def standings(db: Database, *, public: bool) -> Generator[None, None, Standings]:
    """In steps. A local referee sees all of the folder's results, and a `public` one only those."""
    ratings, tonight, rows = Ratings(db), evenings.tonight(db), list[Standing]()
    for first in range(1, (db.value("SELECT max(id) FROM players") or 0) + 1, PLAYERS_A_STEP):
        if first > 1:
            yield
        for player, name, kind, *figures in db.read(
            "SELECT player, name, kind, won, drawn, lost, points, tonight FROM players JOIN"
            " (SELECT player, kind, sum(won) won, sum(drawn) drawn, sum(lost) lost,"
            " round(sum(points), 6) points,"
            " round(sum(CASE WHEN id >= ? THEN points END), 6) tonight"
            " FROM results WHERE player >= ? AND player < ? AND public >= ? GROUP BY player, kind)"
            " ON player = id",
            *(tonight, first, first + PLAYERS_A_STEP, public),
        ):
            row = Standing(name, GAMES[kind].title if kind in GAMES else kind, *figures)
            skill = ratings.skill(player, kind)
            row.rating = skill.rating if skill else None
            rows.append(row)
    rows.sort(key=lambda row: (-row.points, -(row.rating or 0), row.lost, row.name))
    kept = rows[:MOST_ROWS] + [row for row in rows[MOST_ROWS:] if row.today is not None]
    return Standings(kept, solo.best_times(db, public=public), solo.runs(db, public=public))
