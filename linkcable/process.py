"""This process: how it runs and stops."""

import gc
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from linkcable.client.tasks import background


def run(main: Callable[[], Awaitable[None]]) -> int:
    """Run under Trio. A signal to stop cancels `main`, so that every `finally` has its turn.

    Returns that signal's number, or 0.
    """
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    stops = [getattr(signal, name) for name in names if hasattr(signal, name)]
    received = 0

    async def listen(scope: trio.CancelScope) -> None:
        nonlocal received
        # Not one that is ignored, which is how nohup keeps a server alive.
        heeded = [each for each in stops if signal.getsignal(each) != signal.SIG_IGN]
        with trio.open_signal_receiver(*heeded) as signals:
            received = await anext(signals)
        scope.cancel()

    async def supervised() -> None:
        async with background() as nursery:
            nursery.start_soon(listen, nursery.cancel_scope)
            await main()

    gc.freeze()  # what has been imported stays, so no collection need look through it again
    gc.set_threshold(700, 10, 100)  # a full collection holds up 200 tabs for a tenth of a second
    gc.enable()
    trio.run(supervised)
    return received


def allow_many_files() -> None:
    """Each connection takes a descriptor, and the usual soft limit is 1,024 or less."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
