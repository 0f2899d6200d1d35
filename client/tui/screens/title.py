"""The title screen, and the pictures that introduce things."""

from functools import cache
from math import atan2, cos, hypot, sin, tau

from linkcable.client.tui.canvas import Canvas, wrap
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.client.tui.widgets import Picker
from linkcable.engine.game import Game

LETTERS = {
    "L": ("█  ", "█  ", "▀▀▀"),
    "I": ("█", "█", "▀"),
    "N": ("█▄ █", "█ ▀█", "▀  ▀"),
    "K": ("█ █", "█▀▄", "▀ ▀"),
    "C": ("▄▀▀", "█  ", " ▀▀"),
    "A": ("▄▀▄", "█▀█", "▀ ▀"),
    "B": ("█▀▄", "█▀▄", "▀▀ "),
    "E": ("█▀▀", "█▀ ", "▀▀▀"),
}
LOGO = [" ".join(LETTERS[letter][line] for letter in "LINKCABLE") for line in range(3)]
KEYPAD = ("■ ■ ■ ■ ■", "■ ■ ■ ■ ■")
MENU = {
    "play": ("Play here", "alone, against the computer, or two at this keyboard"),
    "host": ("Host a game", "or a tournament, for anyone on your network with a browser"),
    "join": ("Join a game", "that someone on your network is hosting"),
    "watch": ("Watch a game", "that someone on your network is hosting"),
    "continue": ("Continue", "a game that was left unfinished"),
    "past": ("Past games", "to replay and save"),
    "standings": ("Standings", "and best times"),
    "settings": ("Settings", "your name, and the colours"),
    "quit": ("Quit", ""),
}


class TitleScreen(Screen[str]):
    def __init__(self, ui: UI, name: str, last: str | None, unfinished: str = "") -> None:
        """`unfinished` is a sentence about a game that waits to be continued."""
        super().__init__(ui)
        self._name, self._choices, self._unfinished = name, list(MENU), unfinished
        self._picker = Picker(lambda index: self.close(self._choices[index]))
        self._picker.index = self._choices.index("continue" if unfinished else last or "play")

    def draw(self, canvas: Canvas) -> None:
        label, about = MENU[self._choices[self._picker.index]]
        body = self.draw_frame(canvas, "", f"{label} {about}" if about else "", "dim")
        canvas.part(0, 0, canvas.width - 1).right(0, self._name, "dim")
        page = body.middle(72, 19)
        if page.width == 72:
            _draw_calculator(page.part(0, 0, 15), "● ○ ● ○ ●", " ○ ● ○ ● ")
            _draw_calculator(page.part(57, 0, 15), "1 2 ⚑ · ·", "  1 2 ✱ ·")
            page.put(7, 8, f"╰{'─' * 56}╯", "accent")
        for y, line in enumerate(["", "L I N K C A B L E", ""] if canvas.frame.ascii else LOGO, 1):
            page.centre(y, line, "accent")
        page.centre(5, "Checkers · Colony · Minesweeper")
        page.centre(6, "2 calculator play, at last", "dim")
        page.centre(page.height - len(MENU) - 1, self._unfinished, "good")
        menu = page.part((page.width - 18) // 2, page.height - len(MENU), 18)
        self._picker.draw(menu, len(MENU), lambda index: MENU[self._choices[index]][:1])

    def bindings(self) -> list[Binding]:
        return [
            Binding("enter", "choose", lambda: self.key(" ")),
            Binding("escape", "", self.close),
            Binding("q", "quit", self.close),
        ]

    def key(self, key: str) -> object:
        return self._picker.key(key, len(MENU))


def _draw_calculator(area: Canvas, *display: str) -> None:
    inside = area.part(0, 0, height=8).box()
    inside.lines([f" {line} " for line in display], "lcd")
    for y, line in enumerate(KEYPAD, 3):
        inside.centre(y, line, "dim")


@cache
def spiked_mine(radius: int = 11) -> list[str]:
    """A ball with eight tapering spikes and a glint, two pixels to a character."""

    def inked(x: int, y: int) -> bool:
        distance, off_spike = hypot(x, y), (atan2(y, x) + tau / 16) % (tau / 8) - tau / 16
        along, across = distance * cos(off_spike), abs(distance * sin(off_spike))
        glint = hypot(x + 2.5, y + 2.5) < 1.7
        return not glint and (distance < 0.62 * radius or across < 0.33 * (radius + 0.5 - along))

    span = range(-radius, radius + 1)
    return ["".join(" ▀▄█"[inked(x, y) + 2 * inked(x, y + 1)] for x in span) for y in span[::2]]


class IntroScreen(Screen[None]):
    """Minesweeper's spiked mine, with the directions beside it."""

    KEYS = (
        ("Arrows", "move"),
        ("Space", "opens a cell"),
        ("f", "places a flag"),
        ("Enter", "finishes, with all flags placed"),
    )

    def __init__(self, ui: UI, kind: type[Game]) -> None:
        super().__init__(ui)
        self._kind = kind

    def draw(self, canvas: Canvas) -> None:
        page = self.draw_frame(canvas, self._kind.title).middle(76, 17)
        page.part(1, 2).lines(spiked_mine(), "strong")
        words = page.part(28, 0)
        lines = wrap(self._kind.rules, words.width)
        words.part(0, 1).lines(lines)
        for y, (key, meaning) in enumerate(self.KEYS, len(lines) + 2):
            words.put(0, y, key, "key")
            words.put(8, y, meaning)
        page.button(self.close)

    def bindings(self) -> list[Binding]:
        return [Binding(" ", "play", self.close)]

    def key(self, key: str) -> None:
        self.close()
