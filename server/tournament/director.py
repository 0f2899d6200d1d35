"""Runs one tournament: entry, then breaks and rounds in turn, until it is over.

Each change goes to the journal in the transaction of whatever caused it, so a kill loses nothing.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from math import ceil, inf
from random import Random
from typing import NamedTuple

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Outcome
from linkcable.protocol.codes import code_of
from linkcable.protocol.replies import Entered, Said, Tournament
from linkcable.protocol.requests import Correct, Enter, Organise
from linkcable.protocol.trust import key_of
from linkcable.server.peer import Peer, tell_all
from linkcable.server.room.room import Room
from linkcable.server.scheduler import Job
from linkcable.server.storage.tournaments import TournamentStore
from linkcable.server.table.table import Table
from linkcable.server.tournament.entries import Entries
from linkcable.server.tournament.games import RoundGames
from linkcable.server.tournament.pairing import pair_swiss, usual_rounds
from linkcable.server.tournament.scoring import WIN, Pairing, Round
from linkcable.server.tournament.state import State

FIRST_BREAK = 5
RESTART_BREAK = 10
"""The least time that entrants get to reconnect after a restart."""
LINGER = 6.0
"""Seconds for which people see a finished game before they are taken back."""
NEWS_EVERY = 0.25

Offload = Callable[[Callable[[], Round | None]], "Future[Round | None]"]
"""Runs a function away from the referee's loop."""


class Services(NamedTuple):
    room: Room
    store: TournamentStore
    offload: Offload
    to_lobby: Callable[[Peer, float], None]


