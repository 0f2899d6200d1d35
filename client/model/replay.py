"""Steps through a recorded game, or plays it back: a race in real time or faster."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

import trio

from linkcable.client.model.actions import Action
from linkcable.client.model.catalog import model_for
from linkcable.client.model.wording import Toned
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record

TURN = 1000
"""Milliseconds that a turn takes in playback, however long it took in the game."""
FASTEST = 16


class Replay:
    def __init__(self, record: Record, note: str = "") -> None:
        """`note` is shown at the end, in place of the result."""
        self.record, self._ending = record, note or f"{record.result}."
        self.title = ", ".join(filter(None, (Replica.before(record).title, record.event)))
        self._unveiled = record.unveiled()
        self.board = model_for(Replica.before(self._unveiled))
        self._facts, self._turns = list(self._unveiled.facts()), self.board.table.kind.has_turns
        self._times = [at for _, at in self._facts]
        if self._turns:  # a resignation is no move, so it shows with the move before it
            self._times = [*accumulate(TURN if isinstance(f, str) else 0 for f, _ in self._facts)]
        self.steps = sorted({0, *self._times})
        self._time, self._speed = 0.0, 1
        self._running_since: float | None = None
        self._seek(0)

    @property
    def place(self) -> int:
        """The index in `steps` of the position shown."""
        return bisect_right(self.steps, self._time) - 1

    def status(self) -> Toned:
        place = f"{self._time / 1000:.1f} of {self.steps[-1] / 1000:.1f} s"
        if self._turns:
            place = f"Move {self.board.table.moves} of {len(self.steps) - 1}"
        return (f"{place}. {self._ending}", "good") if self._time >= self.steps[-1] else (place, "")

    def actions(self) -> list[Action]:
        return [
            Action("run", "run" if self._running_since is None else "pause", self._toggle),
            Action("previous", "back", partial(self.step, -1)),
            Action("next", "on", partial(self.step, 1)),
            Action("last", "last", partial(self.step, len(self.steps))),
            Action("faster", f"{self._speed}x", self._faster),
            Action("play_on", "play from here", offered=bool(self.board.view.as_start())),
            *self.board.actions(),
            Action("save", "save"),
        ]

    def step(self, by: int) -> None:
        self._running_since = None
        self.board.animation.skip()
        self._seek(self.steps[max(0, min(self.place + by, len(self.steps) - 1))])
        if by != 1:
            self.board.animation.skip()

    def advance(self, now: float) -> bool:
        """Call before each drawing. Returns whether the playback is running."""
        if self._running_since is None:
            return False
        if not (self._turns and self.board.animation.running(now)):
            passed = (now - self._running_since) * 1000 * self._speed
            self._seek(min(self._time + passed, self.steps[-1]))
        self._running_since = now if self._time < self.steps[-1] else None
        return True

    def _toggle(self) -> None:
        if self._time >= self.steps[-1]:
            self._seek(0)
        self._running_since = trio.current_time() if self._running_since is None else None

    def _faster(self) -> None:
        self._speed = self._speed * 2 if self._speed < FASTEST else 1

    def _seek(self, time: float) -> None:
        count, self._time = bisect_right(self._times, time), time
        if count < len(self.board.table.facts):
            before, self.board = self.board, model_for(Replica.before(self._unveiled))
            self.board.carry_on(before)
        table = self.board.table
        for fact, at in self._facts[len(table.facts) : count]:
            table.hear(fact, at)
            self.board.heard(trio.current_time())
        table.scene.at = table.facts[-1][1] if self._turns and table.facts else int(time)
