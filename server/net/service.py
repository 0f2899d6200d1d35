"""Runs a referee under Trio: commits before anyone is told, and keeps time."""

import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio
from trio.lowlevel import ParkingLot, checkpoint, current_clock

from linkcable.protocol.framing import DEAD_AFTER, PING_AFTER
from linkcable.protocol.replies import Goodbye
from linkcable.server.net.connection import Connection
from linkcable.server.net.streams import MemoryTransport, TransportStream
from linkcable.server.net.transport import BestPoller, Transport
from linkcable.server.referee import Referee
from linkcable.server.storage.database import StorageError

SPECTATORS_AT_A_TIME = 64
"""How many are sent to before the sockets are read again."""
TIME_SLICE = 0.002
ROUNDING = 1e-9
STALL = 3.0
"""A longer gap between two looks at the clock means that this machine was asleep or stopped."""


class Service:
    def __init__(self, referee: Referee, nursery: trio.Nursery) -> None:
        self.referee, self.nursery = referee, nursery
        self.connections: set[Connection] = set()
        self._players: list[Connection] = []
        self._others: deque[Connection] = deque()
        """Like `_players`, those that have frames to go out after the next commit."""
        self._deferred: deque[Connection] = deque()
        self._slice_ends: float | None = None
        self._dispatcher, self._dispatcher_idle = ParkingLot(), False
        self.poller = BestPoller(nursery, self._send)
        self._timer = trio.CancelScope()
        self._read_clock = current_clock().current_time
        self._looked_at, self._wall_time = self._read_clock(), time.time()
        self._asleep = 0.0
        referee.scheduler.on_sooner = lambda: self._timer.cancel()
        referee.start(self.now())
        for task in (self._dispatch, self._work, self._heartbeat):
            nursery.start_soon(task)

    def now(self) -> float:
        """The referee's time, which leaves out any spell in which it was not running."""
        now, wall_time = self._read_clock(), time.time()
        gap, wall_gap = now - self._looked_at, wall_time - self._wall_time
        self._looked_at, self._wall_time = now, wall_time
        if gap > STALL or wall_gap > STALL:  # only the wall clock runs while a laptop sleeps
            self._asleep += max(0, gap - 1)
            self.referee.interrupted(now - self._asleep)
        return now - self._asleep

    def connect(self, transport: Transport, address: str) -> Connection:
        self.connections.add(connection := Connection(self, transport, address))
        return connection

    async def dial(self, address: str = "") -> TransportStream:
        """A link from inside this process. With an address, it counts as a guest's from there."""
        await checkpoint()
        self.connect(transport := MemoryTransport(), address).is_tab = bool(address)
        return TransportStream(transport.other)

    def has_time(self) -> bool:
        now = time.perf_counter()
        if not self._slice_ends:
            self._slice_ends = now + TIME_SLICE
            self._wake_dispatcher()  # which ends the slice
        return now < self._slice_ends

    def defer(self, connection: Connection) -> None:
        self._deferred.append(connection)
        self._wake_dispatcher()

    def post(self, connection: Connection) -> None:
        (self._players if connection.seats else self._others).append(connection)
        if self._dispatcher_idle:
            self._wake_dispatcher()

    def _wake_dispatcher(self) -> None:
        self._dispatcher_idle = False
        self._dispatcher.unpark()

    async def _dispatch(self) -> None:
        """Once in each pass of Trio's scheduler: deferred requests, a commit, and sending."""
        while True:
            if self._players or self._others or self._deferred:
                await checkpoint()
            else:
                self._dispatcher_idle = True
                await self._dispatcher.park()
            for _ in range(len(self._deferred)):
                if self.has_time():
                    self._deferred.popleft().work(self.now(), at_once=True)
            self._send()

    def _send(self, most_others: int = SPECTATORS_AT_A_TIME) -> None:
        """Commit, then tell."""
        self._slice_ends = None
        self.referee.journal.commit()
        batch, self._players = self._players, []
        batch += [self._others.popleft() for _ in range(min(most_others, len(self._others)))]
        for connection in batch:
            connection.flush()
        for connection in batch:
            if connection.dismissed:
                self._disconnect(connection)
        self.referee.journal.commit()  # a parting can write to the journal and tell nobody

    def _disconnect(self, connection: Connection) -> None:
        self.referee.disconnect(connection, self.now())
        if connection.closed:
            self.connections.discard(connection)

    async def _work(self) -> None:
        while True:
            self.referee.work(now := self.now())
            self._wake_dispatcher()
            with trio.CancelScope() as self._timer:
                await trio.sleep(max(0, self.referee.scheduler.next_due() - now + ROUNDING))

    async def _heartbeat(self) -> None:
        """Ping the quiet links, and end the dead ones."""
        handshake = self.referee.limits.handshake
        leaving: list[Connection] = []
        while True:
            await trio.sleep(1)
            self.referee.heartbeat(now := self.now())
            self._wake_dispatcher()
            while leaving:  # they have had a second to read their goodbye
                leaving.pop().close()
            for connection in self.connections:
                silence = now - connection.heard_at
                if connection.dismissed:
                    leaving.append(connection)
                elif not connection.name:
                    if silence >= handshake:
                        connection.dismiss("busy", f"No hello came within {handshake} s.")
                elif silence > DEAD_AFTER and not connection.is_in_process:
                    connection.close()
                elif silence >= PING_AFTER:
                    connection.ping(now)

    def shut(self, sound: bool) -> None:
        """Say goodbye. After a failed write, what was waiting on it is never sent."""
        self.poller.spawn = lambda *_: None  # no task can start now, so a full socket stays full
        reason = "The host has closed the game." if sound else "The host cannot save moves."
        try:
            if sound:
                self.referee.heartbeat(self.now())
                self._send(len(self._others))
        finally:
            for connection in list(self.connections):
                connection.abandon(Goodbye("closing", reason))


@asynccontextmanager
async def run_referee(referee: Referee) -> AsyncIterator[Service]:
    """Serve for the length of the block. Raises StorageError if the journal fails."""
    sound = True
    try:
        async with trio.open_nursery() as nursery:
            service = Service(referee, nursery)
            yield service
            nursery.cancel_scope.cancel()
    except* StorageError as failures:
        sound = False
        raise failures.exceptions[0] from None  # several tasks can meet the one failure
    finally:
        service.shut(sound)
