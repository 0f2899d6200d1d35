"""A relay on loopback that delays and stalls what passes through it, as bad Wi-Fi does."""

import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread


class Relay:
    def __init__(self, target, round_trip=0.0, *, blocks_websockets=False, source="127.0.0.1"):
        """`source` is the loopback address from which the target is reached."""
        host, _, port = target.removeprefix("http://").partition(":")
        self._target, self._source = (host, int(port)), source
        self.round_trip, self._blocks_websockets = round_trip, blocks_websockets
        self._flowing, self._sockets = Event(), []
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = f"http://{self.address}"
        Thread(target=self._accept, daemon=True).start()

    def stall(self):
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    def close(self):
        for each in [self._listener, *self._sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self.resume()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(self._target, source_address=(self._source, 0))
                self._sockets += [near, far]
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    on_its_way = SimpleQueue()
                    Thread(target=self._read, args=(source, on_its_way), daemon=True).start()
                    Thread(target=self._write, args=(sink, on_its_way), daemon=True).start()

    def _read(self, source, on_its_way):
        """A blocked WebSocket gets no answer at all, which is the slowest way to fail."""
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if not (self._blocks_websockets and data.startswith(b"GET /socket")):
                    on_its_way.put((time.monotonic() + self.round_trip / 2, data))
        on_its_way.put((0, b""))

    def _write(self, sink, on_its_way):
        with suppress(OSError):
            for due, data in iter(on_its_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                self._flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
