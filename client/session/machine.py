"""A client's stay at one referee, with no I/O: bytes in, bytes out, and the time handed in.

It outlives any one link. After a break it goes back to where it was, and resends the moves that
were not confirmed.

    OFFLINE -connected-> GREETING -welcome-> RETURNING -arrival-> ONLINE

`disconnected` leads from any of these to OFFLINE or, if another try cannot help, to ENDED.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from itertools import chain

from linkcable.client.session.replica import BIG_RACE, CHAT_KEPT, Replica
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.text import printable
from linkcable.protocol import replies
from linkcable.protocol.address import Address
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.framing import LARGEST_REQUEST, VersionMismatch, encode, reply_decoder
from linkcable.protocol.replies import Listing, Lobby, Reply, Said, Snapshot
from linkcable.protocol.requests import (
    VERSION,
    Browse,
    Enter,
    Hello,
    Move,
    Open,
    PlayAnyone,
    Pong,
    Request,
    Sit,
    Watch,
    WatchAll,
)

Place = Browse | Open | PlayAnyone | Sit | Watch
Listener = Callable[[Reply | None], None]
"""Called with each reply once it has been taken in, and with None when the link comes or goes."""

RETRY_AFTER = (0.05, 0.2, 0.5, 1.0)
LONGEST_MOVE = 100


class State(Enum):
    OFFLINE = auto()
    GREETING = auto()
    RETURNING = auto()
    ONLINE = auto()
    ENDED = auto()


class LinkError(Refusal):
    """There is no link, for the reason in the text. `cause` is a goodbye's, or "lost"."""

    def __init__(self, reason: str, cause: str = "lost", server: str = "") -> None:
        super().__init__(reason)
        self.cause, self.server = cause, server

    @property
    def may_pass(self) -> bool:
        return self.cause in ("lost", "busy", "closing")


