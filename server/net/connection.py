"""One client's frames: decoded and rationed on the way in, and held for a commit on the way out."""

import logging
from math import inf
from typing import Protocol

from linkcable.protocol.framing import ProtocolError, VersionMismatch, encode, request_decoder
from linkcable.protocol.replies import Cause, Goodbye, Ping
from linkcable.protocol.requests import Move, Pong, Request
from linkcable.server.limits import Throttle
from linkcable.server.net.transport import Transport
from linkcable.server.peer import Peer
from linkcable.server.referee import Referee

log = logging.getLogger("linkcable")

COST_OF_THE_REST = 40
"""Any request but a move can cost a snapshot, a query or a broadcast, so it counts as many."""
MEASURE_EVERY = 1.0
MOST_PINGS = 16
_PING = encode(Ping())


class Dispatcher(Protocol):
    referee: Referee

    def now(self) -> float: ...

    def has_time(self) -> bool:
        """Whether more may be done before other connections must get their turn."""

    def defer(self, connection: "Connection") -> None:
        """Call `work` again later."""

    def post(self, connection: "Connection") -> None:
        """Call `flush` after the next commit."""


class Connection(Peer):
    def __init__(self, service: Dispatcher, transport: Transport, address: str) -> None:
        super().__init__(address)
        self._service, self._transport, transport.receiver = service, transport, self
        self._limits = limits = service.referee.limits
        self._decoder = request_decoder(limits.frame)
        self._throttle = Throttle(limits.rate, 10 * limits.rate)
        self._surcharge = min(COST_OF_THE_REST, limits.rate)
        self._inbox: list[Request | Goodbye] = []
        """Requests that wait for their turn, and then perhaps the reason to end the link."""
        self._held = b""
        """Frames that wait for the journal's next commit."""
        self._pings: list[float] = []
        """When those were sent that have not been answered."""
        self._pinged_at = -inf
        self.heard_at = service.now()
        self.dismissed = self.closed = self._posted = False

    def wants_data(self) -> bool:
        return not self._inbox

    def receive(self, data: bytes) -> None:
        if not data:
            self.close()
        elif not self.dismissed:
            inbox, now, deferred = self._inbox, self._service.now(), bool(self._inbox)
            try:
                for request in self._decoder.feed(data):
                    cost = 1 if type(request) in (Move, Pong) else self._surcharge
                    if not (self._throttle.allows(now, cost) or self.is_in_process):
                        most = self._limits.rate
                        inbox.append(Goodbye("busy", f"You sent over {most} messages a second."))
                        break
                    if type(request) is Pong and self._pings:
                        self.lag = round(1000 * (now - self._pings.pop(0)))
                    inbox.append(request)
            except ProtocolError as error:
                cause: Cause = "version" if isinstance(error, VersionMismatch) else "broken"
                inbox.append(Goodbye(cause, str(error)))
            if inbox and not deferred:
                self.work(now, at_once=type(inbox[0]) is Move)

    def work(self, now: float, *, at_once: bool = False) -> None:
        """Hand requests to the referee while there is time. A single move never has to wait."""
        inbox, service = self._inbox, self._service
        while inbox and not self.busy and (at_once or service.has_time()):
            request, at_once = inbox.pop(0), False
            if isinstance(request, Goodbye):
                self.dismiss(request.cause, request.reason)
            elif len(self._held) > self._limits.backlog:
                self.dismiss("busy", "You asked for more than you read.")
            else:
                service.referee.handle(self, request, now)
        if inbox:
            service.defer(self)
        if self.name:  # so that a trickle of bytes cannot stretch the handshake
            self.heard_at = now

    def send(self, frame: bytes, hurry: bool = True) -> None:
        if not self.dismissed:
            if hurry and not self._posted:
                self._posted = True
                self._service.post(self)
            self._held += frame

    def measure_lag(self, now: float) -> None:
        if now >= self._pinged_at + MEASURE_EVERY and not self.is_in_process:
            self.ping(now)

    def ping(self, now: float) -> None:
        self._pings = [*self._pings[-MOST_PINGS:], now]
        self._pinged_at = now
        self.send(_PING)

    def dismiss(self, cause: Cause, reason: str) -> None:
        self.tell(Goodbye(cause, reason, self._service.referee.journal.id))
        self.dismissed = True
        self._inbox.clear()

    def flush(self) -> None:
        data, self._held, self._posted = self._held, b"", False
        if not data or self.closed:
            return
        if self._transport.write(data) > self._limits.backlog + len(data):
            log.info("Dropped %s, who has stopped reading", self.name)
            self.close()
        elif self.dismissed:
            self._transport.end()

    def abandon(self, goodbye: Goodbye) -> None:
        """End the link at once, dropping whatever still waits for a commit."""
        self._held = b""
        self.tell(goodbye)
        self.flush()
        self.close()

    def close(self) -> None:
        if not self.closed:
            self.dismissed = self.closed = True
            self._inbox.clear()
            self._transport.close()
            self._service.post(self)
