"""A referee's tournaments, one at a time: opening one, and who has which role in it."""

from math import inf

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Outcome
from linkcable.protocol.requests import Correct, Enter, OpenTournament, Organise
from linkcable.server.peer import Peer
from linkcable.server.room.rights import Role
from linkcable.server.table.table import Table
from linkcable.server.tournament.director import Director, Services
from linkcable.server.tournament.state import State

TournamentRequest = OpenTournament | Enter | Organise | Correct


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services, self._room = services, services.room
        self._director: Director | None = None
        self._unattended_at = inf
        """When an entrant may take over, unless someone who can run the tournament has come."""
        self._is_unattended = False

    @property
    def _running(self) -> Director | None:
        director = self._director
        return director if director and director.state.stage != "over" else None

    def restore(self, now: float) -> None:
        if found := self._services.store.latest(State):
            self._director = Director(self._services, *found, now)
            self.attend(now)

    def greet(self, peer: Peer, now: float) -> None:
        self.attend(now)
        if peer.wants_news and self._director:
            peer.tell(self._director.message(now))

    def absent_computers(self, peer: Peer) -> list[int]:
        return self._running.absent_computers(peer.owned_name) if self._running else []

    def role_of(self, peer: Peer) -> Role | None:
        if not (director := self._running) or not peer.owned_name:
            return None
        if peer.owned_name == director.state.organiser:
            return Role.ORGANISER
        if not director.is_entered(peer):
            return None
        if peer.owned_name == director.stand_in:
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
        elif request.action == "take_over":
            director.set_stand_in(peer.owned_name, now)
            organiser = director.state.organiser
            self._room.people.announce(
                f"{peer.name} runs the tournament until {organiser} is back."
            )
        else:
            director.organise(request, now)
        self.attend(now)
        self._room.rights.tell([peer] if isinstance(request, Enter) else self._room.people)

    def leave(self, peer: Peer, now: float) -> None:
        if self._director:
            self._director.leave(peer, now)
            self.attend(now)

    def game_over(self, table: Table, outcome: Outcome, now: float) -> None:
        if self._director:
            self._director.game_over(table, outcome, now)

    def seated(self, table: Table | None, now: float) -> None:
        """Someone who was cut off may come back to a game that has ended."""
        if self._director and table and table.in_tournament and table.stage == "over":
            self._director.linger(table, now)

    def attend(self, now: float) -> None:
        """Note whether anyone is here to run the tournament. Call it when that may have changed."""
        if not (director := self._running):
            return
        room, before = self._room, (self._is_unattended, director.stand_in)
        roles = {self.role_of(peer) for peer in room.people}
        if room.rights.hosts or Role.ORGANISER in roles:
            director.set_stand_in("", now)
            self._unattended_at = inf
        elif Role.STAND_IN in roles:
            self._unattended_at = inf
        else:
            self._unattended_at = min(self._unattended_at, now + room.context.limits.claim)
        self._is_unattended = now >= self._unattended_at
        if self._is_unattended:
            director.set_stand_in("", now)
            director.release_computers_if_alone()
        else:
            room.scheduler.wake(self, self._unattended_at)
        if before != (self._is_unattended, director.stand_in):
            room.rights.tell(room.people)

    tick = attend

    def _open(self, peer: Peer, request: OpenTournament, now: float) -> None:
        if self._running:
            raise Illegal("A tournament is already on here.", "full")
        kind = find_game(request.game)
        options = kind.tournament_options(request.options)
        state = State(kind.name, options, request.rounds, request.pause, peer.name)
        if self._director:
            self._room.scheduler.cancel(self._director)
        self._director = Director(self._services, self._services.store.add(state), state, now)
        self._director.publish(now)
