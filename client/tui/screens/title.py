"""The title screen, and the pictures that introduce things."""

from functools import cache
from math import atan2, cos, hypot, sin, tau

from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.start import MENU, IntroScreen, PasswordScreen, TitleScreen
from linkcable.client.tui.canvas import Canvas, Intent, wrap
from linkcable.client.tui.lettering import draw_heading
from linkcable.client.tui.screens.view import PickingView, View, body_of

KEYPAD = ("■ ■ ■ ■ ■", "■ ■ ■ ■ ■")


class TitleView(PickingView[TitleScreen]):
    def __init__(self, screen: TitleScreen) -> None:
        super().__init__(screen)
        self.picker.follow([row.subject for row in screen.rows], start=screen.first_choice)

    def hint(self) -> Toned:
        label, about = MENU[self.picker.subject]
        return f"{label} {about}" if about else "", "dim"

    def draw(self, canvas: Canvas) -> None:
        body, rows = body_of(canvas), self.screen.rows
        canvas.part(0, 0, canvas.width - 1).right(0, self.screen.own_name, "dim")
        page = body.middle(72, 10 + len(MENU))
        if page.width == 72:
            _draw_calculator(page.part(0, 0, 15), "● ○ ● ○ ●", " ○ ● ○ ● ")
            _draw_calculator(page.part(57, 0, 15), "1 2 ⚑ · ·", "  1 2 ✱ ·")
            page.put(7, 8, f"╰{'─' * 56}╯", "accent")
        draw_heading(page.part(0, 1), "LINKCABLE", "accent")
        page.centre(5, "Checkers · Colony · Minesweeper")
        page.centre(6, "2 calculator play, at last", "dim")
        page.centre(page.height - len(MENU) - 1, self.screen.unfinished, "good")
        menu = page.part((page.width - 18) // 2, page.height - len(MENU), 18)
        self.picker.draw(menu, lambda n: rows[n].cells, lambda n: self.choose(rows[n].subject))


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


class IntroView(View[IntroScreen]):
    """Minesweeper's spiked mine, with the directions beside it."""

    KEYS = (
        ("Arrows", "move"),
        ("Space", "opens a cell"),
        ("f", "places a flag"),
        ("Enter", "finishes, with all flags placed"),
    )

    def draw(self, canvas: Canvas) -> None:
        page = body_of(canvas).middle(76, 17)
        page.part(1, 2).lines(spiked_mine(), "strong")
        words = page.part(28, 0)
        lines = wrap(self.screen.help, words.width)
        words.part(0, 1).lines(lines)
        for y, (key, meaning) in enumerate(self.KEYS, len(lines) + 2):
            words.put(0, y, key, "key")
            words.put(8, y, meaning)
        page.button("close")

    def key(self, key: str) -> Intent:
        return Intent("close")


class PasswordView(View[PasswordScreen]):
    def draw(self, canvas: Canvas) -> None:
        canvas.centre(canvas.height // 2, "This host has a password.")
