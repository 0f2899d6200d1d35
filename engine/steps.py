"""Long work is a generator, which yields between its steps."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")


def finished(steps: Generator[None, None, T]) -> T:
    """The result of something that goes in steps, for a caller whom nobody is waiting on."""
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return cast(T, done.value)
