"""Runs one tournament: entry, then breaks and rounds in turn, until it is over.

Each change goes to the journal in the transaction of whatever caused it, so a kill loses nothing.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from math import ceil, inf
from random import Random
from typing import NamedTuple

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.protocol.codes import code_of
from linkcable.protocol.replies import Entered, Said, Tournament
from linkcable.protocol.requests import Correct, Enter, Organise
from linkcable.protocol.trust import key_of
from linkcable.server.peer import Peer, tell_all
from linkcable.server.room.room import Room
from linkcable.server.scheduler import Job
from linkcable.server.storage import evenings
from linkcable.server.table.match import Match
from linkcable.server.table.presence import CUT_OFF_WITHIN
from linkcable.server.table.table import Table
from linkcable.server.tournament.entries import Entries
from linkcable.server.tournament.games import RoundGames
from linkcable.server.tournament.merging import merge_entries
from linkcable.server.tournament.pairing import pair_swiss, usual_rounds
from linkcable.server.tournament.scoring import WIN, Pairing, Round
from linkcable.server.tournament.state import State
from linkcable.server.tournament.store import TournamentStore

log = logging.getLogger("linkcable")

SHORT_BREAK = 5
"""Before the first round, and after a pause."""
RESTART_BREAK = 10
"""The least that is left of a break after a restart."""
LINGER = 6.0
"""Seconds for which people see a finished game before they are taken back."""
NEWS_EVERY = 0.25
PRESENCE_EVERY = 1.0
"""How soon everyone is told that an entrant has fallen asleep or woken."""

Offload = Callable[[Callable[[], Round]], "Future[Round]"]
"""Runs a function away from the referee's loop."""


class Services(NamedTuple):
    room: Room
    store: TournamentStore
    offload: Offload
    to_lobby: Callable[[Peer, float], None]


