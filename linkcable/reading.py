"""From bytes that a user brings to text, and from a file to its games."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ftfy import guess_bytes

from linkcable.engine.errors import Refusal
from linkcable.engine.records.reader import Entry, read_records
from linkcable.engine.text import printable

MOST_BYTES = 64 << 20


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text. `name` says where the bytes came from."""
    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError as error:
        reason = f"{name} cannot be read as {error.encoding.upper()}. Save it as UTF-8."
        raise Refusal(reason, "storage") from error


def read_file(path: Path) -> Iterator[Entry]:
    """The games in a file. If there are none, the call itself raises a Refusal."""
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.", "storage") from error
    if len(data) > MOST_BYTES:
        limit = f"the limit of {MOST_BYTES >> 20} MB for a record file"
        raise Refusal(f"{name} is over {limit}.", "storage")
    text = decode(data, name)
    entries = read_records(text)
    if first := next(entries, None):
        return chain([first], entries)
    if not text or text.isspace():
        raise Refusal(f"{name} is empty.", "storage")
    raise Refusal(
        f"{name} holds no game, or is not text. Records are UTF-8 text, and a game starts with "
        '1. 11-15 or a tag like [Game "Colony"].',
        "storage",
    )
