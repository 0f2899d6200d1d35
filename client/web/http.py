"""The HTTP requests on a connection, and their answers."""

from collections.abc import Iterable
from http import HTTPStatus

import h11
import trio
from wsproto import ConnectionType, WSConnection, events
from wsproto.utilities import ProtocolError

from linkcable.client.web.links import WebSocket

REQUEST_WITHIN = 5.0
LARGEST_REQUEST = 16 << 10
LARGEST_BODY = 64 << 10
POLLING = ("/send", "/poll")
KEEP = "/keep"
LINK_HEADER = "x-link"
"""Every post has it. A browser lets no other site's page send a header of its own choosing here."""

Headers = Iterable[tuple[str, str]]


class HttpError(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason


class Exchange:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self._stream, self._http = stream, h11.Connection(h11.SERVER, LARGEST_REQUEST)
        self.method = self.path = ""
        self.headers: dict[str, str] = {}
        self.body = b""

    async def read(self) -> None:
        try:
            with trio.fail_after(REQUEST_WITHIN):
                await self._read_head()
                self.body = b""
                while isinstance(event := await self._next_event(), h11.Data):
                    self.body += event.data
                    if len(self.body) > LARGEST_BODY:
                        raise HttpError(413, "The request is too long.")
        except trio.TooSlowError:
            raise HttpError(408, "The request took too long to arrive.") from None
        except h11.RemoteProtocolError as error:
            raise HttpError(error.error_status_hint, "The request is broken or too long.") from None

    async def _read_head(self) -> None:
        if not isinstance(request := await self._next_event(), h11.Request):
            raise trio.BrokenResourceError
        self.method, self.path = request.method.decode(), request.target.decode().partition("?")[0]
        self.headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        if self.method not in (("POST",) if self.path in (*POLLING, KEEP) else ("GET", "HEAD")):
            raise HttpError(405, "That address does not take this method.")

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(bytes(await self._stream.receive_some(4096)))
        return event

    async def respond(
        self, status: int, body: bytes, headers: Headers, *, again: bool = False
    ) -> None:
        """With `again`, the connection stays open for another request."""
        headers = [*headers, ("content-length", str(len(body)))]
        headers += [] if again else [("connection", "close")]
        head = h11.Response(status_code=status, headers=headers, reason=HTTPStatus(status).phrase)
        data = self._http.send(head)
        if self.method != "HEAD":
            data += self._http.send(h11.Data(body)) + self._http.send(h11.EndOfMessage())
        await self._stream.send_all(data)

    def start_next(self) -> bool:
        """Returns whether another request may follow."""
        if may_follow := self._http.our_state is self._http.their_state is h11.DONE:
            self._http.start_next_cycle()
        return may_follow

    async def upgrade(self) -> WebSocket:
        connection = WSConnection(ConnectionType.SERVER)
        headers = [(name.encode(), text.encode("latin-1")) for name, text in self.headers.items()]
        try:
            connection.initiate_upgrade_connection(headers, self.path)
        except (ProtocolError, ValueError):
            raise HttpError(400, "That is not a WebSocket handshake.") from None
        await self._stream.send_all(connection.send(events.AcceptConnection()))
        return WebSocket(self._stream, connection)
