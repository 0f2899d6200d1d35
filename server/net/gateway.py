"""The one port: admits each new socket, and tells TLS, frames and HTTP apart by the first byte."""

import logging
import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from typing import NamedTuple

import trio
from trio.lowlevel import wait_readable

from linkcable.server.access import TurnedAway
from linkcable.server.net.service import Service
from linkcable.server.net.streams import TransportStream
from linkcable.server.net.tls import TlsTransport
from linkcable.server.net.transport import SocketTransport, Transport

log = logging.getLogger("linkcable")

TLS_HANDSHAKE = 0x16
MOST_REFUSED = 64
"""Sockets that may wait at one time to be told why they are refused. More are just closed."""
HTTP_UNREAD = 1 << 18
HTTP_LINGER = 10.0
UNENCRYPTED = "This host has a password, so it takes only encrypted links: upgrade linkcable."


class HttpClient(NamedTuple):
    stream: trio.abc.Stream
    address: str
    secure: bool
    needs_tls: bool
    dial: Callable[[], Awaitable[trio.abc.Stream]]


ServeHttp = Callable[[HttpClient], Awaitable[None]]


class Gateway:
    def __init__(self, service: Service, tls: ssl.SSLContext, serve_http: ServeHttp) -> None:
        self.service, self.tls, self._serve_http = service, tls, serve_http
        self._access, self._refused = service.referee.access, 0

    async def accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            await wait_readable(listener)
            try:
                for _ in range(64):
                    sock, peer = listener.accept()
                    self.attach(sock, peer[0], own_machine=peer[0] == sock.getsockname()[0])
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:  # most likely out of file descriptors, which will pass
                log.warning("Cannot accept a connection: %s", error.strerror)
                await trio.sleep(0.25)

    def attach(self, sock: socket.socket, address: str, *, own_machine: bool = False) -> None:
        service, address, refusal = self.service, self._access.origin(address), None
        try:
            self._access.enter(address)
        except TurnedAway as error:
            service.referee.report_refusal(address, (refusal := error).reason, service.now())
            if self._refused >= MOST_REFUSED:
                sock.close()
                return
            self._refused += 1
        on_close = self._forget_refused if refusal else partial(self._access.leave, address)
        transport = SocketTransport(sock, service.poller, on_close)
        own_machine = own_machine or ip_network(address).is_loopback
        _Newcomer(self, transport, address, refusal, self._access.has_password and not own_machine)

    def _forget_refused(self) -> None:
        self._refused -= 1

    async def serve_http(self, client: HttpClient, transport: Transport, refusal: str) -> None:
        try:
            if refusal:
                head = "HTTP/1.1 403 Forbidden\r\ncontent-type: text/plain\r\nconnection: close"
                transport.write(f"{head}\r\n\r\n{refusal}\n".encode())
            else:
                with suppress(trio.BrokenResourceError):
                    await self._serve_http(client)
            transport.end()
            with trio.move_on_after(HTTP_LINGER):
                while await client.stream.receive_some():
                    pass
        finally:
            transport.close()


class _Newcomer:
    """A socket that has yet to show what it speaks."""

    def __init__(
        self,
        gateway: Gateway,
        transport: Transport,
        address: str,
        refusal: TurnedAway | None,
        needs_tls: bool,
    ) -> None:
        self._gateway, self._service = gateway, gateway.service
        self._transport, transport.receiver = transport, self
        self._address, self._refusal, self._needs_tls = address, refusal, needs_tls
        self._since = now = self._service.now()
        self._scheduler = self._service.referee.scheduler
        self._scheduler.wake(self, now + self._service.referee.limits.handshake)

    def tick(self, now: float) -> None:
        self._transport.close()

    def wants_data(self) -> bool:
        """A handshake takes a millisecond or two, so a crowd of them must take turns."""
        return self._service.has_time()

    def receive(self, data: bytes) -> None:
        service, transport, address = self._service, self._transport, self._address
        secure, refusal = isinstance(transport, TlsTransport), self._refusal
        if data and data[0] == TLS_HANDSHAKE and not secure:
            self._transport = tls = TlsTransport(transport, self._gateway.tls)
            tls.receive(data)
            return
        self._scheduler.cancel(self)
        needs_tls = self._needs_tls and not secure
        if not data:
            transport.close()
        elif data[:1].isalpha():
            (stream := TransportStream(transport, HTTP_UNREAD)).receive(data)
            dial = partial(service.dial, address)
            client = HttpClient(stream, address, secure, needs_tls, dial)
            reason = refusal.reason if refusal else ""
            service.poller.spawn(self._gateway.serve_http, client, transport, reason)
        else:
            connection = service.connect(transport, address)
            connection.heard_at = self._since
            if refusal:
                connection.dismiss(refusal.cause, refusal.reason)
            elif needs_tls:
                service.referee.report_refusal(address, UNENCRYPTED, service.now())
                connection.dismiss("version", UNENCRYPTED)
            connection.receive(data)
