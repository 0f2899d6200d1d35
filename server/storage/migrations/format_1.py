"""Format 1: games, their acts, the list of past games, totals and best times."""

import sqlite3
from secrets import token_hex

from linkcable.server.storage.migrations.script import run


def upgrade(db: sqlite3.Connection) -> None:
    run(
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
