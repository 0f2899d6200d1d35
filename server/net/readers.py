"""Calls a function whenever a socket has something to read."""

import select
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import trio
from trio.lowlevel import notify_closing, wait_readable

Read = Callable[[], None]


class Readers:
    """A task for each socket, which works everywhere."""

    def __init__(self, nursery: trio.Nursery, after_batch: Callable[[], None]) -> None:
        self._nursery, self._after_batch = nursery, after_batch

    def add(self, sock: socket.socket, read: Read) -> None:
        self._nursery.start_soon(self._follow, sock, read)

    def remove(self, sock: socket.socket) -> None:
        """Call this just before closing a socket."""
        notify_closing(sock)

    async def _follow(self, sock: socket.socket, read: Read) -> None:
        with suppress(trio.ClosedResourceError):
            while sock.fileno() != -1:
                await wait_readable(sock)
                read()


if sys.platform == "linux":

    class BestReaders(Readers):
        """One task for all sockets, which waits on the epoll that holds them.

        That saves a trip through the scheduler for each message, and the garbage of 10,000 waits.
        """

        def __init__(self, nursery: trio.Nursery, after_batch: Callable[[], None]) -> None:
            super().__init__(nursery, after_batch)
            self._epoll = select.epoll()
            self._reads: dict[int, Read] = {}
            nursery.start_soon(self._follow_all)

        def add(self, sock: socket.socket, read: Read) -> None:
            self._epoll.register(sock, select.EPOLLIN)
            self._reads[sock.fileno()] = read

        def remove(self, sock: socket.socket) -> None:
            super().remove(sock)
            if self._reads.pop(sock.fileno(), None) and not self._epoll.closed:
                self._epoll.unregister(sock)

        async def _follow_all(self) -> None:
            with self._epoll as epoll:
                while True:
                    await wait_readable(epoll)
                    for descriptor, _ in epoll.poll(0):
                        if read := self._reads.get(descriptor):  # an earlier read may close it
                            read()
                    self._after_batch()

else:
    BestReaders = Readers
