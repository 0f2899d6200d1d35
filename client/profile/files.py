"""Small JSON files in a user's folder. A thread writes them, so no move waits for the disk."""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from typing import TypeVar

from msgspec import MsgspecError, Struct, json

T = TypeVar("T")


class Files:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._last: Future[None] | None = None

    def in_turn(self, job: Callable[[], None]) -> None:
        """Do slow work on the folder, after all that was asked for before."""
        self._last = self._thread.submit(job)

    def wait(self) -> None:
        if last := self._last:
            self._last = None
            last.result()

    def load(self, path: Path, kind: type[T]) -> T | None:
        self.wait()
        with suppress(OSError, MsgspecError, UnicodeError):
            return json.decode(path.read_bytes(), type=kind)
        return None

    def save(
        self, path: Path, value: Struct, failed: Callable[[OSError], None] = lambda _: None
    ) -> None:
        """All or nothing, and readable by the owner alone, as a temporary file is."""

        def write() -> None:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                replace_file(path, data)
            except OSError as error:
                failed(error)

        data = json.encode(value)
        self.in_turn(write)


def replace_file(path: Path, data: bytes) -> None:
    """Even after a power cut, the file has its old content or the new."""
    descriptor, part = mkstemp(".part", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        _rename(Path(part), path)
    finally:
        Path(part).unlink(missing_ok=True)
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _rename(part: Path, path: Path) -> None:
    """Windows refuses for as long as another terminal or a virus scanner is reading either file."""
    for pause in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            part.replace(path)
            return
        time.sleep(pause)
    part.replace(path)
