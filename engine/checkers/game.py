"""A game of Checkers: its options, its history and its endings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, repeat
from random import Random

from linkcable.engine.checkers.ballots import BALLOTS, ballots_by_fen
from linkcable.engine.checkers.board import QUIET_PLIES, START, Move, Position, after, legal_moves
from linkcable.engine.checkers.notation import (
    diagram,
    fitting,
    read_fen,
    read_path,
    rows,
    why_not,
    write_fen,
)
from linkcable.engine.clock import CLOCK
from linkcable.engine.errors import Illegal, Unreadable
from linkcable.engine.game import Computer, Outcome
from linkcable.engine.options import Option, Options, Value
from linkcable.engine.turns import TurnGame


class Checkers(TurnGame):
    name = "checkers"
    title = "Checkers"
    rules = (
        "Take or block all of your opponent's pieces. Men step forward along the diagonals, and "
        "become kings on the far row; kings go either way. Jump a piece to capture it. If you can "
        "capture you must, and you must keep jumping while you can. The game is drawn when a "
        "position comes up a third time, or after 40 moves each with no capture and no man moved."
    )
    credit = 'After Checker by Patrick Holley, who wished for "2 calculator play".'
    example = "11-15 or 9x18x27"
    sides = ("Black", "White")
    offers = ("draw", "takeback")
    has_review = True
    position_option = "fen"
    declared = (
        CLOCK,
        Option(
            "optional_capture",
            "House rule: nobody has to capture",
            False,
            (False, True),
            is_rare=True,
        ),
        Option("fen", "Start from this position, such as B:W21,K5:B14", "", is_rare=True),
        Option(
            "ballot",
            "A random three-move opening",
            False,
            (False, True),
            kept="never",
            is_rare=True,
        ),
        Option("play_on", "Repetition and 40 quiet moves do not end the game", False),
    )

    def __init__(self, options: Options, seats: int = 2, setup: str = "") -> None:
        super().__init__(options, seats)
        self.last: Move | None = None
        self.recent: list[Position] = []
        """The positions since the last capture or man's move, ending with the present one."""
        self._reach(read_fen(options["fen"]) if options["fen"] else START)

    @classmethod
    def validate_options(cls, given: Mapping[str, Value]) -> Options:
        options = super().validate_options(given)
        if options["fen"]:
            options["fen"] = write_fen(read_fen(options["fen"]))
            if "ballot" in options:
                raise Illegal("A game starts from a ballot or from a position, not from both.")
        return options

    @classmethod
    def draw_lots(cls, options: Options, rng: Random) -> Options:
        if "ballot" not in options:
            return options
        drawn: Options = {"ballot": False, "fen": rng.choice(list(ballots_by_fen()))}
        return cls.validate_options(options | drawn)

    @classmethod
    def is_set_position(cls, options: Options) -> bool:
        fen = options["fen"]
        return bool(fen) and fen != write_fen(START) and fen not in ballots_by_fen()

    @classmethod
    def describe(cls, options: Options) -> str:
        house = "captures optional" if options["optional_capture"] else ""
        ballot = options["fen"] and ballots_by_fen().get(options["fen"])
        start = f"ballot {ballot}" if ballot else options["fen"] and "set position"
        return ", ".join(filter(None, (options["clock"], house, start)))

    @classmethod
    def computer(cls, level: int, rng: Random) -> Computer:
        from linkcable.engine.checkers.computer import LEVELS, CheckersSearch

        return partial(CheckersSearch.choose, LEVELS[level], rng)

    @classmethod
    def openings(cls, options: Options, rng: Random) -> Iterator[Sequence[str]]:
        """The standard three-move ballots, unless the game has a position of its own."""
        return repeat(()) if options["fen"] else cycle(rng.sample(BALLOTS, len(BALLOTS)))

    def rows(self) -> list[str]:
        return rows(self.position)

    def as_start(self) -> Options | None:
        house = {"optional_capture": True} if self.options["optional_capture"] else {}
        return {"fen": write_fen(self.position), **house} if self.legal else None

    def moves(self) -> list[str]:
        return [] if self.outcome else list(self.legal)

    def read(self, text: str) -> str:
        if text in self.legal:
            return text
        path, moves = read_path(text), list(self.legal.values())
        found = [move.text for move in fitting(path, moves)]
        if not found:
            raise Illegal(why_not(path, self.position, moves))
        if len(found) > 1:
            raise Unreadable(f"That could be {' or '.join(found)}. Which one?")
        return found[0]

    def make(self, move: str) -> None:
        self.last = made = self.legal[move]
        if made.taken or not made.origin & self.position[2]:
            self.recent.clear()
        self._reach(after(self.position, made))

    def _reach(self, position: Position) -> None:
        self.position = position
        self.turn = side = position[3]
        self.legal = {m.text: m for m in legal_moves(position, self.options["optional_capture"])}
        self.recent.append(position)
        if not self.legal:
            lacking = "move" if position[0] else "pieces"
            reason = f"{self.sides[side]} has no {lacking} left"
            self.outcome = Outcome(reason, 1 - side, termination="no_move")
            self.turn = None
        elif len(self.recent) > 8 and not self.options["play_on"]:
            if self.recent.count(position) >= 3:
                reason = "the same position came up three times"
                self.outcome = Outcome(reason, drawn=True, termination="repetition")
            elif len(self.recent) > QUIET_PLIES:
                reason = "40 moves each without progress"
                self.outcome = Outcome(reason, drawn=True, termination="no_progress")

    def __str__(self) -> str:
        return diagram(self.position)
