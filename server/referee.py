"""The referee: takes each peer's request to the lobby, a table or the archive.

Like a table, it is handed the time and never awaits. `net/service.py` gives it sockets and a clock.
"""

import logging
from collections.abc import Callable, Generator
from concurrent.futures import Future
from hmac import compare_digest
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.text import tidy
from linkcable.protocol import requests
from linkcable.protocol.framing import VersionMismatch
from linkcable.protocol.replies import Activity, Proof, Refused, Said, Summary, Welcome
from linkcable.protocol.requests import VERSION, Hello, Move, Request
from linkcable.protocol.trust import proof
from linkcable.server.access import AccessControl, TurnedAway
from linkcable.server.limits import Limits, Throttle
from linkcable.server.peer import Peer, tell_all
from linkcable.server.queries import Query, answer
from linkcable.server.room.claims import Claims
from linkcable.server.room.moderation import Moderation
from linkcable.server.room.names import Names
from linkcable.server.room.room import Room
from linkcable.server.scheduler import Chore, Job
from linkcable.server.storage import summaries
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal
from linkcable.server.storage.relabelling import relabel
from linkcable.server.storage.results import Results
from linkcable.server.table import commands
from linkcable.server.table.match import Match
from linkcable.server.table.registry import FAULT
from linkcable.server.table.table import Table
from linkcable.server.tournament.director import Offload, Services
from linkcable.server.tournament.store import TournamentStore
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
        *,
        host_key: str = "",
        host_secret: str = "",
        unattended: bool = True,
        has_chat: bool = True,
        offload: Offload = at_once,
    ) -> None:
        """At a referee that is `unattended`, as `serve` is, a guest may open a tournament."""
        self.journal = journal
        self.limits = limits
        self._host_key = host_key
        self._host_secret = host_secret
        self.access = AccessControl(limits, password_hash)
        self._archive = Archive(journal.db, public=journal.public)
        self._results = Results(journal.db, public=journal.public)
        self._room = room = Room(
            journal,
            limits,
            self.access,
            rng,
            on_finish=self._finish,
            tournament_role=lambda peer: self._tournaments.role_of(peer),
            unattended=unattended,
        )
        self.scheduler, self.tables = room.scheduler, room.tables
        store = TournamentStore(journal.db, journal.station)
        self._tournaments: Tournaments = Tournaments(Services(room, store, offload, self._browse))
        self._moderation = Moderation(room, self.access, self._browse, self._tournaments.withdraw)
        self._names = Names(room, self._follow_names)
        self._claims = Claims(room, self._names, self.access.codes)
        room.rights.has_chat = has_chat
        self._relabelling, self._rating = (Chore(self.scheduler) for _ in range(2))
        self.address = ""
        """Where guests can join."""
        self._reports = Throttle(rate=0.1, burst=3)

    def start(self, now: float) -> None:
        self._room.rights.tick(now)
        self._tournaments.restore(now)
        self._relabelling.run(self._relabel, now)
        self._update_ratings(now)

    def handle(self, peer: Peer, request: Request, now: float) -> None:
        """Not while the peer is `busy`."""
        if type(request) is Move and (table := self.tables.of.get(peer)):
            try:
                table.move(peer, request, now)
            except Exception as error:
                self._refuse(peer, request, error)
        elif type(request) is not requests.Pong or not peer.name:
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
        self._room.leave(peer, now)
        self._tournaments.leave(peer, now)

    def heartbeat(self, now: float) -> None:
        """Once a second, and on stopping. A kill gives players back only the time since then."""
        self.access.forget(now)
        self._claims.notice_releases(now)
        if any(table.match and table.match.is_timed for table in self.tables.in_use.values()):
            self.journal.note_alive(now)

    def interrupted(self, now: float) -> None:
        """This machine has been asleep, or the process stopped."""
        for table in list(self.tables.in_use.values()):
            self.tables.guarded(table, table.interrupted, now)
        self._tournaments.interrupted(now)

    def report_refusal(self, address: str, reason: str, now: float) -> None:
        log.info("Turned %s away: %s", address, reason)
        if self._reports.allows(now):
            tell_all(self._room.rights.hosts, Said("", f"Turned {address} away. {reason}"))

    def moved_to(self, address: str, now: float) -> None:
        """The address that guests were being shown has gone. Their games wait for them."""
        self.address = address
        self.interrupted(now)
        self._tournaments.moved(now)
        notice = f"This host's address is now {address}. Guests must scan its code again."
        log.info("%s", notice)
        self._room.people.announce(notice)

    def guests(self) -> list[Activity]:
        """What each person is doing who would be cut off if the referee stopped."""
        return self._room.people.guests(self.tables.of)

    def _finish(self, table: Table, match: Match, now: float) -> None:
        """All that follows from the end of a game, beyond its own table."""
        public = self.journal.public and not table.private
        self._archive.add(match.id, match.record, public=public)
        seats = table.seating.stored()
        self._results.add(match.id, match.record, seats, public=public, taken_back=match.taken_back)
        self._room.lobby.list_table(table)
        self._claims.note_finishers(seat.player for seat in seats)
        self._tournaments.game_over(table, match, now)
        self._update_ratings(now)
        log.info("%s at %s: %s", table.kind.title, table, match.record.result)

    def _update_ratings(self, now: float) -> None:
        self._rating.run(self._results.ratings.catch_up, now)

    def _follow_names(self, source: int, target: int, now: float) -> None:
        self._tournaments.follow_names(source, target, now)
        self._relabelling.run(self._relabel, now)

    def _relabel(self) -> Job:
        yield from relabel(self.journal.db)
        self._update_ratings(self.scheduler.now)

    # Requests

    def _answer(self, peer: Peer, request: Request, now: float) -> Job:
        peer.busy = True
        try:
            if peer.name:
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
        if hello.host_secret and self._host_secret:
            given = hello.host_secret.encode(errors="replace")
            peer.has_host_folder = compare_digest(given, self._host_secret.encode())
        if not peer.is_in_process:
            self.access.check_not_banned(peer.address)
            self.access.check_password(peer.address, hello.password, now)
        try:
            name = tidy(hello.name, self.limits.name, "A name")
        except Refusal as refusal:
            raise TurnedAway("broken", str(refusal)) from None
        self._room.people.recognise(peer, hello, name)
        peer.player = peer.player and self._claims.take_if_freed(peer.player, now)
        self._room.people.add(peer, name)
        peer.tell(
            Welcome(VERSION, self.journal.id, peer.name, self.address if peer.is_local else "")
        )
        self._room.rights.presence_changed(peer)
        self._tournaments.greet(peer, now)
        self._room.challenges.greet(peer)
        log.info("%s connected from %s", peer.name, peer.address or "this terminal")

    def _browse(self, peer: Peer, now: float) -> None:
        self.tables.part(peer, now)
        mine, computers = list(self.tables.held_by(peer)), self._tournaments.absent_computers(peer)
        self._room.lobby.enter(peer, self.tables.in_use.values(), mine, computers)

    def _summary(self, peer: Peer, code: str) -> Generator[None, None, Summary]:
        """A private game's is only for its players: its score counts their other private ones."""
        table = self.tables.in_use.get(code)
        may_see = table and (not table.private or peer in table.seating.players)
        if not (table and may_see and (match := table.match) and match.record.outcome):
            return Summary(code)
        summary = Summary(code, table.round)
        return (yield from summaries.fill(summary, self.journal.db, match.id, match.record))

    def _route(self, peer: Peer, request: Request, now: float) -> Job:
        room, tables, table = self._room, self.tables, self.tables.of.get(peer)
        room.rights.check(peer, request)
        match request:
            case requests.Sleep(asleep):
                room.set_asleep(peer, asleep, now)
                self._tournaments.presence_changed(peer, now)
            case requests.Browse():
                self._browse(peer, now)
            case requests.Open(rival=rival):
                rival = rival and room.challenges.rival_for(peer, rival, tables.of)
                yield from tables.open(peer, replace(request, rival=rival))
            case requests.PlayAnyone():
                yield from tables.play_anyone(peer, request)
            case requests.Decline(code):
                if challenged := tables.in_use.get(code):
                    challenged.decline_challenge(peer)
            case requests.WatchAll():
                peer.is_wall = True
                room.rights.tell([peer])
                self._tournaments.attend(now)
                yield from room.walls.add(peer, tables.in_use)
            case _ if isinstance(request, TournamentRequest):
                self._tournaments.handle(peer, request, now)
                self._update_ratings(now)
            case requests.Sit():
                yield from tables.sit(peer, request)
                self._tournaments.seated(tables.of.get(peer), now)
            case requests.Watch(code):
                yield from tables.watch(peer, code)
            case requests.Say() | requests.Announce():
                room.say(peer, request)
            case requests.Remove(name):
                self._moderation.remove(peer, name, now)
            case requests.Release(name):
                room.release(peer, name, now)
                self._claims.notice_releases(now)
            case requests.Moderate():
                self._moderation.moderate(peer, request, now)
            case requests.Rename():
                self._names.rename(peer, request, now)
            case requests.Merge():
                self._names.merge_for(peer, request, now)
            case requests.ClaimName():
                self._claims.claim(peer, request, now)
            case requests.Settle():
                yield from self._claims.settle(peer, request)
            case requests.GetCode():
                self._claims.give_code(peer, now)
            case requests.Appoint():
                room.rights.appoint(peer, request, now)
                self._tournaments.attend(now)
            case requests.GetSummary(code):
                peer.tell((yield from self._summary(peer, code)))
            case _ if isinstance(request, Query):
                peer.tell((yield from answer(self.journal.db, request, public=self.journal.public)))
            case Hello() | requests.Prove():
                raise Illegal("You have already said hello.")
            case _ if not table:
                raise Illegal("You are not at a table.")
            case _:
                yield from commands.obey(table, peer, request, now)
