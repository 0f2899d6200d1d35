"""The referee: takes each member's request to the lobby, a table or the archive.

Like a table, it is handed the time and never awaits. `service.py` gives it sockets and a clock.
"""

import heapq
import logging
from collections import deque
from collections.abc import Callable, Generator
from ipaddress import ip_address
from random import Random

from linkcable.engine.errors import Illegal, Refusal, quoted
from linkcable.engine.game import Act
from linkcable.protocol import requests
from linkcable.protocol.framing import VersionMismatch
from linkcable.protocol.replies import Found, Refused, Said, Welcome
from linkcable.protocol.requests import VERSION, Hello, Move, Request
from linkcable.server import offers
from linkcable.server.database import StorageError
from linkcable.server.door import Door, TurnedAway, is_local
from linkcable.server.journal import Journal
from linkcable.server.limits import Limits, tidy
from linkcable.server.lobby import Lobby, code_of
from linkcable.server.member import Member, tell_all
from linkcable.server.roster import key_of
from linkcable.server.table import Table

log = logging.getLogger("linkcable")


class Referee:
    def __init__(self, journal: Journal, limits: Limits, password: str, chance: Random) -> None:
        self.journal, self.limits, self._chance = journal, limits, chance
        self.door = Door(limits, password)
        self.lobby = Lobby(self)
        self.on_new_work: Callable[[], None] = lambda: None
        """Called when `next_work` may have become sooner."""
        self._alarms: list[tuple[float, str]] = []
        self._alarm_of: dict[str, float] = {}
        self._deals: deque[tuple[Table, Generator[None, None, str]]] = deque()

    def handle(self, member: Member, request: Request, now: float) -> None:
        try:
            if type(request) is Move and member.table:
                member.table.move(member, request, now)
            elif member.given_name:
                self._route(member, request, now)
            else:
                self._greet(member, request, now)
        except Refusal as refusal:
            number = request.number if isinstance(request, Move) else 0
            member.tell(Refused(type(request).__name__.lower(), str(refusal), number))
        except TurnedAway as refusal:
            member.dismiss(refusal.cause, refusal.reason)
        except StorageError:
            raise
        except Exception:
            self._contain(member.table, member)

    def part(self, member: Member, now: float) -> None:
        """Take a member away from wherever they are."""
        self.lobby.members.pop(member, None)
        if table := member.table:
            self._guarded(table, table.part, member, now)
            if not table.roster.everyone():
                self._shelve(table)

    def guests(self) -> int:
        """How many players from other terminals are in the middle of a game."""
        playing = (table for table in self.lobby.tables.values() if table.stage == "playing")
        return sum(not member.is_host for table in playing for member in table.roster.players)

    # What tables ask of the house

    def deal(self, table: Table, now: float) -> None:
        steps = table.kind.deal(table.options, self._chance)
        if not self._deal_some(table, steps, now):
            self._deals.append((table, steps))
            self.on_new_work()

    def wake(self, table: Table, when: float) -> None:
        if when < self._alarm_of.get(table.code, when + 1):
            self._alarm_of[table.code] = when
            heapq.heappush(self._alarms, (when, table.code))
            if self._alarms[0][0] == when:
                self.on_new_work()

    def relist(self, table: Table) -> None:
        self.lobby.relist(table)
        if table.match and table.stage == "over":
            log.info("%s at %s: %s", table.kind.title, _shown(table), table.match.record.result)

    # What is due without anyone asking

    def next_work(self) -> float:
        return (
            float("-inf") if self._deals else self._alarms[0][0] if self._alarms else float("inf")
        )

    def work(self, now: float) -> None:
        """Ring the alarms that are due, and take one short step of one deal."""
        while self._alarms and self._alarms[0][0] <= now:
            when, code = heapq.heappop(self._alarms)
            if self._alarm_of.get(code) == when:
                del self._alarm_of[code]
                table = self.lobby.tables[code]
                self._guarded(table, table.tick, now)
        if self._deals:
            table, steps = self._deals.popleft()
            if self.lobby.tables.get(table.code) is table:
                self._guarded(table, self._go_on_dealing, table, steps, now)

    def _go_on_dealing(self, table: Table, steps: Generator[None, None, str], now: float) -> None:
        if not self._deal_some(table, steps, now):
            self._deals.append((table, steps))

    def _deal_some(self, table: Table, steps: Generator[None, None, str], now: float) -> bool:
        try:
            next(steps)
        except StopIteration as done:
            table.begin(done.value, now)
            return True
        return False

    # Requests

    def _greet(self, member: Member, hello: Request, now: float) -> None:
        if not isinstance(hello, Hello):
            raise TurnedAway("broken", "The first message must be a hello.")
        if hello.version != VERSION:
            raise TurnedAway("version", str(VersionMismatch(hello.version, VERSION)))
        if member.address:
            self.door.check_password(member.address, hello.password, now)
        try:
            member.name = member.given_name = tidy(hello.name, self.limits.name, "A name")
        except Refusal as refusal:
            raise TurnedAway("broken", str(refusal)) from None
        member.tell(Welcome(VERSION, self.journal.id))
        log.info("%s connected from %s", member.name, member.address or "this terminal")

    def _route(self, member: Member, request: Request, now: float) -> None:
        archive = self.journal.archive
        match request:
            case requests.Pong():
                pass
            case requests.Browse():
                self.part(member, now)
                self.lobby.enter(member)
            case requests.Open(secret=secret, seats=seats):
                self._check_guessing(member, now)
                table = self.lobby.find(code_of(secret), now)
                key = None if seats == "none" else key_of(secret)
                if table and key and not table.roster.holds(key) and table.match:
                    raise Illegal(
                        "That secret has been used before. Open the table with a new one."
                    )
                self._arrive(member, table or self.lobby.new(request), key, now, seats == "all")
            case requests.Sit(code, secret, returning):
                table = self._find(member, code, now)
                table.admit(member, key_of(secret), returning)
                self._arrive(member, table, key_of(secret), now)
            case requests.Watch(code):
                self._arrive(member, self._find(member, code, now), None, now)
            case requests.Say(text):
                text = tidy(text, self.limits.chat, "A line of chat")
                if member.table:
                    member.table.say(member, text)
                else:
                    tell_all(self.lobby.members, Said(member.name, text))
            case requests.Remove(name):
                self._remove(member, name, now)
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

    def _check_guessing(self, member: Member, now: float) -> None:
        if member.address:
            self.door.check_guessing(member.address, now)

    def _find(self, member: Member, code: str, now: float) -> Table:
        listed = code in self.lobby.tables and not self.lobby.tables[code].private
        if not listed:
            self._check_guessing(member, now)
        if table := self.lobby.find(code, now):
            return table
        if member.address:
            self.door.guessed_wrong(member.address, now)
        raise Illegal(f"There is no table {quoted(code)} here.")

    def _arrive(
        self, member: Member, table: Table, key: str | None, now: float, everywhere: bool = False
    ) -> None:
        if member.table is table and member.seats:
            if key and table.roster.seats[member.seats[0]].key == key:
                table.update(member, now)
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

    def _remove(self, member: Member, name: str, now: float) -> None:
        """The host removes someone from the server; whoever opened a table, from that table."""
        table = member.table
        if not (table.in_charge(member) if table else member.is_host):
            raise Illegal("Only the host, or whoever opened the table, can remove someone.")
        here = table.roster.everyone() if table else self.lobby.members
        found = [other for other in here if other.name == name and not other.is_host]
        if not found or member in found:
            raise Illegal(f"There is nobody called {quoted(name)} to remove.")
        for other in found:
            if table and table.match and other.seats and other.seats[0] in table.match.game.playing:
                if table.stage == "playing" and not member.is_host:
                    raise Illegal("Only the host can remove a player during a game.")
                if table.stage == "playing":
                    table.act(Act("retire", other.seats[0], "absent", table.match.at(now)), now)
            # Everyone on this machine shares one address, which therefore is never barred.
            address = other.address or ""
            if not (is_local(address) and ip_address(address).is_loopback):
                if member.is_host:
                    self.door.ban(address)
                elif table:
                    table.roster.barred.add(address)
            self.part(other, now)
            other.dismiss("removed", f"{member.name} has removed you.")

    # Faults

    def _guarded(self, table: Table, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except StorageError:
            raise
        except Exception:
            self._contain(table)

    def _contain(self, table: Table | None, *also: Member) -> None:
        """Put a table that has failed back on the shelf, and let every other one play on."""
        log.exception("A fault at %s", _shown(table) if table else "the lobby")
        for member in {*(table.roster.everyone() if table else ()), *also}:
            member.table, member.seats = None, []
            member.dismiss("broken", "The referee hit a fault here. The moves so far are kept.")
        if table:
            self._shelve(table)

    def _shelve(self, table: Table) -> None:
        self.lobby.drop(table)
        self._alarm_of.pop(table.code, None)


def _shown(table: Table) -> str:
    return "a private table" if table.private else f"table {table.code}"
