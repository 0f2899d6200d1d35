"""Frames: a 4-byte big-endian length, then one msgpack array."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgpack import UnpackException, packb, unpackb
from msgspec import MsgspecError, Raw, Struct, convert, msgpack, to_builtins

from linkcable.protocol.replies import Reply
from linkcable.protocol.requests import VERSION, Message, Request

PING_AFTER = 3.0
"""Seconds of silence after which the referee asks for a sign of life."""
DEAD_AFTER = 8.0
"""Seconds of silence after which either side gives the link up."""
LARGEST_REQUEST = 4096
"""What a referee takes unless it is told otherwise."""
LARGEST_REPLY = 4 << 20

_LARGE = 20_000
_MALFORMED = (MsgspecError, ValueError, RecursionError)
_pack = msgpack.Encoder().encode
_read_request: Callable[[bytearray], Request] = msgpack.Decoder(Request).decode
M = TypeVar("M")


class ProtocolError(Exception):
    """The peer sent something that is not a message. The link cannot go on."""


class VersionMismatch(ProtocolError):
    def __init__(self, client: int, host: int) -> None:
        older = "your side" if client < host else "the host"
        super().__init__(
            f"The host speaks protocol {host} and you speak {client}: upgrade linkcable on {older}."
        )


def encode(message: Message) -> bytes:
    try:
        body = _pack(message)
    except UnicodeEncodeError:  # a terminal can hand us lone surrogates
        body = packb(to_builtins(message), unicode_errors="replace")
    return len(body).to_bytes(4) + body


def packed(value: object) -> Any:
    """Stands for `value` in many messages, and is encoded only once."""
    return Raw(_pack(value))


class Decoder(Generic[M]):
    """Turns a stream of bytes into checked messages, holding at most one frame."""

    __slots__ = ("_decode", "_largest", "_unread")

    def __init__(self, decode: Callable[[bytearray], M], largest: int) -> None:
        self._decode, self._largest, self._unread = decode, largest, bytearray()

    @property
    def is_drained(self) -> bool:
        return not self._unread

    def feed(self, data: bytes) -> Iterator[M]:
        unread, most = self._unread, self._largest
        unread += data
        while len(unread) >= 4:
            if (size := int.from_bytes(unread[:4])) > most:
                raise ProtocolError(f"A frame of {size} bytes is over the limit of {most}.")
            if len(unread) < 4 + size:
                return
            body = unread[4 : 4 + size]
            del unread[: 4 + size]
            yield self._decode(body)


def request_decoder(largest: int) -> Decoder[Request]:
    return Decoder(_decode_request, largest)


def reply_decoder() -> Decoder[Reply]:
    return Decoder(
        lambda body: _decode_reply(body) if len(body) < _LARGE else _decode_shared(bytes(body)),
        LARGEST_REPLY,
    )


class _AnyHello(Message, tag="hello"):
    version: int


def _decode_request(body: bytearray) -> Request:
    try:
        return _read_request(body)
    except _MALFORMED as error:
        with suppress(*_MALFORMED):
            if (version := msgpack.decode(body, type=_AnyHello).version) != VERSION:
                raise VersionMismatch(version, VERSION) from None
        raise ProtocolError(f"A frame is not a known message: {error!s:.120}") from None


class _Envelope(Struct, array_like=True, gc=False):
    """msgspec converts to a union ten times faster inside a Struct than bare."""

    reply: Reply


def _decode_reply(body: bytes | bytearray) -> Reply:
    """Unlike a request it has lists, and only unpackb bounds one before making room for it."""
    try:
        raw = unpackb(body, max_array_len=1 << 17, max_map_len=32, max_ext_len=0)
        return convert((raw,), _Envelope, builtin_types=(bytes,)).reply
    except (*_MALFORMED, TypeError, MemoryError, UnpackException) as error:
        raise ProtocolError(f"A frame is not a known message: {error!s:.120}") from None


_decode_shared = lru_cache(maxsize=1)(_decode_reply)
"""A host's tabs all get a big race's record at once, and can use one copy of it."""
