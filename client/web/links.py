"""The two ways in which a page and its tab exchange messages: a WebSocket, or ordinary requests."""

from typing import Protocol

import trio
from trio.lowlevel import ParkingLot
from wsproto import WSConnection, events
from wsproto.utilities import ProtocolError

LARGEST_MESSAGE = 32 << 10
SILENCE = 12.0
"""Seconds without even a pong after which a browser is taken to be gone."""
POLL_WAITS = 3.0
MOST_WAITING = 400
"""Messages in either direction that the other side has not taken."""


class Link(Protocol):
    """Both directions raise BrokenResourceError once the browser is gone or has broken a rule."""

    async def send(self, text: str) -> None: ...

    async def receive(self) -> str: ...

    async def ping(self) -> None:
        """Find out whether a browser is still there, even if its script is not running."""


class WebSocket:
    def __init__(self, stream: trio.abc.Stream, connection: WSConnection) -> None:
        self._stream, self._connection = stream, connection
        self._arriving: list[events.Event] = []

    async def send(self, text: str) -> None:
        await self._send(events.TextMessage(text))

    async def ping(self) -> None:
        await self._send(events.Ping())

    async def receive(self) -> str:
        text = ""
        while len(text) <= LARGEST_MESSAGE:
            match await self._next_event():
                case events.TextMessage(data, _, finished):
                    text += data
                    if finished and len(text) <= LARGEST_MESSAGE:
                        return text
                case events.Ping() as ping:
                    await self._send(ping.response())
                case events.CloseConnection() | events.BytesMessage():
                    break
        raise trio.BrokenResourceError

    async def _next_event(self) -> events.Event:
        while not self._arriving:
            data = None
            with trio.move_on_after(SILENCE):
                data = await self._stream.receive_some(4096)
            self._connection.receive_data(bytes(data) if data else None)
            self._arriving = list(self._connection.events())[::-1]
        return self._arriving.pop()

    async def _send(self, event: events.Event) -> None:
        try:
            await self._stream.send_all(self._connection.send(event))
        except ProtocolError:
            raise trio.BrokenResourceError from None


class PolledLink:
    """The script posts its messages, and keeps a request waiting for ours.

    If any request fails it starts another link, so nothing here is ever sent twice.
    """

    def __init__(self) -> None:
        self._deliver, self._inbox = trio.open_memory_channel[str](MOST_WAITING)
        self._outbox: list[str] = []
        self._poller = ParkingLot()
        self._is_closed = False

    async def send(self, text: str) -> None:
        if len(self._outbox) >= MOST_WAITING:
            self.close()
        if self._is_closed:
            raise trio.BrokenResourceError
        self._outbox.append(text)
        self._poller.unpark_all()
        await trio.lowlevel.checkpoint()

    async def receive(self) -> str:
        with trio.move_on_after(SILENCE):
            async for text in self._inbox:
                return text
        raise trio.BrokenResourceError

    async def ping(self) -> None:
        await trio.lowlevel.checkpoint()

    def post(self, texts: list[str]) -> None:
        try:
            for text in texts:
                self._deliver.send_nowait(text)
        except (trio.WouldBlock, trio.ClosedResourceError):
            self.close()

    async def poll(self) -> str | None:
        """Our messages as a JSON array, or None if there will be no more."""
        if not (self._outbox or self._is_closed):
            with trio.move_on_after(POLL_WAITS):
                await self._poller.park()
        texts, self._outbox = self._outbox, []
        return f"[{','.join(texts)}]" if texts or not self._is_closed else None

    def close(self) -> None:
        self._is_closed = True
        self._deliver.close()
        self._poller.unpark_all()
