"""Somebody connected to the referee, as the tables and the lobby see them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum
from ipaddress import ip_network

from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Cause
from linkcable.protocol.requests import Message


class Role(Enum):
    HOST = "host"
    """Whoever runs the referee: not limited, and in charge everywhere."""
    GUEST = "guest"


class Peer(ABC):
    def __init__(self, role: Role, address: str = "") -> None:
        self.is_host, self.address = role is Role.HOST, address
        self.given_name = ""
        """Empty until the peer has said hello."""
        self.name = ""
        """Made unique at the peer's table."""
        self.player = ""
        """The name that the peer owns, if it has one."""
        self.person = ""
        """The same for all the terminals that one person has open under one name."""
        self.is_computer = self.is_built_in = self.is_wall = self.wants_news = False
        self.brought_by: tuple[str, int] | None = None
        """For a built-in computer: the player who runs it, and its level."""
        self.seats: list[int] = []
        self.busy = False
        """Whether a request is being answered in steps. The peer's next one must wait."""

    @property
    def is_local(self) -> bool:
        """Whether it came from this process, or by loopback."""
        return self.is_host or ip_network(self.address).is_loopback

    @abstractmethod
    def send(self, frame: bytes, hurry: bool = True) -> None:
        """Queue a frame. It leaves once everything before it is in the journal.

        Without `hurry`, it waits for the next call with it, whose frame may be empty.
        """

    @abstractmethod
    def dismiss(self, cause: Cause, reason: str) -> None:
        """Say goodbye and end the connection."""

    def tell(self, message: Message) -> None:
        self.send(encode(message))


def tell_all(peers: Iterable[Peer], message: Message) -> None:
    frame = encode(message)
    for peer in peers:
        peer.send(frame)
