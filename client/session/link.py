"""One connection to a referee: the handshake, messages each way, and noticing that it has died."""

import socket
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from linkcable.engine.errors import Refusal
from linkcable.protocol.address import Address
from linkcable.protocol.framing import (
    DEAD_AFTER,
    ProtocolError,
    VersionMismatch,
    encode,
    reply_decoder,
)
from linkcable.protocol.replies import Goodbye, Ping, Reply, Welcome
from linkcable.protocol.requests import VERSION, Hello, Pong, Request

Dial = Callable[[], Awaitable[trio.abc.Stream]]
"""Opens a byte stream to a referee."""

CONNECT_WITHIN = 4.0


class LinkError(Refusal):
    """There is no link, for the reason in the text."""

    def __init__(self, reason: str, cause: str = "lost", server: str = "") -> None:
        super().__init__(reason)
        self.cause, self.server = cause, server

    @property
    def may_pass(self) -> bool:
        return self.cause in ("lost", "busy", "closing")


def nonsense() -> LinkError:
    return LinkError("That is not a working linkcable host: check the address.", "broken")


def dial_tcp(address: Address) -> Dial:
    async def dial() -> trio.SocketStream:
        try:
            with trio.fail_after(CONNECT_WITHIN):
                return await trio.open_tcp_stream(*address)
        except (socket.gaierror, UnicodeError):
            problem = (
                f"No computer is called {address.host}. Check the address on the host's screen."
            )
        except (OSError, trio.TooSlowError):
            problem = (
                f"Nobody is hosting at {address}. "
                "Check the address on the host's screen, and its firewall."
            )
        raise LinkError(problem)

    return dial


class Link:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream = stream
        self._decoder = reply_decoder()
        self._inbox: deque[Reply] = deque()
        self._sending = trio.StrictFIFOLock()
        self.server = ""

    @classmethod
    async def open(cls, dial: Dial, name: str, password: str = "") -> "Link":
        link = cls(await dial())
        try:
            await link.send(Hello(VERSION, name, password))
            with trio.move_on_after(CONNECT_WITHIN):
                match await link.receive():
                    case Welcome(version, link_server) if version == VERSION:
                        link.server = link_server
                        return link
                    case Welcome(version):
                        raise LinkError(str(VersionMismatch(VERSION, version)), "version")
                raise nonsense()
            raise LinkError("The host does not answer. Check the address on the host's screen.")
        except BaseException:
            await link.close()
            raise

    async def send(self, *requests: Request) -> None:
        """A failure is left for `receive` to report, since a goodbye may still be on its way."""
        async with self._sending:
            with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                await self._stream.send_all(b"".join(map(encode, requests)))

    async def receive(self) -> Reply:
        while True:
            while not self._inbox:
                await self._fill()
            reply = self._inbox.popleft()
            if isinstance(reply, Goodbye):
                raise LinkError(reply.reason, reply.cause, reply.server)
            if not isinstance(reply, Ping):
                return reply
            with trio.move_on_after(DEAD_AFTER):
                await self.send(Pong())

    async def close(self) -> None:
        """Shielded, or in a cancelled `finally` it would replace the error on its way out."""
        with trio.CancelScope(shield=True):
            await trio.aclose_forcefully(self._stream)

    async def _fill(self) -> None:
        data = b""
        with trio.move_on_after(DEAD_AFTER), suppress(trio.BrokenResourceError):
            data = bytes(await self._stream.receive_some())
        if not data:
            raise LinkError("The host has gone away.")
        try:
            self._inbox.extend(self._decoder.feed(data))
        except ProtocolError:
            raise nonsense() from None
