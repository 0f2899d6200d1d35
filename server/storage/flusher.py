"""Gets commits onto the disk from a thread, so that no move waits for the disk.

It syncs the write-ahead log itself. A checkpoint would do that too, but SQLite restarts the log
after each one, with a sync that holds up the next commit. So checkpoints wait for a long log.
"""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from threading import Event, Thread

DELAY = 0.25
LOG_BYTES = 32 << 20
SETTINGS = (
    "PRAGMA synchronous = NORMAL; PRAGMA checkpoint_fullfsync = ON;"
    f"PRAGMA journal_size_limit = {LOG_BYTES * 31 // 32};"
)
"""Whoever restarts the log cuts its file to just under the size that calls for a checkpoint."""


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)


class Flusher:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._written, self._closing = Event(), Event()
        self._thread = Thread(target=self._run, daemon=True)

    def note_commit(self) -> None:
        if not self._written.is_set():
            self._written.set()
            if not self._thread.ident:
                self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._written.set()
        if self._thread.ident:
            self._thread.join()

    def _run(self) -> None:
        last = False
        while not last:
            self._written.wait()
            last = self._closing.wait(DELAY)
            self._written.clear()
            if not self._flush() or self._closing.is_set():
                self._written.set()

    def _flush(self) -> bool:
        """Returns False if it has to be tried again. A failure leaves the log whole."""
        try:
            with Path(f"{self._path}-wal").open("r+b") as log:
                sync(log.fileno())
                if log.seek(0, os.SEEK_END) < LOG_BYTES:
                    return True
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True)) as db:
                db.executescript(SETTINGS)
                busy, pages, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
                if busy or copied < pages:
                    return False
                # Any write now restarts the log. Better this one than a player's next move.
                [version] = db.execute("PRAGMA user_version").fetchone()
                db.execute(f"PRAGMA user_version = {version}")
        except (OSError, sqlite3.Error):
            return False
        return True
