"""Tasks and processes that last as long as a block."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from subprocess import PIPE
from typing import NamedTuple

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


class Worker(NamedTuple):
    input: trio.abc.SendStream
    output: trio.abc.ReceiveStream
    errors: trio.abc.ReceiveStream
    wait: Callable[[], Awaitable[int]]


@asynccontextmanager
async def worker(module: str) -> AsyncIterator[Worker]:
    """Run one of our modules as a process."""
    command = [sys.executable, "-P", "-m", module]
    process = await trio.lowlevel.open_process(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
    assert process.stdin and process.stdout and process.stderr
    try:
        yield Worker(process.stdin, process.stdout, process.stderr, process.wait)
    finally:
        process.kill()
        with trio.CancelScope(shield=True):
            for stream in (process.stdin, process.stdout, process.stderr):
                await stream.aclose()
            await process.wait()
