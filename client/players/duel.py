"""One game between two runners, on a clock of its own, with no referee process and no journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from msgspec import to_builtins

from linkcable.client.players.runner import Fault, FaultKind, Runner, thinking_time
from linkcable.client.players.sight import Sight
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act, View
from linkcable.engine.options import Value
from linkcable.engine.record import Record
from linkcable.engine.steps import finished

MOST_MOVES = 5000
"""By one player in a game."""


class Fixture(NamedTuple):
    number: int
    players: tuple[int, int]
    """Indexes of the match's players, in order of seat."""
    opening: Sequence[str]
    seed: int
    """For the deal, and for the built-in levels."""


class FaultReport(NamedTuple):
    seat: int
    kind: FaultKind
    text: str
    position: str
    errors: list[str]


@dataclass
class Timing:
    moves: int = 0
    seconds: float = 0


class Duel:
    def __init__(
        self,
        game: str,
        options: dict[str, Value],
        fixture: Fixture,
        runners: Sequence[Runner],
        seconds: float,
    ) -> None:
        kind, rng = GAMES[game], Random(fixture.seed)
        self._runners, self._seconds, self._opening = runners, seconds, fixture.opening
        options = kind.draw_lots(options, rng)
        names, setup = [each.player.name for each in runners], finished(kind.deal(options, rng))
        self.record = Record(game, options, names, setup, date=date.today().isoformat())
        self._game = truth = kind(options, 2, setup)
        views = (truth if isinstance(truth, View) else kind.view(options, 2, n) for n in (0, 1))
        self._sights = [Sight(game, options, 2, seat, view) for seat, view in enumerate(views)]
        for sight in self._sights:
            sight.seed = rng.getrandbits(32)
            for fact, at in truth.recap(sight.seat):
                self._tell(sight, fact, at)
        self.timings = Timing(), Timing()
        self.fault: FaultReport | None = None
        self.moves = 0
        self._at = 0
        """The game's time, which passes only by what the players take."""

    def play(self) -> None:
        try:
            (self._take_turns if self._game.has_turns else self._race)()
        except _Lost as lost:
            self.fault = lost.report
            why = "time" if lost.report.kind == "timeout" else "absent"
            self._apply(Act("retire", lost.report.seat, why, self._at))
        self.record.outcome = self._game.outcome

    def _take_turns(self) -> None:
        game = self._game
        for move in self._opening:
            self._move(game.turn or 0, move)
        while (seat := game.turn) is not None:
            move, seconds, _ = self._choose(seat)
            self._wait_until(self._at + round(1000 * seconds))
            if not game.outcome:
                self._move(seat, move)

    def _race(self) -> None:
        """Each racer's next move is due once it has thought, or has paused as a person would."""
        game, due = self._game, dict[int, tuple[int, str]]()
        self._wait_until(game.free_at(0) or 0)
        while not game.outcome:
            for seat in set(game.playing) - due.keys():
                move, seconds, pause = self._choose(seat)
                began = max(self._at, game.free_at(seat) or 0)
                due[seat] = began + max(1, round(1000 * max(seconds, pause))), move
            at, move = due.pop(seat := min(due, key=lambda each: due[each][0]))
            self._wait_until(at)
            if not game.outcome:
                self._move(seat, move)

    def _choose(self, seat: int) -> tuple[str, float, float]:
        """A move, with the seconds that it took and its pause."""
        sight, runner, timing = self._sights[seat], self._runners[seat], self.timings[seat]
        seconds = thinking_time(self._seconds, sight.view.time_left(seat, self._at))
        try:
            if timing.moves >= MOST_MOVES:
                raise runner.fault("illegal", f"made {MOST_MOVES:,} moves, which is the limit.")
            move, pause, taken = runner.ask(runner.question(sight, seconds), seconds)
        except Fault as fault:
            raise _Lost(sight, fault) from None
        if taken is not None:
            timing.moves += 1
            timing.seconds += taken
        return move, taken or 0, pause

    def _move(self, seat: int, text: str) -> None:
        try:
            self._apply(Act("move", seat, move := self._game.parse_move(seat, text), self._at))
        except Refusal as refusal:
            fault = self._runners[seat].refused(text, str(refusal))
            raise _Lost(self._sights[seat], fault) from None
        self.moves += 1
        for sight in self._sights if self._game.has_turns else [self._sights[seat]]:
            sight.history.append(move)

    def _wait_until(self, at: int) -> None:
        game = self._game
        while game.deadline is not None and game.deadline <= at and not game.outcome:
            self._apply(Act("tick", at=game.deadline))
        self._at = at

    def _apply(self, act: Act) -> None:
        for fact, audience in self._game.apply(act):
            for sight in self._sights:
                if audience is None or sight.seat in audience:
                    self._tell(sight, fact, act.at)
        self.record.acts.append(act)

    def _tell(self, sight: Sight, fact: object, at: int) -> None:
        sight.facts.append((fact, at))
        if not self._game.has_turns:  # a game of turns is its own view
            sight.view.hear(to_builtins(fact), at)


class _Lost(Exception):
    def __init__(self, sight: Sight, fault: Fault) -> None:
        self.report = FaultReport(sight.seat, fault.kind, str(fault), str(sight.view), fault.errors)
