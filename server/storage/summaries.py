"""What one finished game has changed: ratings, best times, and the score between two players."""

from collections.abc import Generator

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record
from linkcable.protocol.replies import Summary
from linkcable.server.storage import evenings, solo
from linkcable.server.storage.database import Database
from linkcable.server.storage.ratings import Ratings, Skill

MOST_STEPS_WAITED = 200
"""Enough to rate the largest race. Ratings that take longer, as after a merge, are left out."""
MOST_GAMES_SCORED = 500


def fill(
    summary: Summary, db: Database, game: int, record: Record
) -> Generator[None, None, Summary]:
    """In steps."""
    ratings, first = Ratings(db), db.value("SELECT min(id) FROM results WHERE game = ?", game)
    for _ in range(MOST_STEPS_WAITED if first else 0):
        if ratings.has_reached(first):
            break
        yield
    seats = db.read(
        "SELECT player, public, CASE WHEN is_rated THEN mu END FROM results"
        " WHERE game = ? ORDER BY id",
        game,
    )
    if not (seats and (public := seats[0][1]) is not None):
        return summary
    if ratings.has_reached(first):
        before = (ratings.skill(player, record.game, first) or Skill() for player, _, _ in seats)
        summary.ratings = [
            None if mu is None else (old.rating, Skill(mu).rating)
            for old, (_, _, mu) in zip(before, seats, strict=True)
        ]
    players = [player for player, _, _ in seats]
    if not GAMES[record.game].has_turns:
        summary.time_places = solo.places_of(db, record, players, public=public)
    if len(players) == 2:
        summary.half_points = _score_tonight(db, record.game, players, public)
    return summary


def _score_tonight(db: Database, kind: str, players: list[int], public: bool) -> list[int]:
    scored = db.read(
        "SELECT 2 * own.won + own.drawn, 2 * other.won + other.drawn FROM"
        " (SELECT game, won, drawn FROM results"
        "  WHERE player = ?1 AND kind = ?3 AND id >= ?4 AND public >= ?5"
        "  ORDER BY id DESC LIMIT ?6) own"
        " CROSS JOIN results other ON other.game = own.game AND +other.player = ?2"
        " WHERE (SELECT count(*) FROM results WHERE game = own.game) = 2",
        *(*players, kind, evenings.tonight(db) or evenings.NO_RESULT, public, MOST_GAMES_SCORED),
    )
    return [sum(column) for column in zip(*scored, strict=True)]
