"""The clocks by which a tournament's player forfeits a game for not being there to play it.

One runs only while its player could move: for a first move, while they are away or asleep, and
between a racer's moves. Nobody is given a forfeit without having been there to receive it.
"""

from math import inf
from typing import NamedTuple

from linkcable.server.limits import Limits
from linkcable.server.table.match import Match
from linkcable.server.table.presence import CUT_OFF_WITHIN
from linkcable.server.table.seating import Seating

SHOWN_FOR = 30
"""An awake racer sees the clock only for its last seconds, since each move starts it again."""


class _Clock(NamedTuple):
    moves: int
    """Those that its player had made when it started."""
    may_move: bool
    started: float
    runs_out: float


class Forfeits:
    def __init__(self, seating: Seating, limits: Limits) -> None:
        self._seating, self._limits = seating, limits
        self._clocks: dict[int, _Clock] = {}
        self._shown: dict[int, _Clock] = {}
        self._last_awake: dict[int, float] = {}

    def update(self, match: Match, now: float) -> bool:
        """Returns whether the clocks that are shown have changed."""
        clocks, shown = {}, {}
        for seat in match.playing:
            if is_awake := self._seating.seats[seat].is_awake:
                self._last_awake[seat] = now
            if clock := self._clock_for(seat, match, now):
                clocks[seat] = clock
                if not (is_awake and clock.moves) or clock.runs_out - now <= SHOWN_FOR:
                    shown[seat] = clock
        before, self._clocks, self._shown = self._shown, clocks, shown
        return before != shown

    def shown(self, now: float) -> list[tuple[int, int]]:
        """Seats, each with its milliseconds left."""
        clocks = self._shown.items()
        return [(seat, max(0, round(1000 * (clock.runs_out - now)))) for seat, clock in clocks]

    def next_due(self, now: float) -> float:
        ends = (clock.runs_out for clock in self._clocks.values() if clock.runs_out > now)
        return min([now + 1, *ends])

    def verdict(self, match: Match, now: float) -> list[tuple[int, str]]:
        """The seats to retire now, each with its reason."""
        late = self._late(now)
        if not late:
            return []
        if len(late) == len(match.playing):
            return [(late[0], "abandoned")]
        since = min(now, *(self._clocks[seat].started + CUT_OFF_WITHIN for seat in late))
        others = (seat for seat in match.playing if seat not in late)
        if not any(self._last_awake.get(seat, -inf) >= since for seat in others):
            return []
        return [(seat, "time" if self._seating.seats[seat].is_awake else "absent") for seat in late]

    def _late(self, now: float) -> list[int]:
        return [seat for seat, clock in self._clocks.items() if clock.runs_out <= now]

    def _clock_for(self, seat: int, match: Match, now: float) -> _Clock | None:
        moves, free_at = match.moves_made[seat], match.game.free_at(seat)
        is_awake = self._seating.seats[seat].is_awake
        if free_at is None:  # someone asleep must wake to be given the game
            others = (other for other in self._late(now) if other != seat)
            runs = not is_awake and any(self._is_still_late(other, match) for other in others)
        else:
            runs = not (moves and is_awake and match.game.has_turns)
        if not runs:
            return None
        if (clock := self._clocks.get(seat)) and clock[:2] == (moves, free_at is not None):
            return clock
        started = now + max(0, (free_at or 0) - match.at(now)) / 1000
        allowed = self._limits.claim if moves else self._limits.first_move
        return _Clock(moves, free_at is not None, started, started + allowed)

    def _is_still_late(self, seat: int, match: Match) -> bool:
        moves = match.moves_made[seat]
        has_woken = moves > 0 and self._seating.seats[seat].is_awake
        return self._clocks[seat].moves == moves and not has_woken
