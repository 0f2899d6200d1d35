"""Drives a `SessionMachine` under Trio: dials, carries its bytes, and lets tasks wait on it."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar, cast

import trio
from trio.lowlevel import ParkingLot, RunVar

from linkcable.client.errors import LinkError
from linkcable.client.flows import Flow, Pending, Task
from linkcable.client.profile.identity import NOBODY, Identity
from linkcable.client.session.answers import Place
from linkcable.client.session.link import CONNECT_WITHIN, Dial, no_answer
from linkcable.client.session.machine import Listener, SessionMachine, State
from linkcable.client.tasks import background
from linkcable.protocol.framing import DEAD_AFTER
from linkcable.protocol.replies import Reply
from linkcable.protocol.requests import VERSION, Hello, Request

R = TypeVar("R", bound=Reply)
T = TypeVar("T")

LONG_READ = 10_000
_turns: RunVar[trio.Lock] = RunVar("turns")


async def _wait_for_turn() -> None:
    """A host's tabs all get the end of a race at once. Other work runs between their reads."""
    _turns.set(lock := _turns.get(trio.Lock()))
    async with lock:
        await trio.lowlevel.checkpoint()


class Session(SessionMachine):
    def __init__(self, dial: Dial, hello: Hello) -> None:
        super().__init__(hello)
        self.dial = dial
        self._writer, self._waiters = ParkingLot(), ParkingLot()

    async def finish(self, flow: Flow[T] | Pending[T]) -> T:
        """Run a flow that waits only for what the referee says."""
        task = Task(flow.__iter__())
        while not task.advance():
            await self.until(task.can_go_on)
        return cast(T, task.result)

    async def ask(self, request: Request, answer: type[R]) -> R:
        """Send a request and wait for its answer. A refusal is raised."""
        return await self.finish(self.fetch(request, answer))

    async def go(self, place: Place) -> None:
        await self.finish(self.head_for(place))

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Raise LinkError in this block if the session ends."""
        async with background() as nursery:
            nursery.start_soon(self.until, lambda: False)
            yield

    async def changed(self) -> None:
        await self._waiters.park()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a condition, or raise LinkError if the session ends first."""
        while not condition():
            if self.trouble and self.ended:
                raise self.trouble
            await self.changed()

    async def run(self) -> None:
        while not self.ended:
            try:
                stream = await self.dial()
            except LinkError as error:
                self.disconnected(error)
            else:
                await self._converse(stream)
            await trio.sleep(self.retry_after)

    async def _converse(self, stream: trio.abc.Stream) -> None:
        self.connected()
        async with background() as nursery:
            nursery.start_soon(self._write, stream)
            try:
                while True:
                    if len(data := await self._read(stream)) > LONG_READ and not self.pending:
                        await _wait_for_turn()
                    self.receive(data, trio.current_time())
            except LinkError as error:
                self.disconnected(error)
            finally:
                with trio.CancelScope(shield=True):  # or it would replace an error on its way out
                    await trio.aclose_forcefully(stream)

    async def _read(self, stream: trio.abc.Stream) -> bytes:
        greeting = self.state is State.GREETING
        patience = CONNECT_WITHIN if greeting else DEAD_AFTER
        with (
            trio.move_on_after(patience) as waiting,
            suppress(trio.BrokenResourceError, trio.ClosedResourceError),
        ):
            if data := await stream.receive_some():
                return bytes(data)
        if greeting and waiting.cancelled_caught:
            raise no_answer()
        raise LinkError("The host has gone away.")

    async def _write(self, stream: trio.abc.Stream) -> None:
        """A failure is left for `_read` to report, since a goodbye may still be on its way."""
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            while True:
                while not self.outgoing:
                    await self._writer.park()
                data, self.outgoing = self.outgoing, bytearray()
                await stream.send_all(data)

    def _queue(self, request: Request) -> None:
        super()._queue(request)
        self._writer.unpark()

    def _notify(self, reply: Reply | None) -> None:
        super()._notify(reply)
        if self._waiters:
            self._waiters.unpark_all()


@asynccontextmanager
async def open_session(
    dial: Dial,
    name: str,
    password: str = "",
    *,
    identity: Identity = NOBODY,
    computer: bool = False,
    level: int = 0,
    host_secret: str = "",
) -> AsyncIterator[Session]:
    """Connect, or raise LinkError. From then on, reconnect whenever the link fails."""
    hello = Hello(
        VERSION,
        name,
        password,
        computer=computer,
        secret=identity.secret,
        terminal=identity.terminal,
        level=level,
        news=True,
        rights=not computer,
        host_secret=host_secret,
        progress=True,
    )
    session = Session(dial, hello)
    async with background() as nursery:
        nursery.start_soon(session.run)
        await session.until(lambda: session.server or session.trouble)
        if session.trouble and not session.server:
            raise session.trouble
        try:
            yield session
        finally:
            session.listeners.clear()
            session.disconnected(LinkError("The session is over.", "removed"))
