"""What a referee does unasked: timers, and long jobs in short steps between other requests."""

import heapq
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import count
from math import inf
from typing import Protocol

Job = Generator[None, None, None]
"""Yields every millisecond or so. After a yield, anything may have changed."""


class Timed(Protocol):
    def tick(self, now: float) -> None: ...


class Scheduler:
    def __init__(self) -> None:
        self.on_sooner: Callable[[], None] = lambda: None
        """Called when `next_due` may have become sooner."""
        self.now = 0.0
        """The time of the step that a job is taking."""
        self._timers: dict[Timed, tuple[float, int, Timed]] = {}
        self._heap: list[tuple[float, int, Timed]] = []
        """The timers, and some that have since been replaced or cancelled."""
        self._order = count()
        self._jobs: deque[tuple[object, Job]] = deque()

    def wake(self, owner: Timed, when: float) -> None:
        """Call `owner.tick` at that time or sooner."""
        timer = self._timers.get(owner)
        if when < (timer[0] if timer else inf):
            self._timers[owner] = timer = when, next(self._order), owner
            heapq.heappush(self._heap, timer)
            if len(self._heap) > 2 * len(self._timers) + 64:
                self._heap = sorted(self._timers.values())
            if self._heap[0] is timer:
                self.on_sooner()

    def step(self, owner: object, job: Job, now: float) -> None:
        """Take a job's next step, and queue the rest."""
        self.now = now
        for _ in job:
            self._jobs.append((owner, job))
            self.on_sooner()
            break

    def cancel(self, owner: object) -> None:
        self._timers.pop(owner, None)  # type: ignore[call-overload]
        for entry in [entry for entry in self._jobs if entry[0] is owner]:
            self._jobs.remove(entry)
            entry[1].close()

    def next_due(self) -> float:
        return -inf if self._jobs else self._heap[0][0] if self._heap else inf

    def due(self, now: float) -> Iterator[tuple[object, Callable[[float], None]]]:
        """The timers that have run out, and then one step of one job, each with its owner."""
        while self._heap and self._heap[0][0] <= now:
            _, _, owner = timer = heapq.heappop(self._heap)
            if self._timers.get(owner) is timer:
                del self._timers[owner]
                yield owner, owner.tick
        if self._jobs:
            worker, job = self._jobs.popleft()
            yield worker, partial(self.step, worker, job)


class Chore:
    """A job that works until nothing is left for it, so that one run at a time is enough."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._is_running = False

    def run(self, steps: Callable[[], Iterator[None]], now: float) -> None:
        def job() -> Job:
            try:
                yield from steps()
            finally:
                self._is_running = False

        if not self._is_running:
            self._is_running = True
            self._scheduler.step(self, job(), now)
