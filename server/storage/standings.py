"""The standings: each player's results, added up."""

from collections import Counter
from collections.abc import Generator

from linkcable.engine.catalog import GAMES
from linkcable.protocol.replies import Standing, Standings
from linkcable.protocol.requests import GetStandings
from linkcable.server.storage import evenings, solo
from linkcable.server.storage.database import Database
from linkcable.server.storage.evenings import NO_RESULT
from linkcable.server.storage.ratings import Ratings

MOST_PLAYERS = 500
"""Besides tonight's."""
PLAYERS_A_STEP = 4
ALL_TIME = GetStandings()


def standings(
    db: Database, period: GetStandings = ALL_TIME, *, public: bool
) -> Generator[None, None, Standings]:
    """In steps. A local referee sees all of the folder's results, and a `public` one only those."""
    rows, points = (yield from totals(db, period, public=public)), Counter[str]()
    for row in rows:
        points[row.name] += round(1000 * row.points)
    kept = {name for name, _ in points.most_common(MOST_PLAYERS)}
    kept |= {row.name for row in rows if row.today is not None}
    rows = [row for row in rows if row.name in kept]
    return Standings(rows, solo.best_times(db, public=public), solo.runs(db, public=public))


def totals(
    db: Database, period: GetStandings, *, public: bool
) -> Generator[None, None, list[Standing]]:
    """A row for each player and game, best first."""
    results, rows = evenings.results_between(db, period.since, period.until), list[Standing]()
    if period.tonight:
        results = range(evenings.tonight(db) or NO_RESULT, NO_RESULT)
    for first in range(1, (db.value("SELECT max(id) FROM players") or 0) + 1, PLAYERS_A_STEP):
        if first > 1:
            yield
        rows += totals_of(db, range(first, first + PLAYERS_A_STEP), results, public=public)
    return sorted(rows, key=lambda row: (-row.points, -(row.rating or 0), row.lost, row.name))


def totals_of(db: Database, players: range, results: range, *, public: bool) -> list[Standing]:
    """Each rating is as it was after the last of those results."""
    rows, ratings = [], Ratings(db)
    for player, name, kind, *figures in db.read(
        "SELECT player, name, kind, won, drawn, lost, points, tonight FROM players JOIN"
        " (SELECT player, kind, sum(won) won, sum(drawn) drawn, sum(lost) lost,"
        " round(sum(points), 6) points,"
        " round(sum(CASE WHEN id >= ? THEN points END), 6) tonight"
        " FROM results WHERE player >= ? AND player < ? AND +id >= ? AND +id < ? AND public >= ?"
        " GROUP BY player, kind) ON player = id WHERE name IS NOT NULL",
        *(evenings.tonight(db), players.start, players.stop, results.start, results.stop, public),
    ):
        rows.append(row := Standing(name, title_of(kind), *figures))
        if skill := ratings.skill(player, kind, results.stop):
            row.rating = skill.rating
    return rows


def title_of(kind: str) -> str:
    return GAMES[kind].title if kind in GAMES else kind
