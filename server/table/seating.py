"""Who is at a table: the seats, whoever is in them now, and the spectators."""

from collections.abc import Container
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain, count, islice

from linkcable.protocol.replies import Player
from linkcable.server.peer import Peer

NAMED_WATCHERS = 8


def key_of(secret: str) -> str:
    """What the referee keeps in place of a secret."""
    return sha256(secret.encode()).hexdigest()


@dataclass(slots=True)
class Seat:
    name: str
    key: str
    half_points: int = 0
    member: Peer | None = None
    away_since: float = 0.0


class Roster:
    def __init__(self) -> None:
        self.seats: list[Seat] = []
        self.players: list[Peer] = []
        """Those seated and connected, longest here first."""
        self.watchers: dict[str, Peer] = {}
        self.barred: set[str] = set()
        """Addresses."""

    def everyone(self) -> list[Peer]:
        return [*self.players, *self.watchers.values()] if self.watchers else self.players

    def holds(self, key: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.key == key]

    def add_seat(self, wanted: str, key: str) -> None:
        """A spectator gives up a name to a player, whose results are kept under it."""
        name = self._free_name(wanted, ())
        self.seats.append(Seat(name, key))
        if namesake := self.watchers.pop(name, None):
            self.watch(namesake)

    def _free_name(self, wanted: str, also_taken: Container[str]) -> str:
        """Two terminals of one user are "ann" and "ann #2"."""
        seated = {seat.name for seat in self.seats}
        names = chain([wanted], (f"{wanted} #{n}" for n in count(2)))
        return next(name for name in names if name not in seated and name not in also_taken)

    def seat(self, member: Peer, key: str) -> Peer | None:
        """Put a member in the seats that `key` holds. Returns whoever was in them."""
        seats = self.holds(key)
        previous = seats[0].member
        if previous:
            self.players.remove(previous)
            previous.seats = []
        for seat in seats:
            seat.member = member
        member.name = seats[0].name
        self.players.append(member)
        self.renumber()
        return previous

    def watch(self, member: Peer) -> None:
        member.name = self._free_name(member.given_name, self.watchers)
        self.watchers[member.name] = member

    def part(self, member: Peer, now: float) -> None:
        if not member.seats:
            del self.watchers[member.name]
            return
        self.players.remove(member)
        for index in member.seats:
            self.seats[index].member, self.seats[index].away_since = None, now
        member.seats = []

    def drop_absent(self) -> None:
        self.seats = [seat for seat in self.seats if seat.member]
        self.renumber()

    def renumber(self) -> None:
        for member in self.players:
            member.seats = [index for index, seat in enumerate(self.seats) if seat.member is member]

    def shown(self) -> tuple[list[Player], list[str], int, str]:
        """The players, some spectators, the number of them all, and who is in charge."""
        return (
            [Player(seat.name, seat.member is not None, seat.half_points) for seat in self.seats],
            list(islice(self.watchers, NAMED_WATCHERS)),
            len(self.watchers),
            self.players[0].name if self.players else "",
        )
