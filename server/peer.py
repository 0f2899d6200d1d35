"""Somebody connected to the referee, as the tables and the lobby see them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Cause
from linkcable.protocol.requests import Message

if TYPE_CHECKING:
    from linkcable.server.table.table import Table


class Peer(ABC):
    def __init__(self, address: str | None) -> None:
        self.address = address
        """None inside the referee's own process, which is how the host connects."""
        self.given_name = ""
        """Empty until the member has said hello."""
        self.name = ""
        """Made unique at the member's table."""
        self.table: Table | None = None
        self.seats: list[int] = []

    @property
    def is_host(self) -> bool:
        return self.address is None

    @abstractmethod
    def send(self, frame: bytes) -> None:
        """Queue a frame. It leaves once everything before it is in the journal."""

    @abstractmethod
    def dismiss(self, cause: Cause, reason: str) -> None:
        """Say goodbye and end the connection."""

    def hurry(self) -> None:
        """Commit and send what is queued now, ahead of the batch."""
        return

    def tell(self, message: Message) -> None:
        self.send(encode(message))


def tell_all(members: Iterable[Peer], message: Message) -> None:
    frame = encode(message)
    for member in members:
        member.send(frame)
