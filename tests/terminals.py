"""Real linkcable processes on real ptys, with their screens emulated."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from itertools import product

import pyte
from PIL import Image

LINKCABLE = [sys.executable, "-m", "linkcable"]
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "end": "\x1b[F"}
KEYS |= {"space": " ", "enter": "\r", "esc": "\x1b", "tab": "\t", "ctrl-c": "\x03"}
PATIENCE = 12


class Terminal:
    def __init__(self, arguments, home, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.master, self.slave = pty.openpty()
        self._set_size(*size)
        self.cooked = termios.tcgetattr(self.slave)
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "LC_ALL")}
        settings = {"LINKCABLE_HOME": str(home), "TERM": "xterm-256color", "LC_CTYPE": "C.UTF-8"}
        self.process = subprocess.Popen(
            [*LINKCABLE, *arguments.split()],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=home.parent,
            process_group=0,  # as a shell does, so that it can be suspended
            env=inherited | settings | {"LOGNAME": "ann"} | environment,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def press(self, keys):
        """Named keys and literal text, separated by spaces, all in one burst."""
        self.type("".join(KEYS.get(key, key) for key in keys.split()))

    def type(self, text):
        os.write(self.master, text.encode())

    def paste(self, text):
        assert b"\x1b[?2004h" in self.output, "A terminal marks a paste only if asked to."
        self.type(f"\x1b[200~{text}\x1b[201~")

    def click(self, x, y, button=0):
        self.type(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def find(self, pattern):
        """The column and row at which a pattern starts, once it is on the screen."""
        found = self.expect(pattern)
        before = found.string[: found.start()].split("\n")
        return len(before[-1]), len(before) - 1

    def click_on(self, pattern):
        self.click(*self.find(pattern))

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        self._read(0)
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Gave up waiting at:\n{self.text}"
            self._read(0.05)
        return found

    def picture(self, ink, paper):
        """The screen's blocks and backgrounds as an image, with these as the default colours."""
        image = Image.new("RGB", (8 * self.screen.columns, 16 * self.screen.lines))
        for y, x in product(range(self.screen.lines), range(self.screen.columns)):
            cell = self.screen.buffer[y][x]
            front, back = cell.fg.replace("default", ink), cell.bg.replace("default", paper)
            for half, blocks in enumerate(("▀█", "▄█")):
                box = (8 * x, 16 * y + 8 * half, 8 * x + 8, 16 * y + 8 * half + 8)
                image.paste(f"#{front if cell.data in blocks else back}", box)
        return image

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self._read(0)
        return self.process.returncode

    def is_restored(self):
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        modes = [last[each] for each in (b"1049", b"1000", b"2004", b"25")]
        expected = [b"l", b"l", b"l", b"h"]  # other screen, mouse and marked paste off; cursor on
        return termios.tcgetattr(self.slave) == self.cooked and modes == expected

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self.slave):
            with suppress(OSError):
                os.close(descriptor)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def _read(self, wait):
        """All that has come, so that a picture is not judged when half painted."""
        while select.select([self.master], [], [], wait)[0]:
            data, wait = os.read(self.master, 1 << 16), 0.002
            self.output += data
            self._stream.feed(data)
