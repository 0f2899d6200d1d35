"""Referees to test against: one with no sockets and a clock turned by hand, and real ones."""

import logging
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from itertools import count
from random import Random

import trio

from linkcable.client.errors import LinkError
from linkcable.client.session import link
from linkcable.client.session.link import Dialer
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.engine.mines.grid import HIDDEN
from linkcable.engine.steps import finished
from linkcable.protocol.address import Address
from linkcable.protocol.framing import encode, reply_decoder
from linkcable.protocol.replies import (
    Changed,
    Ended,
    Event,
    Goodbye,
    Lobby,
    Ping,
    Refused,
    Snapshot,
)
from linkcable.protocol.requests import VERSION, Hello, Move, Open, Pong, Sit, Watch
from linkcable.server.access import hash_password
from linkcable.server.limits import Limits
from linkcable.server.net.gateway import Gateway
from linkcable.server.net.listener import listen
from linkcable.server.net.service import run_referee
from linkcable.server.net.tls import HostKey
from linkcable.server.peer import Peer
from linkcable.server.referee import Referee
from linkcable.server.storage.journal import Journal

PATIENCE = 60
"""Seconds after which something that has not happened never will, however busy the machine."""
ALL_ACTS = "(SELECT * FROM acts UNION ALL SELECT * FROM log)"
RACE = {"size": "9x9", "players": 2}
_numbers = count()


def new_secret():
    return f"secret-{next(_numbers):016}"


@contextmanager
def faults_are_fatal():
    """A referee logs its own faults and carries on. In this block they are raised instead."""

    class Raising(logging.Handler):
        def emit(self, record):
            if record.exc_info:
                raise record.exc_info[1]

    log = logging.getLogger("linkcable")
    log.addHandler(handler := Raising())
    try:
        yield
    finally:
        log.removeHandler(handler)


# Without sockets


class Guest(Peer):
    """A peer who keeps all that they hear, and the copy of the table that a client would."""

    def __init__(self, club, address):
        super().__init__(address or "")
        self.club, self.secret, self.number = club, new_secret(), 0
        self.heard, self.received = [], b""
        self.seen = self.goodbye = None
        self._decoder = reply_decoder()

    @property
    def table(self):
        return self.club.referee.tables.of.get(self)

    def send(self, frame, hurry=True):
        if self.goodbye:
            return
        self.received += frame
        for reply in self._decoder.feed(frame):
            self.heard.append(reply)
            match reply:
                case Snapshot():
                    self.seen = Replica(reply, self.club.now)
                    self.number = max(self.number, reply.number)
                case Event(fact, at):
                    self.seen.hear(fact, at)
                case Changed(scene):
                    self.seen.show(scene, self.club.now)
                case Ended(record):
                    self.seen.end(record)
                case Lobby():
                    self.seen = None

    def dismiss(self, cause, reason):
        self.goodbye = self.goodbye or Goodbye(cause, reason)
        self.club.leaving.append(self)

    def ask(self, request):
        """Gives all that this guest heard as a result."""
        before = len(self.heard)
        self.club.referee.handle(self, request, self.club.now)
        while self.busy:
            self.club.referee.work(self.club.now)
        self.club.settle()
        return self.heard[before:]

    def do(self, request):
        replies = self.ask(request)
        assert not self.goodbye
        assert not [reply for reply in replies if isinstance(reply, Refused)]
        return replies

    def refusal(self, request):
        """The reason why a request is refused, which must be all that comes of it."""
        [refused] = self.ask(request)
        return refused.reason

    def moving(self, text):
        self.number += 1
        return Move(self.seen.round, self.number, text)

    def move(self, text):
        return self.do(self.moving(text))

    def leave(self):
        self.dismiss("closing", "")
        self.club.settle()

    def back(self):
        """The same person, on a new link."""
        again = self.club.guest(self.name, self.address)
        again.secret, code = self.secret, self.seen.code
        again.do(Sit(code, self.secret, returning=True) if self.seen.seats else Watch(code))
        return again

    def clocks(self):
        at = self.seen.at(self.club.now)
        return [self.seen.view.time_left(seat, at) for seat in range(len(self.seen.names))]


class Club:
    def __init__(self, folder, *, password="", public=True, station="9700", **limits):
        self.folder, self.now, self.leaving = folder, 1000.0, []
        self._rng, began = Random(0), time.time() - self.now
        self._journal = lambda: Journal(
            folder, station, public=public, clock=lambda: began + self.now
        )
        self._rules = Limits(**limits), password and hash_password(password)
        self.referee = Referee(self._journal(), *self._rules, self._rng)
        self.referee.start(self.now)

    def close(self):
        self.referee.journal.close()

    def restart(self, downtime=0):
        """With no warning: the guests of before are simply never heard of again."""
        self.close()
        self.now += downtime
        self.referee = Referee(self._journal(), *self._rules, self._rng)
        self.referee.start(self.now)

    def settle(self):
        while self.leaving:
            self.referee.disconnect(self.leaving.pop(), self.now)
        self.referee.journal.commit()

    def wait(self, seconds):
        """Wake the referee only when it has asked to be woken, as the service does."""
        until = self.now + seconds
        while (due := self.referee.scheduler.next_due()) <= until:
            self.now = max(self.now, due)
            self.referee.work(self.now)
            self.settle()
        self.now = until
        self.referee.heartbeat(until)
        self.settle()

    def guest(self, name, address="127.0.0.1", password="", **hello):
        """With no address, the host."""
        guest = Guest(self, address)
        guest.ask(Hello(VERSION, name, password, **hello))
        return guest

    def table(self, game, names="ann bob", *, private=False, **options):
        first, *others = guests = [self.guest(name) for name in names.split()]
        first.do(Open(game, options, first.secret, private))
        for guest in others:
            guest.do(Sit(first.seen.code, guest.secret))
        self.wait(0)
        return guests

    def watcher(self, player, name="eve", address="127.0.0.1"):
        guest = self.guest(name, address)
        guest.do(Watch(player.seen.code))
        return guest


