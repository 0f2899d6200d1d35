"""A computer player: an ordinary client in a process of its own.

Its link is its standard input and output, which its parent joins to a referee. So it needs no port,
and it ends when its parent does, however that happens.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from math import inf
from random import Random
from secrets import token_hex

import trio
from msgspec import json

from linkcable.client.errors import LinkError
from linkcable.client.players.turns import take_turns
from linkcable.client.profile.identity import Identity
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background, worker
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.replies import Entered, Reply
from linkcable.protocol.requests import Enter, Sit

TOURNAMENT = ""
"""In place of a table's code."""
MOST_CRASHES = 3
RESTART_AFTER = 1.0
_LINK_LOST, _SENT_AWAY = 0, 3
"""Exit statuses. Any other is a crash."""
_ORDERS = "LINKCABLE_COMPUTER"
"""In the environment, because any user can read a process's arguments."""


class ComputerPlayers:
    """The computers that one session brings. The referee lets each go when no person needs it."""

    def __init__(
        self, session: Session, nursery: trio.Nursery, places: trio.CapacityLimiter | None = None
    ) -> None:
        """The sessions that a host runs share `places`. Half are kept for games under way."""
        self._session, self._nursery = session, nursery
        self._places = places or trio.CapacityLimiter(inf)
        self._brought: dict[str, dict[str, int]] = {}
        """For each table, the level of each of our computers there, by its secret."""
        self._starting: tuple[str, dict[str, int]] = ("", {})
        self._running: set[str] = set()
        session.listeners.append(self._listen)

    def at(self, table: str) -> dict[str, int]:
        return self._brought.get(table, {})

    def bring(self, table: str, levels: dict[str, int], *, returning: bool = False) -> None:
        self._check_room(len(levels), share=1 if returning else 0.5)
        self._starting = table, levels
        self._listen(None)

    def enter(self, levels: Sequence[int]) -> None:
        self._check_room(len(levels), share=0.5)
        for level in levels:
            self._nursery.start_soon(self._run, TOURNAMENT, token_hex(16), level)

    def _check_room(self, count: int, share: float) -> None:
        places = self._places
        if count and places.borrowed_tokens + count > (most := share * places.total_tokens):
            limit = f"its limit of {most:g} computer players"
            raise Illegal(f"This host is at {limit}. Try again when one has left.", "limit")

    def _listen(self, reply: Reply | None) -> None:
        table, levels = self._starting
        if levels and _is_at(self._session, table):
            self._starting, self._brought[table] = ("", {}), self.at(table) | levels
            for secret, level in levels.items():
                self._nursery.start_soon(self._run, table, secret, level)

    async def _run(self, table: str, secret: str, level: int) -> None:
        if secret not in self._running:
            self._running.add(secret)
            async with self._places:
                await run_computer(self._session, table, secret, level)
            self._running.remove(secret)


def _is_at(session: Session, table: str) -> bool:
    return bool(session.table and session.table.code == table)


async def run_computer(session: Session, table: str, secret: str, level: int) -> None:
    """Run a computer. It is started again, if need be, for as long as the session is with it."""
    hello = session.hello
    orders = json.encode((table, secret, level, hello.password, hello.secret, hello.terminal))
    crashes = 0
    while True:
        await session.until(lambda: not session.trouble or session.ended)
        if session.ended or not (table == TOURNAMENT or _is_at(session, table)):
            return
        try:
            status, complaint = await _run_process(session, orders.decode())
        except LinkError:
            status = _LINK_LOST
        except OSError as error:
            status, complaint = 1, str(error)
        if status == _SENT_AWAY:
            return
        if status != _LINK_LOST:
            crashes += 1
            cause = complaint or f"exit status {status}"
            if crashes == MOST_CRASHES:
                session.remark(
                    f"CPU {level} keeps crashing ({cause}). Leave and continue to retry."
                )
                return
            session.remark(f"CPU {level} crashed ({cause}), and is starting again.")
        await trio.sleep(RESTART_AFTER)


async def _run_process(session: Session, orders: str) -> tuple[int, str]:
    """Returns its exit status, and the last line of its standard error."""
    errors = b""
    async with worker(__name__, **{_ORDERS: orders}) as process:
        async with background() as nursery:
            nursery.start_soon(_relay, session, process.output, process.input)
            async for data in process.errors:
                errors = (errors + data)[-500:]
        return await process.wait(), errors.decode(errors="replace").strip().split("\n")[-1]


async def _relay(
    session: Session, output: trio.abc.ReceiveStream, input: trio.abc.SendStream
) -> None:
    """Dials once the process speaks, since a slow start would use up the time for a hello."""
    if hello := await output.receive_some():
        async with await session.dial() as referee, background() as nursery:
            nursery.start_soon(_pump, referee, input)
            with suppress(trio.BrokenResourceError):
                await referee.send_all(hello)
            await _pump(output, referee)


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


async def _main(
    table: str, secret: str, level: int, password: str, owner: str, terminal: int
) -> int:
    async def dial() -> _Stdio:
        await trio.lowlevel.checkpoint()
        return _Stdio()

    def is_done(session: Session) -> bool:
        tournament, is_playing = session.room.tournament, session.table and session.table.in_play
        return table == TOURNAMENT and bool(
            tournament and tournament.stage == "over" and not is_playing
        )

    computer_for = cache(lambda kind: kind.computer(level, Random()))
    connect = partial(open_session, dial, f"CPU {level}", password, computer=True, level=level)
    try:
        async with connect(identity=Identity(owner, terminal)) as session:
            if table == TOURNAMENT:
                await session.ask(Enter(secret), Entered)
            else:
                await session.go(Sit(table, secret))
            async with background() as nursery:
                nursery.start_soon(take_turns, session, computer_for)
                await session.until(lambda: session.trouble or is_done(session))
            return _SENT_AWAY if session.ended or is_done(session) else _LINK_LOST
    except Refusal as refusal:
        return _LINK_LOST if isinstance(refusal, LinkError) and refusal.may_pass else _SENT_AWAY


if __name__ == "__main__":
    sys.exit(trio.run(_main, *json.decode(os.environ[_ORDERS])))
