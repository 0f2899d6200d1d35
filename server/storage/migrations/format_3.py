"""Format 3: players by id, a result for each game, waiting tables, and a log of the latest acts.

The totals of format 2 cannot be reproduced from its games, so they become opening balances.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cache, partial
from typing import Any

from msgspec import MsgspecError, json

from linkcable.engine.text import folded
from linkcable.server.storage.migrations.script import run

PlayerFor = Callable[[str], int]

DAMAGE = (MsgspecError, LookupError, TypeError, ValueError)
"""A row that raises one of these stays as it is."""
HOLDER, BRINGER = 4, 6
"""The places in a stored seat that had a name, and now have a player's id."""

SCHEMA = """
    ALTER TABLE players RENAME TO old_players;
    ALTER TABLE results RENAME TO old_results;
    ALTER TABLE holders RENAME TO old_holders;
    ALTER TABLE tournaments RENAME TO old_tournaments;
    DROP INDEX holders_by_player;
    ALTER TABLE folder ADD rate_from INTEGER;
    CREATE TABLE players (
        id INTEGER PRIMARY KEY, name TEXT UNIQUE, folded TEXT,
        claim INTEGER, merged_into INTEGER, relabel_from INTEGER
    );
    CREATE INDEX claimants ON players (claim) WHERE claim > 0;
    CREATE TABLE marks (
        mark TEXT, player INTEGER, until REAL NOT NULL, PRIMARY KEY (mark, player)
    ) WITHOUT ROWID;
    CREATE INDEX players_by_name ON players (folded);
    CREATE TABLE keys (key TEXT PRIMARY KEY, player INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX keys_by_player ON keys (player);
    CREATE TABLE holders (game INTEGER, player INTEGER, PRIMARY KEY (game, player)) WITHOUT ROWID;
    CREATE INDEX holders_by_player ON holders (player);
    CREATE TABLE log (
        game INTEGER, place INTEGER, number INTEGER, kind TEXT, seat INTEGER, text TEXT, at INTEGER
    );
    CREATE TABLE waiting (
        station TEXT, code TEXT, state TEXT NOT NULL, saved REAL NOT NULL,
        PRIMARY KEY (station, code)
    );
    CREATE TABLE results (
        id INTEGER PRIMARY KEY, game INTEGER, player INTEGER NOT NULL, kind TEXT NOT NULL,
        public INTEGER, place INTEGER, won INTEGER NOT NULL, drawn INTEGER NOT NULL,
        lost INTEGER NOT NULL, points REAL NOT NULL, half_points INTEGER,
        is_rated INTEGER NOT NULL DEFAULT 0, mu REAL, sigma REAL
    );
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_player ON results (player, kind, id, public, won, drawn, lost, points);
    CREATE INDEX ratings_by_player ON results (player, kind, id) WHERE is_rated OR game IS NULL;
    CREATE TABLE evenings (
        first_result INTEGER PRIMARY KEY, date TEXT NOT NULL, began REAL NOT NULL,
        last REAL NOT NULL
    );
    CREATE TABLE tournaments (id INTEGER PRIMARY KEY, station TEXT NOT NULL, state TEXT NOT NULL)
"""


def upgrade(db: sqlite3.Connection) -> None:
    run(db, SCHEMA)
    player_for = cache(partial(_add_player, db))
    for name, key in db.execute("SELECT name, key FROM old_players").fetchall():
        db.execute("INSERT INTO keys VALUES (?, ?)", (key, player_for(name)))
    for game, name in db.execute("SELECT game, player FROM old_holders").fetchall():
        db.execute("INSERT INTO holders VALUES (?, ?)", (game, player_for(name)))
    for game, text in db.execute("SELECT id, seats FROM games WHERE station != ''").fetchall():
        with suppress(*DAMAGE):
            seats = [_seat(each, player_for) for each in json.decode(text)]
            db.execute("UPDATE games SET seats = ? WHERE id = ?", (_text(seats), game))
    _open_balances(db, player_for)
    for id, station, state, shown in db.execute("SELECT * FROM old_tournaments").fetchall():
        with suppress(*DAMAGE):
            state = _text(_tournament(state, shown, player_for))
        db.execute("INSERT INTO tournaments VALUES (?, ?, ?)", (id, station, state or shown or ""))
    for table in ("players", "results", "holders", "tournaments"):
        db.execute(f"DROP TABLE old_{table}")


def _add_player(db: sqlite3.Connection, name: str) -> int:
    if not name:
        return 0
    row = db.execute("INSERT INTO players (name, folded) VALUES (?, ?)", (name, folded(name)))
    return row.lastrowid or 0


def _seat(seat: list[Any], player_for: PlayerFor) -> list[Any]:
    """A seat of format 1 ends before either name."""
    if len(seat) > HOLDER:
        seat[HOLDER] = player_for(seat[HOLDER])
    if len(seat) > BRINGER and seat[BRINGER]:
        name, level = seat[BRINGER]
        seat[BRINGER] = player_for(name), level
    return seat


def _open_balances(db: sqlite3.Connection, player_for: PlayerFor) -> None:
    """Points that were won today get rows of their own, which begin tonight's evening."""
    today, now = date.today().isoformat(), time.time()
    insert = (
        "INSERT INTO results (player, kind, public, won, drawn, lost, points, mu, sigma)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    )
    for name, *figures in db.execute(
        "SELECT name, game, public, won, drawn, lost, points - (day = ?) * day_points, mu, sigma"
        " FROM old_results",
        (today,),
    ).fetchall():
        db.execute(insert, (player_for(name), *figures))
    tonight = [
        db.execute(insert, (player_for(name), *figures)).lastrowid
        for name, *figures in db.execute(
            "SELECT name, game, public, 0, 0, 0, day_points, NULL, NULL FROM old_results"
            " WHERE day = ?",
            (today,),
        ).fetchall()
    ]
    if tonight:
        db.execute("INSERT INTO evenings VALUES (?, ?, ?, ?)", (tonight[0], today, now, now))


def _tournament(text: str, shown: str | None, player_for: PlayerFor) -> dict[str, Any]:
    """A finished one keeps the places that it was shown with. A guest's copy has nothing else."""
    message: Any = json.decode(shown) if shown else None
    state: dict[str, Any] = json.decode(text) if text else _copy(message)
    is_final = state["stage"] == "over" and message
    final = {name: (place, tie) for name, place, _, tie, _ in message[9]} if is_final else {}
    for entrant in state["entrants"]:
        entrant["seat"] = _seat(entrant["seat"], player_for)
        entrant["final"] = final.get(entrant["name"])
    state["organiser_id"] = player_for(state["organiser"]) if text else 0
    state["rounds_asked"] = state["total_rounds"]
    state["enters_all"] = True
    return state


def _copy(message: Any) -> dict[str, Any]:
    _, _, game, options, organiser, _, _, _, total_rounds, entrants, rounds, *_ = message
    fields = ("table", "seats", "half_points", "forfeit")
    return {
        "game": game,
        "options": options,
        "organiser": organiser,
        "total_rounds": total_rounds,
        "break_seconds": 0,
        "stage": "over",
        "entrants": [
            {"name": name, "seat": [""], "status": "in" if status == "away" else status}
            for name, *_, status in entrants
        ],
        "rounds": [[dict(zip(fields, each, strict=True)) for each in round] for round in rounds],
    }


def _text(value: object) -> str:
    return json.encode(value).decode()
