"""Everything that a game of Minesweeper ever tells anyone."""

from typing import Literal

from msgspec import Struct

State = Literal["playing", "paused", "finished", "out", "left"]


class _Fact(Struct, array_like=True, tag=str.lower):
    pass


class Opened(_Fact):
    """Cells of one racer's board, or with no seat, cells that all who still race have opened."""

    seat: int | None
    cells: list[int]
    values: list[int]


class Flagged(_Fact):
    seat: int
    cells: list[int]
    on: bool


class Lane(_Fact):
    """All that rivals know of a racer."""

    seat: int
    opened: int = 0
    state: State = "playing"
    thaw: int = 0
    """When the latest freeze ends."""
    time: int = 0
    """The timer's reading when the racer stopped or paused."""


class Timer(_Fact):
    """The timer reads zero at `start`. Once there is a winner, the race closes at `close`."""

    start: int | None
    close: int | None = None


class Score(Struct, array_like=True):
    seat: int
    solved: int
    """The part of the 3BV that the player cleared."""
    clicks: int


class Solution(_Fact):
    """Told only once the game is over."""

    mines: list[int]
    three_bv: int
    ranking: list[Score]


MinesFact = Opened | Flagged | Lane | Timer | Solution
