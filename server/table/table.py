"""A table: people arrive, a game is dealt, moves are refereed, and everyone is told.

A table is a plain state machine. It is handed the time and never awaits, so seats cannot race.
"""

from collections.abc import Callable, Iterable
from datetime import date
from itertools import islice
from random import Random
from typing import NamedTuple

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Game
from linkcable.engine.options import Options
from linkcable.engine.record import Record
from linkcable.protocol.replies import Ended, Listing, Proposal, Said, Scene, Snapshot, Stage
from linkcable.protocol.requests import Move
from linkcable.server.limits import Limits
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job, Scheduler
from linkcable.server.storage.journal import Journal, Stored, StoredSeat
from linkcable.server.storage.players import Players
from linkcable.server.storage.waiting import WaitingTable
from linkcable.server.table.broadcaster import Broadcaster
from linkcable.server.table.forfeits import Forfeits
from linkcable.server.table.match import Match
from linkcable.server.table.offers import Offers
from linkcable.server.table.presence import Presence
from linkcable.server.table.seating import Seat, Seating, new_seat

SEATS_IN_FULL = 16
NAMED_WATCHERS = 8

Reservations = Iterable[tuple[str, StoredSeat]]
"""Each seat's name, and who may take it."""


class Context(NamedTuple):
    """What all of a referee's tables share."""

    journal: Journal
    limits: Limits
    scheduler: Scheduler
    rng: Random
    players: Players
    on_listing: Callable[["Table"], None]
    on_owner: Callable[[list[Peer]], None]
    """Gets the old and the new owner of a table."""
    on_finish: Callable[["Table", Match, float], None]


