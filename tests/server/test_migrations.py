import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from linkcable.protocol.requests import GetStandings
from linkcable.server.storage.migrations import FORMAT
from tests.referees import Club

KILLED_AT_EACH_STATEMENT = """
import os, sqlite3, sys
from pathlib import Path
from linkcable.server.storage.migrations import migrate

def attempt(statements):
    def count(sql):
        if next(left, None) is None:
            os.kill(os.getpid(), 9)

    left, db = iter(range(statements)), sqlite3.connect(sys.argv[1], isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA cache_size = 1")
    db.set_trace_callback(count)
    migrate(db, 1)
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


@pytest.fixture
def released(tmp_path):
    """A host's journal as the release left it, with two games at private tables."""
    [dump] = (Path(__file__).parents[1] / "data/released/format-1/ann").glob("*.sql")
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    return tmp_path


def totals(folder):
    with closing(sqlite3.connect(folder / "games.db")) as db:
        results = "SELECT name, sum(won), sum(drawn), sum(lost) FROM results GROUP BY name"
        times = "SELECT name, milliseconds, date FROM times ORDER BY 2"
        return db.execute(results).fetchall(), db.execute(times).fetchall()


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_kill_at_any_statement_leaves_format_1_whole(released):
    command = [sys.executable, "-c", KILLED_AT_EACH_STATEMENT, released / "games.db"]
    assert int(subprocess.check_output(command)) > 30
    with closing(sqlite3.connect(released / "games.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (FORMAT,)


def test_every_result_and_time_is_kept_and_private_ones_leave_the_public_lists(released):
    before = totals(released)
    with closing(Club(released)) as club:
        [public] = club.guest("lou").do(GetStandings())
    assert totals(released) == before
    assert 1122 in [time for _, time, _ in before[1]]
    assert public.times and 1122 not in [each.milliseconds for each in public.times]
    assert all(each.category.startswith("mines ") for each in public.times)
