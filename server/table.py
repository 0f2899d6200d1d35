"""A table: people arrive, a game is dealt, moves are refereed, and everyone is told.

A table is a plain state machine. It is handed the time and never awaits, so seats cannot race.
"""

from datetime import date
from typing import Protocol

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Game, News
from linkcable.engine.options import Options
from linkcable.engine.record import Record
from linkcable.protocol.replies import (
    Changed,
    Ended,
    Event,
    Listing,
    Proposal,
    Said,
    Scene,
    Snapshot,
    Stage,
)
from linkcable.protocol.requests import Move
from linkcable.server.journal import Journal, Saved
from linkcable.server.limits import Limits
from linkcable.server.match import Match
from linkcable.server.member import Member, tell_all
from linkcable.server.roster import NAMED_WATCHERS, Roster, Seat

CHAT_KEPT = 20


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
        self.match: Match | None = None
        self.dealing = False
        self.round = 0
        self.offer: Proposal | None = None
        self.offers_made = 0
        self.chat: list[tuple[Said, bool]] = []
        """Recent lines, each with whether it is for spectators only."""
        self._shown: Scene | None = None
        """The scene that everyone last saw, without its time."""

    @property
    def stage(self) -> Stage:
        return "waiting" if not self.match else "over" if self.match.game.outcome else "playing"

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

    def admit(self, member: Member, key: str | None, returning: bool = False) -> None:
        """Refuse a member who may not sit down with `key` or, with None, watch."""
        if key and self.roster.holds(key):
            return
        if member.address in self.roster.barred:
            raise Illegal("You have been removed from that table.")
        if returning:
            raise Illegal("You have no seat at that table.")
        if key and (self.dealing or not self.listing().has_room):
            raise Illegal("That table has no free seat, but you can watch.")

    def sit(self, member: Member, key: str, now: float, *, everywhere: bool = False) -> None:
        roster = self.roster
        if not roster.holds(key):
            names = [roster.free_name(member.given_name)]
            sides = self.kind.sides[: self.seating[-1]]
            roster.seats += [Seat(name, key) for name in (sides if everywhere else names)]
        if previous := roster.seat(member, key):
            previous.table = None
            previous.dismiss("removed", "Your seat was taken up from another terminal.")
        member.table = self
        if (match := self.match) and match.paused_at is not None and not match.game.outcome:
            if all(roster.seats[seat].member for seat in match.game.playing):
                match.resume(now)
            self._set_alarm()
        if self.match:
            self.update(member, now)
            self.show_scene(now, but=member)
        else:
            self._seats_changed(now)
            if len(roster.seats) == self.seating[-1]:
                self.deal(now)

    def update(self, member: Member, now: float) -> None:
        member.tell(self._snapshot(member, now))

    def watch(self, member: Member, now: float) -> None:
        self.roster.watch(member)
        member.table = self
        self.update(member, now)
        self._crowd_changed(now, but=member)

    def part(self, member: Member, now: float) -> None:
        seated = bool(member.seats)
        self.roster.part(member, now)
        member.table = None
        if not seated:
            self._crowd_changed(now)
        elif not self.match:
            self.roster.drop_absent()
            self._seats_changed(now)
        else:
            if self.stage == "over":
                self.offer = None
            elif not self.roster.players:
                self.tick(now)
                if self.stage == "playing":
                    self.act(Act("tick", at=self.match.at(now)), now)  # thinking time stays spent
                    self.match.pause(now)
            else:
                self.house.wake(self, now + self.house.limits.claim)
            self.show_scene(now)

    # Starting

    def start(self, member: Member, now: float) -> None:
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
        if self.match:
            roster.seats.append(roster.seats.pop(0))
        roster.drop_absent()
        names = [seat.name for seat in roster.seats]
        record = Record(self.kind.name, self.options, names, setup, date=date.today().isoformat())
        self.round += 1
        journal = self.house.journal
        game_id = journal.begin(self.code, self.private, self.round, self._stakes(), record)
        self.match = Match(journal, game_id, record, [], now)
        self.offer = None
        outcome = record.outcome = self.match.game.outcome  # a set position may be lost already
        self._seats_changed(now)
        self._set_alarm()
        if outcome:
            self._finish(self.match, now)

    # Playing

    def move(self, member: Member, request: Move, now: float) -> None:
        match, seat = self.acting(member, request.round, now)
        if request.number <= match.accepted[seat] or (
            len(member.seats) > 1 and request.number <= max(match.accepted)
        ):
            raise Illegal("That move is stale: you have already made it, or a later one.")
        if match.moves_made[seat] >= (most := self.house.limits.moves):
            raise Illegal(f"You have made {most} moves, which is the limit for one game.")
        move = match.game.spell(seat, request.move)
        self.act(Act("move", seat, move, match.at(now)), now, request.number)
        if match.paused_at is not None and match.game.turn is None and not match.game.outcome:
            match.resume(now)  # without turns, nobody waits for the others, so time must run
            self._set_alarm()
            self.show_scene(now)
        if self.offer and (self.offer.kind == "takeback" or seat not in self.offer.agreed):
            self.offer = None
            self.show_scene(now)

    def resign(self, member: Member, round: int, now: float) -> None:
        match, seat = self.acting(member, round, now)
        self.act(Act("retire", seat, "resigned", match.at(now)), now)

    def claim(self, member: Member, now: float) -> None:
        match, seat = self.acting(member, self.round, now)
        if seat not in match.game.playing or not self._overdue(now):
            raise Illegal(f"Nobody has been away for {self.house.limits.claim} s.")
        for absent in self._overdue(now):
            if not match.game.outcome:
                self.act(Act("retire", absent, "absent", match.at(now)), now)

    def take_back(self, seats: list[int], now: float) -> None:
        assert self.match
        self.match.rewind(self.match.since_last_move(seats), now)
        self.round += 1
        self.house.journal.set_round(self.match.id, self.round)
        self._seats_changed(now)
        self._set_alarm()

    def acting(self, member: Member, round: int, now: float) -> tuple[Match, int]:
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
        self._publish(match.apply(act, number), act, number)
        if match.game.outcome:
            self._finish(match, now)
        elif match.game.deadline is not None:
            self._set_alarm()
        if act.kind == "retire" and not match.game.outcome:
            self.offer = None
            self.show_scene(now)

    def tick(self, now: float) -> None:
        """Do whatever has fallen due."""
        self._catch_up(now)
        self._set_alarm()
        for seat in self.roster.seats if self.stage == "playing" else ():
            if not seat.member and now < (claimable := seat.away_since + self.house.limits.claim):
                self.house.wake(self, claimable)
        if self._scene(now, at=0) != self._shown:
            self.show_scene(now)

    # Talking

    def say(self, member: Member, text: str) -> None:
        aside = not member.seats and self.stage == "playing"
        line = Said(member.name, text)
        self.chat = [*self.chat[1 - CHAT_KEPT :], (line, aside)]
        tell_all(self.roster.watchers.values() if aside else self.roster.everyone(), line)

    def in_charge(self, member: Member) -> bool:
        return member.is_host or self.roster.players[:1] == [member]

    def show_scene(self, now: float, but: Member | None = None) -> None:
        self._shown = self._scene(now, at=0)
        others = (member for member in self.roster.everyone() if member is not but)
        tell_all(others, Changed(self._scene(now)))

    def _publish(self, news: News, act: Act, number: int) -> None:
        roster, mover = self.roster, act.seat if number else None
        for fact, audience in news:
            if audience is None:
                members = roster.everyone()
            else:
                members = [each for each in roster.players if each.seats[0] in audience]
                members += roster.watchers.values() if None in audience else ()
            if members:
                tell_all(members, Event(fact, act.at, mover, number))

    def _catch_up(self, now: float) -> None:
        while (match := self.match) and not match.game.outcome:
            if (deadline := match.game.deadline) is None or deadline > match.at(now):
                return
            self.act(Act("tick", at=deadline), now)

    def _set_alarm(self) -> None:
        if self.match and (due := self.match.due()) is not None:
            self.house.wake(self, due)

    def _finish(self, match: Match, now: float) -> None:
        outcome = match.record.outcome = match.game.outcome
        assert outcome
        for index, seat in enumerate(self.roster.seats):
            seat.half_points += 2 if index == outcome.winner else outcome.drawn
        self.house.journal.finish(match.id, self.private, self._stakes(), match.record)
        self.offer = None
        self.show_scene(now)
        tell_all(self.roster.everyone(), Ended(match.record))
        self.house.relist(self)

    def _stakes(self) -> list[tuple[str, int]]:
        return [(seat.key, seat.half_points) for seat in self.roster.seats]

    def _overdue(self, now: float) -> list[int]:
        if not self.match or self.match.game.outcome:
            return []
        seats, wait = self.roster.seats, self.house.limits.claim
        away = (each for each in self.match.game.playing if not seats[each].member)
        return [each for each in away if now >= seats[each].away_since + wait]

    def _seats_changed(self, now: float) -> None:
        onlookers: Snapshot | None = None
        for member in self.roster.everyone():
            snapshot = onlookers or self._snapshot(member, now)
            if not member.seats:
                onlookers, snapshot.name = snapshot, member.name
            member.tell(snapshot)
        self._shown = self._scene(now, at=0)
        self.house.relist(self)

    def _crowd_changed(self, now: float, but: Member | None = None) -> None:
        """A large crowd is counted once a second, or each arrival would cost a frame to all."""
        if len(self.roster.watchers) <= NAMED_WATCHERS:
            self.show_scene(now, but)
        else:
            self.house.wake(self, now + 1)

    def _scene(self, now: float, at: int | None = None) -> Scene:
        match = self.match
        paused = match is not None and match.paused_at is not None
        at = at if at is not None else match.at(now) if match else 0
        return Scene(*self.roster.shown(), self.offer, bool(self._overdue(now)), paused, at)

    def _snapshot(self, member: Member, now: float) -> Snapshot:
        match, seats, stage = self.match, member.seats, self.stage
        return Snapshot(
            self.code,
            self.kind.name,
            self.options,
            self.private,
            stage,
            self._scene(now),
            member.name,
            seats,
            self.round,
            max((match.accepted[seat] for seat in seats), default=0) if match else 0,
            match.game.recap(seats[0] if seats else None) if match else [],
            [line for line, aside in self.chat if not (aside and seats and stage == "playing")],
            match.record if match and stage == "over" else None,
        )
