"""A position of Colony as text: who is to move, and then the rows, as in B:1A,./.,."""

import re
from math import isqrt

from linkcable.engine.colony.board import Position, board_of, owner
from linkcable.engine.errors import Illegal, Unreadable, quoted

SEATS = "ABCD"


def rows(position: Position) -> list[list[str]]:
    hexes = [
        "." if (seat := owner(position, cell)) is None else f"{count}{SEATS[seat]}"
        for cell, count in enumerate(position[0])
    ]
    size = isqrt(len(hexes))
    return [hexes[start : start + size] for start in range(0, len(hexes), size)]


def write_position(position: Position, turn: int) -> str:
    return f"{SEATS[turn]}:{'/'.join(map(','.join, rows(position)))}"


def read_position(text: str) -> tuple[Position, int]:
    """For two players."""
    turn, _, rest = "".join(text.upper().split()).partition(":")
    found = [row.split(",") for row in rest.split("/")]
    hexes, size = [each for row in found for each in row], len(found)
    square = 2 <= size <= 9 and all(len(row) == size for row in found)
    if not (square and turn in ("A", "B") and all(re.fullmatch(r"\.|[1-5][AB]", e) for e in hexes)):
        raise Unreadable(f"Cannot read the position {quoted(text)}. One looks like B:1A,./.,.")
    board, seeds = board_of(size), bytes(int(each[:-1] or 0) for each in hexes)
    for name, count, capacity in zip(board.names, seeds, board.capacity, strict=True):
        if count >= capacity:
            raise Illegal(f"The position has {count} seeds in {name}, which would have exploded.")
    owned = tuple(sum(1 << n for n, e in enumerate(hexes) if e[-1] == seat) for seat in "AB")
    if owned[seat := SEATS.index(turn)] and not owned[1 - seat]:
        raise Illegal("There is nothing to play in that position: one side has no seeds left.")
    return (seeds, owned), seat