class Director:
    def __init__(self, services: Services, id: int, state: State, now: float) -> None:
        self._services, self.id, self.state = services, id, state
        self._room, self._scheduler = services.room, services.room.scheduler
        self.entries = Entries(state.entrants)
        self._games = RoundGames(state, self.entries, self._room.tables)
        if state.stage != "entry":
            self._games.cut_off.update(range(len(state.entrants)))
        self._excused_until = -inf
        """Links that drop before then were broken by the referee's own interruption."""
        self._starts_at = now + max(state.break_seconds, RESTART_BREAK)
        self._pairing: Future[Round] | None = None
        self._paired_for = sorted(n for pairing in state.upcoming for n in pairing.seats)
        self._announced = state.upcoming
        self._is_opening = False
        self._lingering: list[tuple[float, Table]] = []
        self._news_at = inf
        self._was_past = self.is_past
        self.stand_in = ""
        self.tick(now)

    @property
    def is_past(self) -> bool:
        age = self._services.store.clock() - self.state.ended
        return self.state.stage == "over" and age > evenings.GAP

    @property
    def _is_counting_down(self) -> bool:
        return self.state.stage == "break" and not self.state.paused and len(self._paired_for) > 1

    def message(self, now: float) -> Tournament:
        field = self.state.field if self.state.stage != "over" else []
        asleep = {number for number in field if not self.entries.is_awake(number)}
        message = self.state.message(self.id, asleep, self._games.awaited())
        message.stand_in, message.is_past = self.stand_in, self.is_past
        if self._is_counting_down:
            message.wait = max(0, round(1000 * (self._starts_at - now)))
        return message

    def publish(self, now: float) -> None:
        self._news_at = inf
        self._room.people.publish(self.message(now))

    def set_stand_in(self, name: str, now: float) -> None:
        if name != self.stand_in:
            self.stand_in = name
            self._publish_by(now)

    # Coming and going

    def enter(self, peer: Peer, request: Enter, now: float) -> None:
        state, key = self.state, key_of(request.secret)
        if state.stage == "over":
            raise Illegal("The tournament is over.")
        if peer.is_built_in and self.entries.find(peer, key) is None:
            self._room.check_computer(peer, None)
        self._admit(peer, key, request.playing, now)
        self._changed(now)

    def _admit(self, peer: Peer, key: str, playing: bool | None, now: float) -> None:
        number = self.entries.enter(peer, key, playing)
        peer.tell(Entered(self.id, self.state.entrants[number].name))
        self._games.seat(number)
        self.presence_changed(peer, now)

    def follow_names(self, source: int, target: int, now: float) -> None:
        """A player has been renamed, or merged into another."""
        state, entries = self.state, self.entries
        spare, kept = entries.of_player(source), entries.of_player(target)
        moving = None
        if spare is not None and kept not in (None, spare) and state.stage != "over":
            assert kept is not None
            if moving := entries.peers.get(spare):
                entries.leave(moving)
            merge_entries(state, spare, kept, self._games.has_moved)
            self._announced = []
            if state.stage == "break":
                self._pair(now)
            self._games.update(now)
        if kept is not None and source != target:  # they have had to wait for their name
            self._games.restart_clocks(kept, now)
        state.follow_names(self._room.context.players)
        if moving and kept is not None and state.stage != "over":
            with suppress(Illegal):  # they have been removed under one name or the other
                self._admit(moving, state.entrants[kept].seat.key, None, now)
        for peer in self._room.people.links_of(target):
            if (number := entries.numbers.get(peer)) is not None and peer is not moving:
                peer.tell(Entered(self.id, state.entrants[number].name))
        self._changed(now)
        self.publish(now)

    def presence_changed(self, peer: Peer, now: float) -> None:
        if (number := self.entries.numbers.get(peer)) is not None:
            if number in self._games.cut_off and not peer.is_asleep:
                self._games.cut_off.remove(number)
                self._games.update(now)
            elif peer.is_asleep and now < self._excused_until:
                self._games.cut_off.add(number)
                self._games.update(now)
            self._publish_by(now + PRESENCE_EVERY)

    def leave(self, peer: Peer, now: float) -> None:
        if (number := self.entries.leave(peer)) is not None:
            if now < self._excused_until:
                self._games.cut_off.add(number)
                self._games.update(now)
            self._publish_by(now + PRESENCE_EVERY)

    def interrupted(self, now: float) -> None:
        self._excused_until = now + CUT_OFF_WITHIN

    def moved(self, now: float) -> None:
        """The host has a new address. Some may have been cut off before it could tell."""
        self._games.cut_off.update(n for n in self.state.field if not self.entries.is_awake(n))
        self._games.update(now)
        self._publish_by(now)

    def remove(self, number: int, now: float) -> None:
        entrant = self.state.entrants[number]
        entrant.status, entrant.forfeited = "removed", False
        log.info("%s is removed from the tournament", entrant.name)
        self._games.update(now)
        self._changed(now)

    # What the organiser does

    def organise(self, request: Organise, now: float) -> None:
        state, action = self.state, request.action
        if state.stage == "over":
            raise Illegal("The tournament is over.")
        if action == "end":
            self._finish(now)
        elif action == "remove":
            self.remove(self.entries.named(request.name), now)
        elif action == "pause":
            if state.paused or state.stage == "entry":
                raise Illegal("The tournament is already paused, or has not started.")
            state.paused = True
        elif action == "resume":
            self._resume(now)
        elif state.stage == "round":
            raise Illegal("A round is being played.")
        elif len(state.field) < 2:
            raise Illegal("A tournament needs two players.")
        else:
            wait = min(state.break_seconds, SHORT_BREAK) if state.stage == "entry" else 0
            self._games.cut_off.clear()
            state.stage, state.paused, self._starts_at = "break", False, now + wait
            self._pair_if_needed(now, wait)
        self._changed(now)

    def _resume(self, now: float) -> None:
        """Go on after a pause, and without those who have not come back since an interruption."""
        state = self.state
        if not (state.paused or self._games.awaited()):
            raise Illegal("The tournament is not paused.")
        if state.paused:
            state.paused, self._starts_at = False, now + min(state.break_seconds, SHORT_BREAK)
        self._games.cut_off.clear()
        self._games.update(now)

    def correct(self, request: Correct, now: float) -> None:
        state, number, score = self.state, self.entries.named(request.name), request.half_points
        pairings = state.rounds[request.round - 1] if 0 < request.round <= len(state.rounds) else []
        found = next((each for each in pairings if number in each.seats), None)
        if not found or found.half_points is None:
            raise Illegal(f"{state.entrants[number].name} has no result in round {request.round}.")
        if score > (most := WIN * max(len(e.seats) for e in pairings) if state.races else WIN):
            raise Illegal(f"That game is worth at most {most // 2}.")
        others = found.half_points if state.races else [WIN - score] * len(found.seats)
        earned = zip(found.seats, others, strict=True)
        self._services.store.correct(found, [score if n == number else e for n, e in earned])
        for entrant in state.entrants:
            entrant.final = None
        notice = Said("", f"The organiser has corrected a result of round {request.round}.", True)
        tell_all(filter(None, map(self.entries.peers.get, found.seats)), notice)
        if state.stage == "break" and not state.races:
            self._announced = []
            self._pair(now)
        self._changed(now)

    # Games

    def game_over(self, table: Table, match: Match, now: float) -> None:
        state = self.state
        if not (pairing := next((e for e in state.unfinished if e.table == table.code), None)):
            return
        self._services.store.award(pairing, match.id, self._games.score(pairing, match))
        table.stop_supervising(now)
        self.linger(table, now)
        if not state.unfinished and len(state.rounds) >= state.total_rounds:
            self._finish(now)
        elif not state.unfinished:
            state.stage, self._starts_at = "break", now + state.break_seconds
            self._pair(now)
        self._changed(now)

    def linger(self, table: Table, now: float) -> None:
        """Take everyone at a finished game back to the tournament, once they have seen it."""
        self._lingering.append((now + LINGER, table))
        self._scheduler.wake(self, now + LINGER)

    # Time

    def tick(self, now: float) -> None:
        state = self.state
        self._scheduler.wake(self, now + (60 if state.stage == "over" else 1))
        while self._lingering and self._lingering[0][0] <= now:
            seating = self._lingering.pop(0)[1].seating
            for peer in [*seating.players, *seating.watchers.values()]:
                self._services.to_lobby(peer, now)
        self._pair_if_needed(now)
        if self._pairing and self._pairing.done():
            state.upcoming = self._announced = self._pairing.result()
            self._pairing = None
            self._changed(now)
        if self._is_counting_down and state.upcoming and now >= self._starts_at:
            self._begin_round(now)
        if not (self._is_opening or all(map(self._games.is_open, state.unfinished))):
            self._scheduler.step(self, self._open_tables(), now)
        self._games.update(now)
        if now >= self._news_at or self.is_past != self._was_past:
            self._was_past = self.is_past
            self.publish(now)
        times = [self._news_at, *(when for when, _ in self._lingering[:1])]
        if self._pairing:
            times.append(now + 0.02)
        elif self._is_counting_down:
            times.append(self._starts_at)
        self._scheduler.wake(self, min(times))

    def _pair_if_needed(self, now: float, least_wait: float = SHORT_BREAK) -> None:
        """With fewer than two to pair, the countdown stops until there are two again."""
        state = self.state
        if state.stage == "break" and state.field != self._paired_for:
            if len(self._paired_for) < 2:
                self._starts_at = max(self._starts_at, now + min(state.break_seconds, least_wait))
            self._pair(now)

    def _pair(self, now: float) -> None:
        """Done at the start of a break, so that everyone can see their next opponent."""
        state, field, rng = self.state, self.state.field, self._room.context.rng
        self._paired_for, self._pairing, state.upcoming = field, None, []
        if len(field) < 2:
            return
        if not state.rounds:
            state.total_rounds = state.rounds_asked or usual_rounds(len(field), races=state.races)
        if state.races:
            heats = ceil(len(field) / GAMES[state.game].seating(state.options)[-1])
            order = rng.sample(field, len(field))
            state.upcoming = [Pairing(order[heat::heats]) for heat in range(heats)]
        else:
            history, own_rng = [*state.rounds], Random(rng.random())
            pair = partial(pair_swiss, field, history, own_rng, state.total_rounds, self._announced)
            self._pairing = self._services.offload(pair)
        self._scheduler.wake(self, now)

    def _begin_round(self, now: float) -> None:
        state = self.state
        for pairing in state.upcoming:
            if pairing.half_points is None:
                pairing.table = code_of(str(self._room.context.rng.getrandbits(64)))
        state.rounds.append(state.upcoming)
        state.stage, state.upcoming, self._announced = "round", [], []
        log.info("Round %d of %d begins", len(state.rounds), state.total_rounds)
        self._changed(now)

    def _open_tables(self) -> Job:
        self._is_opening = True
        try:
            for pairing in self.state.unfinished:
                if self.state.stage == "round" and not self._games.is_open(pairing):
                    yield from self._games.open(pairing)
                    yield
        finally:
            self._is_opening = False

    def _finish(self, now: float) -> None:
        """A round in which no game has ended is dropped, or its bye alone could win."""
        state = self.state
        self._games.let_go(now)
        if state.unfinished and not any(e.table and e.half_points for e in state.rounds[-1]):
            state.rounds.pop()
        state.stage, state.ended = "over", self._services.store.clock()
        state.upcoming, self._pairing = [], None
        first = [
            state.entrants[e.entrant].name for e in state.table() if e.place == 1 and e.half_points
        ]
        log.info("The tournament is over. First: %s", ", ".join(first) or "nobody")
        self._room.rights.tell(self._room.people)
        self._publish_by(now)

    def _changed(self, now: float) -> None:
        self._pair_if_needed(now)
        self._services.store.save(self.id, self.state)
        self._publish_by(now + NEWS_EVERY)

    def _publish_by(self, when: float) -> None:
        self._news_at = min(self._news_at, when)
        self._scheduler.wake(self, self._news_at)
