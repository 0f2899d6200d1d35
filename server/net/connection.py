"""One client's socket: frames in, frames out, and never a wait for a slow reader."""

import logging
import socket
from contextlib import suppress
from typing import TYPE_CHECKING

import trio
from trio.lowlevel import wait_writable

from linkcable.protocol import requests
from linkcable.protocol.framing import ProtocolError, VersionMismatch, encode, request_decoder
from linkcable.protocol.replies import Cause, Goodbye
from linkcable.server.limits import Throttle
from linkcable.server.peer import Peer

if TYPE_CHECKING:
    from linkcable.server.net.service import Service

log = logging.getLogger("linkcable")

CHEAP = (requests.Move, requests.Pong)
COST_OF_THE_REST = 40
"""Any other request can cost a snapshot, a query or a broadcast, so it counts as many messages."""


class Connection(Peer):
    """Sends straight to a non-blocking socket, at a third of the cost of a writer task."""

    def __init__(self, service: "Service", sock: socket.socket, address: str | None) -> None:
        super().__init__(address)
        self._service, self._sock = service, sock
        self._limits = limits = service.referee.limits
        self._decoder = request_decoder(limits.frame)
        self._throttle = Throttle(limits.rate, 10 * limits.rate)
        self._surcharge = min(COST_OF_THE_REST, limits.rate)
        self._held = b""
        """Frames that wait for the journal's next commit."""
        self._backlog = bytearray()
        """Frames that the socket would not take yet."""
        self.heard_at = service.now()
        self.dismissed = False

    def read(self) -> None:
        """Hand the requests that have arrived to the referee."""
        try:
            data = self._sock.recv(4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.close()
        elif not self.dismissed:
            self._receive(data, self._service.now())

    def send(self, frame: bytes) -> None:
        if not self.dismissed:
            if not self._held:
                self._service.post(self)
            self._held += frame

    def hurry(self) -> None:
        self._service.referee.journal.commit()
        self.flush()

    def dismiss(self, cause: Cause, reason: str) -> None:
        """The socket lingers, because closing on unread data can destroy the goodbye."""
        if not self.dismissed:
            self.tell(Goodbye(cause, reason, self._service.referee.journal.id))
            self.dismissed = True
            self.heard_at = self._service.now()

    def abandon(self, goodbye: Goodbye) -> None:
        """End the link at once, dropping whatever still waits for a commit."""
        if not self._backlog:
            self._write(encode(goodbye))
        with suppress(OSError):
            self._sock.recv(1 << 16)  # closing on unread data would reset the link
        self.close()

    def flush(self) -> None:
        data, self._held = self._held, b""
        if not data:
            return
        if self._backlog:
            self._backlog += data
            if len(self._backlog) > self._limits.backlog:
                log.info("Dropped %s, who has stopped reading", self.name)
                self.close()
        elif (sent := self._write(data)) < len(data):
            self._backlog += data[sent:]
            self._service.spawn(self._drain)
        if self.dismissed:
            self._hang_up()

    def close(self) -> None:
        self.dismissed = True
        self._backlog.clear()
        if not self.closed:
            self._service.readers.remove(self._sock)
            self._sock.close()
            self._service.post(self)

    @property
    def closed(self) -> bool:
        return self._sock.fileno() == -1

    def _receive(self, data: bytes, now: float) -> None:
        try:
            for request in self._decoder.feed(data):
                cost = 1 if type(request) in CHEAP else self._surcharge
                if not self._throttle.allows(now, cost) and self.address:
                    self.dismiss("busy", f"You sent over {self._limits.rate} messages a second.")
                elif len(self._held) > self._limits.backlog:
                    self.dismiss("busy", "You asked for more than you read.")
                if self.dismissed:
                    return
                self._service.referee.handle(self, request, now)
        except ProtocolError as error:
            self.dismiss("version" if isinstance(error, VersionMismatch) else "broken", str(error))
        if self.given_name:  # so that a trickle of bytes cannot stretch the handshake
            self.heard_at = now

    def _write(self, data: bytes | bytearray) -> int:
        try:
            return self._sock.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # the link is gone, as `read` will find

    async def _drain(self) -> None:
        with suppress(trio.ClosedResourceError):
            while self._backlog:
                await wait_writable(self._sock)
                del self._backlog[: self._write(self._backlog)]
            if self.dismissed and not self._held:
                self._hang_up()

    def _hang_up(self) -> None:
        if not self._backlog:
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_WR)
