"""A table: people arrive, a game is dealt, moves are refereed, and everyone is told.

A table is a plain state machine. It is handed the time and never awaits, so seats cannot race.
"""

import logging
from collections.abc import Iterable
from datetime import date
from math import inf
from typing import Protocol

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Game
from linkcable.engine.options import Options
from linkcable.engine.record import Record
from linkcable.protocol.replies import Ended, Listing, Proposal, Stage
from linkcable.protocol.requests import Move
from linkcable.server.limits import Limits
from linkcable.server.peer import Peer, tell_all
from linkcable.server.storage.journal import Journal, Saved
from linkcable.server.table.broadcaster import Broadcaster
from linkcable.server.table.match import Match
from linkcable.server.table.seating import NAMED_WATCHERS, Roster, Seat

log = logging.getLogger("linkcable")

REGROUP = 5.0
"""Seconds for which an interrupted game without turns waits for all its players to be back."""


class House(Protocol):
    """What a table needs from the referee around it."""

    journal: Journal
    limits: Limits

    def deal(self, table: "Table", now: float) -> None:
        """Call `table.begin` with a fresh set-up, now or later."""

    def wake(self, table: "Table", when: float) -> None:
        """Call `table.tick` at that time or sooner."""

    def relist(self, table: "Table") -> None:
        """The table's listing has changed."""


