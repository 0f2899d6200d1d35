"""A referee's tournaments, one at a time: opening one, and who may run it."""

from collections.abc import Callable
from math import inf

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Outcome
from linkcable.protocol.replies import Tournament
from linkcable.protocol.requests import Correct, Enter, OpenTournament, Organise
from linkcable.server.peer import Peer
from linkcable.server.table.table import Table
from linkcable.server.tournament.director import Director, Services
from linkcable.server.tournament.state import State

TournamentRequest = OpenTournament | Enter | Organise | Correct


class Tournaments:
    def __init__(self, services: Services, is_here: Callable[[str], bool]) -> None:
        self._services, self._is_here = services, is_here
        self._director: Director | None = None
        self._organiser_left = -inf

    def restore(self, now: float) -> None:
        if found := self._services.store.latest(State):
            self._director, self._organiser_left = Director(self._services, *found, now), now

    def shown(self, now: float) -> Tournament | None:
        return self._director.shown(now) if self._director else None

    def absent_computers(self, peer: Peer) -> list[int]:
        return self._director.absent_computers(peer.player) if self._director else []

    def may_organise(self, peer: Peer, now: float) -> bool:
        """If the organiser is long gone, anyone may take over, or the server would be stuck."""
        if peer.is_host or not self._director:
            return peer.is_host
        organiser = self._director.state.organiser
        gone = now > self._organiser_left + self._services.context.limits.claim
        deserted = gone and self._director.state.stage != "over" and not self._is_here(organiser)
        return bool(peer.player) and (peer.player == organiser or deserted)

    def handle(self, peer: Peer, request: TournamentRequest, now: float) -> None:
        director = self._director
        if isinstance(request, OpenTournament):
            self._open(peer, request, now)
        elif not director:
            raise Illegal("There is no tournament here.")
        elif isinstance(request, Enter):
            director.enter(peer, request, now)
        elif not self.may_organise(peer, now):
            raise Illegal(
                f"Only the organiser, {director.state.organiser}, can do that.", "forbidden"
            )
        elif isinstance(request, Organise):
            director.organise(request, now)
        else:
            director.correct(request, now)

    def leave(self, peer: Peer, now: float) -> None:
        if self._director:
            self._director.leave(peer, now)
            if peer.player == self._director.state.organiser:
                self._organiser_left = now

    def game_over(self, table: Table, outcome: Outcome, now: float) -> None:
        if self._director:
            self._director.game_over(table, outcome, now)

    def seated(self, table: Table | None, now: float) -> None:
        """Someone who was cut off may come back to a game that has ended."""
        if self._director and table and table.event and table.stage == "over":
            self._director.linger(table, now)

    def _open(self, peer: Peer, request: OpenTournament, now: float) -> None:
        if self._director and self._director.state.stage != "over":
            raise Illegal("A tournament is already on here.", "full")
        if not (peer.player or peer.is_host):
            raise Illegal("An organiser must own their name.", "forbidden")
        kind = find_game(request.game)
        options = kind.tournament_options(request.options)
        state = State(kind.name, options, request.rounds, request.pause, peer.given_name)
        if self._director:
            self._services.context.scheduler.cancel(self._director)
        self._director = Director(self._services, self._services.store.add(state), state, now)
        self._services.store.show(shown := self._director.shown(now))
        self._services.publish(shown)
