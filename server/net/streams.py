"""Transports as Trio streams, for clients that run inside the referee's own process."""

import trio
from trio.lowlevel import ParkingLot, checkpoint

from linkcable.server.net.transport import Transport

MOST_BUFFERED = 8 << 20


class TransportStream(trio.abc.Stream):
    """Sending never waits. A side that falls too far behind has its link ended."""

    def __init__(self, transport: Transport, most_unread: int = MOST_BUFFERED) -> None:
        self._transport, transport.receiver = transport, self
        self._most_unread = most_unread
        self._unread, self._reader = bytearray(), ParkingLot()
        self._ended = False

    def wants_data(self) -> bool:
        return True

    def receive(self, data: bytes) -> None:
        self._unread += data
        if not data or len(self._unread) > self._most_unread:
            self._ended = True
            self._transport.close()
        self._reader.unpark_all()

    async def receive_some(self, max_bytes: int | None = None) -> bytearray:
        if self._unread or self._ended:
            await checkpoint()
        else:
            await self._reader.park()
        data = self._unread[:max_bytes]
        del self._unread[:max_bytes]
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()
        if self._ended or self._transport.write(bytes(data)) > MOST_BUFFERED:
            raise trio.BrokenResourceError
        await trio.lowlevel.cancel_shielded_checkpoint()

    async def wait_send_all_might_not_block(self) -> None:
        await checkpoint()

    async def aclose(self) -> None:
        self._transport.end()
        await checkpoint()


class MemoryTransport(Transport):
    """One end of a link with no socket. What is written is received at the other end at once."""

    def __init__(self, other: "MemoryTransport | None" = None) -> None:
        self.other: MemoryTransport = other or MemoryTransport(self)
        self._ended = False

    def write(self, data: bytes) -> int:
        if data and not self._ended:
            self.other.receiver.receive(data)
        return 0

    def end(self) -> None:
        if not self._ended:
            self._ended = True
            self.other.receiver.receive(b"")

    close = end
