"""What a referee puts up with. Each limit is far above real use, and `--limit` sets it."""

from dataclasses import dataclass, field
from typing import Any

from linkcable.protocol.framing import LARGEST_REQUEST
from linkcable.protocol.requests import LONGEST_NAME


def _limit(default: int, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Limits:
    frame: int = _limit(LARGEST_REQUEST, "bytes in one frame from a client")
    rate: int = _limit(200, "messages a second from one client, in bursts of ten times that")
    handshake: int = _limit(5, "seconds to say hello")
    connections: int = _limit(2000, "connections in all")
    per_address: int = _limit(64, "connections, and so tables, from one address")
    tables: int = _limit(1000, "tables in use at once")
    name: int = _limit(LONGEST_NAME, "characters in a name")
    names: int = _limit(500, "new names from one address")
    computers: int = _limit(8, "computer players that browsers run on the host")
    walls: int = _limit(32, "walls on other machines that show boards at once")
    chat: int = _limit(200, "characters in a line of chat")
    moves: int = _limit(5000, "moves by one player in one game")
    backlog: int = _limit(2 << 20, "bytes waiting for a client that does not read")
    first_move: int = _limit(30, "seconds for a first move in a tournament")
    claim: int = _limit(120, "seconds away before the others may claim the game")


class Throttle:
    """A token bucket."""

    __slots__ = ("burst", "full_at", "rate")

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst
        self.full_at = float("-inf")

    def allows(self, now: float, cost: float = 1) -> bool:
        """Spend `cost` if that much is left."""
        full_at = (self.full_at if self.full_at > now else now) + cost / self.rate
        if (full_at - now) * self.rate > self.burst + 1e-6:
            return False
        self.full_at = full_at
        return True
