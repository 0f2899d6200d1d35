"""The best times, and each person's run of solo games, on each kind of board.

Locally, those from the network are lists apart, so that guests displace none.
"""

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record
from linkcable.protocol.replies import BestTime, SoloRun
from linkcable.server.storage.database import Database

BEST_TIMES = 8
MOST_ROWS = 500
_BOARD = "CASE WHEN public > ?1 THEN board || ', hosted' ELSE board END"
_CATEGORY = "CASE WHEN public > ?1 THEN '' ELSE category END"


def add(db: Database, record: Record, people: dict[int, str], *, public: bool) -> None:
    """`people` has the name in each seat that is no computer's."""
    assert record.outcome
    # A board that was given up before its first move is no game.
    if people and len(record.players) == 1 and any(act.kind == "move" for act in record.acts):
        _count_run(db, record, people[0], public)
    for seat, milliseconds in record.outcome.times:
        if seat in people:
            _add_time(db, record, people[seat], milliseconds, public)


def rename(db: Database, old: str, new: str) -> None:
    """Runs that the new name has already are added to."""
    if old == new:
        return
    db.write("UPDATE times SET name = ?2 WHERE name = ?1", old, new)
    db.write(
        "INSERT INTO solo SELECT ?2, category, public, board, played, won, streak, best_streak,"
        " timed, milliseconds FROM solo WHERE name = ?1 ON CONFLICT (name, category, public)"
        " DO UPDATE SET played = played + excluded.played, won = won + excluded.won,"
        " best_streak = max(best_streak, excluded.best_streak), timed = timed + excluded.timed,"
        " milliseconds = milliseconds + excluded.milliseconds",
        *(old, new),
    )
    db.write("DELETE FROM solo WHERE name = ?", old)


def best_times(db: Database, *, public: bool) -> list[BestTime]:
    rows = db.read(
        f"SELECT {_BOARD}, name, milliseconds, date, {_CATEGORY} FROM times WHERE public >= ?1"
        " ORDER BY category, public, milliseconds LIMIT ?2",
        *(public, MOST_ROWS * BEST_TIMES),
    )
    return [BestTime(*row) for row in rows]


def places_of(db: Database, record: Record, players: list[int], *, public: bool) -> list[int]:
    """Where each seat's time stands among the best, or 0. `players` has each seat's id."""
    assert record.outcome
    best = db.read(
        "SELECT name, milliseconds FROM times WHERE category = ? AND public = ?"
        " ORDER BY milliseconds",
        *(GAMES[record.game].category(record.options), public),
    )
    places = [0] * len(players)
    for seat, milliseconds in record.outcome.times:
        entry = db.value("SELECT name FROM players WHERE id = ?", players[seat]), milliseconds
        places[seat] = best.index(entry) + 1 if entry in best else 0
    return places


def runs(db: Database, *, public: bool) -> list[SoloRun]:
    rows = db.read(
        f"SELECT {_BOARD}, {_CATEGORY}, name, played, won, streak, best_streak,"
        " milliseconds / timed FROM solo WHERE public >= ?1"
        " ORDER BY category, public, won DESC LIMIT ?2",
        *(public, MOST_ROWS),
    )
    return [SoloRun(*row) for row in rows]


def _count_run(db: Database, record: Record, name: str, public: bool) -> None:
    kind, outcome = GAMES[record.game], record.outcome
    assert outcome
    db.write(
        "INSERT INTO solo VALUES (?1, ?2, ?3, ?4, 1, ?5, ?5, ?5, ?6, ?7)"
        " ON CONFLICT (name, category, public) DO UPDATE SET played = played + 1,"
        " won = won + ?5, streak = ?5 * (streak + 1),"
        " best_streak = max(best_streak, ?5 * (streak + 1)),"
        " timed = timed + ?6, milliseconds = milliseconds + ?7",
        *(name, kind.category(record.options), public, kind.caption(record.options)),
        *(outcome.winner == 0, len(outcome.times), sum(time for _, time in outcome.times)),
    )


def _add_time(db: Database, record: Record, name: str, milliseconds: int, public: bool) -> None:
    kind = GAMES[record.game]
    caption, category = kind.caption(record.options), kind.category(record.options)
    row = (caption, public, milliseconds, name, record.date, category)
    db.write("INSERT INTO times VALUES (?, ?, ?, ?, ?, ?)", *row)
    db.write(
        "DELETE FROM times WHERE rowid IN (SELECT rowid FROM times"
        " WHERE category = ? AND public = ? ORDER BY milliseconds LIMIT -1 OFFSET ?)",
        *(category, public, BEST_TIMES),
    )