class Table:
    def __init__(
        self, house: House, code: str, kind: type[Game], options: Options, private: bool
    ) -> None:
        self.house, self.code, self.private = house, code, private
        self.kind, self.options = kind, options
        self.seating = kind.seating(options)
        self.roster = Roster()
        self.broadcaster = Broadcaster(self)
        self.match: Match | None = None
        self.dealing = False
        self.round = 0
        self.offer: Proposal | None = None
        self.offers_made = 0
        self._resume_by = inf

    def __str__(self) -> str:
        """For the log, which must not have a private table's code."""
        return "a private table" if self.private else f"table {self.code}"

    @property
    def stage(self) -> Stage:
        return "waiting" if not self.match else "over" if self.match.game.outcome else "playing"

    @property
    def playing(self) -> list[int]:
        """The seats that have a part in a running game."""
        return self.match.game.playing if self.match and not self.match.game.outcome else []

    @property
    def paused(self) -> bool:
        return bool(self.playing and self.match and self.match.paused_at is not None)

    def in_charge(self, member: Peer) -> bool:
        return member.is_host or self.roster.players[:1] == [member]

    def overdue(self, now: float) -> list[int]:
        return [seat for seat, claimable in self._absences() if claimable <= now]

    def listing(self) -> Listing:
        names = [seat.name for seat in self.roster.seats]
        details = self.kind.describe(self.options)
        return Listing(self.code, self.kind.name, details, names, self.seating[-1], self.stage)

    # Coming and going

    def restore(self, saved: Saved, now: float) -> None:
        """Take up a game from the journal. It stays paused until its players are back."""
        self.round = saved.round
        self.roster.seats = [
            Seat(name, key, points, away_since=now)
            for name, (key, points) in zip(saved.record.players, saved.seats, strict=True)
        ]
        self.match = Match(self.house.journal, saved.id, saved.record, saved.numbers, now)
        self.match.pause(now)

    def admit(self, member: Peer, key: str | None) -> None:
        """Refuse a member who may not sit down with `key` or, with None, watch."""
        if key and self.roster.holds(key):
            return
        if member.address in self.roster.barred:
            raise Illegal("You have been removed from that table.")
        if key and (self.dealing or not self.listing().has_room):
            raise Illegal("That table has no free seat, but you can watch.")

    def sit(self, member: Peer, key: str, now: float, *, everywhere: bool = False) -> None:
        roster = self.roster
        if not roster.holds(key):
            for name in self.kind.sides[: self.seating[-1]] if everywhere else [member.given_name]:
                roster.add_seat(name, key)
        if previous := roster.seat(member, key):
            previous.table = None
            previous.dismiss("removed", "Your seat was taken up from another terminal.")
        member.table = self
        if not self.match:
            self._seats_changed(now)
            if len(roster.seats) == self.seating[-1]:
                self.deal(now)
            return
        if self.paused and self.match.game.turn is None:
            self._resume_by = min(self._resume_by, now + REGROUP)
        self._resume_if_ready(now)
        self._set_alarms(now)
        self.broadcaster.update(member, now)
        self.broadcaster.show_scene(now, but=member)

    def watch(self, member: Peer, now: float) -> None:
        self.roster.watch(member)
        member.table = self
        self.broadcaster.update(member, now)
        self._crowd_changed(now, but=member)

    def part(self, member: Peer, now: float) -> None:
        seated = bool(member.seats)
        self.roster.part(member, now)
        member.table = None
        if not seated:
            self._crowd_changed(now)
        elif not self.match:
            self.roster.drop_absent()
            self._seats_changed(now)
        else:
            if not self.playing:
                self.offer = None
            if not self.roster.players:
                self._pause(self.match, now)
            self.tick(now)

    # Starting

    def start(self, member: Peer, now: float) -> None:
        if self.match:
            raise Illegal("The game has already started.")
        if not self.in_charge(member):
            raise Illegal("Only the player who opened the table can start.")
        if len(self.roster.seats) < self.seating[0]:
            raise Illegal(f"The game needs {self.seating[0]} players to start.")
        self.deal(now)

    def deal(self, now: float) -> None:
        if not self.dealing:
            self.dealing = True
            self.house.deal(self, now)

    def begin(self, setup: str, now: float) -> None:
        self.dealing = False
        roster = self.roster
        if sum(seat.member is not None for seat in roster.seats) not in self.seating:
            return  # someone left during the deal
        if self.match and len(roster.players) > 1:  # at one keyboard, the sides have no names
            roster.seats.append(roster.seats.pop(0))
        roster.drop_absent()
        names = [seat.name for seat in roster.seats]
        record = Record(self.kind.name, self.options, names, setup, date=date.today().isoformat())
        self.round += 1
        journal = self.house.journal
        game_id = journal.begin(self.code, self.private, self.round, self._stakes(), record)
        self.match = Match(journal, game_id, record, [], now)
        self.offer, self._resume_by = None, inf
        outcome = record.outcome = self.match.game.outcome  # a set position may be lost already
        self._seats_changed(now)
        self._set_alarms(now)
        if outcome:
            self._finish(self.match, now)

    # Playing

    def move(self, member: Peer, request: Move, now: float) -> None:
        match, seat = self.acting(member, request.round, now)
        if request.number <= match.accepted[seat] or (
            len(member.seats) > 1 and request.number <= max(match.accepted)
        ):
            raise Illegal("That move is stale: you have already made it, or a later one.")
        if match.moves_made[seat] >= (most := self.house.limits.moves):
            raise Illegal(f"You have made {most} moves, which is the limit for one game.")
        move = match.game.parse_move(seat, request.move)
        if match.paused_at is not None and match.game.turn is None:
            self._resume(match, now)  # without turns nobody waits for the others, so time must run
            self.broadcaster.show_scene(now)
        self.act(Act("move", seat, move, match.at(now)), now, request.number)
        if self.offer and (self.offer.kind == "takeback" or seat not in self.offer.agreed):
            self.offer = None
            self.broadcaster.show_scene(now)

    def resign(self, member: Peer, round: int, now: float) -> None:
        match, seat = self.acting(member, round, now)
        self.act(Act("retire", seat, "resigned", match.at(now)), now)

    def claim(self, member: Peer, now: float) -> None:
        match, seat = self.acting(member, self.round, now)
        # A racer who is out still waits for the result.
        if seat not in self.playing and match.game.turn is not None:
            raise Illegal("You are out.")
        if not (overdue := self.overdue(now)):
            raise Illegal(f"Nobody has been away for {self.house.limits.claim} s.")
        self.retire(overdue, "absent", now)

    def retire(self, seats: Iterable[int], why: str, now: float) -> None:
        for seat in seats:
            if self.match and seat in self.playing:
                self.act(Act("retire", seat, why, self.match.at(now)), now)

    def take_back(self, seats: list[int], now: float) -> None:
        assert self.match
        self.match.rewind(self.match.since_last_move(seats), now)
        self.round += 1
        self.house.journal.set_round(self.match.id, self.round)
        self._seats_changed(now)
        self._set_alarms(now)

    def acting(self, member: Peer, round: int, now: float) -> tuple[Match, int]:
        """The running game, brought up to `now`, and the seat for which a member speaks."""
        match, seats = self.match, member.seats
        if not seats:
            raise Illegal("You are watching, not playing.")
        if not match:
            raise Illegal("The game has not started yet.")
        if round != self.round:
            raise Illegal("That is stale: it was meant for a position that is gone.")
        game = match.game
        if game.deadline is not None and game.deadline <= match.at(now):
            self._catch_up(now)
        if game.outcome:
            raise Illegal("The game is over.")
        return match, game.turn if game.turn in seats else seats[0]

    def act(self, act: Act, now: float, number: int = 0) -> None:
        """Apply an act, journal it and tell of it."""
        match = self.match
        assert match
        self.broadcaster.publish(match.apply(act, number), act, number)
        if match.game.outcome:
            self._finish(match, now)
        elif act.kind == "retire" or match.paused_at is not None:
            if act.kind == "retire":
                self.offer = None
            self.tick(now)  # those who are still in may now all be here
        elif match.game.deadline is not None:
            self.house.wake(self, match.due())

    def _finish(self, match: Match, now: float) -> None:
        outcome = match.record.outcome = match.game.outcome
        assert outcome
        for index, seat in enumerate(self.roster.seats):
            seat.half_points += 2 if index == outcome.winner else outcome.drawn
        self.house.journal.finish(match.id, self.private, self._stakes(), match.record)
        self.offer = None
        self.broadcaster.show_scene(now)
        tell_all(self.roster.everyone(), Ended(match.record))
        self.house.relist(self)
        log.info("%s at %s: %s", self.kind.title, self, match.record.result)

    def _stakes(self) -> list[tuple[str, int]]:
        return [(seat.key, seat.half_points) for seat in self.roster.seats]

    def _seats_changed(self, now: float) -> None:
        self.broadcaster.update_all(now)
        self.house.relist(self)

    def _crowd_changed(self, now: float, but: Peer | None = None) -> None:
        """A large crowd is counted once a second, or each arrival would cost a frame to all."""
        if len(self.roster.watchers) <= NAMED_WATCHERS:
            self.broadcaster.show_scene(now, but)
        else:
            self.house.wake(self, now + 1)

    # Time

    def tick(self, now: float) -> None:
        """Do whatever has fallen due."""
        self._resume_if_ready(now)
        self._catch_up(now)
        self._set_alarms(now)
        self.broadcaster.show_any_change(now)

    def _catch_up(self, now: float) -> None:
        while (match := self.match) and not match.game.outcome:
            if (deadline := match.game.deadline) is None or deadline > match.at(now):
                return
            self.act(Act("tick", at=deadline), now)

    def _set_alarms(self, now: float) -> None:
        if self.match and self.playing:
            claims = (claimable for _, claimable in self._absences() if claimable > now)
            self.house.wake(self, min(self.match.due(), self._resume_by, *claims))

    def _absences(self) -> list[tuple[int, float]]:
        """The players who are away, and when the others may claim the game from each."""
        seats, wait = self.roster.seats, self.house.limits.claim
        return [(n, seats[n].away_since + wait) for n in self.playing if not seats[n].member]

    def _pause(self, match: Match, now: float) -> None:
        self._catch_up(now)
        self._resume_by = inf
        if self.playing and not self.paused:
            match.apply(Act("tick", at=match.at(now)))  # so that thinking time stays spent
            match.pause(now)

    def _resume_if_ready(self, now: float) -> None:
        if self.match and self.paused and (now >= self._resume_by or not self._absences()):
            self._resume(self.match, now)

    def _resume(self, match: Match, now: float) -> None:
        self._resume_by = inf
        match.resume(now)
        self._set_alarms(now)
