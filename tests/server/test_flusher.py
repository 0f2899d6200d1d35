"""The disk is synced by a thread, and the log is left to grow so that no commit has to sync it."""

import sqlite3
from contextlib import closing
from queue import SimpleQueue

import pytest

from linkcable.server.storage import database, flusher
from linkcable.server.storage.database import Database, StorageError
from tests.referees import PATIENCE


@pytest.fixture
def flushes(monkeypatch):
    """Gets whether each flush succeeded."""
    outcomes, flush = SimpleQueue(), flusher.Flusher._flush
    monkeypatch.setattr(flusher, "DELAY", 0.001)
    monkeypatch.setattr(
        flusher.Flusher, "_flush", lambda self: (done := flush(self), outcomes.put(done))[0]
    )
    return lambda: outcomes.get(timeout=PATIENCE)


def commit(db, value):
    db.write("REPLACE INTO stations (station, alive) VALUES ('a', ?)", value)
    db.commit()


def log_generation(folder):
    """SQLite counts the restarts of its log in the log's header. Each one costs a sync."""
    return (folder / "games.db-wal").read_bytes()[12:16]


def test_commits_at_a_persons_pace_are_synced_and_never_restart_the_log(tmp_path, flushes):
    with closing(Database(tmp_path)) as db:
        first = log_generation(tmp_path)
        for value in range(5):
            commit(db, value)
            assert flushes()
        assert log_generation(tmp_path) == first


def test_a_checkpoint_that_a_reader_blocks_is_tried_again(tmp_path, flushes, monkeypatch):
    monkeypatch.setattr(flusher, "LOG_BYTES", 1)
    with closing(Database(tmp_path)) as db:
        first = log_generation(tmp_path)
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM folder")
            commit(db, 1)
            assert not flushes()
        while not flushes():
            pass
        assert log_generation(tmp_path) != first


def test_a_database_that_another_program_has_locked_is_named_as_such(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT", 0)
    with (
        closing(Database(tmp_path)) as db,
        closing(sqlite3.connect(tmp_path / "games.db")) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match=r"Another program has .* locked"):
            commit(db, 1)


def test_a_restart_leaves_the_log_too_short_to_call_for_another(tmp_path, flushes):
    with closing(Database(tmp_path)) as db:
        commit(db, bytes(flusher.LOG_BYTES))
        while not flushes():
            pass
        assert (tmp_path / "games.db-wal").stat().st_size < flusher.LOG_BYTES
