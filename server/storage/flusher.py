"""Gets the journal onto the disk soon after each commit, without the referee waiting for it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Thread

DELAY = 0.25


class Flusher:
    """Checkpoints the write-ahead log from a thread. That bounds what a power cut can cost."""

    def __init__(self, path: Path) -> None:
        self._written, self._closing = Event(), Event()
        self._thread = Thread(target=self._run, args=(path,), daemon=True)
        self._thread.start()

    def note_commit(self) -> None:
        if not self._written.is_set():
            self._written.set()

    def close(self) -> None:
        self._closing.set()
        self._written.set()
        self._thread.join()

    def _run(self, path: Path) -> None:
        while self._written.wait() and not self._closing.wait(DELAY):
            self._written.clear()
            # A failure leaves the log whole, and the referee's next write will report it.
            with (
                suppress(sqlite3.Error),
                closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as db,
            ):
                db.execute("PRAGMA wal_checkpoint(PASSIVE)")
            if self._closing.is_set():
                return
