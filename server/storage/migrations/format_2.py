"""Format 2: owned names, ratings, tournaments, solo runs and the time of unfinished games."""

import sqlite3
from contextlib import suppress

from msgspec import MsgspecError, json

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record
from linkcable.protocol.trust import key_of
from linkcable.server.storage.migrations.script import run


def upgrade(db: sqlite3.Connection) -> None:
    run(
        db,
        """
        CREATE TABLE stations (station TEXT PRIMARY KEY, alive REAL, password TEXT);
        CREATE TABLE unfinished (
            game INTEGER PRIMARY KEY, station TEXT NOT NULL, at INTEGER NOT NULL, since REAL
        );
        INSERT INTO unfinished SELECT id, station, 0, NULL FROM games
            WHERE id NOT IN (SELECT game FROM past);
        CREATE TABLE holders (game INTEGER, player TEXT, PRIMARY KEY (game, player)) WITHOUT ROWID;
        CREATE INDEX holders_by_player ON holders (player);
        CREATE TABLE players (
            folded TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE
        ) WITHOUT ROWID;
        CREATE TABLE tournaments (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, state TEXT NOT NULL, shown TEXT
        );
        CREATE TABLE unpinned (seat TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
        CREATE TABLE solo (
            name TEXT, category TEXT, public INTEGER, board TEXT, played INTEGER, won INTEGER,
            streak INTEGER, best_streak INTEGER, timed INTEGER, milliseconds INTEGER,
            PRIMARY KEY (name, category, public)
        ) WITHOUT ROWID;
        ALTER TABLE games ADD taken_back INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE times ADD category TEXT;
        UPDATE times SET category = board;
        DROP INDEX times_by_board;
        CREATE INDEX times_by_category ON times (category, public, milliseconds)
        """,
    )
    for kind in GAMES.values():
        db.execute("UPDATE results SET game = ? WHERE game = ?", (kind.name, kind.title))
    for station, private, seats, text in db.execute(
        "SELECT station, private, seats, record FROM games JOIN past ON game = id"
        " WHERE station != '' AND (private OR date IN (SELECT date FROM times) AND record LIKE ?)",
        ("%,false,[[%",),  # an outcome that has times
    ):
        with suppress(MsgspecError, LookupError):  # a damaged game stays as it is
            record = json.decode(text, type=Record)
            keys = {key for key, _ in json.decode(seats, type=list[tuple[str, int]])}
            leaked = private and not station.startswith("local-")
            _refile(db, record, leaked=leaked and len(keys) == len(record.players))
    for public, text in db.execute(
        "SELECT public, record FROM past JOIN games ON id = game"
        " WHERE station != '' AND NOT instr(players, char(10)) ORDER BY game"
    ):
        with suppress(MsgspecError, LookupError):
            _count_solo(db, json.decode(text, type=Record), public)
    db.create_function("key_of", 1, lambda key: key_of(str(key)))
    run(
        db,
        """
        INSERT OR IGNORE INTO unpinned
            SELECT key_of(json_extract(value, '$[0]')), json_extract(value, '$[0]')
            FROM games, json_each(CASE WHEN json_valid(seats) THEN seats ELSE '[]' END)
            WHERE station NOT LIKE 'local-%' AND type = 'array';
        DELETE FROM results WHERE won + drawn + lost = 0;
        ALTER TABLE results ADD points REAL NOT NULL DEFAULT 0;
        ALTER TABLE results ADD day TEXT NOT NULL DEFAULT '';
        ALTER TABLE results ADD day_points REAL NOT NULL DEFAULT 0;
        ALTER TABLE results ADD mu REAL;
        ALTER TABLE results ADD sigma REAL;
        UPDATE results SET points = won + drawn / 2.0
        """,
    )


def _refile(db: sqlite3.Connection, record: Record, *, leaked: bool) -> None:
    """Give a game's times their category. Format 1 counted a private table's results as public."""
    if not (outcome := record.outcome):
        return
    category = GAMES[record.game].category(record.options)
    for seat, milliseconds in outcome.times:
        db.execute(
            "UPDATE times SET category = ?, public = public AND NOT ?"
            " WHERE milliseconds = ? AND name = ? AND date = ? AND category = board",
            (category, leaked, milliseconds, record.players[seat], record.date),
        )
    for seat, name in enumerate(record.players if leaked else ()):
        column = "won" if seat == outcome.winner else "drawn" if outcome.drawn else "lost"
        for public, change in ((True, -1), (False, 1)):
            key = (name, record.game, public)
            db.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, 0, 0, 0)", key)
            db.execute(
                f"UPDATE results SET {column} = max(0, {column} + {change})"
                " WHERE name = ? AND game = ? AND public = ?",
                key,
            )


def _count_solo(db: sqlite3.Connection, record: Record, public: bool) -> None:
    kind, outcome = GAMES[record.game], record.outcome
    if not (outcome and any(act.kind == "move" for act in record.acts)):
        return
    key, won = (record.players[0], kind.category(record.options), public), outcome.winner == 0
    board = kind.caption(record.options)
    db.execute("INSERT OR IGNORE INTO solo VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0, 0)", (*key, board))
    db.execute(
        "UPDATE solo SET played = played + 1, won = won + ?4, streak = ?4 * (streak + 1),"
        " best_streak = max(best_streak, ?4 * (streak + 1)), timed = timed + ?5,"
        " milliseconds = milliseconds + ?6 WHERE name = ?1 AND category = ?2 AND public = ?3",
        (*key, won, len(outcome.times), sum(time for _, time in outcome.times)),
    )
