"""A referee's tournaments, one at a time: opening one, and who has which role in it."""

import logging
from math import inf

from msgspec.structs import replace

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal, quoted
from linkcable.protocol.requests import Correct, Enter, OpenTournament, Organise
from linkcable.server.peer import Peer
from linkcable.server.room.rights import Rank, Role
from linkcable.server.table.match import Match
from linkcable.server.table.table import Table
from linkcable.server.tournament.director import Director, Services
from linkcable.server.tournament.state import Entrant, State

log = logging.getLogger("linkcable")

TournamentRequest = OpenTournament | Enter | Organise | Correct


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services, self._room = services, services.room
        self._director: Director | None = None
        self._unattended_at = inf
        """When an entrant may take over, unless someone who can run the tournament has come."""
        self._is_unattended = False
        self._stand_in = 0

    @property
    def _running(self) -> Director | None:
        director = self._director
        return director if director and director.state.stage != "over" else None

    def restore(self, now: float) -> None:
        if found := self._services.store.latest():
            self._director = Director(self._services, *found, now)
            self.attend(now)

    def greet(self, peer: Peer, now: float) -> None:
        self.attend(now)
        if peer.wants_news and self._director:
            peer.tell(self._director.message(now))

    def absent_computers(self, peer: Peer) -> list[int]:
        return self._running.entries.absent_computers(peer.player) if self._running else []

    def role_of(self, peer: Peer) -> Role | None:
        if not (director := self._running) or not peer.player:
            return None
        if peer.player == director.state.organiser_id:
            return Role.ORGANISER
        number = director.entries.numbers.get(peer)
        if number is None or director.state.entrants[number].status == "removed":
            return None
        if peer.player == self._stand_in:
            return Role.STAND_IN
        return Role.UNATTENDED_ENTRANT if self._is_unattended else None

    def handle(self, peer: Peer, request: TournamentRequest, now: float) -> None:
        director = self._director
        if isinstance(request, OpenTournament):
            self._open(peer, request, now)
        elif not director:
            raise Illegal("There is no tournament here.")
        elif isinstance(request, Enter):
            director.enter(peer, request, now)
        elif isinstance(request, Correct):
            director.correct(request, now)
            log.info("%s corrected round %d for %s", peer.name, request.round, quoted(request.name))
        elif request.action == "take_over":
            self._stand_in = peer.player
            director.set_stand_in(peer.name, now)
            organiser = director.state.organiser
            self._room.people.announce(
                f"{peer.name} runs the tournament until {organiser} is back."
            )
        else:
            director.organise(request, now)
        if isinstance(request, Organise):
            log.info("%s to the tournament: %s", peer.name, request.action.replace("_", " "))
        self.attend(now)
        self._room.rights.tell([peer] if isinstance(request, Enter) else self._room.people)

    def leave(self, peer: Peer, now: float) -> None:
        if director := self._running:
            director.leave(peer, now)
            self.attend(now)

    def presence_changed(self, peer: Peer, now: float) -> None:
        if director := self._running:
            director.presence_changed(peer, now)
            self.attend(now)

    def interrupted(self, now: float) -> None:
        if director := self._running:
            director.interrupted(now)

    def moved(self, now: float) -> None:
        if director := self._running:
            director.moved(now)

    def withdraw(self, who: Peer | int, now: float) -> None:
        """A peer, or a player by their id."""
        if director := self._running:
            entries = director.entries
            number = entries.find(who) if isinstance(who, Peer) else entries.of_player(who)
            if number is not None and director.state.entrants[number].status != "removed":
                director.remove(number, now)

    def follow_names(self, source: int, target: int, now: float) -> None:
        if director := self._director:
            if self._stand_in == source:
                self._stand_in = target
                director.set_stand_in(self._room.context.players.name_of(target), now)
            director.follow_names(source, target, now)
            self.attend(now)

    def game_over(self, table: Table, match: Match, now: float) -> None:
        if director := self._running:
            director.game_over(table, match, now)

    def seated(self, table: Table | None, now: float) -> None:
        """Someone who was cut off may come back to a game that has ended."""
        if self._director and table and table.in_tournament and table.stage == "over":
            self._director.linger(table, now)

    def attend(self, now: float) -> None:
        """Note whether anyone is awake to run the tournament, whenever that may have changed."""
        if not (director := self._running):
            return
        room, before = self._room, (self._is_unattended, self._stand_in)
        in_charge = [*room.rights.hosts, *room.people.links_of(director.state.organiser_id)]
        stand_ins = [e for e in room.people.links_of(self._stand_in) if self.role_of(e)]
        is_attended = any(not peer.is_asleep for peer in in_charge)
        if is_attended or any(not peer.is_asleep for peer in stand_ins):
            self._unattended_at = inf
        else:
            self._unattended_at = min(self._unattended_at, now + room.context.limits.claim)
        self._is_unattended = now >= self._unattended_at
        if is_attended or self._is_unattended:
            self._stand_in = 0
            director.set_stand_in("", now)
        if not self._is_unattended:
            room.scheduler.wake(self, self._unattended_at)
        elif not in_charge and all(peer.is_built_in for peer in director.entries.numbers):
            for computer in director.entries.numbers:  # they start again when their bringer is back
                computer.dismiss("closing", "Nobody is left to play.")
        if before != (self._is_unattended, self._stand_in):
            room.rights.tell(room.people)

    tick = attend

    def _open(self, peer: Peer, request: OpenTournament, now: float) -> None:
        if self._running:
            raise Illegal("A tournament is already on here.", "full")
        kind, is_hosts = find_game(request.game), self._room.rights.rank(peer) > Rank.GUEST
        state = State(
            game=kind.name,
            options=kind.tournament_options(request.options),
            rounds_asked=request.rounds,
            total_rounds=request.rounds,
            break_seconds=request.pause,
            organiser=peer.name,
            organiser_id=peer.player,
            enters_all=is_hosts,
            entrants=self._last_field(but=peer) if is_hosts else [],
        )
        if self._director:
            self._room.scheduler.cancel(self._director)
        self._stand_in, self._unattended_at = 0, inf
        self._director = Director(self._services, self._services.store.add(state), state, now)
        self._director.publish(now)
        log.info("%s opened a %s tournament", peer.name, kind.title)

    def _last_field(self, but: Peer) -> list[Entrant]:
        """The people who were still in at the end of this evening's last tournament."""
        if not self._director or self._director.is_past:
            return []
        last = self._director.state
        by_player = {last.entrants[n].seat.player: last.entrants[n] for n in last.field}
        return [
            Entrant(self._room.context.players.name_of(each.seat.player), replace(each.seat))
            for each in by_player.values()
            if each.seat.player not in (0, but.player) and not each.seat.is_computer
        ]
