"""One game at a table: the engine's `Game`, its history in the journal, and its own time."""

from math import inf

from msgspec.structs import replace

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act, News
from linkcable.engine.record import Record
from linkcable.server.storage.journal import Journal


class Match:
    def __init__(
        self, journal: Journal, game_id: int, record: Record, numbers: list[int], now: float
    ) -> None:
        """Pick a game up where `record` ends. `numbers` has the sender's number for each act."""
        self.journal, self.id, self.record = journal, game_id, record
        self._numbers = numbers
        self._origin = now
        self.paused_at: int | None = None
        self._replay(now)

    def at(self, now: float) -> int:
        """The game's time. It stands still while the game is paused or the referee is down."""
        return round((now - self._origin) * 1000) if self.paused_at is None else self.paused_at

    def due(self) -> float:
        """When the game's deadline falls, in the referee's time."""
        if self.game.deadline is None or self.paused_at is not None or self.game.outcome:
            return inf
        return self._origin + self.game.deadline / 1000

    def pause(self, now: float) -> None:
        self.paused_at = self.at(now)

    def resume(self, now: float) -> None:
        at = self.at(now)
        self._origin, self.paused_at = now - at / 1000, None
        self.apply(Act("resume", at=at))

    def apply(self, act: Act, number: int = 0) -> News:
        news = self.game.apply(act)
        self.journal.add(self.id, len(self._numbers), number, act)
        self.record.acts.append(act)
        self._numbers.append(number)
        self._count(act, number)
        return news

    def since_last_move(self, seats: list[int]) -> int:
        """Where in the history a takeback by one of `seats` would cut."""
        for index in reversed(range(len(self.record.acts))):
            act = self.record.acts[index]
            if act.kind == "retire":
                break
            if act.kind == "move" and act.seat in seats:
                return index
        raise Illegal("You have no move to take back.")

    def rewind(self, index: int, now: float) -> None:
        """Undo the acts from `index` on. Time goes back with them, and so do the clocks."""
        self.record = replace(self.record, acts=self.record.acts[:index])
        del self._numbers[index:]
        self.journal.rewind(self.id, index)
        self._replay(now)

    def _count(self, act: Act, number: int) -> None:
        if number:
            self.accepted[act.seat] = number
            self.moves_made[act.seat] += 1

    def _replay(self, now: float) -> None:
        self.game = self.record.played()
        self.accepted = [0] * self.game.seats
        """Each seat's last accepted move number."""
        self.moves_made = [0] * self.game.seats
        for act, number in zip(self.record.acts, self._numbers, strict=False):
            self._count(act, number)
        at = self.record.acts[-1].at if self.record.acts else 0
        self._origin = now - at / 1000
        if self.paused_at is not None:
            self.paused_at = at
