"""Runs screens: a stack of them is drawn, and the top one gets the keys, in the order pressed."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import isawaitable
from typing import Any, Generic, NamedTuple, TypeVar

import trio
from trio.lowlevel import ParkingLot

from linkcable.client.model.actions import Step
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas, Frame, fit, width_of, wrap
from linkcable.client.tui.presses import Click, Paste, Press
from linkcable.client.tui.terminal import Terminal
from linkcable.client.tui.theme import Theme
from linkcable.engine.errors import Refusal

T = TypeVar("T")

VI_KEYS = {"h": "left", "j": "down", "k": "up", "l": "right"}
KEY_NAMES = {" ": "Space", "escape": "Esc", "enter": "Enter", "tab": "Tab", "end": "End"}
KEY_NAMES |= {"left": "←", "right": "→"}
SMALLEST = (60, 20)
LONGEST_PASTE = 1000


class Binding(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]
    """May return a step or an awaitable. A Refusal that it raises becomes the screen's notice."""

    @property
    def key_name(self) -> str:
        return KEY_NAMES.get(self.key, self.key)


class Screen(Generic[T]):
    overlay = False
    """Whether the screen beneath shows around this one."""
    typing = False
    """Whether letters are text, and not commands."""

    def __init__(self, ui: "UI") -> None:
        self.ui = ui
        self.closed = False
        self.result: T | None = None
        self.notice, self.notice_style = "", "bad"

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def bindings(self) -> Sequence[Binding]:
        """The keys that work now, the most useful first."""
        return [Binding("escape", "back", self.close)]

    def key(self, key: str) -> object:
        """Handle a key that is no binding's. May return an awaitable."""
        return None

    def paste(self, text: str) -> object:
        """Handle pasted text, which never runs as keys. May return an awaitable."""
        raise Refusal("There is nowhere to paste that here.")

    async def before_press(self) -> None:
        """A chance to finish what the last press began."""

    def close(self, result: T | None = None) -> None:
        self.closed, self.result = True, result
        self.ui.wake()

    def draw_frame(self, canvas: Canvas, title: str, status: str = "", style: str = "") -> Canvas:
        """Draw the title, the status line and the key hints. Returns the space between them."""
        canvas.put(canvas.put(1, 0, "linkcable", "accent") + 2, 0, title, "strong")
        line = canvas.part(1, canvas.height - 2, canvas.width - 2, 1)
        text, style = (self.notice, self.notice_style) if self.notice else (status, style)
        lines = wrap(text, line.width)[:2]
        for y, each in enumerate(lines, canvas.height - 1 - len(lines)):
            canvas.centre(y, each, style)
        if self.ui.top is self:
            self.draw_hints(canvas.part(0, canvas.height - 1))
        return canvas.part(0, 1, canvas.width, canvas.height - 3)

    def draw_hints(self, line: Canvas) -> None:
        """As many as fit. The last two, which are help and the way out, always do."""
        line.fill()
        shown = [each for each in self.bindings() if each.label]

        def width() -> int:
            return sum(width_of(f"{each.key_name} {each.label}  ") for each in shown) - 2

        while len(shown) > 2 and width() > line.width:
            del shown[-3]
        x = max(0, (line.width - width()) // 2)
        for each in shown:
            end = line.put(line.put(x, 0, each.key_name, "key") + 1, 0, each.label)
            line.part(x, 0, end - x, 1).button(each.run)
            x = end + 2


def too_small(canvas: Canvas, width: int, height: int) -> None:
    canvas.fill()
    canvas.frame.clickable.clear()
    canvas.frame.blind = True
    have = f"{canvas.width}x{canvas.height}"
    lines = wrap(
        f"This needs {width}x{height}: enlarge the terminal (now {have}), or Ctrl-C.", canvas.width
    )
    for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.centre(y, fit(line, canvas.width), "strong")


class UI:
    def __init__(self, terminal: Terminal, theme: Theme) -> None:
        self.terminal, self.theme = terminal, theme
        self.may_quit: Callable[[], Awaitable[bool]] | None = None
        """Asked on Ctrl-C, if others depend on this process."""
        self.show_step: Callable[[Step], object] = lambda step: None
        self._stack: list[Screen[Any]] = []
        self.burst: deque[Press] = deque()
        """The presses that arrived together with the one being handled, and follow it."""
        self._bursts: deque[deque[Press]] = deque()
        self._listener = ParkingLot()
        self._nap = trio.CancelScope()
        self._running = trio.CancelScope()
        self._blind = False
        """Whether the top screen was last drawn without room to show itself."""
        self._escape: trio.CancelScope | None = None

    @property
    def top(self) -> Screen[Any] | None:
        return self._stack[-1] if self._stack else None

    def refresh(self, within: float = 0) -> None:
        """Have the screen drawn again. Many calls in a row or within that time cost one drawing."""
        if within:
            self._nap.deadline = min(self._nap.deadline, trio.current_time() + within)
        else:
            self._nap.cancel()

    def wake(self) -> None:
        self._listener.unpark_all()

    async def run(self, flow: Callable[[], Awaitable[None]]) -> None:
        with self.terminal.taken_over(), self._running:
            async with background() as nursery:
                nursery.start_soon(self._listen)
                nursery.start_soon(self._paint)
                nursery.start_soon(self.terminal.watch, self.refresh)
                await flow()

    async def show(self, screen: Screen[T]) -> T | None:
        """Run a screen until it closes. Presses that it has no need of are left for the next."""
        self._stack.append(screen)
        try:
            while not screen.closed:
                if self.burst:
                    await screen.before_press()
                    if not screen.closed:
                        await self._handle(screen, self.burst.popleft())
                elif self._bursts:
                    self.burst = self._bursts.popleft()
                else:
                    self.refresh()
                    await self._listener.park()
        finally:
            self._stack.remove(screen)
            self.refresh()
        return screen.result

    @contextmanager
    def showing(self, screen: Screen[Any]) -> Iterator[None]:
        """Keep a screen in view behind an overlay."""
        self._stack.append(screen)
        try:
            yield
        finally:
            self._stack.remove(screen)

    @contextmanager
    def waiting(self, screen: Screen[None]) -> Iterator[Callable[[], None]]:
        """Show a screen until the block ends or calls what it is given. Esc cancels the block."""

        def done() -> None:
            if screen in self._stack:
                self._stack.remove(screen)
                self._escape = None

        self._stack.append(screen)
        self.refresh()
        try:
            with trio.CancelScope() as self._escape:
                yield done
        finally:
            done()

    async def _handle(self, screen: Screen[Any], press: Press) -> None:
        if not (isinstance(press, Click) and press.button == "drop"):  # its press may be refused
            screen.notice = ""
        try:
            outcome = self._dispatch(screen, press)
            while isawaitable(outcome) or isinstance(outcome, Step):
                self.refresh()
                outcome = await outcome if isawaitable(outcome) else self.show_step(outcome)
        except Refusal as refusal:
            screen.notice, screen.notice_style = str(refusal), "bad"

    def _dispatch(self, screen: Screen[Any], press: Press) -> object:
        if isinstance(press, Click):
            for area, handler, drops in reversed(self._compose().clickable):
                x, y = press.x - area.left, press.y - area.top
                if 0 <= x < area.width and 0 <= y < area.height:
                    return handler(x, y, press.button) if drops or press.button != "drop" else None
            return None
        if press == "c-c":
            return self._interrupt()
        if self._blind and press != "q":
            return None
        if isinstance(press, Paste):
            return screen.paste(" ".join(press.text[:LONGEST_PASTE].strip("\r\n").splitlines()))
        if not screen.typing:
            press = VI_KEYS.get(press.lower(), press.lower())
        for binding in screen.bindings():
            if binding.key == press:
                return binding.run()
        return screen.key(press)

    async def _interrupt(self) -> None:
        """A second Ctrl-C, while the question is up, does not ask again."""
        ask, self.may_quit = self.may_quit, None
        if not ask or await ask():
            self._running.cancel()
            await trio.lowlevel.checkpoint()
        self.may_quit = ask

    async def _listen(self) -> None:
        def deliver(presses: list[Press]) -> None:
            self._bursts.append(burst := deque[Press]())
            for press in presses:
                row = press.y if isinstance(press, Click) and press.button != "drop" else None
                on_hints = row is not None and row == self.terminal.size[1] - 1
                if self._escape and (on_hints or press in ("escape", "c-c")):
                    self._escape.cancel()
                    if press != "c-c":
                        continue
                burst.append(press)
            if not burst:  # Ctrl-L or Ctrl-Z, which repaint even while no screen is listening
                self.refresh()
            self.wake()

        await self.terminal.read(deliver)
        self._running.cancel()

    async def _paint(self) -> None:
        while True:
            again = float("inf")
            if self._stack:
                frame = self._compose()
                self.terminal.paint(frame, self.theme)
                again, self._blind = frame.again, frame.blind
            with trio.CancelScope() as self._nap:
                with trio.CancelScope(shield=True):
                    await self.terminal.send()
                await trio.sleep_until(again)

    def _compose(self) -> Frame:
        theme, now = self.theme, trio.current_time()
        ascii = theme.ascii or self.terminal.wide
        canvas = Canvas.blank(*self.terminal.size, now, ascii, theme.name == "mono")
        canvas.frame.fills = theme.name == "colour"
        if canvas.width < SMALLEST[0] or canvas.height < SMALLEST[1]:
            too_small(canvas, 80, 24)
            return canvas.frame
        bottom = max((n for n, each in enumerate(self._stack) if not each.overlay), default=0)
        for screen in self._stack[bottom:]:
            canvas.frame.clickable.clear()
            canvas.frame.blind, canvas.frame.cursor = False, None
            screen.draw(canvas)
        return canvas.frame
