"""Opening an encrypted stream to a referee, and making sure that it is the same one each time."""

import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache

import trio

from linkcable.client.errors import LinkError, nonsense
from linkcable.protocol.address import Address
from linkcable.protocol.framing import ProtocolError, encode, reply_decoder
from linkcable.protocol.replies import Proof, Reply
from linkcable.protocol.requests import Prove, Request
from linkcable.protocol.trust import key_of, key_of_certificate, proof

Dial = Callable[[], Awaitable[trio.abc.Stream]]

CONNECT_WITHIN = 4.0


class Dialer:
    """A `Dial` that keeps to one host: the one with `key` or, with none, the first to answer."""

    def __init__(self, address: Address, key: str = "") -> None:
        self.address, self.key = address, key
        self._ready: trio.abc.Stream | None = None

    async def __call__(self) -> trio.abc.Stream:
        if stream := self._ready:
            self._ready = None
            return stream
        tls = trio.SSLStream(await self._connect(), _context(), https_compatible=True)
        try:
            await self._check_key(tls)
        except BaseException:
            tls.transport_stream.socket.close()
            raise
        return tls

    async def learn_key(self) -> str:
        """Connect ahead of the next call, since a player's secret depends on the host's key."""
        self._ready = await self()
        return self.key

    async def knows(self, secret: str) -> bool:
        """Whether this host was once given a seat's secret. Asking reveals nothing of it."""
        reply = await _exchange(await self(), Prove(key_of(key_of(secret))))
        return reply == Proof(proof(key_of(secret), self.key))

    async def _connect(self) -> trio.SocketStream:
        try:
            with trio.fail_after(CONNECT_WITHIN):
                return await trio.open_tcp_stream(*self.address)
        except (socket.gaierror, UnicodeError):
            problem = f"No computer is called {self.address.host}."
            raise LinkError(f"{problem} Check the address on the host's screen.") from None
        except (OSError, trio.TooSlowError):
            raise LinkError(
                f"Nobody is hosting at {self.address}. "
                "Check the address on the host's screen, and its firewall."
            ) from None

    async def _check_key(self, tls: "trio.SSLStream[trio.SocketStream]") -> None:
        try:
            with trio.fail_after(CONNECT_WITHIN):
                await tls.do_handshake()
        except trio.TooSlowError:
            raise no_answer() from None
        except trio.BrokenResourceError as error:
            if getattr(error.__cause__, "reason", "") in _NOT_TLS:
                raise nonsense() from None
            raise LinkError("The host has gone away.") from None
        key = key_of_certificate(tls.getpeercert(binary_form=True) or b"")
        if self.key not in ("", key):
            raise another_host(self.address)
        self.key = key


_NOT_TLS = ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE")


def another_host(address: Address) -> LinkError:
    problem = f"Another host has taken the address {address.short}."
    return LinkError(f"{problem} Your seat is kept: join the real host to go on.", "broken")


def no_answer() -> LinkError:
    return LinkError("The host does not answer. Check the address on the host's screen.")


@cache
def _context() -> ssl.SSLContext:
    """No authority signs for a host. The handshake proves that it has the key that we compare."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


async def _exchange(stream: trio.abc.Stream, request: Request) -> Reply | None:
    """One request and its reply, on a link that is then closed."""
    decoder = reply_decoder()
    try:
        with trio.move_on_after(CONNECT_WITHIN), suppress(trio.BrokenResourceError, ProtocolError):
            await stream.send_all(encode(request))
            async for data in stream:
                for reply in decoder.feed(bytes(data)):
                    return reply
    finally:
        await trio.aclose_forcefully(stream)
    return None
