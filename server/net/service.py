"""Runs a referee under Trio: accepts links, commits before anyone is told, and keeps time."""

import logging
import socket
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import trio
from trio.lowlevel import ParkingLot, checkpoint, current_clock, wait_readable

from linkcable.protocol.framing import DEAD_AFTER, PING_AFTER, encode
from linkcable.protocol.replies import Goodbye, Ping
from linkcable.server.access import TurnedAway, origin
from linkcable.server.net.connection import Connection
from linkcable.server.net.readers import BestReaders
from linkcable.server.referee import Referee
from linkcable.server.storage.database import StorageError

log = logging.getLogger("linkcable")

SPECTATORS_AT_A_TIME = 64
"""How many are sent to before the players get another look in."""
STALL = 3.0
"""A longer gap between two looks at the clock means that this machine was asleep or stopped."""
LINGER = 1.0


class Service:
    def __init__(
        self, referee: Referee, nursery: trio.Nursery, listener: socket.socket | None
    ) -> None:
        self.referee = referee
        self.spawn: Callable[..., None] = nursery.start_soon
        self.connections: set[Connection] = set()
        self._players: list[Connection] = []
        self._others: deque[Connection] = deque()
        self._postman, self._postman_idle = ParkingLot(), False
        self.readers = BestReaders(nursery, self._send)
        self._nap = trio.CancelScope()
        self._read_clock = current_clock().current_time
        self._looked_at = self._read_clock()
        self._asleep = 0.0
        referee.scheduler.on_sooner = lambda: self._nap.cancel()
        for task in (self._deliver, self._work, self._heartbeat):
            nursery.start_soon(task)
        if listener:
            nursery.start_soon(self._accept, listener)

    def now(self) -> float:
        """The referee's time, which leaves out any spell in which it was not running."""
        now = self._read_clock()
        if now - self._looked_at > STALL:
            self._asleep += now - self._looked_at
        self._looked_at = now
        return now - self._asleep

    async def dial(self) -> trio.SocketStream:
        """A link from inside this process, with the host's rights."""
        ours, theirs = socket.socketpair()
        self.attach(ours, None)
        return trio.SocketStream(trio.socket.from_stdlib_socket(theirs))

    def attach(self, sock: socket.socket, address: str | None) -> None:
        sock.setblocking(False)
        with suppress(OSError):  # a socket pair is TCP only on Windows
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection = Connection(self, sock, address)
        try:
            if address:
                self.referee.access.enter(address)
        except TurnedAway as refusal:
            log.info("Turned %s away: %s", address, refusal.reason)
            connection.abandon(Goodbye(refusal.cause, refusal.reason))
            return
        self.connections.add(connection)
        self.readers.add(sock, connection.read)

    def post(self, connection: Connection) -> None:
        """Note that a connection has frames to go out after the next commit."""
        (self._players if connection.seats else self._others).append(connection)
        if self._postman_idle:
            self._postman_idle = False
            self._postman.unpark()

    async def _deliver(self) -> None:
        """Woken by the first frame of a scheduler batch, it sends them all."""
        while True:
            if self._players or self._others:
                await checkpoint()
            else:
                self._postman_idle = True
                await self._postman.park()
            self._send()

    def _send(self, most_others: int = SPECTATORS_AT_A_TIME) -> None:
        """Commit, then tell."""
        self.referee.journal.commit()
        batch, self._players = self._players, []
        batch += [self._others.popleft() for _ in range(min(most_others, len(self._others)))]
        for connection in batch:
            connection.flush()
        for connection in batch:
            if connection.dismissed:
                self._see_off(connection)
        self.referee.journal.commit()  # a parting can write to the journal and tell nobody

    def _see_off(self, connection: Connection) -> None:
        self.referee.part(connection, self.now())
        if connection.closed and connection in self.connections:
            self.connections.remove(connection)
            if connection.address:
                self.referee.access.leave(connection.address)

    async def _work(self) -> None:
        while True:
            self.referee.work(now := self.now())
            with trio.CancelScope() as self._nap:
                await trio.sleep(max(0, self.referee.scheduler.next_due() - now))

    async def _heartbeat(self) -> None:
        """Ping the quiet links, and end the dead ones."""
        ping, handshake = encode(Ping()), self.referee.limits.handshake
        while True:
            await trio.sleep(1)
            self.referee.access.forget(now := self.now())
            for connection in self.connections:
                silence = now - connection.heard_at
                if silence < LINGER:
                    continue
                if connection.dismissed:
                    connection.close()
                elif not connection.given_name:
                    if silence >= handshake:
                        connection.dismiss("busy", f"No hello came within {handshake} s.")
                elif silence > DEAD_AFTER and connection.address:
                    connection.close()
                elif silence >= PING_AFTER:
                    connection.send(ping)

    async def _accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            await wait_readable(listener)
            try:
                for _ in range(64):
                    sock, peer = listener.accept()
                    self.attach(sock, origin(peer[0]))
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:  # most likely out of file descriptors, which will pass
                log.warning("Cannot accept a connection: %s", error.strerror)
                await trio.sleep(0.25)

    def shut(self, sound: bool) -> None:
        """Say goodbye. After a failed write, what was waiting on it is never sent."""
        self.spawn = lambda *_: None  # no task can start now, so a full socket stays full
        reason = "The host has closed the game." if sound else "The host cannot save moves."
        try:
            if sound:
                self._send(len(self._others))
        finally:
            for connection in self.connections:
                connection.abandon(Goodbye("closing", reason))


@asynccontextmanager
async def run_referee(
    referee: Referee, listener: socket.socket | None = None
) -> AsyncIterator[Service]:
    """Serve for the length of the block. Raises StorageError if the journal fails."""
    sound = True
    try:
        async with trio.open_nursery() as nursery:
            service = Service(referee, nursery, listener)
            yield service
            nursery.cancel_scope.cancel()
    except* StorageError as failures:
        sound = False
        raise failures.exceptions[0] from None  # several tasks can meet the one failure
    finally:
        service.shut(sound)
