"""The referee: takes each peer's request to the lobby, a table or the archive.

Like a table, it is handed the time and never awaits. `net/service.py` gives it sockets and a clock.
"""

import logging
from random import Random

from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.text import tidy
from linkcable.protocol import requests
from linkcable.protocol.framing import VersionMismatch
from linkcable.protocol.replies import Found, Proof, Refused, Said, Welcome
from linkcable.protocol.requests import VERSION, Hello, Move, Request
from linkcable.protocol.trust import key_of, proof
from linkcable.server import moderation
from linkcable.server.access import AccessControl, TurnedAway
from linkcable.server.limits import Limits, Throttle
from linkcable.server.lobby import Lobby
from linkcable.server.peer import Peer, tell_all
from linkcable.server.scheduler import Job, Scheduler
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import StorageError
from linkcable.server.storage.journal import Journal
from linkcable.server.storage.players import Players
from linkcable.server.storage.results import Results
from linkcable.server.table.match import Match
from linkcable.server.table.table import Context, Table
from linkcable.server.tables import FAULT, Tables

log = logging.getLogger("linkcable")


class Referee:
    def __init__(
        self, journal: Journal, limits: Limits, password_hash: str, rng: Random, host_key: str = ""
    ) -> None:
        self.journal, self.limits, self.host_key = journal, limits, host_key
        self.access = AccessControl(limits, password_hash)
        self.scheduler = Scheduler()
        self._lobby = Lobby()
        self._players = Players(journal.db)
        self._archive = Archive(journal.db, public=journal.public)
        self._results = Results(journal.db, public=journal.public)
        context = Context(
            journal,
            limits,
            self.scheduler,
            rng,
            self._players.is_owned,
            self._lobby.list_table,
            self._finish,
        )
        self.tables = Tables(context, self._lobby, self.access.codes)
        self._peers: dict[Peer, None] = {}
        """Everyone who has said hello."""
        self._reports = Throttle(rate=0.1, burst=3)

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
        for owner, action in self.scheduler.due(now):
            if isinstance(owner, Table):
                self.tables.guarded(owner, action, now)
            else:
                action(now)

    def disconnect(self, peer: Peer, now: float) -> None:
        self.scheduler.cancel(peer)
        self._peers.pop(peer, None)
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
            hosts = (peer for peer in self._peers if peer.is_host)
            tell_all(hosts, Said("", f"Turned {address} away. {reason}"))

    def guests(self) -> int:
        """How many players from other terminals are in a game, or seated for one."""
        tables = (table for table in self.tables.in_use.values() if table.stage != "over")
        return sum(not peer.is_host for table in tables for peer in table.seating.players)

    def _finish(self, table: Table, match: Match, now: float) -> None:
        """All that follows from the end of a game, beyond its own table."""
        public = self.journal.public and not table.private
        self._archive.add(match.id, match.record, public=public)
        self._results.add(
            match.record, table.seating.stored(), public=public, taken_back=match.taken_back
        )
        self._lobby.list_table(table)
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
            peer.tell(Proof(proof(key, self.host_key) if key else ""))
            raise TurnedAway("closing", "")
        if not isinstance(hello, Hello):
            raise TurnedAway("broken", "The first message must be a hello.")
        if hello.version != VERSION:
            raise TurnedAway("version", str(VersionMismatch(hello.version, VERSION)))
        if not peer.is_host:
            self.access.check_not_banned(peer.address)
            self.access.check_password(peer.address, hello.password, now)
        try:
            self._identify(peer, hello, tidy(hello.name, self.limits.name, "A name"))
        except Refusal as refusal:
            raise TurnedAway("broken", str(refusal)) from None
        self._peers[peer] = None
        peer.tell(Welcome(VERSION, self.journal.id, peer.name))
        log.info("%s connected from %s", peer.name, peer.address or "this terminal")

    def _identify(self, peer: Peer, hello: Hello, name: str) -> None:
        players, peer.is_computer = self._players, hello.computer
        if hello.secret and self.journal.public:
            owned = players.name_of(key := key_of(f"{hello.secret} {hello.terminal}"))
            if hello.level:
                peer.brought_by = (owned, hello.level) if owned else None
            elif owned or self.access.may_claim_name(peer.address):
                peer.player, peer.person = (
                    owned or players.claim(name, key),
                    key_of(hello.secret)[:16],
                )
        unowned = players.unowned(name) if self.journal.public and not peer.player else name
        peer.name = peer.given_name = peer.player or unowned

    def _release(self, by: Peer, name: str) -> None:
        if not by.is_host:
            raise Illegal("Only the host can release a name.", "forbidden")
        self._players.release(name)
        by.tell(Said("", f"The name {tidy(name, 100, 'A name')} is free again."))

    def _route(self, peer: Peer, request: Request, now: float) -> Job:
        tables, table = self.tables, self.tables.of.get(peer)
        match request:
            case requests.Browse():
                tables.part(peer, now)
                self._lobby.enter(peer, tables.in_use.values(), [*tables.held_by(peer)])
            case requests.Open():
                yield from tables.open(peer, request)
            case requests.Sit():
                yield from tables.sit(peer, request)
            case requests.Watch(code):
                yield from tables.watch(peer, code)
            case requests.Say(text):
                text = tidy(text, self.limits.chat, "A line of chat")
                if table:
                    table.say(peer, text)
                else:
                    self._lobby.tell(Said(peer.name, text))
            case requests.Remove(name):
                moderation.remove(peer, name, self._peers, tables, self.access, now)
            case requests.Release(name):
                self._release(peer, name)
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
            case requests.Start():
                table.start(peer, now)
            case requests.Resign(round):
                table.resign(peer, round, now)
            case requests.Claim():
                table.claim(peer, now)
            case requests.Offer(kind):
                yield from table.offer(peer, kind, now)
            case requests.Answer(offer, accept):
                yield from table.answer(peer, offer, accept, now)
