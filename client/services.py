"""Gives a navigator its clock, threads and review workers, under Trio."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import trio

from linkcable.client.flows import Pending
from linkcable.engine.record import Record

if TYPE_CHECKING:
    from linkcable.client.players.reviewer import Reviews
    from linkcable.engine.review import Mark

T = TypeVar("T")


class TrioServices:
    def __init__(self, nursery: trio.Nursery, reviews: "Reviews | None" = None) -> None:
        """Without `reviews`, there is a queue for this navigator alone."""
        self._nursery, self._reviews = nursery, reviews
        self.on_progress: Callable[[], object] = lambda: None

    def now(self) -> float:
        return trio.current_time()

    def sleep(self, seconds: float) -> Pending[None]:
        return self._start(partial(trio.sleep, max(seconds, 0)))

    def think(self, function: Callable[[], T]) -> Pending[T]:
        return self._start(lambda: trio.to_thread.run_sync(function, abandon_on_cancel=True))

    def review(self, record: Record, hear: Callable[["Mark"], None]) -> Pending[None]:
        def hear_and_show(mark: "Mark") -> None:
            hear(mark)
            self.on_progress()

        return self._start(partial(self._queue(), record, "whole", hear_and_show))

    def judge(self, record: Record) -> Pending["Mark"]:
        async def last_mark() -> "Mark":
            marks: list[Mark] = []
            await self._queue()(record, "last", marks.append)
            return marks[0]

        return self._start(last_mark)

    def _queue(self) -> "Reviews":
        from linkcable.client.players.reviewer import ReviewQueue

        self._reviews = self._reviews or ReviewQueue()
        return self._reviews

    def _start(self, work: Callable[[], Awaitable[T]]) -> Pending[T]:
        async def run() -> None:
            with scope:
                try:
                    pending.resolve(await work())
                except Exception as error:  # whoever waits for the result gets this instead
                    pending.fail(error)
                self.on_progress()

        pending, scope = Pending[T](), trio.CancelScope()
        pending.cancel = scope.cancel
        self._nursery.start_soon(run)
        return pending