class Director:
    def __init__(self, services: Services, id: int, state: State, now: float) -> None:
        self._services, self.id, self.state = services, id, state
        self._scheduler, self._limits = (
            services.room.context.scheduler,
            services.room.context.limits,
        )
        self._entries = Entries(state.entrants)
        self._games = RoundGames(state, services.room.tables, self._limits)
        self._starts_at = now + max(state.break_seconds, RESTART_BREAK)
        self._excused_until = now + RESTART_BREAK if state.stage == "round" else now
        self._pairing: Future[Round | None] | None = None
        self._paired_for = sorted(n for pairing in state.upcoming for n in pairing.seats)
        self._lingering: list[tuple[float, Table]] = []
        self._news_at = inf
        self.stand_in = ""
        self._scheduler.wake(self, now)
        if state.stage == "round":
            self._scheduler.step(self, self._open_round(), now)

    def message(self, now: float) -> Tournament:
        counting = self.state.stage == "break" and not self.state.paused
        wait = self._starts_at - now if counting else None
        return self.state.message(self.id, set(self._entries.peers), wait, self.stand_in)

    def absent_computers(self, player: str) -> list[int]:
        return self._entries.absent_computers(player)

    def is_entered(self, peer: Peer) -> bool:
        numbers = (number for number, each in self._entries.peers.items() if each is peer)
        return any(self.state.entrants[number].status != "removed" for number in numbers)

    def set_stand_in(self, name: str, now: float) -> None:
        if name != self.stand_in:
            self.stand_in = name
            self._changed(now)

    def release_computers_if_alone(self) -> None:
        """Whoever brought them starts them again on coming back."""
        if all(peer.is_built_in for peer in self._entries.peers.values()):
            for computer in self._entries.peers.values():
                computer.dismiss("closing", "Nobody is left to play.")

    def publish(self, now: float) -> None:
        self._news_at = inf
        self._services.store.show(message := self.message(now))
        self._services.room.people.publish(message)

    # What people do

    def enter(self, peer: Peer, request: Enter, now: float) -> None:
        state = self.state
        if state.stage == "over":
            raise Illegal("The tournament is over.")
        if peer.is_built_in and self._entries.find(peer, key_of(request.secret)) is None:
            self._services.room.check_computer(peer, None)
        number = self._entries.enter(peer, key_of(request.secret), request.playing)
        peer.tell(Entered(self.id, state.entrants[number].name))
        self._games.seat(number, peer)
        is_ready = state.entrants[number].status == "in"
        if state.stage == "break" and is_ready != (number in self._paired_for):
            self._pair(now)
        self._changed(now)

    def leave(self, peer: Peer, now: float) -> None:
        if self._entries.leave(peer):
            self._changed(now)

    def organise(self, request: Organise, now: float) -> None:
        state, action = self.state, request.action
        if state.stage == "over":
            raise Illegal("The tournament is over.")
        if action == "end":
            self._finish(now)
        elif action == "remove":
            state.entrants[number := self._entries.named(request.name)].status = "removed"
            self._games.retire(number, now)
            if state.stage == "break":
                self._pair(now)
        elif action in ("pause", "resume"):
            if state.paused == (action == "pause"):
                raise Illegal(f"The tournament is {'already' if state.paused else 'not'} paused.")
            if state.paused and action == "resume":
                self._starts_at = now + min(state.break_seconds, FIRST_BREAK)
            state.paused = action == "pause"
        elif state.stage == "round":
            raise Illegal("A round is being played.")
        elif len(field := self._entries.ready()) < 2:
            raise Illegal("A tournament needs two players.")
        elif state.stage == "entry":
            state.total_rounds = state.total_rounds or usual_rounds(len(field), races=state.races)
            self._take_break(now, min(state.break_seconds, FIRST_BREAK))
        else:
            state.paused, self._starts_at = False, now
        self._changed(now)

    def correct(self, request: Correct, now: float) -> None:
        state, number, score = self.state, self._entries.named(request.name), request.half_points
        pairings = state.rounds[request.round - 1] if 0 < request.round <= len(state.rounds) else []
        found = next((each for each in pairings if number in each.seats), None)
        if not found or found.half_points is None:
            raise Illegal(f"{state.entrants[number].name} has no result in round {request.round}.")
        if score > (most := WIN * len(found.seats) if state.races else WIN):
            raise Illegal(f"That game is worth at most {most // 2}.")
        others = found.half_points if state.races else [WIN - score] * len(found.seats)
        found.half_points = [
            score if n == number else e for n, e in zip(found.seats, others, strict=True)
        ]
        notice = Said("", f"The organiser has corrected a result of round {request.round}.", True)
        tell_all(filter(None, map(self._entries.peers.get, found.seats)), notice)
        if state.stage == "break" and not state.races:
            self._pair(now)
        self._changed(now)

    def game_over(self, table: Table, outcome: Outcome, now: float) -> None:
        state = self.state
        if self._games.finished(table, outcome):
            self.linger(table, now)
            if all(pairing.half_points is not None for pairing in state.rounds[-1]):
                if len(state.rounds) >= state.total_rounds:
                    self._finish(now)
                else:
                    self._take_break(now, state.break_seconds)
            self._changed(now)

    def linger(self, table: Table, now: float) -> None:
        """Take everyone at a finished game back to the tournament, once they have seen it."""
        self._lingering.append((now + LINGER, table))
        self._scheduler.wake(self, now + LINGER)

    # Time

    def tick(self, now: float) -> None:
        state = self.state
        self._games.retire_laggards(now)
        while self._lingering and self._lingering[0][0] <= now:
            seating = self._lingering.pop(0)[1].seating
            for peer in [*seating.players, *seating.watchers.values()]:
                self._services.to_lobby(peer, now)
        if self._pairing and self._pairing.done():
            state.upcoming, self._pairing = self._pairing.result() or [], None
            self._changed(now)
        counting = state.stage == "break" and not (state.paused or self._pairing)
        if counting and now >= self._starts_at:
            self._begin_round(now)
        if now >= self._news_at:
            self.publish(now)
        if state.stage != "over" or self._lingering:
            start = self._starts_at if counting and self._starts_at > now else inf
            self._scheduler.wake(self, min(now + (0.02 if self._pairing else 1), start))
        self._scheduler.wake(self, self._news_at)

    def _take_break(self, now: float, seconds: float) -> None:
        self.state.stage, self._starts_at = "break", now + seconds
        self._pair(now)

    def _pair(self, now: float) -> None:
        """Done at the start of a break, so that everyone can see their next opponent."""
        state, field, rng = self.state, self._entries.ready(), self._services.room.context.rng
        self._paired_for, state.upcoming = field, []
        if state.races:
            most = GAMES[state.game].seating(state.options)[-1]
            heats = ceil(len(field) / most) if len(field) > 1 else 0
            order = rng.sample(field, len(field))
            state.upcoming = [Pairing(order[heat::heats]) for heat in range(heats)]
        else:
            pair = partial(
                pair_swiss, field, [*state.rounds], Random(rng.random()), state.total_rounds
            )
            self._pairing = self._services.offload(pair)
        self._scheduler.wake(self, now)

    def _begin_round(self, now: float) -> None:
        state, field = self.state, self._entries.ready()
        anyone_away = len(field) < sum(each.status == "in" for each in state.entrants)
        if anyone_away and now < self._excused_until:
            return
        if self._paired_for != field:
            self._pair(now)
        elif state.upcoming:
            for pairing in state.upcoming:
                if pairing.half_points is None:
                    pairing.table = code_of(str(self._services.room.context.rng.getrandbits(64)))
            state.stage, state.rounds, state.upcoming = "round", [*state.rounds, state.upcoming], []
            self._changed(now)
            self._scheduler.step(self, self._open_round(), now)
        elif not anyone_away or now > self._starts_at + self._limits.claim:
            self._finish(now)  # no two can be paired, and nobody is worth waiting for

    def _open_round(self) -> Job:
        for pairing in self.state.rounds[-1]:
            if pairing.half_points is None and self.state.stage == "round":
                yield from self._games.open(pairing)
                for number in pairing.seats:
                    if peer := self._entries.peers.get(number):
                        self._games.seat(number, peer, [pairing])
                yield

    def _finish(self, now: float) -> None:
        self._games.let_go()
        self.state.stage, self.state.upcoming, self._pairing = "over", [], None
        self._services.room.rights.tell(self._services.room.people)
        self._changed(now)

    def _changed(self, now: float) -> None:
        self._services.store.save(self.id, self.state)
        if self.state.stage == "over":
            self._services.store.show(self.message(now))
        self._news_at = min(self._news_at, now + NEWS_EVERY)
        self._scheduler.wake(self, self._news_at)
