"""A game of Colony: its options, who is still in it, and how it is written down."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import isqrt
from random import Random

from linkcable.engine.clock import CLOCK
from linkcable.engine.colony.board import Position, board_of, owner
from linkcable.engine.colony.notation import read_position, rows, write_position
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Computer, Outcome
from linkcable.engine.options import Option, Options, Value
from linkcable.engine.turns import TurnGame


class Colony(TurnGame):
    name = "colony"
    title = "Colony"
    rules = (
        "Take turns to add a seed to an empty hex or one of your own. A hex explodes when it holds "
        "as many seeds as it has neighbours: each neighbour gains a seed, becomes yours, and may "
        "explode in turn. A player with no seeds left is out, and the last one in wins."
    )
    credit = "After Colony by Tom Lynn, for the Casio 9700."
    example = "a1 or c3"
    sides = ("Red", "Blue", "Green", "Purple")
    offers = ("takeback",)
    has_review = True
    position_option = "position"
    declared = (
        Option("size", "Hexes along each side", 4, range(2, 10)),
        Option("players", "Number of players", 2, range(2, 5)),
        CLOCK,
        Option(
            "position", "Start from a position such as B:1A,./.,1B", "", kept="if set", is_rare=True
        ),
    )

    def __init__(self, options: Options, seats: int = 2, setup: str = "") -> None:
        super().__init__(options, seats)
        self.board = board_of(options["size"])
        self.position = self.board.empty(seats)
        if "position" in options:
            self.position, self.turn = read_position(options["position"])
        self._first = self.turn or 0
        self.last: int | None = None
        self._sown: tuple[Position, int, int, int] | None = None

    @classmethod
    def validate_options(cls, given: Mapping[str, Value]) -> Options:
        options = super().validate_options(given)
        if "position" in options:
            position, turn = read_position(options["position"])
            options |= {"position": write_position(position, turn), "size": isqrt(len(position[0]))}
            options["players"] = 2
        if (players := options["players"]) > options["size"]:
            raise Illegal(f"{players} players need a board of size {players} or more.")
        return options

    @classmethod
    def is_set_position(cls, options: Options) -> bool:
        return "position" in options

    @classmethod
    def describe(cls, options: Options) -> str:
        start = "set position" if "position" in options else ""
        return ", ".join(filter(None, (f"size {options['size']}", options["clock"], start)))

    @classmethod
    def computer(cls, level: int, rng: Random) -> Computer:
        from linkcable.engine.colony.computer import LEVELS, ColonySearch

        return partial(ColonySearch.choose, LEVELS[level], rng)

    @classmethod
    def openings(cls, options: Options, rng: Random) -> Iterator[Sequence[str]]:
        """Two seeds each on random hexes, or one on the smallest board."""
        names = board_of(options["size"]).names
        while True:
            yield () if "position" in options else rng.sample(names, 4 if len(names) > 4 else 2)

    def as_start(self) -> Options | None:
        if self.seats > 2 or (self.outcome and self.outcome.termination == "last_in"):
            return None
        turn = 1 - self._sown[1] if self._sown else self._first
        return {"size": self.board.size, "position": write_position(self.position, turn)}

    def moves(self) -> list[str]:
        if self.turn is None:
            return []
        return [self.board.names[cell] for cell in self.board.open_to(self.position, self.turn)]

    def read(self, text: str) -> str:
        cell = self.board.find(text)
        name, holder = self.board.names[cell], owner(self.position, cell)
        if holder is not None and holder != self.turn:
            raise Illegal(f"{self.sides[holder]} has already colonised {name}.")
        return name

    def make(self, move: str) -> None:
        assert self.turn is not None
        seat, before = self.turn, self.position[1]
        self.last = self.board.find(move)
        rivals = sum(before[other] for other in self.playing if other != seat)
        self._sown = (self.position, seat, self.last, rivals)
        self.position = self.board.sow(*self._sown)
        # A seat that had no seeds before this move is still waiting for its first turn.
        self.playing = [each for each in self.playing if self.position[1][each] or not before[each]]
        self.turn = self.playing[(self.playing.index(seat) + 1) % len(self.playing)]
        if len(self.playing) == 1:
            self.outcome = Outcome("the last colony standing", seat, termination="last_in")

    def waves(self) -> list[Position]:
        """The board before each wave of the last move's chain reaction."""
        waves: list[Position] = []
        if self._sown:
            self.board.sow(*self._sown, waves)
        return waves

    def rows(self) -> list[list[str]]:
        """Each hex as "." or its seeds and its owner's letter, in rows from a1."""
        return rows(self.position)

    def __str__(self) -> str:
        """Each row is set half a hex further right, so hexes that touch are side by side."""
        lines = ["  " + "".join(f"{name[0]:^4}" for name in self.board.names[: self.board.size])]
        for t, row in enumerate(self.rows()):
            lines.append("  " * t + f"{t + 1} " + "".join(f"{each:^4}" for each in row))
        return "\n".join(line.rstrip() for line in lines)
