"""The journal's formats. Each step leads from one to the next, and is never changed once released.

All the steps run in one transaction, so a kill leaves the file in its old format or the newest.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex

from msgspec import MsgspecError, json

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record
from linkcable.protocol.trust import key_of
from linkcable.server.storage.solo import count_solo


def _run(db: sqlite3.Connection, script: str) -> None:
    """`executescript` would commit first."""
    for statement in script.split(";"):
        db.execute(statement)


def _format_1(db: sqlite3.Connection) -> None:
    _run(
        db,
        f"""
        CREATE TABLE folder (id TEXT NOT NULL);
        INSERT INTO folder VALUES ('{token_hex(8)}');
        CREATE TABLE games (
            id INTEGER PRIMARY KEY, station TEXT NOT NULL, code TEXT NOT NULL,
            private INTEGER NOT NULL, round INTEGER NOT NULL, seats TEXT NOT NULL,
            record TEXT NOT NULL
        );
        CREATE INDEX games_by_table ON games (station, code);
        CREATE TABLE acts (
            game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT,
            at INTEGER, PRIMARY KEY (game, place)
        ) WITHOUT ROWID;
        CREATE TABLE past (
            game INTEGER PRIMARY KEY, public INTEGER NOT NULL, date TEXT NOT NULL,
            title TEXT NOT NULL, players TEXT NOT NULL, result TEXT NOT NULL, words TEXT NOT NULL
        );
        CREATE TABLE results (
            name TEXT, game TEXT, public INTEGER, won INTEGER, drawn INTEGER, lost INTEGER,
            PRIMARY KEY (name, game, public)
        ) WITHOUT ROWID;
        CREATE TABLE times (board TEXT, public INTEGER, milliseconds INTEGER, name TEXT, date TEXT);
        CREATE INDEX times_by_board ON times (board, public, milliseconds)
        """,
    )


def _format_2(db: sqlite3.Connection) -> None:
    """Adds players, ratings, solo runs and unfinished games' time. Nothing is keyed by wording."""
    _run(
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
            record = json.decode(text, type=Record)
            count_solo(
                lambda sql, *row: db.execute(sql, row), record, record.players[0], public=public
            )
    db.create_function("key_of", 1, lambda key: key_of(str(key)))
    _run(
        db,
        """
        INSERT OR IGNORE INTO unpinned
            SELECT key_of(json_extract(value, '$[0]')), json_extract(value, '$[0]')
            FROM games, json_each(iif(json_valid(seats), seats, '[]'))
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


STEPS: list[Callable[[sqlite3.Connection], None]] = [_format_1, _format_2]
FORMAT = len(STEPS)


def migrate(db: sqlite3.Connection, found: int) -> None:
    if found < FORMAT:
        db.execute("BEGIN IMMEDIATE")
        for step in STEPS[found:]:
            step(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")
        db.execute("COMMIT")
