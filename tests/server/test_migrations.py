import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from linkcable.protocol.requests import GetStandings
from linkcable.server.storage.database import Database
from linkcable.server.storage.migrations import FORMAT
from linkcable.server.tournament.store import TournamentStore
from tests.referees import Club

KILLED_AT_EACH_STATEMENT = """
import os, sqlite3, sys
from pathlib import Path
from linkcable.server.storage.migrations import format_2, format_3, migrate

def attempt(statements):
    def count(sql):
        if next(left, None) is None:
            os.kill(os.getpid(), 9)

    left, db = iter(range(statements)), sqlite3.connect(sys.argv[1], isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA cache_size = 1")
    db.set_trace_callback(count)
    migrate(db, int(sys.argv[2]))
    os._exit(0)

def dump():
    with sqlite3.connect(sys.argv[1]) as db:
        found = [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]
    db.close()
    return found

before = dump()
for statements in range(1000):
    if not os.waitpid(os.fork() or attempt(statements), 0)[1]:
        break
    assert dump() == before
print(statements)
"""


def as_released(folder, format, user="ann"):
    """A journal as a release left it. The host's of format 1 has two games at private tables."""
    [dump] = (Path(__file__).parents[1] / f"data/released/format-{format}/{user}").glob("*.sql")
    with closing(sqlite3.connect(folder / "games.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    return folder


def change(folder, sql, *values):
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        db.execute(sql, values)


def totals(folder):
    with closing(sqlite3.connect(folder / "games.db")) as db:
        results = "SELECT name, sum(won), sum(drawn), sum(lost) FROM results GROUP BY name"
        if db.execute("PRAGMA user_version").fetchone() == (FORMAT,):
            results = results.replace("results", "results JOIN players ON player = players.id")
        times = "SELECT name, milliseconds, date FROM times ORDER BY 2"
        return db.execute(results).fetchall(), db.execute(times).fetchall()


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
@pytest.mark.parametrize("format", [1, 2])
def test_a_kill_at_any_statement_leaves_the_old_format_whole(tmp_path, format):
    released = as_released(tmp_path, format)
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, released / "games.db", str(format)]
    assert int(subprocess.check_output(command)) > 30
    with closing(sqlite3.connect(released / "games.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_every_result_and_time_is_kept_and_private_ones_leave_the_public_lists(tmp_path):
    released = as_released(tmp_path, 1)
    before = totals(released)
    with closing(Club(released)) as club:
        [public] = club.guest("lou").do(GetStandings())
    assert totals(released) == before
    assert 1122 in [time for _, time, _ in before[1]]
    assert public.times and 1122 not in [each.milliseconds for each in public.times]
    assert all(each.category.startswith("mines ") for each in public.times)


def test_points_won_on_the_day_of_the_upgrade_are_still_tonights(tmp_path):
    change(as_released(tmp_path, 2), "UPDATE results SET day = '2000-01-01'")
    change(tmp_path, "UPDATE results SET day = ? WHERE name = 'cat'", date.today().isoformat())
    with closing(Club(tmp_path)) as club:
        [found] = club.guest("lou").do(GetStandings())
    rows = [(e.name, e.game, e.points, e.today, e.rating) for e in found.results]
    assert [row for row in rows if row[3] is not None] == [
        ("cat", "Colony", 1, 1, 1505),
        ("cat", "Minesweeper", 0.5, 0.5, 1529),
        ("cat", "Checkers", 0, 0, None),
    ]


@pytest.mark.parametrize("user", ["ann", "cat"])
def test_a_finished_tournament_keeps_the_table_that_it_was_shown_with(tmp_path, user):
    """Its bye or forfeit would now give it another tiebreak."""
    shown = "UPDATE tournaments SET shown = replace(shown, '2,0.0', '2,7.5') WHERE id = 1"
    change(as_released(tmp_path, 2, user), shown)
    with closing(Database(tmp_path)) as db:
        *_, (id, state) = TournamentStore(db, "").played()
    rows = [(e.place, e.name, e.half_points, e.tiebreak) for e in state.message(id).entrants]
    assert rows == [(1, "cat", 2, 7.5), (2, "bob", 0, 0)]