def play(guests, moves):
    """Each move in a game of turns, by whoever's turn it is."""
    for move in moves.split():
        next(guest for guest in guests if guest.seen.may_move(guest.club.now)).move(move)


def hidden_cells(guest, *, mined):
    """A look behind the referee's back."""
    game = guest.table.match.game
    hidden = (
        cell for cell, shown in enumerate(game.sweepers[guest.seats[0]].visible) if shown == HIDDEN
    )
    return [game.grid.name(cell) for cell in hidden if (cell in game.mines) == mined]


def sweep(guest):
    """Clear a minefield, at a move a second."""
    while safe := hidden_cells(guest, mined=False):
        guest.move(safe[0])
        guest.club.wait(1)


def stored_record(journal, code):
    return finished(journal.load(journal.latest(code).id))[0]


def fill_disk(journal):
    """From now on SQLite itself refuses to grow the file."""
    journal.db._db.execute("PRAGMA max_page_count = 1")


def break_journal(journal):
    """From now on SQLite itself refuses every write."""
    journal.db._db.execute("PRAGMA query_only = ON")


# With sockets


class Link:
    """A client with no sense of its own, for saying exactly what a test wants said."""

    def __init__(self, stream):
        self.stream, self._decoder, self._inbox = stream, reply_decoder(), []
        self.close = stream.aclose

    @classmethod
    async def open(cls, dial, name, password=""):
        self = cls(await dial())
        try:
            with suppress(trio.BrokenResourceError):
                await self.send(Hello(VERSION, name, password))
            await self.receive()
        except LinkError:
            await self.close()
            raise
        return self

    async def send(self, *requests):
        await self.stream.send_all(b"".join(map(encode, requests)))

    async def receive(self):
        while not self._inbox:
            data = await self.stream.receive_some()
            assert data
            self._inbox += self._decoder.feed(data)
        if isinstance(reply := self._inbox.pop(0), Goodbye):
            raise LinkError(reply.reason, reply.cause)
        if isinstance(reply, Ping):
            await self.send(Pong())
            return await self.receive()
        return reply


def encrypted(stream):
    return trio.SSLStream(stream, link._context(), https_compatible=True)


def dial_from(service, address, *, tls=False):
    """A socket pair, which the referee takes for a link from `address`. Nothing is sent there."""

    async def dial():
        ours, theirs = socket.socketpair()
        service.gateway.attach(ours, address)
        stream = trio.SocketStream(trio.socket.from_stdlib_socket(theirs))
        return encrypted(stream) if tls else stream

    return dial


@asynccontextmanager
async def serving(folder, listener=None, *, password="", **limits):
    """Gives the service, with its gateway. A browser is sent back what it said."""

    async def echo(client):
        await client.stream.send_all(await client.stream.receive_some() + b"%d" % client.needs_tls)

    with closing(Journal(folder, "9700", public=True)) as journal:
        host, hashed = HostKey(journal.db), password and hash_password(password)
        referee = Referee(
            journal, Limits(**limits), hashed, Random(0), host_key=host.key, host_secret=host.secret
        )
        async with background(), run_referee(referee) as service:
            service.gateway = Gateway(service, host.context, echo)
            if listener:
                service.nursery.start_soon(service.gateway.accept, listener)
            yield service


@asynccontextmanager
async def serving_tcp(folder, bind="127.0.0.1", **settings):
    """Gives the service and its address."""
    with listen(bind, 0) as listener, trio.fail_after(PATIENCE):
        async with serving(folder, listener, **settings) as service:
            yield service, Address(*listener.getsockname()[:2])


@asynccontextmanager
async def pair(dial, other_dial=None, game="checkers", **options):
    """The sessions of two players whose game has begun."""
    async with open_session(dial, "ann") as ann, open_session(other_dial or dial, "bob") as bob:
        await ann.go(Open(game, options, new_secret()))
        await bob.go(Sit(ann.table.code, new_secret()))
        for each in (ann, bob):
            await each.until(lambda each=each: each.table.stage == "playing")
        yield ann, bob


async def link_to(address, name="eve"):
    return await Link.open(Dialer(address), name)


async def next_reply(source, kind):
    while not isinstance(reply := await source.receive(), kind):
        pass
    return reply


@asynccontextmanager
async def serve_process(folder, *arguments, port=0, **popen):
    """A real `linkcable serve`, which is killed when the block ends. Gives it and its address."""
    command = ["-m", "linkcable", "serve", "--bind", "127.0.0.1", "--port", str(port), *arguments]
    process = await trio.lowlevel.open_process(
        [sys.executable, *command],
        stdout=subprocess.PIPE,
        env=os.environ | {"LINKCABLE_HOME": str(folder)},
        **popen,
    )
    try:
        found = await read_until(process.stdout, rb"Serving at (\S+),")
        yield process, Address.read(found[1].decode())
    finally:
        process.kill()
        with trio.CancelScope(shield=True):
            await process.wait()
            await process.stdout.aclose()


async def read_until(stream, pattern):
    text = b""
    with trio.fail_after(PATIENCE):
        while not (found := re.search(pattern, text)):
            more = await stream.receive_some()
            assert more, text
            text += more
    return found
