"""Draws the navigator's dialog: a menu over the screen, or a line of text to type."""

from collections import deque

from linkcable.client.app.actions import Action, Menu
from linkcable.client.tui.canvas import Canvas, Intent, cells, columns, width_of, wrap
from linkcable.client.tui.presses import Press
from linkcable.client.tui.widgets import KEY, Picker, key_name
from linkcable.engine.text import harmless

LONGEST_TEXT = 500


class MenuBox:
    def __init__(self, menu: Menu) -> None:
        self.menu, self._picker = menu, Picker()
        has_keys = any(each.key for each in menu.choices)
        self._rows = [[key_name(e), e.label] if has_keys else [e.label] for e in menu.choices]
        self._rows += [[", ".join(row)] for row in menu.rows]
        self._picker.follow([""] * len(self._rows))

    def draw(self, canvas: Canvas) -> None:
        title, text = self.menu.title, self.menu.text
        longest = max(map(width_of, [*text.split("\n"), *columns(self._rows, 66)]))
        width = min(max(longest + 4, width_of(title) + 2, 30), 72, canvas.width - 4)
        lines = [line for each in text.split("\n") for line in wrap(each, width)]
        lines = [*lines, ""] if text else []
        height = min(len(lines) + len(self._rows) + 2, canvas.height - 2)
        inside = canvas.middle(width + 4, height).box(title)
        inside.lines(lines)
        self._picker.draw(inside.part(0, len(lines)), self._rows.__getitem__, self._choose)

    def key(self, key: str) -> Intent | None:
        if key in ("space", "enter"):
            return self._choose(self._picker.index)
        self._picker.key(key)
        return next((Intent(each.ref) for each in self.menu.choices if key in each.keys), None)

    def _choose(self, index: int) -> Intent:
        """A row that is only there to be read closes the menu."""
        choices = self.menu.choices
        return Intent(choices[index].ref) if index < len(choices) else Intent(KEY, "escape")


class LineEditor:
    """A line of text, typed where the status line is."""

    def __init__(self, action: Action, text: str, opened_by: deque[Press]) -> None:
        from prompt_toolkit.buffer import Buffer

        self.action = action
        self._buffer, self._opened_by = Buffer(), opened_by
        self.paste(text)

    @property
    def text(self) -> str:
        return self._buffer.text

    def draw(self, canvas: Canvas, label: str, prefix: str = "") -> None:
        line = canvas.part(0, canvas.height - 2, height=1)
        line.fill()
        x = line.put(line.put(1, 0, f"{label}: ", "accent"), 0, prefix)
        text = "*" * len(self.text) if self.action.is_secret else self.text
        typed, cursor = cells(text), width_of(text[: self._buffer.cursor_position])
        first = max(0, cursor - (line.width - x - 2))
        if first < len(typed) and not typed[first][0]:  # the second half of a wide character
            first += 1
        line.paste(x, 0, typed[first:])
        canvas.frame.cursor = line.left + x + cursor - first, line.top

    def paste(self, text: str) -> None:
        self._buffer.insert_text(harmless(text)[: LONGEST_TEXT - len(self.text)])

    def is_line_break(self, burst: deque[Press]) -> bool:
        """Whether an Enter is part of a paste, which some terminals do not mark.

        It is if more text follows it in a burst that arrived at the open prompt.
        """
        after = next((press for press in burst if press not in ("enter", "tab")), "")
        return isinstance(after, str) and len(after) == 1 and burst is not self._opened_by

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
