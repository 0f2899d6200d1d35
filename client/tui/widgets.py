"""The pieces that screens share: a list to choose from, dialogs, and a line of text to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import trio

from linkcable.client.model.actions import Action, Menu
from linkcable.client.tui.canvas import Canvas, cells, columns, width_of, wrap
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.engine.game import LEVELS
from linkcable.engine.text import printable

LONGEST_TEXT = 200
STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "pageup": -15, "pagedown": 15}
KEYS = {
    "accept": "y", "decline": "n", "start": "s enter", "computer": "a", "claim": "x",
    "rematch": "r", "hint": "i", "takeback": "u", "draw": "d", "move": "t :", "replay": "v",
    "earlier": ",", "later": ".", "say": "c", "who": "w", "lobby": "o", "select": "space enter",
    "open": "space", "flag": "f", "finish": "enter", "flagging": "m", "pause": "p", "view": "tab",
    "sit": "enter", "watch": "w", "new": "n", "code": "#", "standings": "s", "past": "p",
    "remove": "x", "run": "space", "previous": "left", "next": "right", "last": "end",
    "faster": "+", "save": "s", "play_on": "p", "release": "f",
    "review": "e", "end_review": "e", "mistake": "n", "better": "b", "flip": "f", "retry": "r",
    "solution": "s", "following": "n", "list": "o",
    "take_up": "y", "turn_down": "n", "announce": "!", "change": "g", "tournament": "t",
    "anyone": "a", "people": "u", "next_round": "s", "enter": "o", "sit_out": "o", "withdraw": "x",
    "pause_rounds": "p", "resume_rounds": "p", "correct": "r", "end": "e", "challenge": "c",
    "last_game": "v", "yes": "y", "won": "w", "drew": "d", "lost": "o",
} | {f"level-{level}": str(level) for level in LEVELS}  # fmt: skip
"""The keys of the model's actions, by id. Only the first is shown."""


def bind(ui: UI, actions: Sequence[Action], **own: Callable[[], object] | None) -> list[Binding]:
    """Give keys to those on offer. `own` says how the terminal runs some, or None to drop one."""
    return [
        Binding(key.replace("space", " "), "" if index else each.label, run)
        for each in actions
        if (run := own.get(each.id, partial(enter_text, ui, each) if each.asks else each.run))
        for index, key in enumerate(KEYS.get(each.id, "").split() if each.offered else ())
    ]


async def enter_text(ui: UI, action: Action, start: str = "") -> object:
    text = await ui.show(Prompt(ui, action.asks, start, by_line=action.id == "move"))
    return action.run(text) if text else None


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
        width = min(max(longest + 4, width_of(self._title) + 2, 30), 72, canvas.width - 4)
        lines = [line for each in self._text.split("\n") for line in wrap(each, width)]
        lines = [*lines, ""] if self._text else []
        height = min(len(lines) + len(self._rows) + 2, canvas.height - 2)
        inside = canvas.middle(width + 4, height).box(self._title)
        inside.lines(lines)
        self._picker.draw(inside.part(0, len(lines)), len(self._rows), self._rows.__getitem__)
        self.draw_hints(canvas.part(0, canvas.height - 1))

    def key(self, key: str) -> object:
        if key in self._keys and key not in (" ", "enter"):
            self.close(self._keys.index(key))
            return None
        if len(key) == 1 and key != " ":  # an unmarked paste, whose next letter must not answer
            self.ui.burst.clear()
        return self._picker.key(key, len(self._rows))


class MenuDialog(Dialog):
    """Its owner closes it when its choices are no longer on offer."""


async def confirm(ui: UI, title: str, text: str, yes: str, no: str) -> bool:
    return await ui.show(Dialog(ui, title, text, [["n", no], ["y", yes]], ["n", "y"])) == 1


