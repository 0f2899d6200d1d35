"""The terminal itself: keys and clicks in, changed cells out.

prompt_toolkit decodes the input and drives the output on each platform. Its Application is not
used: that needs an asyncio loop beside Trio's, and compares every cell in Python for each key.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, groupby
from operator import itemgetter, ne

import trio
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from linkcable.client.tui import glyphs
from linkcable.client.tui.canvas import Cell, Frame
from linkcable.client.tui.presses import Decoder, Press
from linkcable.client.tui.theme import Theme

ESCAPE_WAIT = 0.12
"""How long a lone Esc might still start an arrow key, whose bytes a slow link can separate."""
SAMPLE = "●─█·"
"""Of ambiguous width: an East Asian terminal may give each two cells."""
ANSWER_WAIT = 0.2


class Terminal:
    def __init__(self, keyboard: Input, screen: Output) -> None:
        self._keyboard, self._screen = keyboard, screen
        self.depth = screen.get_default_color_depth()
        self._painted: list[list[Cell]] = []
        self._theme: Theme | None = None
        self._cursor: tuple[int, int] | None = None
        self._modes = ExitStack()
        self._decoder, self._writing = Decoder(), trio.Lock()
        self._substitutes = glyphs.for_this_terminal()
        self._asked = self._answered = self._ringing = False
        self._legacy = _is_legacy_console(screen)
        self.wide = False
        """Whether our glyphs take two cells here, so that boards must be drawn in ASCII."""

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self._screen.get_size()
        return columns, rows

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        with self._modes:
            self._set_modes()
            yield

    def _set_modes(self) -> None:
        screen = self._screen
        self._modes.enter_context(self._keyboard.raw_mode())
        self._modes.callback(self._flush)
        for enter, leave in (
            (screen.hide_cursor, screen.show_cursor),
            (screen.enter_alternate_screen, screen.quit_alternate_screen),
            (screen.enable_mouse_support, screen.disable_mouse_support),
            (screen.enable_bracketed_paste, screen.disable_bracketed_paste),
            (screen.disable_autowrap, screen.enable_autowrap),
        ):
            enter()
            self._modes.callback(leave)
        self._modes.callback(screen.reset_attributes)
        self._painted, self._cursor = [], None

    async def _suspend(self, *, whole_job: bool) -> None:
        async with self._writing:
            self._stop(whole_job=whole_job)

    def _stop(self, *, whole_job: bool) -> None:
        """Give the terminal back, stop, and take it again when the shell continues us."""
        if sys.platform != "win32":
            self._modes.close()
            handler, target = signal.signal(signal.SIGTSTP, signal.SIG_DFL), os.getpid()
            with suppress(OSError):  # not our controlling terminal, so there is no job
                if whole_job and os.tcgetpgrp(self._keyboard.fileno()) == os.getpgrp():
                    target = 0  # the shell waits for a launcher such as uv to stop too
            os.kill(target, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._set_modes()

    async def read(self, deliver: Callable[[list[Press]], None]) -> None:
        """Deliver each burst of presses that arrive together, until the terminal is closed."""
        try:
            await self._read(deliver)
        finally:  # an answer that is left unread would be typed at the shell
            with trio.move_on_after(ANSWER_WAIT, shield=True):
                while self._asked and not self._answered and not self._keyboard.closed:
                    await self._readable()
                    self._presses(self._keyboard.read_keys())

    async def _read(self, deliver: Callable[[list[Press]], None]) -> None:
        keyboard, wait = self._keyboard, float("inf")
        while not keyboard.closed:
            with trio.move_on_after(wait) as quiet:
                await self._readable()
            keys = list(chain.from_iterable(iter(keyboard.read_keys, [])))
            wait = ESCAPE_WAIT
            if quiet.cancelled_caught and not keys:
                keys, wait = keyboard.flush_keys(), float("inf")
            presses = self._presses(keys)
            if "c-z" in presses:
                await self._suspend(whole_job=True)
            if "c-l" in presses:
                self._painted = []
            if presses:
                deliver([press for press in presses if press not in ("c-z", "c-l")])

    async def _readable(self) -> None:
        if sys.platform == "win32":
            await trio.lowlevel.WaitForSingleObject(self._keyboard.handle.value)  # type: ignore[attr-defined]
        else:
            await trio.lowlevel.wait_readable(self._keyboard.fileno())

    def _presses(self, keys: list[KeyPress]) -> list[Press]:
        presses: list[Press] = []
        for key in keys:
            if key.key == Keys.CPRResponse:
                presses += self._take_answer(key.data)
            elif press := self._decoder.press(key):
                presses.append(press)
        return presses

    def _ask_width(self) -> None:
        """On the second row, since an answer from the first looks like F3."""
        self._asked = True
        self._screen.cursor_goto(2, 1)
        self._screen.write(SAMPLE)
        self._screen.write_raw("\x1b[6n")

    def _take_answer(self, answer: str) -> list[Press]:
        row, column = map(int, answer[2:-1].split(";"))
        self._answered |= row == 2
        if row != 2 or column <= len(SAMPLE) + 1:
            return []
        self.wide, self._substitutes = True, glyphs.ASCII
        return ["c-l"]

    async def watch(self, repaint: Callable[[], None]) -> None:
        """Follow changes of size, and signals to suspend."""
        if sys.platform == "win32":  # which has no signal for either
            size = self.size
            while True:
                await trio.sleep(0.25)
                if size != (size := self.size):
                    repaint()
        else:
            with trio.open_signal_receiver(signal.SIGWINCH, signal.SIGTSTP) as signals:
                async for number in signals:
                    if number == signal.SIGTSTP:
                        await self._suspend(whole_job=False)
                    self._painted = []
                    repaint()

    def paint(self, frame: Frame, theme: Theme) -> None:
        screen, painted, rows = self._screen, self._painted, frame.rows
        if self._cursor:
            screen.hide_cursor()
        if not (self._asked or theme.ascii or self._legacy):
            self._ask_width()
        if theme is not self._theme or [*map(len, rows)] != [*map(len, painted)]:
            screen.reset_attributes()
            screen.erase_screen()
            painted = [[] for _ in rows]
        for y, (row, old) in enumerate(zip(rows, painted, strict=True)):
            if row != old:
                start, end = _difference(row, old)
                self._write(start, y, row[start:end], theme)
        if frame.cursor:
            self._go(*frame.cursor)
            screen.show_cursor()
        self._painted, self._theme, self._cursor = rows, theme, frame.cursor

    async def send(self) -> None:
        """From a thread, or a terminal that has frozen would stop the referee that it hosts."""
        async with self._writing:
            if self._ringing:
                self._ringing = False
                self._screen.write_raw("\a")
            if self._legacy:  # asking its size flushes too, and both would write the same text
                self._flush()
            else:
                await trio.to_thread.run_sync(self._flush)

    def _go(self, x: int, y: int) -> None:
        first = 0 if self._legacy else 1
        self._screen.cursor_goto(y + first, x + first)

    def _write(self, x: int, y: int, cells: list[Cell], theme: Theme) -> None:
        screen = self._screen
        self._go(x, y)
        for style, run in groupby(cells, itemgetter(1)):
            screen.set_attributes(theme.attrs(style), theme.depth)
            chars = [char for char, _ in run]
            if set(map(len, chars)) == {1}:
                screen.write(theme.glyphs("".join(chars)).translate(self._substitutes))
            else:  # terminals disagree on wide and combined characters, so each is put in its place
                screen.write(" " * len(chars))
                for column, char in enumerate([*chars, ""], x):
                    self._go(column, y)
                    screen.write(theme.glyphs(char).translate(self._substitutes))
            x += len(chars)

    def ring(self) -> None:
        self._ringing = True

    def _flush(self) -> None:
        with suppress(OSError):  # the terminal has been closed, as `read` will find
            self._screen.flush()


def _is_legacy_console(screen: Output) -> bool:
    """Windows' console without escape sequences, which counts rows and columns from 0."""
    if sys.platform == "win32":
        from prompt_toolkit.output.win32 import Win32Output

        return isinstance(screen, Win32Output)
    return False


def _difference(row: list[Cell], old: list[Cell]) -> tuple[int, int]:
    """The span of a row that has to be written, in whole characters."""
    if not old:
        return 0, len(row)
    changed = list(map(ne, row, old))
    start, end = changed.index(True), len(row) - changed[::-1].index(True)
    return start - (not row[start][0]), end
