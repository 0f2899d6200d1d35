"""Tasks that last as long as a block."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from time import monotonic

import trio


@asynccontextmanager
async def background() -> AsyncIterator[trio.Nursery]:
    """A nursery that is cancelled when the block ends, and that lets a lone error out unwrapped.

    One error that several tasks raise, as all who wait on an ended session do, is a lone error.
    """
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup) and len(set(error.exceptions)) == 1:
            error = error.exceptions[0]
        raise error from error.__cause__


def timer(seconds: float) -> Callable[[], float]:
    """Starts now. Gives the share of `seconds` that has gone, in any thread."""
    started = monotonic()
    return lambda: (monotonic() - started) / seconds
