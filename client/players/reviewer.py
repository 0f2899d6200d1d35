"""Reviews games in worker processes, so that no table waits for a search."""

import os
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, get_args

import trio
from msgspec import json

from linkcable.client.tasks import worker
from linkcable.client.timer import timer
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record
from linkcable.engine.review import PASSES, Mark, judge_last, review

DEEP_MOVES = 200
"""A longer game shares out the thinking time of one this long."""
LONGEST = 60
"""Seconds for which one review may hold a worker."""
MOST_FOR_ONE = 2
ONE_MOVE = 0.25
"""Seconds of thought for a move that is judged on its own."""

Hear = Callable[[Mark], None]
Scope = Literal["whole", "last"]
"""Which of a record's moves are to be marked."""
Reviews = Callable[[Record, Scope, Hear], Awaitable[None]]


class ReviewQueue:
    """Any number of viewers can share one. A viewer who leaves gives up their place.

    Single moves have a worker of their own, so that they never wait behind a whole game.
    """

    def __init__(self, workers: int = 1, waiting: int = 16) -> None:
        self._workers = {scope: trio.CapacityLimiter(workers) for scope in get_args(Scope)}
        self._room = dict.fromkeys(self._workers, workers + waiting)
        self._asked = Counter[tuple[str, Scope]]()

    def for_guest(self, guest: str) -> Reviews:
        """One person's share of it, however many tabs they have."""

        async def review(record: Record, scope: Scope, hear: Hear) -> None:
            if self._asked[guest, scope] >= MOST_FOR_ONE:
                raise Illegal("Your other tabs have reviews under way. Close one first.", "limit")
            self._asked[guest, scope] += 1
            try:
                await self(record, scope, hear)
            finally:
                self._asked -= Counter([(guest, scope)])

        return review

    async def __call__(self, record: Record, scope: Scope, hear: Hear) -> None:
        if not self._room[scope]:
            raise Illegal("Too many reviews are waiting. Try again in a minute.", "limit")
        self._room[scope] -= 1
        try:
            async with self._workers[scope]:
                with trio.move_on_after(LONGEST):
                    await _run_worker(record, scope, hear)
                    return
            raise Illegal(f"The review was stopped at its limit of {LONGEST} s.", "limit")
        except OSError as error:
            raise Illegal(f"The review could not start: {error.strerror}.") from error
        finally:
            self._room[scope] += 1


async def _run_worker(record: Record, scope: Scope, hear: Hear) -> None:
    async with worker(__name__) as process:
        with suppress(trio.BrokenResourceError):  # the exit status will tell
            await process.input.send_all(json.encode((record, scope)) + b"\n")
        rest = b""
        async for data in process.output:
            *lines, rest = (rest + data).split(b"\n")
            for line in lines:
                hear(json.decode(line, type=Mark))
        if status := await process.wait():
            raise Illegal(f"The review stopped with exit status {status}.")


def _work() -> None:
    """If the parent has gone, the next write fails and so ends the process."""
    if sys.platform != "win32":
        os.nice(5)
    record, scope = json.decode(sys.stdin.buffer.readline(), type=tuple[Record, Scope])
    share = DEEP_MOVES / max(len(record.acts), DEEP_MOVES)
    marks = review(record, timer, [seconds * share for seconds in PASSES])
    for mark in marks if scope == "whole" else [judge_last(record, timer(ONE_MOVE))]:
        sys.stdout.buffer.write(json.encode(mark) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
