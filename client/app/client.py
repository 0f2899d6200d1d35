"""One person's client at one server: their session, their seats, and the computers that they bring.

What needs files or processes is handed in. Whatever waits for the referee is a flow.
"""

from collections.abc import Sequence
from secrets import token_hex
from typing import Generic, NamedTuple, Protocol, TypeVar

from linkcable.client.app.entry import TournamentEntry
from linkcable.client.app.goals import NewGame
from linkcable.client.endpoint import Hosted, Local, Server
from linkcable.client.flows import Flow
from linkcable.client.profile.seats import SavedSeat
from linkcable.client.session.machine import SessionMachine
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Refusal
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.replies import Held, Right, Said, Tournament
from linkcable.protocol.requests import (
    Browse,
    ClaimName,
    Open,
    PlayAnyone,
    Sit,
    Watch,
)
from linkcable.protocol.trust import fingerprint

S = TypeVar("S", bound=SessionMachine, covariant=True)


class Seats(Protocol):
    def saved(self) -> list[SavedSeat]:
        """Those that this person may take back at this server, latest first."""

    def hold(self, seat: SavedSeat) -> bool: ...

    def release(self, seat: SavedSeat, *, forget: bool) -> None: ...


class Computers(Protocol):
    def bring(self, table: str, levels: dict[str, int], *, returning: bool = False) -> None:
        """Seat a computer for each secret, once the session is at that table."""

    def enter(self, levels: Sequence[int]) -> None:
        """Enter a computer of each level in the tournament, until that is over."""


class Invitation(NamedTuple):
    """How others can come to where we are."""

    link: str
    """For a QR code."""
    page: str
    """To type into a browser. It names our table only if that is private."""
    command: str
    fingerprint: str


class Client(Generic[S]):
    def __init__(
        self, server: Server, session: S, computers: Computers, seats: Seats | None = None
    ) -> None:
        self.server = server
        self.session = session
        self.room = session.room
        self.room.notices += server.notices
        self._computers = computers
        self._seats = seats
        told = None if self.room.trusted else session.address
        self.addresses = [told] if told else server.addresses
        """In the host's own process, this list changes as the machine's addresses do."""
        self.is_local = isinstance(server.endpoint, Local)
        self.is_hosting = isinstance(server.endpoint, Hosted)
        """Whether the referee that others depend on runs in this process."""
        self.entry = TournamentEntry(session, computers.enter)

    @property
    def tournament(self) -> Tournament | None:
        """The one that is on, if any."""
        return self.entry.tournament

    @property
    def invitation(self) -> Invitation:
        if not self.addresses:
            return Invitation(link="", page="", command="", fingerprint="")
        address, table = self.addresses[0], self.session.table
        link = f"http://{address}/t/{table.code}" if table else f"http://{address}"
        code = f" --table {table.code}" if table and table.snapshot.private else ""
        password = " --password ..." if self.server.has_password else ""
        return Invitation(
            link=link,
            page=link if code else f"http://{address}",
            command=f"linkcable join {address.typed}{code}{password}",
            fingerprint=fingerprint(self.server.key),
        )

    def show_next_address(self) -> None:
        """On every screen that the host draws, for when guests cannot reach the first."""
        self.addresses.append(self.addresses.pop(0))

    def may(self, right: Right) -> bool:
        """A local game has nobody else to be in charge of."""
        return self.room.may(right) and not self.is_local

    @property
    def may_talk(self) -> bool:
        rights = self.room.rights
        return not rights.is_muted and (rights.has_chat or self.may("keep_order"))

    def my_seats(self) -> list[SavedSeat]:
        """Those in our own files, and then any others that the referee keeps for our name."""
        seats = self._seats.saved() if self._seats else []
        saved = {seat.table for seat in seats}
        return seats + [self._seat(e) for e in self.room.unfinished if e.listing.table not in saved]

    def browse(self) -> Flow[None]:
        yield from self.session.head_for(Browse())

    def open(self, game: NewGame) -> Flow[None]:
        if game.tournament:
            yield from self.entry.open(game, game.tournament)
            return
        options, secret = find_game(game.game).choose_options(game.options), token_hex(16)
        self._computers.bring(code_of(secret), {token_hex(16): level for level in game.computers})
        yield from self.session.head_for(
            Open(game.game, options, secret, game.private, game.seats, game.seat, game.rival)
        )

    def sit(self, code: str) -> Flow[None]:
        for seat in self.my_seats():
            if seat.table == read_code(code) and (yield from self.come_back(seat)):
                return
        yield from self.session.head_for(Sit(code, token_hex(16)))

    def watch(self, code: str) -> Flow[None]:
        yield from self.session.head_for(Watch(code))

    def play_anyone(self, game: str = "") -> Flow[None]:
        yield from self.session.head_for(PlayAnyone(token_hex(16), game))

    def use_device_code(self, code: str) -> Flow[None]:
        yield from self.session.fetch(ClaimName(code=code), Said)

    def come_back(self, seat: SavedSeat) -> Flow[bool]:
        """Returns whether the seat was still ours."""
        if seat.server != self.session.server or (self._seats and not self._seats.hold(seat)):
            return False
        self._computers.bring(seat.table, seat.computers, returning=True)
        try:
            yield from self.session.head_for(Sit(seat.table, seat.secret, returning=True))
        except Refusal as refusal:
            if self._seats:
                self._seats.release(seat, forget=refusal.code == "no_seat")
            if refusal.code == "no_seat":
                return False
            raise
        return True

    def bring_computers(self, *levels: int, returning: bool = False) -> None:
        """Seat some at our table."""
        if table := self.session.table:
            secrets = {token_hex(16): level for level in levels}
            self._computers.bring(table.code, secrets, returning=returning)

    def _seat(self, held: Held) -> SavedSeat:
        """The referee knows it by our name, so any secret will do."""
        return SavedSeat(
            endpoint=self.server.endpoint,
            server=self.session.server,
            table=held.listing.table,
            secret=token_hex(16),
            name=self.session.name,
            game=held.listing.game,
            options=held.options,
            players=held.listing.players,
            started=True,
            computers={token_hex(16): level for level in held.computers},
            date="",
            private=held.private,
        )


AnyClient = Client[SessionMachine]
