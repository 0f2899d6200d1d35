"""Runs navigators in the terminal: paints the current one, and gives it the keys in order."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

import trio
from trio.lowlevel import ParkingLot

from linkcable.client.app.actions import Action, Menu, stay
from linkcable.client.app.goals import NewGame
from linkcable.client.app.navigator import INTERRUPTED, Navigator
from linkcable.client.app.signals import Bell, PlayHere, Save, Unsent
from linkcable.client.profile.saving import save
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas, Frame, width_of
from linkcable.client.tui.display import Display
from linkcable.client.tui.presses import Click, Press
from linkcable.client.tui.terminal import Terminal
from linkcable.client.tui.theme import Theme
from linkcable.client.tui.widgets import draw_case, draw_hints, too_small

SMALLEST = (60, 20)
TYPE_AHEAD_WAIT = 2.0
"""The longest that early input waits for the position that it was meant for."""
WAIT_SHOWN_AFTER = 0.15


class UI:
    def __init__(self, terminal: Terminal, theme: Theme) -> None:
        self.terminal, self.theme = terminal, theme
        self._displays: list[Display] = []
        self._burst: deque[Press] = deque()
        self._bursts: deque[deque[Press]] = deque()
        self._listener = ParkingLot()
        self._nap = trio.CancelScope()
        self._running = trio.CancelScope()
        self._painted_at = -inf
        self._is_too_small = False
        self._wait: tuple[str, float, trio.CancelScope] | None = None
        """What is taking a moment, since when, and the scope that Esc cancels."""

    async def run(self, main: Callable[[], Awaitable[None]]) -> None:
        with self.terminal.taken_over(), self._running:
            async with background() as nursery:
                nursery.start_soon(self._listen)
                nursery.start_soon(self._paint)
                nursery.start_soon(self.terminal.watch, self.refresh)
                await main()

    async def show(
        self, navigator: Navigator, play_here: Callable[[NewGame], Awaitable[None]]
    ) -> object:
        """Run a navigator to its end. Presses that it has no need of are left for the next."""
        self._displays.append(display := Display(navigator))
        navigator.on_change = self._changed
        try:
            while not navigator.is_finished:
                if navigator.context.signals:
                    await self._obey_signal(display, play_here)
                elif navigator.is_busy:
                    await self._wait_for_action(navigator)
                    display.picture = None
                elif self._burst:
                    await self._handle_press(display)
                elif self._bursts:
                    self._burst = self._bursts.popleft()
                else:
                    if not display.picture:
                        self.refresh()
                    await self._listener.park()
        finally:
            self._displays.remove(display)
            for beneath in self._displays:
                beneath.picture = None
        if navigator.result is INTERRUPTED:
            self._running.cancel()
            await trio.lowlevel.checkpoint()
        return navigator.result

    @contextmanager
    def waiting(self, text: str) -> Iterator[Callable[[], None]]:
        """Say what is taking a moment, until the block ends or calls what it is given.

        Esc cancels the block. Other keys are kept for later.
        """

        def done() -> None:
            self._wait = None

        try:
            with trio.CancelScope() as scope:
                self._wait = text, trio.current_time(), scope
                self.refresh()
                yield done
        finally:
            done()

    def refresh(self) -> None:
        """Have the screen drawn again. Many calls in a row cost one drawing."""
        self._nap.cancel()

    def _changed(self) -> None:
        gap = self._displays[-1].frame_gap if self._displays else 0
        if gap:
            self._nap.deadline = min(self._nap.deadline, self._painted_at + gap)
        else:
            self.refresh()
        self._listener.unpark_all()

    async def _wait_for_action(self, navigator: Navigator) -> None:
        with self.waiting("One moment..."):
            while navigator.is_busy:
                await self._listener.park()
        navigator.cancel()

    async def _handle_press(self, display: Display) -> None:
        navigator = display.navigator
        if navigator.top.is_catching_up:
            with trio.move_on_after(TYPE_AHEAD_WAIT):
                while navigator.top.is_catching_up:
                    await self._listener.park()
            display.picture = None
        display.burst = self._burst
        if (press := self._burst.popleft()) == "c-c":
            navigator.interrupt()
            display.picture = None
        elif not self._is_too_small or press == "q":
            display.handle(press, self._blank)

    async def _obey_signal(
        self, display: Display, play_here: Callable[[NewGame], Awaitable[None]]
    ) -> None:
        navigator = display.navigator
        with navigator.guard():
            match navigator.context.signals.popleft():
                case Bell():
                    self.terminal.ring()
                    self.refresh()
                case Unsent() as unsent:
                    display.give_back(unsent)
                case Save(record, notes):
                    path = save(record, Path(), notes).absolute()
                    navigator.take(Menu("Saved", [stay("OK")._replace(key="")], str(path)))
                case PlayHere(game):
                    await play_here(game)

    async def _listen(self) -> None:
        def deliver(presses: list[Press]) -> None:
            self._bursts.append(burst := deque[Press]())
            for press in presses:
                row = press.y if isinstance(press, Click) and press.button != "drop" else None
                on_hints = row is not None and row == self.terminal.size[1] - 1
                if self._is_wait_shown() and (on_hints or press in ("escape", "c-c")):
                    assert self._wait
                    self._wait[2].cancel()
                    if press != "c-c":
                        continue
                burst.append(press)
            if not burst:  # Ctrl-L or Ctrl-Z, which repaint even while no screen is listening
                self.refresh()
            self._listener.unpark_all()

        await self.terminal.read(deliver)
        self._running.cancel()

    async def _paint(self) -> None:
        while True:
            again = inf
            if self._displays or self._wait:
                frame = self._compose()
                self.terminal.paint(frame, self.theme)
                again, self._painted_at = frame.again, frame.now
            with trio.CancelScope() as self._nap:
                with trio.CancelScope(shield=True):
                    await self.terminal.send()
                await trio.sleep_until(again)

    def _is_wait_shown(self) -> bool:
        return bool(self._wait and trio.current_time() >= self._wait[1] + WAIT_SHOWN_AFTER)

    def _blank(self) -> Canvas:
        theme = self.theme
        ascii = theme.ascii or self.terminal.wide
        canvas = Canvas.blank(*self.terminal.size, trio.current_time(), ascii, theme.is_one_colour)
        canvas.frame.fills = theme.name == "colour"
        return canvas

    def _compose(self) -> Frame:
        canvas = self._blank()
        self._is_too_small = canvas.width < SMALLEST[0] or canvas.height < SMALLEST[1]
        if self._is_too_small:
            too_small(canvas, 80, 24)
            return canvas.frame
        if self._displays:
            self._displays[-1].draw(canvas)
        if self._wait and self._is_wait_shown():
            text = self._wait[0]
            canvas.middle(width_of(text) + 6, 3).box().centre(0, text)
            draw_hints(canvas.part(0, canvas.height - 1), [Action("back", "back", key="escape")])
        elif self._wait:
            canvas.again(self._wait[1] + WAIT_SHOWN_AFTER)
        if self.theme.name == "lcd":
            draw_case(canvas)
        return canvas.frame
