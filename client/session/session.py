"""Drives a `SessionMachine` under Trio: dials, carries its bytes, and lets tasks wait on it."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar, cast

import trio
from trio.lowlevel import ParkingLot

from linkcable.client.identity import NOBODY, Identity
from linkcable.client.session.link import CONNECT_WITHIN, Dial, no_answer
from linkcable.client.session.machine import (
    LinkError,
    Listener,
    Place,
    SessionMachine,
    State,
    arrives,
)
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol.framing import DEAD_AFTER
from linkcable.protocol.replies import Refused, Reply
from linkcable.protocol.requests import VERSION, Hello, Request

R = TypeVar("R", bound=Reply)


class Session(SessionMachine):
    def __init__(self, dial: Dial, hello: Hello) -> None:
        super().__init__(hello)
        self.dial = dial
        self._writer, self._waiters = ParkingLot(), ParkingLot()

    async def ask(self, request: Request, *answers: type[R]) -> R:
        """Send a request and wait for its answer. A refusal is raised."""
        self.send(request)
        return cast(R, await self._answer(request, lambda reply: isinstance(reply, answers)))

    async def go(self, place: Place) -> None:
        """Go to the lobby or a table.

        If the link fails on the way, that is raised, but the session goes on there once it can:
        the referee may have given us a seat already.
        """
        self.send(place)
        self._destination = place
        await self._answer(place, lambda reply: arrives(reply, place))

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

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
                    self.receive(await self._read(stream), trio.current_time())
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

    async def _answer(self, request: Request, fits: Callable[[Reply], bool]) -> Reply:
        name = type(request).__name__.lower()
        found: list[Reply | Refusal] = []

        def listen(reply: Reply | None) -> None:
            if isinstance(reply, Refused) and reply.request == name:
                found.append(refusal := Illegal(reply.reason))
                refusal.code = reply.code
            elif reply and fits(reply):
                found.append(reply)
            elif self.trouble:
                found.append(self.trouble)

        with self.listening(listen):
            await self.until(lambda: found)
        if isinstance(found[0], Refusal):
            raise found[0]
        return found[0]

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
) -> AsyncIterator[Session]:
    """Connect, or raise LinkError. From then on, reconnect whenever the link fails."""
    session = Session(dial, Hello(VERSION, name, password, computer, *identity, level, news=True))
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
