"""Short messages to the person, and how long each is shown."""

from collections import deque
from math import inf
from typing import Literal, NamedTuple

Tone = Literal["", "accent", "strong", "dim", "good", "bad", "ice"]
"""Each front end turns it into a colour."""
Toned = tuple[str, Tone]

MOST_WAITING = 4


class Notice(NamedTuple):
    text: str
    tone: Tone = "accent"

    @property
    def seconds(self) -> float:
        """Long enough to read it."""
        return 2 + len(self.text) / 20


class Notices:
    """One is shown at a time. A refusal is shown at once, and news waits for its turn."""

    def __init__(self) -> None:
        self.current: Notice | None = None
        self.until = inf
        self._waiting: deque[Notice] = deque(maxlen=MOST_WAITING)

    def add(self, notice: Notice, now: float) -> None:
        if notice.tone == "bad":
            self._show(notice, now)
        elif notice != self.current and notice not in self._waiting:
            self._waiting.append(notice)
            self.tick(now)

    def dismiss(self, now: float) -> None:
        """The person has done something else, and so has read it."""
        self._show(self._waiting.popleft() if self._waiting else None, now)

    def drop_refusal(self, now: float) -> None:
        """What was refused no longer matters."""
        if self.current and self.current.tone == "bad":
            self.dismiss(now)

    def tick(self, now: float) -> None:
        if not self.current or now >= self.until:
            self.dismiss(now)

    def _show(self, notice: Notice | None, now: float) -> None:
        self.current = notice
        self.until = now + notice.seconds if notice else inf
