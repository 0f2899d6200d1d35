"""Who is at a table: the seats, whoever is in them now, and the spectators."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import chain, count, filterfalse

from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Player
from linkcable.server.peer import Peer
from linkcable.server.storage.journal import StoredSeat
from linkcable.server.storage.players import Players


def new_seat(key: str, peer: Peer) -> StoredSeat:
    return StoredSeat(
        key,
        is_computer=peer.is_computer,
        player=peer.player,
        secret_id=peer.secret_id,
        brought_by=peer.brought_by,
    )


def is_same_holder(seat: StoredSeat, peer: Peer, occupied: bool) -> bool:
    """Whether a peer may have a seat without its secret: as its player, or as the same computer."""
    if peer.brought_by:
        return seat.brought_by == peer.brought_by and not occupied
    return bool(peer.player) and seat.player == peer.player


@dataclass(slots=True, eq=False)
class Seat:
    name: str
    stored: StoredSeat
    wanted: int | None = None
    """The number that it is to have when the game starts, if one was asked for."""
    peer: Peer | None = None
    away_since: float = 0.0

    @property
    def is_awake(self) -> bool:
        return self.peer is not None and not self.peer.is_asleep


class Seating:
    def __init__(self, sizes: range, players: Players) -> None:
        self._players = players
        self.sizes = sizes
        """The numbers of players with which a game may start."""
        self.seats: list[Seat] = []
        self.players: list[Peer] = []
        """Those seated and connected, longest here first."""
        self.watchers: dict[str, Peer] = {}
        self.unseen: list[Peer] = []
        """Told what spectators are, but neither named nor counted."""
        self.rival = ""
        """Whom the free seats are kept for, if anyone."""
        self.opener = ""
        """The name of whoever opened the table."""
        self._barred_addresses: set[str] = set()
        self._barred_names: set[str] = set()

    @property
    def owner(self) -> Peer | None:
        """Whoever opened the table. In their absence, whoever has sat there longest."""
        people = [peer for peer in self.players if not peer.is_built_in]
        opener = next((peer for peer in people if peer.name == self.opener), None)
        return opener or self.watchers.get(self.opener) or next(iter(people), None)

    def everyone(self) -> list[Peer]:
        return [*self.players, *self.spectators()]

    def spectators(self) -> list[Peer]:
        return [*self.watchers.values(), *self.unseen]

    def held_by(self, key: str) -> list[Seat]:
        return [seat for seat in self.seats if seat.stored.key == key and not seat.stored.revoked]

    def lag_of(self, seat: int) -> int:
        peer = self.seats[seat].peer
        return peer.lag if peer else 0

    def stored(self) -> list[StoredSeat]:
        return [seat.stored for seat in self.seats]

    def bar(self, peer: Peer) -> None:
        """Everyone on the referee's machine shares one address, which therefore is never barred."""
        if peer.is_built_in:
            return
        self._barred_names.add(peer.name)
        if not peer.is_local:
            self._barred_addresses.add(peer.address)

    def check_welcome(self, peer: Peer) -> None:
        if peer.address in self._barred_addresses or peer.name in self._barred_names:
            raise Illegal("You have been removed from that table.", "forbidden")

    def check_free(self, peer: Peer, wanted: int | None) -> None:
        if self.seats and self.rival not in ("", peer.name):
            raise Illegal(f"That seat is kept for {self.rival}, but you can watch.", "full")
        if len(self.seats) >= self.sizes[-1]:
            raise Illegal("That table has no free seat, but you can watch.", "full")
        if wanted is not None and (
            wanted >= self.sizes[0] or any(seat.wanted == wanted for seat in self.seats)
        ):
            raise Illegal(f"Seat {wanted + 1} is not free.", "full")

    def add_seat(self, name: str, stored: StoredSeat, wanted: int | None = None) -> None:
        """A spectator gives up a name to a player, whose results are kept under it."""
        self.seats.append(Seat(name := self._free_name(name, ()), stored, wanted))
        if namesake := self.watchers.pop(name, None):
            self.watch(namesake)

    def sit(self, peer: Peer, seats: list[Seat]) -> Peer | None:
        """Returns whoever was in those seats."""
        if previous := seats[0].peer:
            self.players.remove(previous)
            previous.seats = []
        for seat in seats:
            seat.peer, seat.stored.has_left = peer, False
            if not seat.stored.player and len(seats) == 1:  # a seat of format 1 has no player
                seat.stored.player, seat.stored.secret_id = peer.player, peer.secret_id
        peer.table_name = seats[0].name
        self.players.append(peer)
        self._renumber()
        return previous

    def watch(self, peer: Peer) -> None:
        peer.table_name = self._free_name(peer.name, self.watchers)
        self.watchers[peer.table_name] = peer

    def part(self, peer: Peer) -> list[Seat]:
        """Returns the seats that are now empty."""
        seats, peer.seats = [self.seats[index] for index in peer.seats], []
        if seats:
            self.players.remove(peer)
        else:
            del self.watchers[peer.table_name]
        for seat in seats:
            seat.peer = None
        return seats

    def drop(self, seats: list[Seat]) -> None:
        self.seats = [seat for seat in self.seats if seat not in seats]
        self._renumber()

    def stand_up(self, seats: list[Seat]) -> None:
        """Drop seats. Whoever is in them stays as a spectator."""
        for peer in {seat.peer for seat in seats if seat.peer}:
            self.part(peer)
            self.watch(peer)
        self.drop(seats)

    def absent(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.peer]

    def arrange(self, *, rematch: bool) -> None:
        """Give out the seats that were asked for. In a rematch, everyone moves round by one."""
        if rematch and len(self.players) > 1:  # at one keyboard, the sides have no names
            self.seats.append(self.seats.pop(0))
        asked = {seat.wanted: seat for seat in self.seats}
        others = (seat for seat in self.seats if seat.wanted is None)
        self.seats = [asked.get(index) or next(others) for index in range(len(self.seats))]
        for seat in self.seats:
            seat.wanted = None
        self._renumber()

    def follow_names(self, player: int, old: str, new: str) -> bool:
        """After a renaming or a merge. Returns whether it concerns anyone here."""
        if old in self._barred_names:
            self._barred_names.add(new)
        holders = [e.brought_by[0] if e.brought_by else e.player for e in self.stored()]
        watchers = [each for each in self.watchers.values() if each.name == new]
        if not (player in holders or watchers or old in (self.opener, self.rival)):
            return False
        names = self._players.follow_names(self.stored(), [seat.name for seat in self.seats])
        for seat, name in zip(self.seats, names, strict=True):
            seat.name = name
        for peer in self.players:
            peer.table_name = names[peer.seats[0]]
        for peer in watchers:
            self.part(peer)
            self.watch(peer)
        self.opener, self.rival = (new if e == old else e for e in (self.opener, self.rival))
        return True

    def listed_players(self) -> list[Player]:
        return [self._listed(seat) for seat in self.seats]

    def _listed(self, seat: Seat) -> Player:
        brought = seat.stored.brought_by
        return Player(
            name=seat.name,
            present=seat.peer is not None,
            half_points=seat.stored.half_points,
            seat=seat.wanted,
            brought_by=brought and (self._players.name_of(brought[0]), brought[1]),
            asleep=seat.peer is not None and seat.peer.is_asleep,
        )

    def _free_name(self, wanted: str, also_taken: Container[str]) -> str:
        """Owned names differ already, but two who own none can both be called "ann"."""
        seated = {seat.name for seat in self.seats}
        numbered = filterfalse(self._players.owner_of, (f"{wanted} #{n}" for n in count(2)))
        names = chain([wanted], numbered)
        return next(name for name in names if name not in seated and name not in also_taken)

    def _renumber(self) -> None:
        for peer in self.players:
            peer.seats = []
        for index, seat in enumerate(self.seats):
            if seat.peer:
                seat.peer.seats.append(index)
