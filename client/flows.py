"""Work that has to wait, written as generators, so that it needs no event loop of its own.

A flow yields a condition, and whoever runs it takes the next step once that holds. The navigator
runs flows as replies arrive, and `session.finish` runs one under Trio.
"""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar, cast

T = TypeVar("T")

Flow = Generator[Callable[[], object], None, T]


class Pending(Generic[T]):
    """A result that is on its way. In a flow, `yield from` waits for it."""

    def __init__(self) -> None:
        self.is_done = False
        self.cancel: Callable[[], object] = lambda: None
        """Called if the flow that waits for the result is closed first."""
        self._value: T | None = None
        self._error: Exception | None = None

    def resolve(self, value: T) -> None:
        self.is_done = True
        self._value = value

    def fail(self, error: Exception) -> None:
        self.is_done = True
        self._error = error

    def __iter__(self) -> Flow[T]:
        try:
            yield lambda: self.is_done
        finally:
            if not self.is_done:
                self.cancel()
        if self._error:
            raise self._error
        return cast(T, self._value)


class Task:
    """A flow, and how far it has come."""

    def __init__(self, flow: Flow[object]) -> None:
        self._flow = flow
        self.can_go_on: Callable[[], object] = lambda: True
        self.result: object = None

    def advance(self) -> bool:
        """Go as far as is possible now. Returns whether the flow has ended."""
        try:
            while self.can_go_on():
                self.can_go_on = next(self._flow)
        except StopIteration as end:
            self.result = end.value
            return True
        return False

    def cancel(self) -> None:
        self._flow.close()
