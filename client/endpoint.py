"""Where a game is played: in this process alone, hosted by it, or at another referee."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from secrets import token_hex
from typing import TYPE_CHECKING, NamedTuple, Protocol

from msgspec import Struct
from msgspec import field as struct_field
from msgspec.structs import replace

from linkcable.engine.record import Record
from linkcable.protocol.address import DEFAULT_PORT, Address
from linkcable.protocol.replies import Activity, Tournament

if TYPE_CHECKING:
    from trio.abc import Stream


class Local(Struct, tag=True):
    station: str = struct_field(default_factory=lambda: f"local-{token_hex(6)}")


class Hosted(Struct, tag=True):
    bind: str | None = None
    port: int = DEFAULT_PORT
    password: str = ""
    limits: dict[str, int] = {}
    drop_password: bool = False
    """Otherwise, with no `password`, that of any unfinished games stays."""
    hostnames: tuple[str, ...] = ()
    """Further names by which browsers may ask for the page."""
    has_chat: bool = True

    def saved(self) -> "Hosted":
        """As a seat file has it. The journal keeps the password, for as long as it is needed."""
        return replace(self, password="", drop_password=False)


class Remote(Struct, tag=True):
    address: Address
    password: str = ""
    key: str = ""
    """That of the only host that may be told the password, if one is known."""


Endpoint = Local | Hosted | Remote


@dataclass
class Server:
    """An endpoint whose referee is running."""

    endpoint: Endpoint
    dial: Callable[[], Awaitable["Stream"]]
    key: str = ""
    """The host's. A local game has none."""
    addresses: list[Address] = field(default_factory=list)
    """Where others can join, likeliest first."""
    has_password: bool = False
    guests: Callable[[], list[Activity]] = list
    """What each person is doing who would be cut off if this process ended."""
    notices: list[str] = field(default_factory=list)
    limits: dict[str, int] = field(default_factory=dict)
    """All of them by name, where this process is the host."""


class BrowserConnection(NamedTuple):
    """An HTTP connection that the host has admitted."""

    stream: "Stream"
    address: str
    secure: bool
    needs_tls: bool
    """The host has a password, and this is plain HTTP from another machine."""
    dial: Callable[[], Awaitable["Stream"]]
    """Opens a link to the referee as a guest at this address."""


class Hosting(Protocol):
    """What the client needs of the server package. It may not import that, so it is handed this."""

    def run(self, endpoint: Local | Hosted, name: str) -> AbstractAsyncContextManager[Server]: ...

    def keep(self, record: Record, server: str, game: str) -> None:
        """Add a game that was refereed elsewhere to this user's past games."""

    def keep_tournament(self, tournament: Tournament, server: str) -> None: ...