class SessionMachine:
    def __init__(self, hello: Hello) -> None:
        self.hello, self.name, self.server = hello, hello.name, ""
        self.address: Address | None = None
        """Where others can join, if the referee has said."""
        self.state = State.OFFLINE
        self.trouble: LinkError | None = None
        """Why the link is down, while it is."""
        self.trusted = False
        """Whether the referee is this process's own, so that slow checks on it can be skipped."""
        self.listeners: list[Listener] = []
        self.lobby: dict[str, Listing] = {}
        self.mine: list[replies.Held] = []
        """Our unfinished games here, as of our last arrival in the lobby."""
        self.computers_missing: list[int] = []
        """The levels of ours that the tournament lacks, as of then too."""
        self.people: list[replies.Person] = []
        self.challenge: Listing | None = None
        self.tournament: replies.Tournament | None = None
        self.tournament_at = 0.0
        self.entered_as = ""
        self.boards: dict[str, Replica] = {}
        """Every public table, once we have sent WatchAll."""
        self.chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self.table: Replica | None = None
        self.secret = ""
        """That of our seat at `table`."""
        self.pending: list[Move] = []
        """Moves that the referee has not yet accepted or refused."""
        self.notices: list[str] = []
        """Things for the front end to tell the user, and remove."""
        self.outgoing = bytearray()
        """For the driver to send, and remove."""
        self._decoder = reply_decoder()
        self._number = self._retries = 0
        self._lasting: dict[type, Enter | WatchAll] = {}
        """Requests that must be repeated on each new link."""
        self._place: Place | None = None
        """The request that brings us back to where we are."""
        self._destination: Place | None = None
        """Where we have asked to go, until we are there."""

    @property
    def ended(self) -> bool:
        return self.state is State.ENDED

    @property
    def retry_after(self) -> float:
        """The seconds to wait before connecting again."""
        return RETRY_AFTER[min(self._retries, len(RETRY_AFTER)) - 1]

    # What the user does

    def send(self, request: Request) -> None:
        if self.trouble:
            raise LinkError(f"{self.trouble} That has to wait until the link is back.")
        if len(encode(request)) > LARGEST_REQUEST:  # the referee would end the link
            raise Illegal("That is too long to send.", "limit")
        if isinstance(request, Enter | WatchAll):
            self._lasting[type(request)] = request
        self._queue(request)

    def move(self, text: str) -> None:
        """Make a move. If the link is down, it goes when the link is back."""
        if not (table := self.table) or not table.seats:
            raise Illegal("You are watching, not playing.")
        if table.kind.has_turns and table.stage == "playing":
            # Never ahead of its turn, or a resend could land it on a position that nobody saw.
            if self.pending:
                raise Illegal("Your last move is still on its way.")
            if table.view.turn not in table.seats:
                raise Illegal("It is not your turn.")
        self._number += 1
        self.pending.append(Move(table.round, self._number, printable(text)[:LONGEST_MOVE]))
        if self.state is State.ONLINE:
            self._queue(self.pending[-1])

    def number_next_move(self, number: int) -> None:
        """For a front end that counts its inputs, and may repeat one in a later session.

        The referee refuses a move as stale if it has accepted that number already.
        """
        self._number = number - 1

    def remark(self, text: str) -> None:
        """Add a line to the chat that only this client sees."""
        (self.table.chat if self.table else self.chat).append(line := Said("", text))
        self._notify(line)

    # What the link does

    def connected(self) -> None:
        self.state, self._decoder = State.GREETING, reply_decoder()
        self.outgoing.clear()
        self._queue(self.hello)

    def receive(self, data: bytes, now: float) -> None:
        """Raises LinkError if the link must end. That error is then for `disconnected`."""
        arriving = self._decoder.feed(data)
        while True:
            try:
                if (reply := next(arriving, None)) is None:
                    return
                news = self._take(reply, now)
            except LinkError:
                raise
            except Exception as error:  # whatever a host's nonsense trips, it only ends the session
                raise nonsense() from error
            if news:
                self._notify(reply)
            if self.state is State.RETURNING and not self._destination:
                self.state, self.trouble, self._retries = State.ONLINE, None, 0
                for move in self.pending:
                    self._queue(move)
                self._notify(None)

    def disconnected(self, error: LinkError) -> None:
        self.state = State.OFFLINE if error.may_pass else State.ENDED
        if not (self.trouble and error.may_pass):  # the first cause says the most
            self.trouble = error
            self._notify(None)
        self._retries += 1

    def _take(self, reply: Reply, now: float) -> bool:
        """Returns whether the listeners should hear of it."""
        table = self.table
        match reply:
            case replies.Goodbye(cause, reason, server):
                raise LinkError(reason, cause, server)
            case replies.Ping():
                self._queue(Pong())
                return False
            case _ if self.state is State.GREETING:
                self._welcome(reply)
                return False
            case replies.Event(fact, at, seat, number) if table:
                line = table.hear(fact, at)
                if seat in table.seats:
                    self.pending = [move for move in self.pending if move.number > number]
                elif not line and len(table.names) > BIG_RACE:
                    return self._decoder.is_drained  # a burst of rivals' progress is told of once
            case replies.Changed() | replies.Ended() if table:
                table.take(reply, now)
            case Said():
                (table.chat if table else self.chat).append(reply)
            case Snapshot():
                self._at_table(reply, now)
            case Lobby(tables, mine, computers):
                self.mine, self.computers_missing = list(mine), list(computers)
                self.lobby = {listing.table: listing for listing in tables}
                self.table, self.pending, self._place = None, [], Browse()
                if self._destination == self._place:
                    self._destination = None
            case replies.Listed(listing):
                self.lobby[listing.table] = listing
            case replies.Unlisted(code):
                self.lobby.pop(code, None)
                if self.challenge and self.challenge.table == code:
                    self.challenge = None
            case replies.People(people):
                self.people = people
            case replies.Challenged(listing):
                self.challenge = listing
            case replies.Tournament():
                self._follow_tournament(reply, now)
            case replies.Entered(_, name):
                self.entered_as = name
            case replies.Relayed(code, frames):
                self._follow_board(code, frames, now)
            case replies.Refused("move", _, number):
                self.pending = [move for move in self.pending if move.number != number]
            case replies.Refused("open" | "playanyone" | "sit" | "watch") if self._destination:
                return self._turned_back(reply.reason)
        return True

    def _welcome(self, reply: Reply) -> None:
        if not isinstance(reply, replies.Welcome):
            raise nonsense()
        if reply.version != VERSION:
            raise LinkError(str(VersionMismatch(VERSION, reply.version)), "version")
        if self.server not in ("", reply.server):
            raise LinkError("Another host has taken that address.", "broken")
        if self.hello.secret and reply.name.casefold() not in ("", self.name.casefold()):
            self.notices.append(f"The name {self.name} is taken here, so you are {reply.name}.")
        self.server, self.name, self.state = reply.server, reply.name or self.name, State.RETURNING
        self.address = Address.read(reply.address) if reply.address else None
        if place := self._destination or self._place:
            self._head_for(place)
        self.boards.clear()
        for request in self._lasting.values():
            self._queue(request)

    def _follow_tournament(self, shown: replies.Tournament, now: float) -> None:
        find_game(shown.game)
        for pairing in chain(*shown.rounds, shown.upcoming):
            scores = pairing.seats if pairing.half_points is None else pairing.half_points
            if max(pairing.seats) >= len(shown.entrants) or len(scores) != len(pairing.seats):
                raise nonsense()
        if shown.stage == "round" and not shown.rounds:
            raise nonsense()
        if self.tournament and self.tournament.id != shown.id:
            self.entered_as = ""
        if shown.stage == "over":
            self._lasting.pop(Enter, None)
        self.tournament, self.tournament_at = shown, now

    def _follow_board(self, code: str, frames: bytes, now: float) -> None:
        if not frames:
            self.boards.pop(code, None)
        for reply in reply_decoder().feed(frames):
            if isinstance(reply, Snapshot):
                self.boards[code] = Replica(reply, now, trusted=self.trusted)
            elif isinstance(reply, replies.Event | replies.Changed | replies.Ended):
                self.boards[code].take(reply, now)

    def _turned_back(self, reason: str) -> bool:
        refused, self._destination = self._destination, None
        if self.state is State.ONLINE:
            return True
        if refused is self._place:
            self.notices.append(f"You lost your place while the link was down. {reason}")
            self._place = None
        self._head_for(self._place or Browse())
        return False

    def _at_table(self, snapshot: Snapshot, now: float) -> None:
        before, self.table = self.table, Replica(snapshot, now, trusted=self.trusted)
        same = before and (before.code, before.round) == (snapshot.table, snapshot.round)
        if same and snapshot.seats and snapshot.stage == "playing":
            self.pending = [move for move in self.pending if move.number > snapshot.number]
        else:
            self.pending = []
        self._number = max(self._number, snapshot.number)
        if self._destination and arrives(snapshot, self._destination):
            self._place, self._destination = self._destination, None
            self.secret = getattr(self._place, "secret", "")
        if snapshot.seats:
            self.challenge = None
            if snapshot.event and isinstance(entry := self._lasting.get(Enter), Enter):
                self.secret = entry.secret  # the referee has brought us here
        if snapshot.stage != "waiting":  # a table that is still waiting may have to be opened again
            code = snapshot.table
            self._place = Sit(code, self.secret, returning=True) if snapshot.seats else Watch(code)

    def _head_for(self, place: Place) -> None:
        self._destination = place
        self._queue(place)

    def _queue(self, request: Request) -> None:
        self.outgoing += encode(request)

    def _notify(self, reply: Reply | None) -> None:
        for listener in self.listeners:
            listener(reply)


def arrives(reply: Reply, place: Place) -> bool:
    """The table that we are leaving may send a snapshot of its own just before the answer."""
    match place, reply:
        case Open(secret=secret), Snapshot(table):
            return table == code_of(secret)
        case PlayAnyone(), Snapshot(seats=seats, record=None):
            return bool(seats)
        case Sit(code) | Watch(code), Snapshot(table, seats=seats):
            return table == read_code(code) and bool(seats) == isinstance(place, Sit)
    return isinstance(place, Browse) and isinstance(reply, Lobby)


def nonsense() -> LinkError:
    return LinkError("That is not a working linkcable host: check the address.", "broken")
