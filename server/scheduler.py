"""What a referee must do without being asked: ring each table's alarm, and finish slow deals."""

import heapq
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import partial
from math import inf

from linkcable.server.table.table import Table

Dealing = Generator[None, None, str]
Chore = tuple[Table, Callable[[float], None]]


class Scheduler:
    def __init__(self) -> None:
        self.on_sooner: Callable[[], None] = lambda: None
        """Called when `next_due` may have become sooner."""
        self._alarms: dict[str, tuple[float, Table]] = {}
        self._queue: list[tuple[float, str]] = []
        """A heap of the alarms, and of some that have since been replaced or cancelled."""
        self._deals: deque[tuple[Table, Dealing]] = deque()

    def wake(self, table: Table, when: float) -> None:
        alarm = self._alarms.get(table.code)
        if when < (alarm[0] if alarm else inf):
            self._alarms[table.code] = when, table
            heapq.heappush(self._queue, (when, table.code))
            if len(self._queue) > 2 * len(self._alarms) + 64:
                self._queue = sorted((due, code) for code, (due, _) in self._alarms.items())
            if self._queue[0][0] == when:
                self.on_sooner()

    def deal(self, table: Table, steps: Dealing, now: float) -> None:
        """Take one short step of a deal, and leave the rest until other tables have had a turn."""
        try:
            next(steps)
        except StopIteration as done:
            table.begin(done.value, now)
        else:
            self._deals.append((table, steps))
            self.on_sooner()

    def cancel(self, table: Table) -> None:
        self._alarms.pop(table.code, None)
        if table.dealing:
            table.dealing = False
            self._deals = deque(deal for deal in self._deals if deal[0] is not table)

    def next_due(self) -> float:
        return -inf if self._deals else self._queue[0][0] if self._queue else inf

    def due(self, now: float) -> Iterator[Chore]:
        """The alarms that have come, and then one step of one deal."""
        while self._queue and self._queue[0][0] <= now:
            when, code = heapq.heappop(self._queue)
            if (alarm := self._alarms.get(code)) and alarm[0] == when:
                del self._alarms[code]
                yield alarm[1], alarm[1].tick
        if self._deals:
            table, steps = self._deals.popleft()
            yield table, partial(self.deal, table, steps)
