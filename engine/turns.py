"""What all games of turns share: open information, a clock, and players who drop out."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Literal, Self

from msgspec import convert

from linkcable.engine.clock import Clock
from linkcable.engine.errors import Illegal
from linkcable.engine.game import (
    ABANDONED,
    DEPARTURES,
    Act,
    Fact,
    Game,
    Line,
    News,
    Outcome,
    View,
    Viewer,
)
from linkcable.engine.options import Options, Value

TOURNAMENT_CLOCK = "5+3"
USUAL_MOVES = 40


class TurnGame(Game, View):
    """Nothing is hidden, so the game is its own view, and the facts are simply the acts.

    A fact is a move's text, ["retire", seat, why] or ["draw", 0, ""].
    """

    has_turns = True
    tournament_format = "swiss"

    def __init__(self, options: Options, seats: int, setup: str = "") -> None:
        super().__init__(options, seats)
        self.turn = 0
        self.clock = Clock(options["clock"], seats) if options.get("clock") else None
        if self.clock:
            self.clock_length = self.clock.left[0] + USUAL_MOVES * self.clock.increment
        self._history: list[Act] = []

    @abstractmethod
    def read(self, text: str) -> str:
        """The legal move that `text` means, or a Refusal that says why there is none."""

    @abstractmethod
    def make(self, move: str) -> None:
        """Play one of `moves()`: pass the turn, and set the outcome if the game is over."""

    def withdraw(self, seat: int) -> None:
        """Go on without a seat, which has already left `playing`."""
        if self.turn == seat:
            self.turn = next((other for other in self.playing if other > seat), self.playing[0])

    @classmethod
    def validate_options(cls, given: Mapping[str, Value]) -> Options:
        options = super().validate_options(given)
        if options.get("clock"):
            options["clock"] = "".join(options["clock"].split())
            Clock(options["clock"], 1)
        return options

    @classmethod
    def tournament_options(cls, given: Mapping[str, Value]) -> Options:
        """With a clock, or one slow player would hold everyone up."""
        options = cls.choose_options({**given, "clock": given.get("clock") or TOURNAMENT_CLOCK})
        if cls.seating(options)[-1] != 2:
            raise Illegal(f"In a tournament, {cls.title} is for two players at a table.")
        return options

    @classmethod
    def check_playable(cls, options: Options) -> None:
        if outcome := cls(options, cls.seating(options)[0]).outcome:
            raise Illegal(f"There is nothing to play in that position: {outcome.reason}.")

    @classmethod
    def view(cls, options: Options, seats: int, viewer: Viewer) -> Self:
        return cls(options, seats)

    def parse_move(self, seat: int, text: str) -> str:
        if seat != self.turn:
            raise self._out_of_turn(seat)
        return self.read(text)

    def apply(self, act: Act) -> News:
        if self.outcome:
            raise Illegal("The game is over.")
        if moved := act.kind == "move":
            if act.seat != self.turn:
                raise self._out_of_turn(act.seat)
            self.make(move := self.read(act.text))
            if move != act.text:
                act = Act("move", act.seat, move, act.at)
        elif act.kind == "retire":
            self._retire(act.seat, act.text)
        elif act.kind == "draw":
            if "draw" not in self.offers:
                raise Illegal(f"There are no draws in {self.title}.")
            self.outcome = Outcome("by agreement", drawn=True, termination="agreed")
        elif self.turn is not None and self.deadline is not None and act.at >= self.deadline:
            return self.apply(Act("retire", self.turn, "time", self.deadline))
        else:
            return []
        if self.outcome:
            self.turn = None
        if self.clock:
            self.deadline = self.clock.switch(self.turn, act.at, moved=moved)
        self._history.append(act)
        return [(_fact(act), None)]

    def recap(self, viewer: Viewer) -> list[tuple[Fact, int]]:
        return [(_fact(act), act.at) for act in self._history]

    def hear(self, fact: Fact, at: int) -> Line:
        if isinstance(fact, str):
            seat = self.turn or 0
            return seat, self.apply(Act("move", seat, fact, at))[0][0]
        kind, seat, why = convert(fact, tuple[Literal["retire", "draw"], int, str])
        self.apply(Act(kind, seat, why, at))
        if kind == "draw":
            return None, "Draw agreed"
        return (None, "Abandoned") if why == "abandoned" else (seat, DEPARTURES[why])

    def may_move(self, seat: int, at: int) -> bool:
        return seat == self.turn

    def takes_part(self, seat: int) -> bool:
        return seat in self.playing

    def time_left(self, seat: int, at: int) -> int | None:
        return self.clock.read(seat, at) if self.clock else None

    def _retire(self, seat: int, why: str) -> None:
        if seat not in self.playing or why not in DEPARTURES:
            raise Illegal("That player is already out of the game.")
        self.playing.remove(seat)
        if why == "abandoned":
            self.playing.clear()
            self.outcome = ABANDONED
        elif len(self.playing) == 1:
            reason = f"{self.sides[seat]} {DEPARTURES[why]}"
            self.outcome = Outcome(reason, self.playing[0], termination=why)
        else:
            self.withdraw(seat)

    def _out_of_turn(self, seat: int) -> Illegal:
        if self.outcome:
            return Illegal("The game is over.")
        return Illegal("It is not your turn." if seat in self.playing else "You are out.")


def _fact(act: Act) -> Fact:
    return act.text if act.kind == "move" else (act.kind, act.seat, act.text)
