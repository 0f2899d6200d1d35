"""A computer player: an ordinary client in a process of its own.

Its link is its standard input and output, which its parent joins to a referee. So it needs no port,
and it ends when its parent does, however that happens.
"""

import os
import subprocess
import sys
from contextlib import suppress
from random import Random

import trio
from msgspec import json

from linkcable.client.bot import take_turns
from linkcable.client.session.link import Dial, LinkError
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.errors import Refusal
from linkcable.protocol.requests import Sit

_SENT_AWAY = 3
"""The exit status of a computer that must not be started again."""
_ORDERS = "LINKCABLE_COMPUTER"
"""In the environment, because any user can read a process's arguments."""


async def run_computer(session: Session, table: str, secret: str, level: int) -> None:
    """Keep a computer in a seat until cancelled or sent away, and restart it if its link breaks."""
    orders = json.encode((table, secret, level, session.password)).decode()
    while True:
        await session.until(lambda: not session.trouble or session.ended)
        if session.ended:
            return
        with suppress(LinkError, OSError):
            if not await _run_process(session.dial, orders):
                return
        await trio.sleep(1)


async def _run_process(dial: Dial, orders: str) -> bool:
    """Returns whether it is worth starting again."""
    async with await dial() as referee:
        process = await trio.lowlevel.open_process(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {_ORDERS: orders},
        )
        assert process.stdin and process.stdout
        try:
            async with background() as nursery:
                nursery.start_soon(_pump, referee, process.stdin)
                await _pump(process.stdout, referee)
            return await process.wait() != _SENT_AWAY
        finally:
            process.kill()
            with trio.CancelScope(shield=True):
                await process.stdin.aclose()
                await process.stdout.aclose()
                await process.wait()


async def _pump(source: trio.abc.ReceiveStream, sink: trio.abc.SendStream) -> None:
    with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
        async for data in source:
            await sink.send_all(data)
    await sink.aclose()


class _Stdio(trio.abc.Stream):
    """Threads, because Windows cannot wait on an inherited pipe."""

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        return await trio.to_thread.run_sync(os.read, 0, 1 << 16, abandon_on_cancel=True)

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        await trio.lowlevel.checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        await trio.lowlevel.checkpoint()


async def _main(table: str, secret: str, level: int, password: str) -> int:
    async def dial() -> _Stdio:
        await trio.lowlevel.checkpoint()
        return _Stdio()

    try:
        async with open_session(dial, f"CPU {level}", password) as session:
            await session.go(Sit(table, secret))
            assert session.table
            async with background() as nursery:
                nursery.start_soon(
                    take_turns, session, session.table.kind.computer(level, Random())
                )
                await session.until(lambda: session.trouble)
            return _SENT_AWAY if session.ended else 0
    except Refusal as refusal:
        return 0 if isinstance(refusal, LinkError) and refusal.may_pass else _SENT_AWAY


if __name__ == "__main__":
    sys.exit(trio.run(_main, *json.decode(os.environ[_ORDERS])))
