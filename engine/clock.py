"""A game clock with an increment. It never reads the time: it is handed it."""

import re

from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.options import Option

CLOCK = Option(
    "clock",
    "Minutes each, plus seconds a move, such as 5+3",
    "",
    ("", "1+0", "3+2", "5+3", "10+5", "15+10"),
)


def seconds_until(when: int, at: int) -> int:
    """Rounded up, as a countdown shows it."""
    return -((at - when) // 1000)


class Clock:
    """Starts with the game's first move, so nobody is charged for sitting down."""

    __slots__ = ("increment", "left", "running", "since")

    def __init__(self, control: str, seats: int) -> None:
        found = re.fullmatch(r"(\d{1,3}(?:\.\d{1,3})?)(?:\+(\d{1,3}))?", control)
        if not found or not float(found[1]):
            raise Unreadable(f"Cannot read the clock {quoted(control)}. Try 5+3 (minutes+seconds).")
        self.left = [round(float(found[1]) * 60_000)] * seats
        self.increment = int(found[2] or 0) * 1000
        self.running: int | None = None
        self.since = 0

    def read(self, seat: int, at: int) -> int:
        return max(0, self.left[seat] - (at - self.since if seat == self.running else 0))

    def switch(self, seat: int | None, at: int, *, moved: bool) -> int | None:
        """Stop the running side and start `seat`. Returns when its flag will fall."""
        if self.running is not None:
            self.left[self.running] -= at - self.since - (self.increment if moved else 0)
        elif not moved:
            return None
        self.running, self.since = seat, at
        return None if seat is None else at + self.left[seat]
