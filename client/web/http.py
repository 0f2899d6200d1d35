"""One HTTP request on a connection, and its answer: a document, or a WebSocket."""

from collections.abc import Iterable
from http import HTTPStatus

import h11
import trio
from wsproto import ConnectionType, WSConnection, events
from wsproto.utilities import ProtocolError

REQUEST_WITHIN = 5.0
LARGEST_REQUEST = 16 << 10
LARGEST_MESSAGE = 32 << 10
SILENCE = 12.0
"""Seconds without even a pong after which a browser is taken to be gone."""

Headers = Iterable[tuple[str, str]]


class HttpError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Exchange:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream, self._http = stream, h11.Connection(h11.SERVER, LARGEST_REQUEST)
        self.method = self.path = ""
        self.headers: dict[str, str] = {}

    async def read(self) -> None:
        try:
            with trio.fail_after(REQUEST_WITHIN):
                while (request := self._http.next_event()) is h11.NEED_DATA:
                    self._http.receive_data(bytes(await self._stream.receive_some(4096)))
        except trio.TooSlowError:
            raise HttpError(408, "The request took too long to arrive.") from None
        except h11.RemoteProtocolError as error:
            raise HttpError(error.error_status_hint, "The request is broken or too long.") from None
        if not isinstance(request, h11.Request):
            raise trio.BrokenResourceError
        self.method, self.path = request.method.decode(), request.target.decode().partition("?")[0]
        self.headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        if self.method not in ("GET", "HEAD"):
            raise HttpError(405, "This host takes only GET and HEAD.")

    async def respond(self, status: int, body: bytes, headers: Headers) -> None:
        headers = [*headers, ("content-length", str(len(body))), ("connection", "close")]
        head = h11.Response(status_code=status, headers=headers, reason=HTTPStatus(status).phrase)
        await self._stream.send_all(
            self._http.send(head) + (b"" if self.method == "HEAD" else body)
        )

    async def upgrade(self) -> "WebSocket":
        connection = WSConnection(ConnectionType.SERVER)
        headers = [(name.encode(), text.encode("latin-1")) for name, text in self.headers.items()]
        try:
            connection.initiate_upgrade_connection(headers, self.path)
        except (ProtocolError, ValueError):
            raise HttpError(400, "That is not a WebSocket handshake.") from None
        await self._stream.send_all(connection.send(events.AcceptConnection()))
        return WebSocket(self._stream, connection)


class WebSocket:
    """Both directions raise BrokenResourceError once the browser is gone or has broken a rule."""

    def __init__(self, stream: trio.abc.Stream, connection: WSConnection) -> None:
        self._stream, self._connection = stream, connection
        self._arriving: list[events.Event] = []

    async def send(self, text: str) -> None:
        await self._send(events.TextMessage(text))

    async def ping(self) -> None:
        """The browser answers by itself, even for a hidden tab whose timers it has stopped."""
        await self._send(events.Ping())

    async def receive(self) -> str:
        text = ""
        while len(text) <= LARGEST_MESSAGE:
            match await self._next_event():
                case events.TextMessage(data, _, finished):
                    text += data
                    if finished and len(text) <= LARGEST_MESSAGE:
                        return text
                case events.Ping() as ping:
                    await self._send(ping.response())
                case events.CloseConnection() | events.BytesMessage():
                    break
        raise trio.BrokenResourceError

    async def _next_event(self) -> events.Event:
        while not self._arriving:
            data = None
            with trio.move_on_after(SILENCE):
                data = await self._stream.receive_some(4096)
            self._connection.receive_data(bytes(data) if data else None)
            self._arriving = list(self._connection.events())[::-1]
        return self._arriving.pop()

    async def _send(self, event: events.Event) -> None:
        try:
            await self._stream.send_all(self._connection.send(event))
        except ProtocolError:
            raise trio.BrokenResourceError from None
