"""Transports carry bytes and know nothing of frames. Writing to one never waits."""

import select
import socket
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import trio
from trio.lowlevel import notify_closing, wait_readable, wait_writable


class Receiver(Protocol):
    def wants_data(self) -> bool: ...

    def receive(self, data: bytes) -> None:
        """Empty once the other side has gone."""


class Transport(ABC):
    receiver: Receiver

    @abstractmethod
    def write(self, data: bytes) -> int:
        """Returns how many bytes now wait for the other side to read."""

    @abstractmethod
    def end(self) -> None:
        """Say that no more will be written. Closing on unread data could destroy the last of it."""

    @abstractmethod
    def close(self) -> None: ...


class Poller:
    """Calls `read` on each socket that has something to read, with a task for each."""

    def __init__(self, nursery: trio.Nursery, after_batch: Callable[[], None]) -> None:
        self.spawn: Callable[..., None] = nursery.start_soon

    def add(self, sock: socket.socket, read: Callable[[], None]) -> None:
        self.spawn(self._follow, sock, read)

    def remove(self, sock: socket.socket) -> None:
        """Call this just before closing a socket."""
        notify_closing(sock)

    async def _follow(self, sock: socket.socket, read: Callable[[], None]) -> None:
        with suppress(trio.ClosedResourceError):
            while sock.fileno() != -1:
                await wait_readable(sock)
                read()


if sys.platform == "linux":

    class BestPoller(Poller):
        """One task waits on an epoll of all sockets. docs/performance.md has what that saves."""

        def __init__(self, nursery: trio.Nursery, after_batch: Callable[[], None]) -> None:
            super().__init__(nursery, after_batch)
            self._epoll = select.epoll()
            self._reads: dict[int, Callable[[], None]] = {}
            nursery.start_soon(self._follow_all, after_batch)

        def add(self, sock: socket.socket, read: Callable[[], None]) -> None:
            self._epoll.register(sock, select.EPOLLIN)
            self._reads[sock.fileno()] = read

        def remove(self, sock: socket.socket) -> None:
            super().remove(sock)
            if self._reads.pop(sock.fileno(), None) and not self._epoll.closed:
                self._epoll.unregister(sock)

        async def _follow_all(self, after_batch: Callable[[], None]) -> None:
            with self._epoll as epoll:
                while True:
                    await wait_readable(epoll)
                    for descriptor, _ in epoll.poll(0):
                        if read := self._reads.get(descriptor):  # an earlier read may close it
                            read()
                    after_batch()

else:
    BestPoller = Poller


class SocketTransport(Transport):
    """Sends straight to a non-blocking socket, at a third of the cost of a writer task."""

    def __init__(self, sock: socket.socket, poller: Poller, on_close: Callable[[], None]) -> None:
        self._sock, self._poller, self._on_close = sock, poller, on_close
        self._backlog = bytearray()
        self._ending = False
        sock.setblocking(False)
        with suppress(OSError):  # it may have been reset already
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        poller.add(sock, self._read)

    def write(self, data: bytes) -> int:
        if self._backlog:
            self._backlog += data
        elif (sent := self._send(data)) < len(data):
            self._backlog += data[sent:]
            self._poller.spawn(self._drain)
        return len(self._backlog)

    def end(self) -> None:
        self._ending = True
        if not self._backlog:
            with suppress(OSError):
                self._sock.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self._backlog.clear()
        if self._sock.fileno() != -1:
            with suppress(OSError):
                self._sock.recv(1 << 16)  # closing on unread data would reset the link
            self._poller.remove(self._sock)
            self._sock.close()
            self._on_close()

    def _read(self) -> None:
        if self.receiver.wants_data():
            try:
                data = self._sock.recv(4096)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            self.receiver.receive(data)

    def _send(self, data: bytes | bytearray) -> int:
        try:
            return self._sock.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # the link is gone, as `_read` will find

    async def _drain(self) -> None:
        with suppress(trio.ClosedResourceError):
            while self._backlog:
                await wait_writable(self._sock)
                del self._backlog[: self._send(self._backlog)]
            if self._ending:
                self.end()
