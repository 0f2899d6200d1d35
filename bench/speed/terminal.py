"""A program seen from the far side of a pseudo-terminal.

Output is timed as it is read and emulated afterwards, so the emulator is outside the timing.
"""

import os
import re
import select
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import pyte

from bench.speed.rig import PATIENCE, Command, Rig

LEFT, RIGHT, ENTER = "\x1b[D", "\x1b[C", "\r"
QUIET = 0.01
"""Seconds without output that end a paint."""
LONGEST_PAINT = 0.25
SMALL, LARGE = (80, 24), (200, 50)


class Idle(NamedTuple):
    cpu_share: float
    paints: int
    bytes: int


class Terminal:
    def __init__(self, fd: int, pid: int, home: Path, size: tuple[int, int], began: float) -> None:
        self._fd, self.pid, self.home, self._began = fd, pid, home, began
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._received = 0

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def press(self, keys: str) -> float:
        sent = perf_counter()
        os.write(self._fd, keys.encode())
        return sent

    def paint(self, patience: float) -> float | None:
        """Take in a burst of output. Returns when it last changed the screen, if it did."""
        chunks: list[tuple[float, bytes]] = []
        while select.select([self._fd], [], [], QUIET if chunks else max(0, patience))[0]:
            data = os.read(self._fd, 1 << 16)
            chunks.append((perf_counter(), data))
            if chunks[-1][0] > chunks[0][0] + LONGEST_PAINT:
                break
        changed = None
        for when, data in chunks:
            before = self._cells()
            self._stream.feed(data)
            self._received += len(data)
            changed = when if self._cells() != before else changed
        return changed

    def settle(self) -> None:
        while self.paint(QUIET):
            pass

    def wait_for(self, pattern: str) -> float:
        """The milliseconds from the launch to the paint that shows `pattern`."""
        painted = asked = perf_counter()
        while not re.search(pattern, self.text):
            if perf_counter() > asked + PATIENCE:
                raise RuntimeError(f"The screen never showed {pattern!r}:\n{self.text}")
            painted = self.paint(1) or painted
        return 1000 * (painted - self._began)

    def idle(self, seconds: float) -> Idle:
        """What the program does while no key is pressed."""
        self.settle()
        cpu, received, began, paints = cpu_seconds(self.pid), self._received, perf_counter(), 0
        while (left := began + seconds - perf_counter()) > 0:
            paints += self.paint(left) is not None
        share = (cpu_seconds(self.pid) - cpu) / (perf_counter() - began)
        return Idle(share, paints, self._received - received)

    def _cells(self) -> list[dict[int, pyte.screens.Char]]:
        return [dict(self._screen.buffer[y]) for y in range(self._screen.lines)]


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def terminal(
    rig: Rig,
    command: Command,
    size: tuple[int, int] = SMALL,
    core: int | None = None,
    home: Path | None = None,
) -> Iterator[Terminal]:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    home, began = home or rig.new_home(), perf_counter()
    try:
        with rig.program(command, home, core, start_new_session=True, **streams) as process:
            yield Terminal(ours, process.pid, home, size, began)
    finally:
        os.close(ours)
        os.close(theirs)
