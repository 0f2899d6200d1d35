"""A client's link to one referee, with no I/O: bytes in, bytes out, and the time handed in.

It outlives any one link. After a break it goes back to where it was, and resends the moves that
were not confirmed.

    OFFLINE -connected-> GREETING -welcome-> RETURNING -arrival-> ONLINE

`disconnected` leads from any of these to OFFLINE or, if another try cannot help, to ENDED.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from itertools import chain
from typing import TypeVar, cast

from linkcable.client.errors import LinkError, nonsense
from linkcable.client.flows import Pending
from linkcable.client.session.answers import ANSWERS, Answers, Place, arrives
from linkcable.client.session.replica import Replica
from linkcable.client.session.room import KnownRoom
from linkcable.engine.errors import Illegal
from linkcable.engine.text import folded, printable
from linkcable.protocol import replies
from linkcable.protocol.address import Address
from linkcable.protocol.framing import LARGEST_REQUEST, VersionMismatch, encode, reply_decoder
from linkcable.protocol.replies import Lobby, Reply, Said, Snapshot
from linkcable.protocol.requests import (
    VERSION,
    Announce,
    Browse,
    Enter,
    Hello,
    Move,
    Pong,
    Request,
    Say,
    Sit,
    Sleep,
    Watch,
    WatchAll,
)

Listener = Callable[[Reply | None], None]
"""Called with each reply once it has been taken in, and with None when the link comes or goes."""

R = TypeVar("R", bound=Reply)

RETRY_AFTER = (0.05, 0.2, 0.5, 1.0)
LONGEST_MOVE = 100


class State(Enum):
    OFFLINE = auto()
    GREETING = auto()
    RETURNING = auto()
    ONLINE = auto()
    ENDED = auto()


class SessionMachine:
    def __init__(self, hello: Hello) -> None:
        self.hello = hello
        self.name = hello.name
        self.server = ""
        self.address: Address | None = None
        """Where others can join, if the referee has said."""
        self.state = State.OFFLINE
        self.trouble: LinkError | None = None
        """Why the link is down, while it is."""
        self.listeners: list[Listener] = []
        self.on_ping: Callable[[], None] = self.pong
        """The referee measures lag by the answer, so a browser's session waits for its browser."""
        self.room = KnownRoom()
        self.answers = Answers()
        self.table: Replica | None = None
        self.secret = ""
        """That of our seat at `table`."""
        self.pending: list[Move] = []
        """Moves that the referee has not yet accepted or refused."""
        self.outgoing = bytearray()
        """For the driver to send, and remove."""
        self._decoder = reply_decoder()
        self._number = 0
        self._retries = 0
        self._is_wall = False
        self._must_enter = False
        self._entry: tuple[int, str] | None = None
        """The tournament that we have entered and our secret there, to repeat on each new link."""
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
        self._is_wall |= isinstance(request, WatchAll)
        if isinstance(request, Enter):
            self._entry = self.room.tournament.id if self.room.tournament else 0, request.secret
        self._queue(request)

    def request(self, request: Request) -> Pending[Reply] | None:
        """Send a request. Returns its answer to come, if it is of a kind that has one."""
        self.send(request)
        if isinstance(request, Say | Announce):  # other people's lines are no answer
            return self.answers.expect(request, self._is_own_line)
        if kinds := ANSWERS.get(type(request)):
            return self.answers.expect(request, lambda reply: isinstance(reply, kinds))
        return None

    def fetch(self, request: Request, kind: type[R]) -> Pending[R]:
        """Send a request, and expect a reply of one kind."""
        self.send(request)
        return cast(Pending[R], self.answers.expect(request, lambda e: isinstance(e, kind)))

    def head_for(self, place: Place) -> Pending[Reply]:
        """Go to the lobby or a table.

        If the link fails on the way, so does the answer, but the session goes on there once it can:
        the referee may have given us a seat already.
        """
        self.send(place)
        self._destination = place
        return self.answers.expect(place, lambda reply: arrives(reply, place))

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

    def set_asleep(self, is_asleep: bool) -> None:
        """Say whether anyone is looking at this client."""
        if is_asleep != self.hello.asleep:
            self.hello.asleep = is_asleep
            self._queue(Sleep(is_asleep))

    def pong(self) -> None:
        self._queue(Pong())

    def number_next_move(self, number: int) -> None:
        """For a front end that counts its inputs, and may repeat one in a later session.

        The referee refuses a move as stale if it has accepted that number already.
        """
        self._number = number - 1

    def remark(self, text: str) -> None:
        """Add a line to the chat that only this client sees."""
        (self.table.chat if self.table else self.room.chat).append(line := Said("", text))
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
                self.answers.take(reply)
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
            self.answers.fail_all(error)
            self._notify(None)
        self._retries += 1

    def _take(self, reply: Reply, now: float) -> bool:
        """Returns whether the listeners should hear of it."""
        table = self.table
        match reply:
            case replies.Goodbye(cause, reason, server):
                raise LinkError(reason, cause, server)
            case replies.Ping():
                self.on_ping()
                return False
            case _ if self.state is State.GREETING:
                self._welcome(reply)
                return False
            case replies.Event(_, _, seat, number) if table:
                words = table.follow(reply, now)
                if seat in table.seats:
                    self.pending = [move for move in self.pending if move.number > number]
                elif not words and table.is_big_race:
                    return self._decoder.is_drained  # a burst of rivals' progress is told of once
            case replies.Changed() | replies.Ended() if table:
                table.take(reply, now)
            case Said():
                (table.chat if table else self.room.chat).append(reply)
            case replies.Renamed(old, new):
                self._follow_name(old, new)
            case replies.Erased(name):
                for chat in self._chats():
                    for line in [each for each in chat if each.name == name]:
                        chat.remove(line)
            case Snapshot():
                self._at_table(reply, now)
            case Lobby():
                self.room.take(reply, now)
                self.table = None
                self.pending = []
                self._place = Browse()
                if self._destination == self._place:
                    self._destination = None
            case replies.Entered(tournament):
                self.room.take(reply, now)
                self._entry = self._entry and (tournament, self._entry[1])
            case replies.Refused("enter", code="forbidden"):
                self._entry = None
            case replies.Refused("move", _, number):
                self.pending = [move for move in self.pending if move.number != number]
            case replies.Refused("open" | "playanyone" | "sit" | "watch") if self._destination:
                return self._turned_back(reply.reason)
            case _:
                self.room.take(reply, now)
                if isinstance(reply, replies.Tournament):
                    self._follow_entry(reply)
        return True

    def _chats(self) -> list[deque[Said]]:
        return [self.room.chat, *([self.table.chat] if self.table else [])]

    def _follow_name(self, old: str, new: str) -> None:
        for line in chain(*self._chats()):
            if line.name == old:
                line.name = new
        if self.name == old:
            self.name = self.room.own_name = new

    def _is_own_line(self, reply: Reply) -> bool:
        at_table = self.table.snapshot.name if self.table else self.name
        return isinstance(reply, Said) and reply.name in (self.name, at_table)

    def _welcome(self, reply: Reply) -> None:
        if not isinstance(reply, replies.Welcome):
            raise nonsense()
        if reply.version != VERSION:
            raise LinkError(str(VersionMismatch(VERSION, reply.version)), "version")
        if self.server not in ("", reply.server):
            raise LinkError("Another host has taken that address.", "broken")
        if self.hello.secret and folded(reply.name) != folded(self.name):
            is_taken = folded(reply.name).startswith(f"{folded(self.name)} #")
            taken = f"The name {self.name} is taken here, so you are {reply.name}."
            self.room.notices.append(taken if is_taken else f"Here you are {reply.name}.")
        self.server = reply.server
        self.name = self.room.own_name = reply.name
        self.state = State.RETURNING
        self.address = Address.read(reply.address) if reply.address else None
        if place := self._destination or self._place:
            self._return_to(place)
        self.room.forget_link()
        if self._is_wall:
            self._queue(WatchAll())
        self._must_enter = self._entry is not None

    def _follow_entry(self, tournament: replies.Tournament) -> None:
        """A new link enters again, once it has heard that the same tournament is still on."""
        if self._entry and (tournament.id != self._entry[0] or tournament.stage == "over"):
            self._entry = None
        if self._entry and self._must_enter:
            self._queue(Enter(self._entry[1]))
        self._must_enter = False

    def _turned_back(self, reason: str) -> bool:
        refused, self._destination = self._destination, None
        if self.state is State.ONLINE:
            return True
        if refused is self._place:
            self.room.notices.append(f"You lost your place while the link was down. {reason}")
            self._place = None
        self._return_to(self._place or Browse())
        return False

    def _at_table(self, snapshot: Snapshot, now: float) -> None:
        before, self.table = self.table, Replica(snapshot, now, trusted=self.room.trusted)
        same = before and (before.code, before.round) == (snapshot.table, snapshot.round)
        if same and snapshot.seats and snapshot.stage == "playing":
            self.pending = [move for move in self.pending if move.number > snapshot.number]
        else:
            self.pending = []
        self._number = max(self._number, snapshot.number)
        if self._destination and arrives(snapshot, self._destination):
            self._place, self._destination = self._destination, None
            self.secret = getattr(self._place, "secret", "")
        if snapshot.seats and snapshot.in_tournament and self._entry:
            self.secret = self._entry[1]  # the referee has brought us here
        # A seat at a table that is still waiting may have to be taken, or opened, again.
        if snapshot.stage != "waiting" or snapshot.in_tournament:
            code = snapshot.table
            self._place = Sit(code, self.secret, returning=True) if snapshot.seats else Watch(code)

    def _return_to(self, place: Place) -> None:
        self._destination = place
        self._queue(place)

    def _queue(self, request: Request) -> None:
        self.outgoing += encode(request)

    def _notify(self, reply: Reply | None) -> None:
        for listener in self.listeners:
            listener(reply)