class Table:
    def __init__(
        self, context: Context, code: str, kind: type[Game], options: Options, private: bool
    ) -> None:
        self.context, self.code, self.private = context, code, private
        self.kind, self.options = kind, options
        self.seating = Seating(kind.seating(options), context.players)
        self.match: Match | None = None
        self.event = ""
        """What its game is part of, in words."""
        self.in_tournament = False
        self._last_owner: Peer | None = None
        self.round = 0
        self._dealing = False
        self._reserved = False
        self._forfeits: Forfeits | None = None
        self.presence = Presence(self.seating, context.limits.claim)
        self.offers = Offers(self.seating, context.rng)
        self.broadcaster = Broadcaster(self.seating, context.scheduler)

    def __str__(self) -> str:
        """For the log, which must not have a private table's code."""
        return "a private table" if self.private else f"table {self.code}"

    @property
    def stage(self) -> Stage:
        return "waiting" if not self.match else "over" if self.match.game.outcome else "playing"

    @property
    def playing(self) -> list[int]:
        return self.match.playing if self.match else []

    @property
    def is_deserted(self) -> bool:
        seating = self.seating
        expected = self.presence.is_supervised or (seating.seats and not self.match)
        return not (seating.players or seating.watchers or expected)

    @property
    def owner(self) -> Peer | None:
        return None if self.in_tournament else self.seating.owner

    def listing(self) -> Listing:
        names, most = [seat.name for seat in self.seating.seats], self.seating.sizes[-1]
        most = len(names) if self.seating.rival or self.in_tournament else most
        details = self.kind.describe(self.options)
        return Listing(self.code, self.kind.name, details, names, most, self.stage)

    # Coming and going

    def restore(self, stored: Stored, match: Match, now: float) -> None:
        """Take up a game from the journal. It stays paused until its players are back."""
        self.round, self.match, match.taken_back = stored.round, match, stored.taken_back
        match.lag_of = self.seating.lag_of
        self.event = match.record.event
        self.in_tournament = bool(self.event)
        match.record.players = self.context.players.follow_names(stored.seats, match.record.players)
        pairs = zip(match.record.players, stored.seats, strict=True)
        self.seating.seats = [Seat(name, seat, away_since=now) for name, seat in pairs]
        self.seating.opener = next((e.name for e in self.seating.seats if e.stored.is_opener), "")

    def restore_waiting(self, stored: WaitingTable, now: float) -> None:
        """Its seats are kept for a while, as for anyone whom the referee has cut off."""
        names = self.context.players.follow_names(stored.seats, stored.names)
        seats = zip(names, stored.seats, stored.wanted, strict=True)
        self.seating.seats = [Seat(*seat) for seat in seats]
        self.seating.opener, self.seating.rival = stored.opener, stored.rival
        self.presence.seats_kept_until = now + self.context.limits.claim
        self.context.scheduler.wake(self, now)

    def as_waiting(self) -> WaitingTable:
        seating = self.seating
        return WaitingTable(
            game=self.kind.name,
            options=self.options,
            private=self.private,
            opener=seating.opener,
            rival=seating.rival,
            seats=seating.stored(),
            names=[seat.name for seat in seating.seats],
            wanted=[seat.wanted for seat in seating.seats],
        )

    def supervise(self, now: float, *, held: bool) -> None:
        """Stay in use for a tournament. Unless the game is `held`, whoever stays away forfeits."""
        presence, match = self.presence, self.match
        presence.is_supervised, presence.is_held = True, held
        self._forfeits = None if held else Forfeits(self.seating, self.context.limits)
        if match and match.playing and held:
            match.pause(now)
        elif match and match.paused and self.seating.players:
            match.run(now)
        self.context.scheduler.wake(self, now)

    def stop_supervising(self, now: float) -> None:
        self.presence.is_supervised = self.presence.is_held = False
        self._forfeits = None
        self.context.scheduler.wake(self, now)

    def reserve(self, seats: Reservations, event: str, now: float) -> None:
        self.event = event
        self.in_tournament = True
        for name, stored in seats:
            self.seating.add_seat(name, stored)
        self._reserved = True
        self.deal(now)

    def admit(self, peer: Peer, *, sitting: bool, wanted: int | None) -> None:
        """Refuse a newcomer who may not watch, or sit down."""
        self.seating.check_welcome(peer)
        if sitting and (self._dealing or self.match):
            raise Illegal("That table has no free seat, but you can watch.", "full")
        if sitting:
            self.seating.check_free(peer, wanted)

    def sit(
        self, peer: Peer, key: str, now: float, wanted: int | None = None, every: bool = False
    ) -> Peer | None:
        """Take the seats that `key` holds, or a new one, or every one. Returns who is displaced."""
        seating = self.seating
        if not seating.held_by(key):
            for name in self.kind.sides[: seating.sizes[-1]] if every else [peer.name]:
                stored = new_seat(key, peer)
                stored.is_opener = peer.name == seating.opener
                seating.add_seat(name, stored, None if every else wanted)
        previous = seating.sit(peer, seating.held_by(key))
        seating.rival = "" if seating.rival == peer.name else seating.rival
        if not self.match:
            self._send_all(now)
            if len(seating.seats) == seating.sizes[-1]:
                self.deal(now)
            return previous
        self._store_seats()
        self.presence.arrived(self.match, now)
        self._keep_time(self.match, now)
        self.send_snapshot(peer, now)
        self.broadcaster.show(self._scene(now), but=peer)
        if self._forfeits:  # even the briefest return counts
            self.context.scheduler.wake(self, now)
        return previous

    def decline_challenge(self, peer: Peer) -> None:
        if self.seating.rival == peer.name and not self.match:
            self.seating.rival = ""
            self.broadcaster.say(Said("", f"{peer.name} declines. Anyone may sit down now."))
            self.show(self.context.scheduler.now)
            self.context.on_listing(self)

    def watch(self, peer: Peer, now: float, *, unseen: bool = False) -> None:
        self.broadcaster.flush()
        (self.seating.unseen.append if unseen else self.seating.watch)(peer)
        self.send_snapshot(peer, now)
        self._watchers_changed(now, but=peer)

    def part(self, peer: Peer, now: float) -> None:
        gone = peer.seats
        if not (seats := self.seating.part(peer)):
            self._watchers_changed(now)
            return
        self._catch_up(now)
        self.presence.departed(seats, self.match, now)
        if self.playing:
            self._store_seats()
        elif self.match and (offer := self.offers.open):
            self.offers.decline(offer, gone, self.match)
            if self.offers.take_if_agreed(self.match):
                self.deal(now, offer)
        self.tick(now)

    def unseat(self, seats: list[int], now: float) -> None:
        """Take seats away for good, and retire them from a running game."""
        for index in seats:
            self.seating.seats[index].stored.revoked = True
        self._store_seats()
        self.retire(seats, "absent", now)

    def follow_names(self, player: int, old: str, new: str, now: float) -> None:
        self.broadcaster.rename(old, new)
        if self.seating.follow_names(player, old, new):
            if self.match:
                self.match.record.players = [seat.name for seat in self.seating.seats]
            self._store_seats()
            self._send_all(now)

    def say(self, peer: Peer, text: str) -> None:
        aside = not peer.seats and self.stage == "playing"
        self.broadcaster.say(Said(peer.table_name, text), spectators_only=aside)

    # Starting

    def deal(self, now: float, rematch: Proposal | None = None) -> None:
        """Begin the first game, or a rematch among those who have agreed to it."""

        def job() -> Job:
            kind, options = (rematch and self.offers.change) or (self.kind, self.options)
            seats = enumerate(self.seating.seats)
            out = [seat for number, seat in seats if rematch and number not in rematch.agreed]
            setup = yield from kind.deal(options, self.context.rng)
            self._dealing, seating = False, self.seating
            gone = [] if self._reserved else [e for e in seating.seats if not e.peer or e in out]
            if len(seating.seats) - len(gone) in kind.seating(options):  # none left meanwhile
                seating.stand_up(gone)
                self.kind, self.options, seating.sizes = kind, options, kind.seating(options)
                self._begin(setup, self.context.scheduler.now)

        if not self._dealing:
            self._dealing = True
            self.context.scheduler.step(self, job(), now)
        if rematch and self.stage == "over":  # the deal is slow, and the offer has closed
            self.show(now)

    def _begin(self, setup: str, now: float) -> None:
        seating, journal = self.seating, self.context.journal
        seating.arrange(rematch=self.match is not None)
        names = [seat.name for seat in seating.seats]
        today = date.fromtimestamp(journal.db.clock()).isoformat()
        record = Record(self.kind.name, self.options, names, setup, date=today, event=self.event)
        self.round += 1
        game_id = journal.begin(self.code, self.private, self.round, seating.stored(), record)
        game = self.kind(self.options, len(names), setup)
        self._play(Match(journal, game_id, record, game, []), now)

    def _play(self, match: Match, now: float, *, paused: bool = False) -> None:
        self.match, self._reserved = match, False
        match.lag_of = self.seating.lag_of
        (match.pause if paused or self.presence.is_held else match.run)(now)
        self.offers.clear()
        self._keep_time(match, now)
        self._enforce_forfeits(now)
        self._send_all(now)

    # Playing

    def move(self, peer: Peer, request: Move, now: float) -> None:
        match, seat = self.acting(peer, request.round, now)
        if request.number <= match.accepted[seat] or (
            len(peer.seats) > 1 and request.number <= max(match.accepted)
        ):
            raise Illegal("That move is stale: you have already made it, or a later one.", "stale")
        if self.presence.is_held and not self.kind.has_turns:
            raise Illegal("The race waits for its players to come back.")
        most = self.context.limits.moves
        if match.game.seats > SEATS_IN_FULL:  # they share, since a record must fit in one frame
            most = most * SEATS_IN_FULL // match.game.seats
        if match.moves_made[seat] >= most:
            raise Illegal(f"You have made {most} moves, which is the limit for one game.", "limit")
        move = match.game.parse_move(seat, request.move)
        if match.quota:
            match.credit_lag(seat, now)
        self.act(match, Act("move", seat, move, match.at(now)), now, request.number)
        if match.quota:
            self._measure_lag(match, now)
        if match.paused_at is not None and match.playing and not self.kind.has_turns:
            match.run(now)  # without turns nobody waits for the others, so time must run
            self.tick(now)
        if self.offers.open and self.offers.lapses(seat):
            self.show(now)
        if self._forfeits and self.kind.has_turns:  # a race's are brought up to date each second
            self.tick(now)

    def retire(self, seats: Iterable[int], why: str, now: float) -> None:
        self._catch_up(now)
        for seat in seats:
            if self.match and seat in self.playing:
                self.act(self.match, Act("retire", seat, why, self.match.at(now)), now)

    def acting(self, peer: Peer, round: int, now: float) -> tuple[Match, int]:
        """The running game, brought up to `now`, and the seat for which a peer speaks."""
        match, seats = self.match, peer.seats
        if not seats:
            raise Illegal("You are watching, not playing.", "forbidden")
        if not match:
            raise Illegal("The game has not started yet.")
        if round != self.round:
            raise Illegal("That is stale: it was meant for a position that is gone.", "stale")
        game = match.game
        if match.is_overdue(now):
            self._catch_up(now)
        if game.outcome:
            raise Illegal("The game is over.")
        return match, game.turn if game.turn in seats else seats[0]

    def act(self, match: Match, act: Act, now: float, number: int = 0) -> None:
        """Apply an act, journal it and tell of it."""
        self.broadcaster.publish(match.game, match.apply(act, number), act, number, now)
        if outcome := match.game.outcome:
            match.record.outcome = outcome
            for index, seat in enumerate(self.seating.seats):
                seat.stored.half_points += outcome.half_points(index)
            self.context.journal.finish(match.id, self.seating.stored(), match.record)
            self.offers.clear()
            self.show(now)
            self.broadcaster.tell(Ended(match.record))
            self.context.on_finish(self, match, now)
        elif act.kind == "retire" or match.paused_at is not None:
            if act.kind == "retire":
                self.offers.clear()
            self.tick(now)  # those who are still in may now all be here
        elif match.game.deadline is not None:
            self.context.scheduler.wake(self, match.due())

    def take_back(self, match: Match, asker: int) -> Job:
        seats, acts = self.seating.seats, len(match.record.acts)
        own = [n for n, seat in enumerate(seats) if seat.stored.key == seats[asker].stored.key]
        earlier = yield from match.rewound(cut := match.last_move_of(own))
        now = self.context.scheduler.now
        if self.match is not match or len(match.record.acts) != acts:
            self.show(now)
            raise Illegal("The game went on before the move could be taken back.", "stale")
        self.round, earlier.taken_back = self.round + 1, True
        self.context.journal.take_back(match.id, cut, self.round)
        self._play(earlier, now, paused=match.paused)

    # Time

    def tick(self, now: float) -> None:
        """Do whatever has fallen due."""
        if self.match:
            self._keep_time(self.match, now)
            self._catch_up(now)
        elif (absent := self.seating.absent()) and not self._reserved:
            self._drop_absent(absent, now)
        has_new_clocks = self._enforce_forfeits(now)
        self.broadcaster.show(self._scene(now), if_changed=not has_new_clocks)

    def _enforce_forfeits(self, now: float) -> bool:
        """Returns whether the clocks to show have changed."""
        forfeits, match = self._forfeits, self.match
        if not (forfeits and match and match.playing):
            return False
        has_changed = forfeits.update(match, now)
        self.context.scheduler.wake(self, forfeits.next_due(now))
        for seat, why in forfeits.verdict(match, now):
            self.retire([seat], why, now)
        return has_changed

    def interrupted(self, now: float) -> None:
        """The referee has been asleep or stopped, and its players' clocks have run on."""
        self.presence.interrupted(self.match, now)
        self.show(now)

    def _keep_time(self, match: Match, now: float) -> None:
        self.presence.resume_if_ready(match, now)
        if match.playing:
            self.context.scheduler.wake(self, self.presence.next_due(match, now))

    def _catch_up(self, now: float) -> None:
        while (match := self.match) and match.is_overdue(now):
            self.act(match, Act("tick", at=match.game.deadline or 0), now)

    def _measure_lag(self, match: Match, now: float) -> None:
        """The ping follows the move that a player must answer, and so meets the same delays."""
        if match.game.turn is not None and (peer := self.seating.seats[match.game.turn].peer):
            peer.measure_lag(now)

    def _drop_absent(self, absent: list[Seat], now: float) -> None:
        """Before the start, a seat is kept only for someone whom the referee itself cut off."""
        if now < (until := self.presence.seats_kept_until):
            self.context.scheduler.wake(self, until)
            absent = [seat for seat in absent if seat.stored.has_left]
        if absent:
            self.seating.drop(absent)
            self._send_all(now)

    # Telling

    def _store_seats(self) -> None:
        if self.match:
            self.context.journal.set_seats(self.match.id, self.seating.stored())

    def show(self, now: float) -> None:
        self.broadcaster.show(self._scene(now))

    def _scene(self, now: float) -> Scene:
        match, seating, owner = self.match, self.seating, self._announce_owner()
        return Scene(
            players=seating.listed_players(),
            watchers=list(islice(seating.watchers, NAMED_WATCHERS)),
            watching=len(seating.watchers),
            owner=owner.table_name if owner else "",
            offer=self.offers.open,
            claimable=bool(match and self.presence.overdue(match, now)),
            paused=bool(match and match.paused),
            at=match.at(now) if match else 0,
            rival=seating.rival,
            declined=self.offers.declined(),
            forfeits=self._forfeits.shown(now) if self._forfeits and self.playing else (),
            held=self.presence.is_held,
        )

    def _announce_owner(self) -> Peer | None:
        """A new owner learns their rights before the scene that names them."""
        before, self._last_owner = self._last_owner, self.owner
        if before is not self._last_owner:
            self.context.on_owner([peer for peer in (before, self._last_owner) if peer])
        return self._last_owner

    def _snapshot(self, now: float) -> Snapshot:
        """Without what depends on the viewer."""
        return Snapshot(
            table=self.code,
            game=self.kind.name,
            options=self.options,
            private=self.private,
            stage=self.stage,
            scene=self._scene(now),
            round=self.round,
            record=self.match.record if self.match and self.stage == "over" else None,
            event=self.event,
            in_tournament=self.in_tournament,
        )

    def send_snapshot(self, peer: Peer, now: float) -> None:
        self.broadcaster.send_snapshots(self._snapshot(now), self.match, peer)

    def _send_all(self, now: float) -> None:
        self.broadcaster.send_snapshots(self._snapshot(now), self.match)
        self.context.on_listing(self)

    def _watchers_changed(self, now: float, but: Peer | None = None) -> None:
        """A large crowd is counted once a second, or each arrival would cost a frame to all."""
        if len(self.seating.watchers) <= NAMED_WATCHERS:
            self.broadcaster.show(self._scene(now), but)
        else:
            self.context.scheduler.wake(self, now + 1)
