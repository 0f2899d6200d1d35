"""The room: everyone who is connected, and all that concerns them apart from games and rounds."""

import logging
from collections.abc import Callable
from random import Random

from linkcable.engine.errors import quoted
from linkcable.engine.text import tidy
from linkcable.protocol.replies import Said
from linkcable.protocol.requests import Announce, Say
from linkcable.server.access import AccessControl
from linkcable.server.limits import Limits
from linkcable.server.peer import Peer
from linkcable.server.room.challenges import Challenges
from linkcable.server.room.lobby import Lobby
from linkcable.server.room.people import People
from linkcable.server.room.rights import Rights, Role
from linkcable.server.room.walls import Walls
from linkcable.server.scheduler import Scheduler
from linkcable.server.storage.journal import Journal
from linkcable.server.storage.players import Players
from linkcable.server.table.match import Match
from linkcable.server.table.registry import Tables
from linkcable.server.table.table import Context, Table

log = logging.getLogger("linkcable")


class Room:
    def __init__(
        self,
        journal: Journal,
        limits: Limits,
        access: AccessControl,
        rng: Random,
        *,
        on_finish: Callable[[Table, Match, float], None],
        tournament_role: Callable[[Peer], Role | None],
        unattended: bool,
    ) -> None:
        self._limits = limits
        self.scheduler = Scheduler()
        players = Players(journal.db)
        self.people = People(players, access, public=journal.public)
        self.lobby = Lobby(self.scheduler, lambda: self.people.listed(self.tables.of))
        self.walls = Walls(self.scheduler, limits.walls)
        self.challenges = Challenges(self.people)
        self.context = Context(
            journal=journal,
            limits=limits,
            scheduler=self.scheduler,
            rng=rng,
            players=players,
            on_listing=self.table_changed,
            on_owner=lambda owners: self.rights.tell(owners),
            on_finish=on_finish,
        )
        self.tables: Tables = Tables(self.context, self, access.codes)
        self.rights: Rights = Rights(
            self.people,
            journal.db,
            self.tables.of,
            tournament_role,
            self.scheduler,
            unattended=unattended,
        )

    def say(self, peer: Peer, request: Say | Announce) -> None:
        """What whoever runs the referee says in the lobby is an announcement too."""
        what = "An announcement" if isinstance(request, Announce) else "A line of chat"
        text = tidy(request.text, self._limits.chat, what)
        table = self.tables.of.get(peer)
        if isinstance(request, Say) or self.rights.is_muted(peer):
            self.rights.check_may_talk(peer)
        if isinstance(request, Announce) or (peer.is_in_process and not table):
            self.people.announce(text, by=peer.name)
        elif table:
            table.say(peer, text)
        else:
            self.lobby.tell(Said(peer.name, text))

    def release(self, by: Peer, name: str, now: float) -> None:
        self.people.release(name)
        self.rights.tick(now)
        log.info("%s freed the name %s", by.name, quoted(name))
        by.tell(Said("", f"The name {tidy(name, 100, 'A name')} is free again."))

    def set_asleep(self, peer: Peer, is_asleep: bool, now: float) -> None:
        peer.is_asleep = is_asleep
        self.rights.presence_changed(peer)
        if peer.is_wall:
            self.scheduler.step(self.walls, self.walls.share(self.tables.in_use), now)
        if peer.seats:
            self.scheduler.wake(self.tables.of[peer], now)

    def leave(self, peer: Peer, now: float) -> None:
        if peer in self.people:
            log.info("%s left", peer.name)
        self.people.remove(peer)
        self.rights.leave(peer)
        if peer.is_wall:
            self.walls.remove(peer)
            self.scheduler.step(self.walls, self.walls.share(self.tables.in_use), now)
        table, is_host = self.tables.of.get(peer), peer.is_in_process and peer.is_person
        if table and not table.match and table.seating.players != [peer] and is_host:
            table.interrupted(now)  # the host is stopping, and comes back to these guests
        self.tables.part(peer, now)

    # What the tables report

    def table_opened(self, table: Table) -> None:
        self.lobby.list_table(table)
        self.walls.opened(table)

    def table_changed(self, table: Table) -> None:
        self.tables.save(table)
        self.challenges.listed(table)  # first, since it may unlist a table that the lobby lists
        self.lobby.list_table(table)

    def table_closed(self, table: Table) -> None:
        self.challenges.closed(table)
        self.lobby.unlist_table(table)
        self.walls.closed(table)

    def leave_lobby(self, peer: Peer) -> None:
        self.lobby.leave(peer)

    def check_computer(self, computer: Peer, table: Table | None) -> None:
        self.rights.check_computer(computer, table)
