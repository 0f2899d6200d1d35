"""A client's stay at one referee. It outlives any one link, and resends what was not confirmed."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, cast

import trio
from trio.lowlevel import ParkingLot

from linkcable.client.session.link import Dial, Link, LinkError, nonsense
from linkcable.client.session.replica import CHAT_KEPT, Replica
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.text import printable
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.framing import LARGEST_REQUEST, encode
from linkcable.protocol.replies import (
    Changed,
    Ended,
    Event,
    Listed,
    Listing,
    Lobby,
    Refused,
    Reply,
    Said,
    Snapshot,
    Unlisted,
)
from linkcable.protocol.requests import Browse, Move, Open, Request, Sit, Watch

Place = Browse | Open | Sit | Watch
Listener = Callable[[Reply | None], None]
"""Called with each reply once it has been taken in, and with None when the link comes or goes."""
R = TypeVar("R", bound=Reply)

RETRY_AFTER = (0.05, 0.2, 0.5, 1.0)
LONGEST_MOVE = 100


class Session:
    def __init__(self, dial: Dial, name: str, password: str, server: str) -> None:
        self.dial, self.name, self.password, self.server = dial, name, password, server
        self.listeners: list[Listener] = []
        self.trouble: LinkError | None = None
        """Why the link is down, while it is."""
        self.lobby: dict[str, Listing] = {}
        self.chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self.table: Replica | None = None
        self.secret = ""
        self.pending: list[Move] = []
        """Moves that the referee has not yet accepted or refused."""
        self._number = 0
        self._place: Place | None = None
        """The request that brings us back to where we are."""
        self._arriving: Place | None = None
        self._retries = 0
        self._outbox: list[Request] = []
        self._writer = ParkingLot()
        self._waiters = ParkingLot()

    @property
    def ended(self) -> bool:
        return self.trouble is not None and not self.trouble.may_pass

    def send(self, request: Request) -> None:
        if self.trouble:
            raise LinkError(f"{self.trouble} That has to wait until the link is back.")
        if len(encode(request)) > LARGEST_REQUEST:  # the referee would end the link
            raise Illegal("That is too long to send.")
        self._queue(request)

    def move(self, text: str) -> None:
        """Make a move. If the link is down, it goes when the link is back."""
        if not (table := self.table) or not table.seats:
            raise Illegal("You are watching, not playing.")
        if table.view.turn is not None and table.stage == "playing":
            # Never ahead of its turn, or a resend could land it on a position that nobody saw.
            if self.pending:
                raise Illegal("Your last move is still on its way.")
            if table.view.turn not in table.seats:
                raise Illegal("It is not your turn.")
        self._number += 1
        self.pending.append(Move(table.round, self._number, printable(text)[:LONGEST_MOVE]))
        if not self.trouble:
            self._queue(self.pending[-1])

    async def ask(self, request: Request, *answers: type[R]) -> R:
        """Send a request and wait for its answer. A refusal is raised."""
        self.send(request)
        answer = await self._answer(request, lambda reply: isinstance(reply, answers))
        return cast(R, answer)

    async def go(self, place: Place) -> None:
        """Go to the lobby or a table.

        If the link fails on the way, that is raised, but the session goes on there once it can:
        the referee may have given us a seat already.
        """
        self.send(place)
        self._arriving = place
        await self._answer(place, lambda reply: _arrives(reply, place))

    async def changed(self) -> None:
        await self._waiters.park()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for a condition, or raise LinkError if the session ends first."""
        while not condition():
            if self.trouble and self.ended:
                raise self.trouble
            await self.changed()

    async def run(self, link: Link) -> None:
        while True:
            await self._converse(link)
            while not self.ended:
                await trio.sleep(RETRY_AFTER[min(self._retries, len(RETRY_AFTER) - 1)])
                self._retries += 1
                try:
                    link = await Link.open(self.dial, self.name, self.password)
                except LinkError as error:
                    if not error.may_pass:
                        self._set_trouble(error)
                    continue
                if link.server == self.server:
                    break
                await link.close()
                self._set_trouble(LinkError("Another host has taken that address.", "broken"))
            else:
                return
            self._outbox = []
            if place := self._arriving or self._place:
                self._head_for(place)
            else:
                self._set_trouble(None)

    async def _answer(self, request: Request, fits: Callable[[Reply], bool]) -> Reply:
        name = type(request).__name__.lower()
        found: list[Reply | Refusal] = []

        def listen(reply: Reply | None) -> None:
            if isinstance(reply, Refused) and reply.request == name:
                found.append(Illegal(reply.reason))
            elif reply and fits(reply):
                found.append(reply)
            elif self.trouble:
                found.append(self.trouble)

        self.listeners.append(listen)
        try:
            await self.until(lambda: found)
        finally:
            self.listeners.remove(listen)
        if isinstance(found[0], Refusal):
            raise found[0]
        return found[0]

    def _head_for(self, place: Place) -> None:
        self._arriving = place
        self._queue(place)

    async def _converse(self, link: Link) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._write, link)
            try:
                while True:
                    self._take(await link.receive())
            except LinkError as error:
                self._set_trouble(error)
            finally:
                nursery.cancel_scope.cancel()
                await link.close()

    async def _write(self, link: Link) -> None:
        while True:
            while not self._outbox:
                await self._writer.park()
            batch, self._outbox = self._outbox, []
            await link.send(*batch)

    def _queue(self, request: Request) -> None:
        self._outbox.append(request)
        self._writer.unpark()

    def _take(self, reply: Reply) -> None:
        try:
            self._absorb(reply, trio.current_time())
        except Exception as error:  # whatever a host's nonsense trips, it only ends the session
            raise nonsense() from error
        self._notify(reply)
        if self.trouble and not self._arriving:
            self._outbox += self.pending
            self._writer.unpark()
            self._set_trouble(None)

    def _absorb(self, reply: Reply, now: float) -> None:
        table = self.table
        match reply:
            case Event(fact, at, seat, number) if table:
                table.hear(fact, at)
                if seat in table.seats:
                    self.pending = [move for move in self.pending if move.number > number]
            case Changed(scene) if table:
                table.show(scene, now)
            case Ended(record) if table:
                table.end(record)
            case Said():
                (table.chat if table else self.chat).append(reply)
            case Snapshot():
                self._sit(reply, now)
            case Lobby(tables):
                self.lobby = {listing.table: listing for listing in tables}
                self.table, self.pending = None, []
                self._place = Browse()
                if self._arriving == self._place:
                    self._arriving = None
            case Listed(listing):
                self.lobby[listing.table] = listing
            case Unlisted(code):
                self.lobby.pop(code, None)
            case Refused("move", _, number):
                self.pending = [move for move in self.pending if move.number != number]
            case Refused("open" | "sit" | "watch") if self._arriving:
                refused, self._arriving = self._arriving, None
                if self.trouble:  # go back to where we were, unless it did not outlast the break
                    self._head_for(Browse() if refused is self._place else self._place or Browse())

    def _sit(self, snapshot: Snapshot, now: float) -> None:
        before, self.table = self.table, Replica(snapshot, now)
        same = before and (before.code, before.round) == (snapshot.table, snapshot.round)
        if same and snapshot.seats and snapshot.stage == "playing":
            self.pending = [move for move in self.pending if move.number > snapshot.number]
        else:
            self.pending = []
        self._number = max(self._number, snapshot.number)
        if self._arriving and _arrives(snapshot, self._arriving):
            self._place, self._arriving = self._arriving, None
            self.secret = getattr(self._place, "secret", "")
        if snapshot.stage != "waiting":  # a table that is still waiting may have to be opened again
            code = snapshot.table
            self._place = Sit(code, self.secret, returning=True) if snapshot.seats else Watch(code)

    def _set_trouble(self, trouble: LinkError | None) -> None:
        self.trouble = trouble
        if not trouble:
            self._retries = 0
        self._notify(None)

    def _notify(self, reply: Reply | None) -> None:
        for listener in self.listeners:
            listener(reply)
        self._waiters.unpark_all()


def _arrives(reply: Reply, place: Place) -> bool:
    """The table that we are leaving may send a snapshot of its own just before the answer."""
    match place, reply:
        case Open(secret=secret), Snapshot(table):
            return table == code_of(secret)
        case Sit(code) | Watch(code), Snapshot(table, seats=seats):
            return table == read_code(code) and bool(seats) == isinstance(place, Sit)
    return isinstance(place, Browse) and isinstance(reply, Lobby)


@asynccontextmanager
async def open_session(dial: Dial, name: str, password: str = "") -> AsyncIterator[Session]:
    """Connect, or raise LinkError. From then on, reconnect whenever the link fails."""
    link = await Link.open(dial, name, password)
    session = Session(dial, name, password, link.server)
    async with background() as nursery:
        nursery.start_soon(session.run, link)
        yield session
