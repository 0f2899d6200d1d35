"""The terminal itself: keys and clicks in, changed cells out.

prompt_toolkit decodes the input and drives the output on each platform. Its Application is not
used: that needs an asyncio loop beside Trio's, and compares every cell in Python for each key.
"""

import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from operator import itemgetter, ne
from typing import NamedTuple

import trio
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from linkcable.client.tui.canvas import Cell
from linkcable.client.tui.theme import Theme

ESCAPE_WAIT = 0.025
"""How long a lone Esc might still turn out to start an arrow key."""

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}


class Click(NamedTuple):
    x: int
    y: int
    second_button: bool


Press = str | Click
"""A character, a key's name such as "up" or "enter", or a click."""


class Terminal:
    def __init__(self, keyboard: Input, screen: Output) -> None:
        self._keyboard, self._screen = keyboard, screen
        self.depth = screen.get_default_color_depth()
        self._shown: list[list[Cell]] = []
        self._theme: Theme | None = None

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self._screen.get_size()
        return columns, rows

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        screen = self._screen
        with self._keyboard.raw_mode():
            screen.enter_alternate_screen()
            screen.enable_mouse_support()
            screen.disable_autowrap()
            screen.hide_cursor()
            try:
                yield
            finally:
                screen.reset_attributes()
                screen.disable_mouse_support()
                screen.enable_autowrap()
                screen.quit_alternate_screen()
                screen.show_cursor()
                self._flush()

    async def read(self, deliver: Callable[[Press], None]) -> None:
        """Deliver presses until the terminal is closed."""
        keyboard, wait = self._keyboard, float("inf")
        while not keyboard.closed:
            with trio.move_on_after(wait) as quiet:
                if sys.platform == "win32":
                    await trio.lowlevel.WaitForSingleObject(keyboard.handle.value)  # type: ignore[attr-defined]
                else:
                    await trio.lowlevel.wait_readable(keyboard.fileno())
            keys = keyboard.flush_keys() if quiet.cancelled_caught else keyboard.read_keys()
            wait = float("inf") if quiet.cancelled_caught else ESCAPE_WAIT
            for key in keys:
                if key.key == Keys.BracketedPaste:  # which is how Windows reports any quick burst
                    for char in key.data:
                        deliver("enter" if char in "\r\n" else char)
                elif press := _press(key):
                    deliver(press)

    async def watch_size(self, changed: Callable[[], None]) -> None:
        if sys.platform == "win32":  # which has no signal for it
            size = self.size
            while True:
                await trio.sleep(0.25)
                if size != (size := self.size):
                    changed()
        else:
            with trio.open_signal_receiver(signal.SIGWINCH) as resizes:
                async for _ in resizes:
                    self._shown = []
                    changed()

    def paint(self, rows: list[list[Cell]], theme: Theme) -> None:
        screen, shown = self._screen, self._shown
        if theme is not self._theme or [*map(len, rows)] != [*map(len, shown)]:
            screen.reset_attributes()
            screen.erase_screen()
            shown = [[] for _ in rows]
        for y, (row, old) in enumerate(zip(rows, shown, strict=True)):
            if row != old:
                start, end = _difference(row, old)
                self._write(start, y, row[start:end], theme)
        self._shown, self._theme = rows, theme
        self._flush()

    def _write(self, x: int, y: int, cells: list[Cell], theme: Theme) -> None:
        screen = self._screen
        screen.cursor_goto(y + 1, x + 1)
        for style, run in groupby(cells, itemgetter(1)):
            screen.set_attributes(theme.attrs(style), theme.depth)
            chars = [char for char, _ in run]
            if set(map(len, chars)) == {1}:
                screen.write(theme.glyphs("".join(chars)))
            else:  # terminals disagree on wide and combined characters, so each is put in its place
                screen.write(" " * len(chars))
                for column, char in enumerate([*chars, ""], x):
                    screen.cursor_goto(y + 1, column + 1)
                    screen.write(theme.glyphs(char))
            x += len(chars)

    def ring(self) -> None:
        self._screen.bell()

    def _flush(self) -> None:
        with suppress(OSError):  # the terminal has been closed, as `read` will find
            self._screen.flush()


def _difference(row: list[Cell], old: list[Cell]) -> tuple[int, int]:
    """The span of a row that has to be written, in whole characters."""
    if not old:
        return 0, len(row)
    changed = list(map(ne, row, old))
    start, end = changed.index(True), len(row) - changed[::-1].index(True)
    return start - (not row[start][0]), end


def _press(key: KeyPress) -> Press | None:
    if key.key == Keys.Vt100MouseEvent:
        found = re.fullmatch(r"\x1b\[<(\d+);(\d+);(\d+)M", key.data)
        button, x, y = map(int, found.groups()) if found else (-1, 0, 0)
        if button in (0, 2):
            return Click(x - 1, y - 1, button == 2)
        return {64: "wheel-up", 65: "wheel-down"}.get(button)
    if key.key == Keys.WindowsMouseEvent:
        name, action, column, row = key.data.split(";")
        if action == "MOUSE_DOWN":
            return Click(int(column), int(row), name == "RIGHT")
        return {"SCROLL_UP": "wheel-up", "SCROLL_DOWN": "wheel-down"}.get(action)
    name = key.key.value if isinstance(key.key, Keys) else key.key
    return _NAMES.get(name, name)
