"""The referee: takes each member's request to the lobby, a table or the archive.

Like a table, it is handed the time and never awaits. `service.py` gives it sockets and a clock.
"""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from linkcable.engine.errors import Illegal, Refusal, quoted
from linkcable.protocol import requests
from linkcable.protocol.codes import code_of
from linkcable.protocol.framing import VersionMismatch
from linkcable.protocol.replies import NO_SEAT, Found, Refused, Said, Welcome
from linkcable.protocol.requests import VERSION, Hello, Move, Request
from linkcable.server import removal
from linkcable.server.access import AccessControl, TurnedAway
from linkcable.server.limits import Limits, tidy
from linkcable.server.lobby import Lobby
from linkcable.server.peer import Peer, tell_all
from linkcable.server.scheduler import Scheduler
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal
from linkcable.server.table import offers
from linkcable.server.table.seating import key_of
from linkcable.server.table.table import Table

log = logging.getLogger("linkcable")

FAULT = "The referee hit a fault here. The moves so far are kept."


class Referee:
    def __init__(self, journal: Journal, limits: Limits, password: str, rng: Random) -> None:
        self.journal, self.limits, self._rng = journal, limits, rng
        self.access = AccessControl(limits, password)
        self.lobby = Lobby(self)
        self.scheduler = Scheduler()

    def handle(self, member: Peer, request: Request, now: float) -> None:
        try:
            if type(request) is Move and member.table:
                member.table.move(member, request, now)
            elif member.given_name:
                self._route(member, request, now)
            else:
                self._greet(member, request, now)
        except Refusal as refusal:
            _refuse(member, request, str(refusal))
        except TurnedAway as refusal:
            member.dismiss(refusal.cause, refusal.reason)
        except StorageError:
            raise
        except Exception:
            _refuse(member, request, FAULT)  # or it would be sent again, and fail again
            self._contain(member.table)

    def work(self, now: float) -> None:
        """Do what has fallen due without anyone asking."""
        for table, chore in self.scheduler.due(now):
            self._guarded(table, chore, now)

    def part(self, member: Peer, now: float) -> None:
        """Take a member away from wherever they are."""
        self.lobby.members.pop(member, None)
        if table := member.table:
            self._guarded(table, partial(table.part, member), now)
            if not table.roster.everyone():
                self._shelve(table)

    def guests(self) -> int:
        """How many players from other terminals are in a game, or seated for one."""
        tables = (table for table in self.lobby.tables.values() if table.stage != "over")
        return sum(not member.is_host for table in tables for member in table.roster.players)

    # What tables ask of the house

    def deal(self, table: Table, now: float) -> None:
        self.scheduler.deal(table, table.kind.deal(table.options, self._rng), now)

    def wake(self, table: Table, when: float) -> None:
        self.scheduler.wake(table, when)

    def relist(self, table: Table) -> None:
        self.lobby.relist(table)

    # Requests

    def _greet(self, member: Peer, hello: Request, now: float) -> None:
        if not isinstance(hello, Hello):
            raise TurnedAway("broken", "The first message must be a hello.")
        if hello.version != VERSION:
            raise TurnedAway("version", str(VersionMismatch(hello.version, VERSION)))
        if member.address:
            self.access.check_password(member.address, hello.password, now)
        try:
            member.name = member.given_name = tidy(hello.name, self.limits.name, "A name")
        except Refusal as refusal:
            raise TurnedAway("broken", str(refusal)) from None
        member.tell(Welcome(VERSION, self.journal.id))
        log.info("%s connected from %s", member.name, member.address or "this terminal")

    def _route(self, member: Peer, request: Request, now: float) -> None:
        archive = self.journal.archive
        match request:
            case requests.Pong():
                pass
            case requests.Browse():
                self.part(member, now)
                self.lobby.enter(member)
            case requests.Open():
                self._open(member, request, now)
            case requests.Sit(code, secret, returning):
                key = key_of(secret)
                self._arrive(member, self._find(member, code, now, key, returning), key, now)
            case requests.Watch(code):
                self._arrive(member, self._find(member, code, now), None, now)
            case requests.Say(text):
                text = tidy(text, self.limits.chat, "A line of chat")
                if member.table:
                    member.table.broadcaster.say(member, text)
                else:
                    tell_all(self.lobby.members, Said(member.name, text))
            case requests.Remove(name):
                removal.remove(self, member, name, now)
            case requests.GetStandings():
                member.tell(archive.standings())
            case requests.GetHistory(search, before):
                member.tell(archive.history(search, before))
            case requests.GetRecord(game):
                member.tell(Found(archive.record(game)))
            case Hello():
                raise Illegal("You have already said hello.")
            case _ if not member.table:
                raise Illegal("You are not at a table.")
            case requests.Start():
                member.table.start(member, now)
            case requests.Resign(round):
                member.table.resign(member, round, now)
            case requests.Claim():
                member.table.claim(member, now)
            case requests.Offer(kind):
                offers.propose(member.table, member, kind, now)
            case requests.Answer(offer, accept):
                offers.answer(member.table, member, offer, accept, now)

    def _open(self, member: Peer, request: requests.Open, now: float) -> None:
        key = None if request.seats == "none" else key_of(request.secret)
        table = self.lobby.find(code_of(request.secret), now)
        # Codes are short, so among thousands of finished tables one will come up again.
        disused = table and table.stage == "over" and not table.roster.everyone()
        if not table or (disused and not table.roster.holds(key_of(request.secret))):
            self._arrive(member, self.lobby.new(request), key, now, request.seats == "all")
        elif key and table.match and not table.roster.holds(key):
            raise Illegal("That table's code is taken. Try again, with a new secret.")
        else:
            self._arrive(member, table, key, now)

    def _find(
        self, member: Peer, code: str, now: float, key: str = "", returning: bool = False
    ) -> Table:
        """Only a private table's code can be guessed at, and a seat's secret is no guess."""
        table = self.lobby.find(code, now)
        if table and table.roster.holds(key):
            return table
        if returning:
            raise Illegal(NO_SEAT)  # also if there is no such table, so that this tells nothing
        if not table or table.private:
            self.access.codes.judge(member.address, table is not None, now)
        if not table:
            raise Illegal(f"There is no table {quoted(code)} here.")
        return table

    def _arrive(
        self, member: Peer, table: Table, key: str | None, now: float, everywhere: bool = False
    ) -> None:
        if member.table is table and member.seats:
            if key and table.roster.seats[member.seats[0]].key == key:
                table.broadcaster.update(member, now)
                return
            raise Illegal("You already have a seat at this table.")
        table.admit(member, key)
        if not (key and table.roster.holds(key)):  # a game under way always has room to go on
            self.lobby.check_room(table)
        self.part(member, now)
        self.lobby.add(table)
        if key:
            table.sit(member, key, now, everywhere=everywhere)
        else:
            table.watch(member, now)

    # Faults

    def _guarded(self, table: Table, action: Callable[[float], None], now: float) -> None:
        try:
            action(now)
        except StorageError:
            raise
        except Exception:
            self._contain(table)

    def _contain(self, table: Table | None) -> None:
        """Drop a table that has failed. Its people come back to what the journal has of it."""
        log.exception("A fault at %s", table or "the lobby")
        if table:
            for member in table.roster.everyone():
                member.table, member.seats = None, []
                member.dismiss("closing", FAULT)
            self._shelve(table)

    def _shelve(self, table: Table) -> None:
        self.lobby.drop(table)
        self.scheduler.cancel(table)


def _refuse(member: Peer, request: Request, reason: str) -> None:
    number = request.number if isinstance(request, Move) else 0
    member.tell(Refused(type(request).__name__.lower(), reason, number))
