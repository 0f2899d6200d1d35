"""The pieces that screens share: a list to choose from, dialogs, and a line of text to type."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable

import trio

from linkcable.client.tui.canvas import Canvas, cells, columns, width_of, wrap
from linkcable.client.tui.ui import UI, Action, Screen

LONGEST_TEXT = 200
STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "pageup": -15, "pagedown": 15}


class Picker:
    """Rows of cells, one of them chosen. Scrolls when there are more than fit."""

    def __init__(self, pick: Callable[[int], object]) -> None:
        self._pick = pick
        self.index = self._first = 0

    def draw(self, area: Canvas, count: int, row: Callable[[int], Sequence[str]]) -> None:
        self.move(0, count)
        self._first = max(0, min(self._first, self.index, count - area.height))
        self._first = max(self._first, self.index - area.height + 1)
        shown = range(self._first, min(count, self._first + area.height))
        for y, line in enumerate(columns([row(index) for index in shown], area.width - 4)):
            chosen = shown[y] == self.index
            strip = area.part(0, y, height=1)
            strip.fill(style := "chosen" if chosen else "")
            strip.put(0, 0, f"{'▸' if chosen else ' '} {line}", style)
            strip.button(partial(self._click, shown[y]))
        if shown and shown[0]:
            area.right(0, "↑", "key")
            area.part(area.width - 2, 0, 2, 1).button(lambda: self.move(-area.height, count))
        if shown and shown[-1] < count - 1:
            area.right(area.height - 1, "↓", "key")
            area.part(area.width - 2, area.height - 1).button(lambda: self.move(area.height, count))

    def key(self, key: str, count: int) -> object:
        self.move({"home": -count, "end": count}.get(key) or STEPS.get(key, 0), count)
        return self._pick(self.index) if count and key in (" ", "enter") else None

    def move(self, by: int, count: int) -> None:
        self.index = max(0, min(self.index + by, count - 1))

    def _click(self, index: int) -> object:
        self.index = index
        return self._pick(index)


class Dialog(Screen[int]):
    """Some text and a few choices. Its result is the index of the choice; Esc gives None."""

    overlay = True

    def __init__(
        self, ui: UI, title: str, text: str, rows: Sequence[Sequence[str]], keys: Sequence[str] = ()
    ) -> None:
        """`keys` has a shortcut for each row, if they have any."""
        super().__init__(ui)
        self._title, self._text, self._rows, self._keys = title, text, rows, keys
        self._picker = Picker(self.close)

    def draw(self, canvas: Canvas) -> None:
        longest = max(map(width_of, [*self._text.split("\n"), *columns(self._rows, 66)]))
        width = min(max(longest + 4, 30), 72, canvas.width - 4)
        lines = [line for each in self._text.split("\n") for line in wrap(each, width)]
        lines = [*lines, ""] if self._text else []
        height = min(len(lines) + len(self._rows) + 2, canvas.height - 2)
        inside = canvas.middle(width + 4, height).box(self._title)
        for y, line in enumerate(lines):
            inside.put(0, y, line)
        self._picker.draw(inside.part(0, len(lines)), len(self._rows), self._rows.__getitem__)
        self.draw_hints(canvas.part(0, canvas.height - 1))

    def key(self, key: str) -> object:
        if key in self._keys and key not in (" ", "enter"):
            self.close(self._keys.index(key))
            return None
        return self._picker.key(key, len(self._rows))


async def tell(ui: UI, title: str, text: str) -> None:
    await ui.show(Dialog(ui, title, text, [["OK"]]))


async def confirm(ui: UI, title: str, text: str, yes: str, no: str) -> bool:
    return await ui.show(Dialog(ui, title, text, [["n", no], ["y", yes]], ["n", "y"])) == 1


async def choose(ui: UI, title: str, text: str, actions: Sequence[Action]) -> object:
    """Offer actions as a menu, and run the one that is chosen."""
    rows = [[action.key_name, action.label] for action in actions]
    dialog = Dialog(ui, title, text, rows, [action.key for action in actions])
    index = await ui.show(dialog)
    outcome = None if index is None else actions[index].run()
    return await outcome if isawaitable(outcome) else outcome


class Prompt(Screen[str]):
    """A line of text, typed where the status line is."""

    overlay = typing = True

    def __init__(self, ui: UI, label: str, text: str = "", *, secret: bool = False) -> None:
        super().__init__(ui)
        self._label, self._text, self._secret = label, text, secret

    def draw(self, canvas: Canvas) -> None:
        line = canvas.part(0, canvas.height - 2, height=1)
        line.fill()
        x = line.put(1, 0, f"{self._label}: ", "accent")
        text = cells("*" * len(self._text) if self._secret else self._text)
        tail = text[max(0, len(text) - (line.width - x - 2)) :]
        line.put(line.paste(x, 0, tail[1:] if tail and not tail[0][0] else tail), 0, " ", "chosen")
        self.draw_hints(canvas.part(0, canvas.height - 1))

    def actions(self) -> list[Action]:
        done = Action("enter", "done", lambda: self.close(self._text.strip()))
        return [done, Action("escape", "cancel", self.close)]

    def key(self, key: str) -> None:
        if key in ("backspace", "c-u"):
            self._text = self._text[:-1] if key == "backspace" else ""
        elif len(key) == 1 and len(self._text) < LONGEST_TEXT:
            self._text += key


class Waiting(Screen[None]):
    """Says what is taking a moment. Keys pressed meanwhile are kept for the next screen."""

    overlay = True

    def __init__(self, ui: UI, text: str) -> None:
        super().__init__(ui)
        self._text, self._shows_at = text, trio.current_time() + 0.15

    def draw(self, canvas: Canvas) -> None:
        if canvas.now < self._shows_at:
            canvas.again(self._shows_at)
        else:
            canvas.middle(width_of(self._text) + 6, 3).box().centre(0, self._text)
            self.draw_hints(canvas.part(0, canvas.height - 1))
