"""The data folder: shared between processes, full, read-only, damaged or from another version."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import trio

from linkcable.client.endpoint import Local
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import open_session
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.hosting import FolderHosting
from linkcable.protocol.codes import code_of
from linkcable.protocol.replies import Event
from linkcable.protocol.requests import GetHistory, GetRecord, GetStandings, Open, Resign, Sit
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal, StationBusy
from linkcable.server.storage.migrations import FORMAT
from tests.referees import (
    ALL_ACTS,
    PATIENCE,
    Club,
    break_journal,
    fill_disk,
    new_secret,
    pair,
    serve_process,
    serving,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="file modes are POSIX")

RESULTS = ["ann wins: cleared in 14.0 s", "ann wins: Blue resigned", "ann wins: White resigned"]
UNFINISHED = {
    "checkers": (
        """
           b   b   b   b       1   2   3   4
         b   b   b   b       5   6   7   8
           b   b   .   b       9  10  11  12
         .   .   b   .      13  14  15  16
           .   w   .   .      17  18  19  20
         w   .   w   w      21  22  23  24
           w   w   w   w      25  26  27  28
         w   w   w   w      29  30  31  32
        """,
        "15x22",
    ),
    "colony": (
        """
           a   b   c
        1  1A  .   .
          2  .   .   .
            3  .   .   1B
        """,
        "a1",
    ),
    "mines": (
        """
          1 2 3 4 5 6
        a . . 1 # # #
        b . . 1 F # #
        c 1 1 3 # # #
        d # # # # # #
        e # # # # # #
        f # # # # # #
        Flags left: 5
        """,
        "a4",
    ),
}
"""The boards in journal-1.sql, each with a move that goes on from it."""


def open_journal(folder, station="9700"):
    return closing(Journal(folder, station, public=True))


def query(folder, sql):
    with closing(sqlite3.connect(folder / "games.db")) as db:
        return db.execute(sql).fetchall()


def test_a_journal_of_format_1_still_opens_whole(tmp_path):
    dump = Path(__file__).parents[1] / "data" / "journal-1.sql"
    with closing(sqlite3.connect(tmp_path / "games.db")) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
    with closing(Club(tmp_path)) as club:
        lou = club.guest("lou")
        [history], [standings] = lou.do(GetHistory()), lou.do(GetStandings())
        assert [game.result for game in history.games] == RESULTS
        for game in history.games:
            [found] = lou.do(GetRecord(game.id))
            assert found.record.played().outcome.winner == found.record.outcome.winner
        assert (len(standings.results), [each.name for each in standings.times]) == (6, ["ann"])
        for game, (so_far, move) in UNFINISHED.items():
            ann, secret = club.guest("ann"), f"{game} unfinished ann"
            ann.do(Sit(code_of(secret), secret, returning=True))
            assert (ann.seen.names, str(ann.seen.view).split()) == (["ann", "Zoë"], so_far.split())
            ann.move(move)


async def test_several_servers_share_a_folder_and_each_keeps_its_own_games(tmp_path):
    async def play_at_a_server():
        async with serve_process(tmp_path) as (_, address):
            for _ in range(10):
                async with pair(Dialer(address)) as (ann, _):
                    ann.move("11-15")
                    ann.send(Resign(1))
                    await ann.until(lambda ann=ann: ann.table.record)

    with trio.fail_after(PATIENCE):
        async with trio.open_nursery() as nursery:
            for _ in range(2):
                nursery.start_soon(play_at_a_server)
    assert query(tmp_path, "SELECT count(*) FROM games GROUP BY station") == [(10,), (10,)]
    totals = "SELECT sum(won), sum(lost) FROM results GROUP BY player"
    assert query(tmp_path, totals) == [(0, 20), (20, 0)]


async def test_a_game_is_run_by_one_process_at_a_time_and_a_killed_one_lets_go(tmp_path):
    async with serve_process(tmp_path) as (_, address):
        with pytest.raises(StationBusy, match="already open in another terminal"):
            open_journal(tmp_path, str(address.port))
    with open_journal(tmp_path, str(address.port)):
        pass


def test_stations_leave_no_lock_files_behind(tmp_path):
    with open_journal(tmp_path, "kept"):
        with open_journal(tmp_path, "local-1"):
            pass
        assert [path.stem for path in (tmp_path / "stations").iterdir()] == ["kept"]


async def test_a_full_disk_stops_the_referee_and_confirms_nothing_that_was_not_kept(
    tmp_path, autojump_clock
):
    async def fill():
        async with serving(tmp_path) as service, open_session(service.dial, "ann") as ann:
            await ann.go(Open("mines", {"players": 1}, new_secret()))
            ann.listeners.append(lambda reply: isinstance(reply, Event) and seen.add(reply.number))
            fill_disk(service.referee.journal)
            for _ in range(2000):
                ann.move("fa1")
                await trio.sleep(0.01)

    seen = set()
    with pytest.raises(StorageError, match=r"disk is full.*make room"):
        await fill()
    assert query(tmp_path, f"SELECT number FROM {ALL_ACTS}") == [
        (number,) for number in sorted(seen)
    ]


async def test_players_are_told_when_moves_cannot_be_saved_and_hear_of_no_such_move(tmp_path):
    async def serve(task_status):
        with pytest.raises(StorageError):
            async with serving(tmp_path) as service:
                task_status.started(service)
                await trio.sleep_forever()

    async with trio.open_nursery() as nursery:
        service = await nursery.start(serve)
        async with pair(service.dial) as (ann, bob):
            break_journal(service.referee.journal)
            ann.move("11-15")
            await bob.until(lambda: bob.trouble)
            assert (str(bob.trouble), bob.table.facts) == ("The host cannot save moves.", [])


def test_after_a_failed_write_no_commit_succeeds(tmp_path):
    with open_journal(tmp_path) as journal:
        fill_disk(journal)
        journal.add(1, 0, 1, Act("move", 0, "a1"))
        with pytest.raises(StorageError):  # and SQLite rolls the move back with it
            journal.begin("AAAAAA", False, 1, [], Record("mines", {}, [], "a1 " * 9000))
        with pytest.raises(StorageError):
            journal.commit()


@posix_only
def test_a_read_only_folder_gets_a_clear_message(tmp_path, monkeypatch):
    tmp_path.chmod(0o555)
    monkeypatch.chdir(tmp_path)
    me = os.geteuid()
    try:
        os.seteuid(me or 65534)  # root may write anywhere
        with pytest.raises(StorageError, match=r"permission denied.*LINKCABLE_HOME"):
            open_journal(Path("home"))
    finally:
        os.seteuid(me)
        tmp_path.chmod(0o700)


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        (None, "is damaged and was left as it is"),
        (f"PRAGMA user_version = {FORMAT + 1}", "written by a newer linkcable"),
        ("CREATE TABLE recipes (name)", "is not linkcable's"),
    ],
)
async def test_a_database_that_cannot_be_used_is_explained_and_left_alone(tmp_path, sql, message):
    path = tmp_path / "games.db"
    query(tmp_path, sql) if sql else path.write_bytes(b"not a database" * 99)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=message):
        async with FolderHosting(tmp_path).run(Local(), "ann"):
            pass
    assert path.read_bytes() == before


def test_damage_deep_in_a_database_is_explained_when_it_is_met(tmp_path):
    with open_journal(tmp_path):
        pass
    data = (tmp_path / "games.db").read_bytes()
    (tmp_path / "games.db").write_bytes(data[:8192].ljust(len(data), b"\xff"))
    with pytest.raises(StorageError, match="is damaged"), open_journal(tmp_path) as journal:
        journal.latest("AAAAAA")


@posix_only
def test_the_folder_and_the_database_are_the_owners_alone(tmp_path):
    with closing(Club(home := tmp_path / "home")) as club:
        club.table("checkers")
        modes = {path.name: path.stat().st_mode & 0o777 for path in (home, *home.glob("*.db*"))}
    assert modes == {"home": 0o700, "games.db": 0o600, "games.db-wal": 0o600, "games.db-shm": 0o600}
