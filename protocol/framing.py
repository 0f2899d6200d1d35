"""Frames: a 4-byte big-endian length, then one msgpack array."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Generic, TypeVar

from msgpack import UnpackException, packb, unpackb
from msgspec import Raw, Struct, ValidationError, convert, to_builtins
from msgspec.msgpack import Encoder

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
_pack = Encoder().encode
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

    __slots__ = ("_envelope", "_items", "_largest", "_unread")

    def __init__(self, envelope: Any, largest: int, items: int) -> None:
        self._envelope, self._largest, self._items = envelope, largest, items
        self._unread = bytearray()

    def feed(self, data: bytes) -> Iterator[M]:
        unread = self._unread
        unread += data
        while len(unread) >= 4:
            size = int.from_bytes(unread[:4])
            if size > self._largest:
                raise ProtocolError(
                    f"A frame of {size} bytes is over the limit of {self._largest}."
                )
            if len(unread) < 4 + size:
                return
            body = unread[4 : 4 + size]
            del unread[: 4 + size]
            if size < _LARGE:
                yield _decode(body, self._envelope, self._items)
            else:
                yield _decode_shared(bytes(body), self._envelope, self._items)


def _decode(body: bytes | bytearray, envelope: Any, items: int) -> Any:
    try:
        # Strings need no limit of their own: unpackb holds them to the frame's length.
        raw = unpackb(body, max_array_len=items, max_map_len=32, max_ext_len=0)
    except (ValueError, TypeError, MemoryError, UnpackException):
        raise ProtocolError("A frame is not msgpack, or is too long or deep inside.") from None
    try:
        return convert((raw,), envelope, builtin_types=(bytes,)).message
    except ValidationError as error:
        match raw:
            case ["hello", int(version), *_] if version != VERSION:
                raise VersionMismatch(version, VERSION) from None
        raise ProtocolError(f"A frame is not a known message: {error!s:.120}") from None


_decode_shared = lru_cache(maxsize=1)(_decode)
"""A host's tabs all get a big race's record at once, and can use one copy of it."""


# msgspec checks a union ten times faster inside a Struct than bare.
class _RequestEnvelope(Struct, array_like=True, gc=False):
    message: Request


class _ReplyEnvelope(Struct, array_like=True, gc=False):
    message: Reply


def request_decoder(largest: int) -> Decoder[Request]:
    return Decoder(_RequestEnvelope, largest, items=16)


def reply_decoder() -> Decoder[Reply]:
    return Decoder(_ReplyEnvelope, LARGEST_REPLY, items=1 << 17)
