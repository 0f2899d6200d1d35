"""Everything that a game of Minesweeper ever tells anyone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Natural = Annotated[int, Meta(ge=0, lt=2**53)]
State = Literal["playing", "paused", "finished", "out", "left"]


class _Fact(Struct, array_like=True, tag=str.lower, gc=False):
    pass


class Opened(_Fact):
    """Cells of one racer's board, or with no seat, cells that all who still race have opened."""

    seat: Natural | None
    cells: list[int]
    values: list[int]


class Flagged(_Fact):
    seat: Natural
    cells: list[int]
    on: bool


class Lane(_Fact):
    """All that rivals know of a racer."""

    seat: Natural
    opened: Natural = 0
    state: State = "playing"
    thaw: Natural = 0
    """When the latest freeze ends."""
    time: Natural = 0
    """The timer's reading when the racer stopped or paused."""


class Progress(_Fact):
    """How many cells each racer has opened. It stands for lanes in which nothing else changed."""

    opened: list[Natural]


class Timer(_Fact):
    """The timer reads zero at `start`. Once there is a winner, the race closes at `close`."""

    start: Natural | None
    close: Natural | None = None


class Score(Struct, array_like=True, gc=False):
    seat: Natural
    solved: Natural
    """The part of the 3BV that the player cleared."""
    clicks: Natural


class Solution(_Fact):
    """Told only once the game is over."""

    mines: list[int]
    three_bv: Natural
    ranking: list[Score]


MinesFact = Opened | Flagged | Lane | Progress | Timer | Solution
