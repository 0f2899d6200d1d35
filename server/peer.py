"""Somebody connected to the referee, as the tables and the lobby see them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from ipaddress import ip_network

from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Cause
from linkcable.protocol.requests import Message


class Peer(ABC):
    def __init__(self, address: str = "") -> None:
        """A peer with no address is in the referee's own process."""
        self.address = address
        self.is_in_process = not address
        """Such a peer needs no password, and no limit applies to it."""
        self.has_host_folder = False
        """Whether it has shown that it can read the referee's data folder."""
        self.name = ""
        """What the room calls the peer. It is empty until the peer has said hello."""
        self.table_name = ""
        """The name, made unique at the peer's table. Only names that nobody owns can clash."""
        self.player = 0
        """The id of the player whose name the peer owns, or 0."""
        self.namesake = 0
        """For "ann #2": the player who is ann, if there is one."""
        self.has_met_namesake = False
        """Whether that player has finished a game while both were here, and so is someone else."""
        self.secret_id = ""
        """The same for all the terminals that one person has open under one name."""
        self.is_computer = False
        self.is_built_in = False
        """Whether it is one of our own computer players."""
        self.is_wall = False
        self.is_asleep = False
        self.wants_news = False
        self.wants_rights = False
        self.wants_progress = False
        self.is_tab = False
        """Whether it runs in the referee's process, for a browser at its address."""
        self.lag = 0
        """The milliseconds that its last ping took to be answered."""
        self.brought_by: tuple[int, int] | None = None
        """For a built-in computer: the player who runs it, and its level."""
        self.seats: list[int] = []
        self.busy = False
        """Whether a request is being answered in steps. The peer's next one must wait."""

    @property
    def is_local(self) -> bool:
        """Whether it came from this process, or by loopback."""
        return self.is_in_process or ip_network(self.address).is_loopback

    @property
    def is_person(self) -> bool:
        """Whether it belongs in a list of the people who are here."""
        return not (self.is_wall or self.is_built_in)

    @abstractmethod
    def send(self, frame: bytes, hurry: bool = True) -> None:
        """Queue a frame. It leaves once everything before it is in the journal.

        Without `hurry`, it waits for the next call with it, whose frame may be empty.
        """

    @abstractmethod
    def dismiss(self, cause: Cause, reason: str) -> None:
        """Say goodbye and end the connection."""

    def measure_lag(self, now: float) -> None:
        """Have `lag` brought up to date, if the peer has a link that can be slow."""
        return

    def tell(self, message: Message) -> None:
        self.send(encode(message))


def tell_all(peers: Iterable[Peer], message: Message) -> None:
    frame = encode(message)
    for peer in peers:
        peer.send(frame)
