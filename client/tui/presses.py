"""Turns prompt_toolkit's keys into the keys, clicks and pastes that screens take."""

import re
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from linkcable.client.tui.canvas import Button

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_BUTTONS: dict[str, Button] = {"0M": "left", "1M": "middle", "2M": "right", "0m": "drop"}
_BUTTONS |= {"LEFT": "left", "MIDDLE": "middle", "RIGHT": "right"}


class Click(NamedTuple):
    x: int
    y: int
    button: Button


class Paste(NamedTuple):
    text: str


Press = str | Click | Paste
"""A character, a key's name such as "up" or "enter", a click, or pasted text."""


class Decoder:
    def __init__(self) -> None:
        self._pressed_at = (-1, -1)
        self._half = ""

    def press(self, key: KeyPress) -> Press | None:
        half, self._half = self._half, ""
        if "\ud800" <= key.key <= "\udbff":  # Windows sends an emoji as two UTF-16 halves
            self._half = key.key
            return None
        if half and "\udc00" <= key.key <= "\udfff":
            return _joined(half + key.key)
        press = _press(key)
        return press if press and self._counts(press) else None

    def _counts(self, press: Press) -> bool:
        """Letting go of a button where it was pressed is only the end of a click."""
        if not isinstance(press, Click):
            return True
        before, self._pressed_at = self._pressed_at, (press.x, press.y)
        return press.button != "drop" or before != self._pressed_at


def _joined(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _press(key: KeyPress) -> Press | None:
    if key.key == Keys.BracketedPaste:  # the old Windows console's is any burst with a line break
        return Paste(_joined(key.data))
    if key.key == Keys.Vt100MouseEvent:
        found = re.fullmatch(r"\x1b\[<(\d+);(\d+);(\d+)([Mm])", key.data)
        code = found[1] + found[4] if found else ""
        if found and code in _BUTTONS:
            return Click(int(found[2]) - 1, int(found[3]) - 1, _BUTTONS[code])
        return {"64M": "wheel-up", "65M": "wheel-down"}.get(code)
    if key.key == Keys.WindowsMouseEvent:
        name, action, column, row = key.data.split(";")
        if action in ("MOUSE_DOWN", "MOUSE_UP"):
            button = _BUTTONS.get(name, "left") if action == "MOUSE_DOWN" else "drop"
            return Click(int(column), int(row), button)
        return {"SCROLL_UP": "wheel-up", "SCROLL_DOWN": "wheel-down"}.get(action)
    name = key.key.value if isinstance(key.key, Keys) else key.key
    return _NAMES.get(name, name)
