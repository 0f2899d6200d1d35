"""The referee: takes each peer's request to the lobby, a table or the archive.

Like a table, it is handed the time and never awaits. `net/service.py` gives it sockets and a clock.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.text import tidy
from linkcable.protocol import requests
from linkcable.protocol.framing import VersionMismatch
from linkcable.protocol.replies import Activity, Challenged, Found, Proof, Refused, Said, Welcome
from linkcable.protocol.requests import VERSION, Hello, Move, Request
from linkcable.protocol.trust import proof
from linkcable.server import moderation
from linkcable.server.access import AccessControl, TurnedAway
from linkcable.server.limits import Limits, Throttle
from linkcable.server.lobby import Lobby
from linkcable.server.peer import Peer, tell_all
from linkcable.server.people import People
from linkcable.server.scheduler import Job, Scheduler
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal
from linkcable.server.storage.players import Players
from linkcable.server.storage.results import Results
from linkcable.server.storage.tournaments import TournamentStore
from linkcable.server.table import commands
from linkcable.server.table.match import Match
from linkcable.server.table.table import Context, Table
from linkcable.server.tables import FAULT, Tables
from linkcable.server.tournament.director import Offload, Services
from linkcable.server.tournament.tournaments import TournamentRequest, Tournaments

log = logging.getLogger("linkcable")

T = TypeVar("T")


def at_once(function: Callable[[], T]) -> "Future[T]":
    future: Future[T] = Future()
    future.set_result(function())
    return future


class Referee:
    def __init__(
        self,
        journal: Journal,
        limits: Limits,
        password_hash: str,
        rng: Random,
        host_key: str = "",
        offload: Offload = at_once,
    ) -> None:
        self.journal, self.limits, self._host_key = journal, limits, host_key
        self.access, self.scheduler = AccessControl(limits, password_hash), Scheduler()
        db, public = journal.db, journal.public
        self._archive, self._results = Archive(db, public=public), Results(db, public=public)
        self._people = people = People(Players(db) if public else None, self.access)
        self._lobby = lobby = Lobby(self.scheduler, lambda: people.listed(self.tables.of))
        context = Context(
            journal, limits, self.scheduler, rng, people.is_owned, lobby.list_table, self._finish
        )
        self.tables: Tables = Tables(context, lobby, self.access.codes)
        store = TournamentStore(db, journal.station)
        services = Services(context, self.tables, store, offload, people.publish, self._browse)
        self._tournaments = Tournaments(services, people.is_here)
        self.address = ""
        """Where guests can join."""
        self._reports = Throttle(rate=0.1, burst=3)

    def start(self, now: float) -> None:
        self._tournaments.restore(now)

    def handle(self, peer: Peer, request: Request, now: float) -> None:
        """Not while the peer is `busy`."""
        if type(request) is Move and (table := self.tables.of.get(peer)):
            try:
                table.move(peer, request, now)
            except Exception as error:
                self._refuse(peer, request, error)
        elif type(request) is not requests.Pong or not peer.given_name:
            self.scheduler.step(peer, self._answer(peer, request, now), now)

    def work(self, now: float) -> None:
        """Do what has fallen due without anyone asking."""
        self.scheduler.now = now
        for owner, action in self.scheduler.due(now):
            if isinstance(owner, Table):
                self.tables.guarded(owner, action, now)
                continue
            try:
                action(now)
            except StorageError:
                raise
            except Exception:
                self.tables.contain_fault(None)

    def disconnect(self, peer: Peer, now: float) -> None:
        self.scheduler.now = now
        self.scheduler.cancel(peer)
        self._people.remove(peer)
        self._tournaments.leave(peer, now)
        self.tables.walls.remove(peer)
        self.tables.part(peer, now)

    def heartbeat(self, now: float) -> None:
        """Once a second, and on stopping. A kill gives players back only the time since then."""
        self.access.forget(now)
        if any(table.match and table.match.is_timed for table in self.tables.in_use.values()):
            self.journal.note_alive(now)

    def interrupted(self, now: float) -> None:
        """This machine has been asleep, or the process stopped."""
        for table in list(self.tables.in_use.values()):
            self.tables.guarded(table, table.interrupted, now)

    def report_refusal(self, address: str, reason: str, now: float) -> None:
        log.info("Turned %s away: %s", address, reason)
        if self._reports.allows(now):
            hosts = (peer for peer in self._people if peer.is_host)
            tell_all(hosts, Said("", f"Turned {address} away. {reason}"))

    def guests(self) -> list[Activity]:
        """What each person is doing who would be cut off if the referee stopped."""
        return self._people.guests(self.tables.of)

    def _finish(self, table: Table, match: Match, now: float) -> None:
        """All that follows from the end of a game, beyond its own table."""
        public = self.journal.public and not table.private
        self._archive.add(match.id, match.record, public=public)
        self._results.add(
            match.record, table.seating.stored(), public=public, taken_back=match.taken_back
        )
        self._lobby.list_table(table)
        assert match.record.outcome
        self._tournaments.game_over(table, match.record.outcome, now)
        log.info("%s at %s: %s", table.kind.title, table, match.record.result)

    # Requests

    def _answer(self, peer: Peer, request: Request, now: float) -> Job:
        peer.busy = True
        try:
            if peer.given_name:
                yield from self._route(peer, request, now)
            else:
                self._greet(peer, request, now)
        except Exception as error:
            self._refuse(peer, request, error)
        finally:
            peer.busy = False

    def _refuse(self, peer: Peer, request: Request, error: Exception) -> None:
        if isinstance(error, StorageError):
            raise error
        if isinstance(error, TurnedAway):
            peer.dismiss(error.cause, error.reason)
            return
        refusal = error if isinstance(error, Refusal) else Refusal(FAULT, "fault")
        number = request.number if isinstance(request, Move) else 0
        peer.tell(Refused(type(request).__name__.lower(), str(refusal), number, refusal.code))
        if refusal is not error:
            self.tables.contain_fault(self.tables.of.get(peer))

    def _greet(self, peer: Peer, hello: Request, now: float) -> None:
        if isinstance(hello, requests.Prove):
            key = self.journal.unpinned_key(hello.seat)
            peer.tell(Proof(proof(key, self._host_key) if key else ""))
            raise TurnedAway("closing", "")
        if not isinstance(hello, Hello):
            raise TurnedAway("broken", "The first message must be a hello.")
        if hello.version != VERSION:
            raise TurnedAway("version", str(VersionMismatch(hello.version, VERSION)))
        if not peer.is_host:
            self.access.check_not_banned(peer.address)
            self.access.check_password(peer.address, hello.password, now)
        try:
            self._people.add(peer, hello, tidy(hello.name, self.limits.name, "A name"))
        except Refusal as refusal:
            raise TurnedAway("broken", str(refusal)) from None
        peer.tell(
            Welcome(VERSION, self.journal.id, peer.name, self.address if peer.is_local else "")
        )
        if peer.wants_news and (tournament := self._tournaments.shown(now)):
            peer.tell(tournament)
        log.info("%s connected from %s", peer.name, peer.address or "this terminal")

    def _browse(self, peer: Peer, now: float) -> None:
        self.tables.part(peer, now)
        mine, computers = list(self.tables.held_by(peer)), self._tournaments.absent_computers(peer)
        self._lobby.enter(peer, self.tables.in_use.values(), mine, computers)

    def _challenge(self, peer: Peer, request: requests.Open) -> Job:
        rival = self._people.named(request.rival, but=peer)
        if (table := self.tables.of.get(rival)) and set(rival.seats) & set(table.playing):
            raise Illegal(f"{rival.given_name} is in the middle of a game.")
        yield from self.tables.open(peer, replace(request, rival=rival.given_name))
        if table := self.tables.of.get(peer):  # a built-in computer on its own has been let go
            words = f"{peer.name} challenges you at table {table.code}."
            rival.tell(Challenged(table.listing()) if rival.wants_news else Said("", words))

    def _say(self, peer: Peer, request: requests.Say | requests.Announce, now: float) -> None:
        """What the host says in the lobby is an announcement too."""
        text = tidy(request.text, self.limits.chat, "A line of chat")
        table = self.tables.of.get(peer)
        if isinstance(request, requests.Announce) or (peer.is_host and not table):
            if not self._tournaments.may_organise(peer, now):
                raise Illegal("Only the host or the organiser can announce.", "forbidden")
            tell_all(self._people, Said(peer.given_name, text, announced=True))
        elif table:
            table.say(peer, text)
        else:
            self._lobby.tell(Said(peer.name, text))

    def _route(self, peer: Peer, request: Request, now: float) -> Job:
        tables, table = self.tables, self.tables.of.get(peer)
        match request:
            case requests.Browse():
                self._browse(peer, now)
            case requests.Open():
                yield from (self._challenge if request.rival else tables.open)(peer, request)
            case requests.PlayAnyone():
                yield from tables.play_anyone(peer, request)
            case requests.Decline(code):
                if challenged := tables.in_use.get(code):
                    challenged.decline_challenge(peer)
            case requests.WatchAll():
                peer.is_wall = True
                yield from tables.walls.add(peer, tables.in_use)
            case _ if isinstance(request, TournamentRequest):
                self._tournaments.handle(peer, request, now)
            case requests.Sit():
                yield from tables.sit(peer, request)
                self._tournaments.seated(tables.of.get(peer), now)
            case requests.Watch(code):
                yield from tables.watch(peer, code)
            case requests.Say() | requests.Announce():
                self._say(peer, request, now)
            case requests.Remove(name):
                moderation.remove(peer, name, self._people, tables, self.access, now)
            case requests.Release(name):
                self._people.release(peer, name)
            case requests.GetStandings():
                peer.tell(self._results.standings())
            case requests.GetHistory(search, before):
                peer.tell((yield from self._archive.history(search, before)))
            case requests.GetRecord(game):
                peer.tell(Found(self._archive.record(game)))
            case Hello() | requests.Prove():
                raise Illegal("You have already said hello.")
            case _ if not table:
                raise Illegal("You are not at a table.")
            case _:
                yield from commands.obey(table, peer, request, now)
