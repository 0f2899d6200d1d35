"""The least that a Trio server with a journal can cost: no rules, no checks, no slow readers.

A client sends ["sit", table] and then ["move", ply, move]. Each move is committed to SQLite in the
current folder, a scheduler batch at a time, and then sent to everyone at the table.
"""

import socket
import sqlite3
from collections import defaultdict
from contextlib import suppress

import trio
from msgspec.msgpack import decode, encode
from trio.lowlevel import ParkingLot, wait_readable


def frame(message: object) -> bytes:
    body = encode(message)
    return len(body).to_bytes(4) + body


class Relay:
    def __init__(self) -> None:
        self.tables: dict[int, list[socket.socket]] = defaultdict(list)
        self.pending: list[tuple[int, int, bytes]] = []
        self.postman = ParkingLot()
        self.db = sqlite3.connect("moves.db")
        self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE moves (game INTEGER, ply INTEGER, data BLOB)"
        )

    async def serve(self) -> None:
        listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        print(f"Serving at 127.0.0.1:{listener.getsockname()[1]}", flush=True)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self.deliver)
            while True:
                await wait_readable(listener)
                sock, _ = listener.accept()
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                nursery.start_soon(self.read, sock)

    async def read(self, sock: socket.socket) -> None:
        unread, table = b"", 0
        with suppress(ConnectionError):
            while True:
                await wait_readable(sock)
                if not (data := sock.recv(4096)):
                    return
                unread += data
                while len(unread) >= (end := 4 + int.from_bytes(unread[:4])):
                    message, unread = decode(unread[4:end]), unread[end:]
                    if message[0] == "sit":
                        self.tables[table := message[1]].append(sock)
                        sock.send(frame(["seated"]))
                    else:
                        self.pending.append((table, message[1], frame(message)))
                        if len(self.pending) == 1:
                            self.postman.unpark()

    async def deliver(self) -> None:
        while True:
            await self.postman.park()
            rows, self.pending = self.pending, []
            with self.db:
                self.db.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
            with suppress(ConnectionError):
                for table, _, data in rows:
                    for sock in self.tables[table]:
                        sock.send(data)


if __name__ == "__main__":
    trio.run(Relay().serve)
