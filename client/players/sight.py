"""What one seat has seen of a game, and the line of JSON that tells a program of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from linkcable.engine.game import Fact, View
from linkcable.engine.options import Value


@dataclass(eq=False)
class Sight:
    game: str
    options: dict[str, Value]
    seats: int
    seat: int
    view: View
    facts: list[tuple[Fact, int]] = field(default_factory=list)
    history: list[str] = field(default_factory=list)
    """Everyone's moves in a game of turns, and otherwise the seat's own."""
    seed: int | None = None
    """For a built-in level's choices."""


class Question(Struct, gc=False):
    """What a command reads before each move."""

    game: str
    options: dict[str, Value]
    seat: int
    board: Sequence[Sequence[str]]
    moves: list[str]
    history: list[str]
    seconds: float


class AdaptedQuestion(Struct, gc=False):
    """What the adapter reads instead, to keep a view for a Python function."""

    start: tuple[str, dict[str, Value], int, int | None] | None
    """For a new view: its game, options, number of seats and seed."""
    seat: int
    facts: list[tuple[Fact, int]]
    """Those since the last question."""
    seconds: float