async def choose(
    ui: UI, title: str, text: str, ways: Sequence[Binding], rows: Sequence[Sequence[str]] = ()
) -> object:
    """Offer a menu, and run the way that is chosen. `rows` follow it, only to be read."""
    has_keys = any(each.key for each in ways)
    shown = [[e.key_name, e.label] if has_keys else [e.label] for e in ways]
    shown += [[", ".join(row)] for row in rows]
    index = await ui.show(MenuDialog(ui, title, text, shown, [each.key for each in ways]))
    return ways[index].run() if index is not None and index < len(ways) else None


async def show_menu(ui: UI, menu: Menu) -> object:
    ways = [Binding(KEYS.get(each.id, ""), each.label, each.run) for each in menu.choices]
    if [each.id for each in menu.choices] == ["yes"]:  # so that a stray Enter does not agree
        ways.insert(0, Binding("n", "no", lambda: None))
    return await choose(ui, menu.title, menu.text, ways, menu.rows)


async def show_help(screen: Screen[Any], title: str = "Keys", text: str = "") -> object:
    ways = [each for each in screen.bindings() if each.label and each.key not in ("?", "escape")]
    return await choose(screen.ui, title, text, [Binding("escape", "back", lambda: None), *ways])


class Prompt(Screen[str]):
    """A line of text, typed where the status line is.

    Some terminals do not mark a paste. So when a burst arrives at an open prompt, a line break
    with more text after it is a space, unless `by_line` says that each line is an entry.
    """

    overlay = typing = True

    def __init__(
        self, ui: UI, label: str, text: str = "", *, secret: bool = False, by_line: bool = False
    ) -> None:
        from prompt_toolkit.buffer import Buffer

        super().__init__(ui)
        self._label, self._secret, self._by_line = label, secret, by_line
        self._buffer, self._opened_by = Buffer(), ui.burst
        self.paste(text)

    def draw(self, canvas: Canvas) -> None:
        line = canvas.part(0, canvas.height - 2, height=1)
        line.fill()
        x = line.put(1, 0, f"{self._label}: ", "accent")
        text = "*" * len(self._buffer.text) if self._secret else self._buffer.text
        shown, cursor = cells(text), width_of(text[: self._buffer.cursor_position])
        first = max(0, cursor - (line.width - x - 2))
        if first < len(shown) and not shown[first][0]:  # the second half of a wide character
            first += 1
        line.paste(x, 0, shown[first:])
        canvas.frame.cursor = line.left + x + cursor - first, line.top
        self.draw_hints(canvas.part(0, canvas.height - 1))

    def bindings(self) -> list[Binding]:
        return [Binding("enter", "done", self._enter), Binding("escape", "cancel", self.close)]

    def paste(self, text: str) -> None:
        self._buffer.insert_text(printable(text)[: LONGEST_TEXT - len(self._buffer.text)])

    def key(self, key: str) -> None:
        buffer, document = self._buffer, self._buffer.document
        start, end = document.get_start_of_line_position(), document.get_end_of_line_position()
        word = document.find_start_of_previous_word(WORD=True) or start
        moves = {"left": -1, "c-b": -1, "right": 1, "c-f": 1, "home": start, "c-a": start}
        moves |= {"end": end, "c-e": end, "c-left": word}
        moves["c-right"] = document.find_next_word_ending(WORD=True) or end
        deletions = {"backspace": -1, "delete": 1, "c-d": 1, "c-w": word, "c-u": start, "c-k": end}
        if len(key) == 1:
            buffer.insert_text(key[: LONGEST_TEXT - len(buffer.text)])
        elif key in moves:
            buffer.cursor_position += moves[key]
        elif (count := deletions.get(key, 0)) < 0:
            buffer.delete_before_cursor(-count)
        else:
            buffer.delete(count)

    def _enter(self) -> None:
        burst = self.ui.burst
        after = next((press for press in burst if press not in ("enter", "tab")), "")
        more_text = isinstance(after, str) and len(after) == 1
        if more_text and burst is not self._opened_by and not self._by_line:
            self.paste(" ")
        else:
            self.close(self._buffer.text.strip())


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
