"""One game at a table: the engine's `Game`, its history in the journal, and its own time."""

from collections.abc import Callable, Generator
from math import inf

from msgspec.structs import replace

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, Game, News
from linkcable.engine.record import Record
from linkcable.server.storage.journal import Journal
from linkcable.server.table.lag import LagQuota

ACTS_A_STEP = 100


def replay(record: Record) -> Generator[None, None, Game]:
    """`record.played()` in steps."""
    game = record.opening()
    for count, act in enumerate(record.acts, 1):
        game.apply(act)
        if count % ACTS_A_STEP == 0:
            yield
    return game


def _is_forfeit(act: Act) -> bool:
    return act.kind == "retire" and act.text != "resigned"


class Match:
    """It starts paused, at the time of its last act or at `at` if that is later."""

    def __init__(
        self, journal: Journal, id: int, record: Record, game: Game, numbers: list[int], at: int = 0
    ) -> None:
        """`game` is where `record` ends, and `numbers` has the sender's number for each act."""
        self._journal, self.id, self.record, self.game = journal, id, record, game
        self._numbers = numbers
        self._origin = 0.0
        self.lag_of: Callable[[int], int] = lambda seat: 0
        """The milliseconds by which a seat's link is slow."""
        self.quota = LagQuota(game.seats, game.clock_length) if game.clock_length else None
        self.taken_back = False
        self.paused_at: int | None = max(at, record.acts[-1].at if record.acts else 0)
        self.accepted = [0] * game.seats
        """Each seat's last accepted move number."""
        self.moves_made = [0] * game.seats
        self.forfeited = {act.seat for act in record.acts if _is_forfeit(act)}
        """The seats that were retired against their will."""
        for act, number in zip(record.acts, numbers, strict=False):
            if number:
                self.accepted[act.seat] = number
                self.moves_made[act.seat] += 1

    @property
    def playing(self) -> list[int]:
        """The seats that have a part in the game, while it is on."""
        return [] if self.game.outcome else self.game.playing

    @property
    def paused(self) -> bool:
        return self.paused_at is not None and not self.game.outcome

    @property
    def is_timed(self) -> bool:
        """Whether time is passing that matters to the game."""
        running = self.paused_at is None and not self.game.outcome
        return running and (self.game.deadline is not None or not self.game.has_turns)

    def at(self, now: float) -> int:
        """The game's time. It stands still while the game is paused or the referee is down."""
        return round((now - self._origin) * 1000) if self.paused_at is None else self.paused_at

    def is_overdue(self, now: float) -> bool:
        """A flag falls only once a move that was made in time would have arrived."""
        deadline = self.game.deadline
        if deadline is None or deadline > (at := self.at(now)) or self.game.outcome:
            return False
        return deadline + self._grace() <= at

    def due(self) -> float:
        """When the game is overdue, in the referee's time."""
        if self.game.deadline is None or self.paused_at is not None or self.game.outcome:
            return inf
        return self._origin + (self.game.deadline + self._grace()) / 1000

    def credit_lag(self, seat: int, now: float) -> None:
        """The game's time stands still for as long as the mover's link has held their move up."""
        assert self.quota
        last = self.record.acts[-1].at if self.record.acts else 0
        credit = min(self._grace(), self.at(now) - last)
        self.quota.spend(seat, credit)
        if credit > 0:
            self._origin += credit / 1000
            self._journal.set_time(self.id, self.at(now), now)

    def _grace(self) -> int:
        seat = self.game.turn
        if not self.quota or seat is None or self.paused_at is not None:
            return 0
        return self.quota.allows(seat, self.lag_of(seat))

    def pause(self, now: float) -> None:
        self.paused_at = self.at(now)
        self._journal.set_time(self.id, self.paused_at, None)

    def run(self, now: float) -> None:
        at = self.at(now)
        self._origin, self.paused_at = now - at / 1000, None
        self._journal.set_time(self.id, at, now)

    def note_interruption(self, now: float) -> None:
        """The game is told, because some of its results count only if it ran without a break."""
        if self.playing and not (self.record.acts and self.record.acts[-1].kind == "resume"):
            self.apply(Act("resume", at=self.at(now)))

    def apply(self, act: Act, number: int = 0) -> News:
        if _is_forfeit(act):
            self.forfeited.update(self.playing if act.text == "abandoned" else [act.seat])
        news = self.game.apply(act)
        self._journal.add(self.id, len(self._numbers), number, act)
        self.record.acts.append(act)
        self._numbers.append(number)
        if number:
            self.accepted[act.seat] = number
            self.moves_made[act.seat] += 1
        return news

    def last_move_of(self, seats: list[int]) -> int:
        """Where in the history a takeback by one of `seats` would cut."""
        for index in reversed(range(len(self.record.acts))):
            act = self.record.acts[index]
            if act.kind == "retire":
                break
            if act.kind == "move" and act.seat in seats:
                return index
        raise Illegal("You have no move to take back.")

    def rewound(self, acts: int) -> Generator[None, None, "Match"]:
        """In steps, the match after its first so many acts. Its clocks go back too."""
        record = replace(self.record, acts=self.record.acts[:acts])
        game = yield from replay(record)
        return Match(self._journal, self.id, record, game, self._numbers[:acts])
