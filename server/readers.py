"""Calls a function whenever a socket has something to read."""

import selectors
import socket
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


class SharedReaders(Readers):
    """One task for all sockets, where the system can wait on a whole set of them as one.

    That saves a trip through the scheduler for each message, and the garbage of 10,000 waits.
    """

    def __init__(self, nursery: trio.Nursery, after_batch: Callable[[], None]) -> None:
        super().__init__(nursery, after_batch)
        self._selector = selectors.DefaultSelector()
        nursery.start_soon(self._follow_all)

    def add(self, sock: socket.socket, read: Read) -> None:
        self._selector.register(sock, selectors.EVENT_READ, read)

    def remove(self, sock: socket.socket) -> None:
        super().remove(sock)
        if self._selector.get_map() and sock in self._selector.get_map():
            self._selector.unregister(sock)

    async def _follow_all(self) -> None:
        with self._selector as selector:
            while True:
                await wait_readable(selector.fileno())  # type: ignore[attr-defined, unused-ignore]
                for key, _ in selector.select(0):
                    key.data()
                self._after_batch()


BestReaders = SharedReaders if hasattr(selectors.DefaultSelector, "fileno") else Readers
