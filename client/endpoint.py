"""Where a game is played: in this process alone, hosted by it, or at another referee."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from secrets import token_hex
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct
from msgspec import field as struct_field

from linkcable.engine.record import Record
from linkcable.protocol.address import Address
from linkcable.protocol.requests import DEFAULT_PORT

if TYPE_CHECKING:
    from linkcable.client.session.link import Dial


class Local(Struct, tag=True):
    station: str = struct_field(default_factory=lambda: f"local-{token_hex(6)}")


class Hosted(Struct, tag=True):
    bind: str | None = None
    port: int = DEFAULT_PORT
    password: str = ""
    limits: dict[str, int] = {}


class Remote(Struct, tag=True):
    address: Address
    password: str = ""


Endpoint = Local | Hosted | Remote


@dataclass
class Venue:
    route: Endpoint
    dial: "Dial"
    addresses: list[Address] = field(default_factory=list)
    """Where others can join, likeliest first."""
    guests: Callable[[], int] = lambda: 0
    """How many people on other terminals would be cut off if this process ended."""


class Referees(Protocol):
    """What the client needs of the server. It may not import that, so it is handed this."""

    def run(self, route: Local | Hosted, name: str) -> AbstractAsyncContextManager[Venue]: ...

    def keep(self, record: Record, server: str, game: str) -> None:
        """Add a game that was refereed elsewhere to this user's past games."""
