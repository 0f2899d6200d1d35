"""A program that answers each line with a line, and that can neither hang nor outlive its owner.

The caller blocks on its pipes, which is the quickest way on every system. A watchdog ends the wait.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from secrets import token_hex
from threading import Event, Lock, Thread
from time import monotonic

MARK = "LINKCABLE_PLAYER"
"""In the environment of a program, and so of all that it starts."""
START_UP = 10.0
"""Seconds for a program to start, and to read its first line."""
LONGEST_LINE = 1000
ERRORS_KEPT = 4000
LOOK_EVERY, LOOK_AT_FIRST = 0.02, 0.002


def kill_marked(mark: str) -> None:
    """Kill every process whose mark begins so, even one that has left its parent and its group."""
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and process.environ().get(MARK, "").startswith(mark):
                process.kill()


class Process:
    def __init__(self, command: Sequence[str], log: Callable[[bytes], None]) -> None:
        """`log` gets its standard error, in another thread."""
        self._mark = os.environ.get(MARK, "") + token_hex(8)
        reading, self._waking = os.pipe()
        self._output = os.fdopen(reading, "rb")
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=self._waking,
                stderr=subprocess.PIPE,
                env=os.environ | {MARK: self._mark, "PYTHONUNBUFFERED": "1"},
                start_new_session=True,
            )
        except OSError:
            self._output.close()
            os.close(self._waking)
            raise
        assert self._process.stdin
        self._input = self._process.stdin
        self._errors = b""
        self.is_late = False
        self._is_starting, self._has_written = True, False
        self._asked: tuple[float, float] | None = None
        """While an answer is due: when the program's time began, and the seconds that it has."""
        self._stopping, self._asking = Event(), Lock()
        self._listener = Thread(target=self._listen, args=[log], daemon=True)
        self._watchdog = Thread(target=self._watch, daemon=True)
        self._listener.start()
        self._watchdog.start()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def errors(self) -> str:
        """The end of its standard error."""
        return self._errors.decode(errors="replace")

    def ask(self, line: bytes, seconds: float) -> tuple[bytes, float | None]:
        """The answer, which is empty if there was none, and its seconds unless it was the first."""
        with self._asking:
            if self._stopping.is_set():
                return b"", None
            began, is_first = monotonic(), self._is_starting
            self._asked = began + START_UP * is_first, seconds
            with suppress(OSError):  # the watchdog tells why
                self._input.write(line)
            self._has_written = True
            answer = self._output.readline(LONGEST_LINE)
            self._asked, self._is_starting = None, False
        return b"" if b"\0" in answer else answer, None if is_first else monotonic() - began

    def stop(self) -> None:
        """From any thread, and as often as need be."""
        self._stopping.set()
        self._watchdog.join()
        with self._asking:
            self._input.close()
            self._output.close()

    def _listen(self, log: Callable[[bytes], None]) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while data := stream.read(1 << 16):
                self._errors = (self._errors + data)[-ERRORS_KEPT:]
                log(data)

    def _watch(self) -> None:
        def pause() -> float:
            return LOOK_AT_FIRST if self._is_starting and self._asked else LOOK_EVERY

        read_at = inf
        while not self.is_late and self.status is None and not self._stopping.wait(pause()):
            if asked := self._asked:
                began, seconds = asked
                if self._is_starting and self._has_written and self._has_read():
                    began = min(began, read_at := min(read_at, monotonic()))
                self.is_late = monotonic() > began + seconds and self._asked is asked
        self._kill()

    def _has_read(self) -> bool:
        """Whether it has taken in its input, which ends its start-up. Only Linux can tell."""
        if sys.platform == "linux":
            import fcntl
            import termios

            return not any(fcntl.ioctl(self._input, termios.FIONREAD, bytes(4)))
        return False

    def _kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        kill_marked(self._mark)
        self._listener.join(1)
        # This ends a read even if some stray child still holds the pipe. A full pipe needs no help.
        Thread(target=self._wake_reader, daemon=True).start()

    def _wake_reader(self) -> None:
        with suppress(OSError):
            os.write(self._waking, b"\0\n")
        os.close(self._waking)
