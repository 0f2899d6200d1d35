"""Checkers as text: moves, FEN and diagrams."""

import re
from collections.abc import Sequence
from functools import cache

from linkcable.engine.checkers.board import (
    BIT,
    BLACK,
    CROWNING_ROW,
    WHITE,
    Move,
    Position,
    place,
    squares,
)
from linkcable.engine.errors import Illegal, Unreadable, quoted

_ROW_STARTS = [BIT[square].bit_length() - 1 for square in range(1, 33, 4)]


def colours(position: Position) -> tuple[int, int]:
    """Black's pieces and White's."""
    own, other, _, side = position
    return (own, other) if side == BLACK else (other, own)


def write_fen(position: Position) -> str:
    _, _, kings, side = position
    black, white = (
        ",".join(f"K{s}" if kings & BIT[s] else str(s) for s in squares(pieces))
        for pieces in colours(position)
    )
    return f"{'BW'[side]}:W{white}:B{black}"


def read_fen(text: str) -> Position:
    """From a FEN, or from a whole [FEN "..."] tag, whose quotes a shell may have taken."""
    bare = "".join(text.upper().split()).strip("[]").removeprefix("FEN").strip("\"'“”")
    turn, *lists = bare.rstrip(".").split(":")
    if turn not in ("B", "W") or sorted(each[:1] for each in lists) != ["B", "W"]:
        raise Unreadable(f"Cannot read the FEN {quoted(text)}. One looks like B:W21,K5:B14.")
    pieces, kings = [0, 0], 0
    for each in lists:
        for item in filter(None, each[1:].split(",")):
            found = re.fullmatch(r"(K?)(\d\d?)(?:-(\d\d?))?", item)
            if not found or not 1 <= int(found[2]) <= int(found[3] or found[2]) <= 32:
                raise Unreadable(f"The FEN has {quoted(item)}, which is no square from 1 to 32.")
            for square in range(int(found[2]), int(found[3] or found[2]) + 1):
                if BIT[square] & (pieces[BLACK] | pieces[WHITE]):
                    raise Illegal(f"The FEN has two pieces on {square}.")
                pieces["BW".index(each[0])] |= BIT[square]
                kings |= BIT[square] if found[1] else 0
    for side in (BLACK, WHITE):
        for square in squares(pieces[side] & CROWNING_ROW[side] & ~kings):
            raise Illegal(f"The FEN has a man on {square}, where it would be a king (K{square}).")
    side = "BW".index(turn)
    return pieces[side], pieces[1 - side], kings, side


def read_path(text: str) -> tuple[int, ...]:
    """The squares that a move names, whatever stands between them."""
    if not re.fullmatch(r"\s*\d\d?(?:(?:\s*[-\u2013x\u00d7:,]\s*|\s+)\d\d?)+\s*", text, re.I):
        raise Unreadable(f"Cannot read {quoted(text)} as a move. Moves look like 11-15 or 9x18x27.")
    path = tuple(map(int, re.findall(r"\d+", text)))
    for square in path:
        if square not in BIT:
            raise Illegal(f"There is no square {square}: they run from 1 to 32.")
    return path


def fitting(path: tuple[int, ...], moves: Sequence[Move]) -> list[Move]:
    """The moves that `path` could mean: itself, or else those that it shortens."""

    def shortens(route: tuple[int, ...]) -> bool:
        between = iter(route[1:-1])
        ends = (route[0], route[-1]) == (path[0], path[-1])
        return ends and all(square in between for square in path[1:-1])

    return [m for m in moves if m.path == path] or [m for m in moves if shortens(m.path)]


def why_not(path: tuple[int, ...], position: Position, moves: Sequence[Move]) -> str:
    """Why no legal move follows `path`, which may be a single square."""
    own, other, kings, side = position
    origin = path[0]
    if not BIT[origin] & own:
        owner = "The piece on {} is your opponent's." if BIT[origin] & other else ""
        return (owner or "There is no piece on {}.").format(origin)
    if longer := [move.text for move in moves if move.path[: len(path)] == path]:
        return f"The capture must be completed: {' or '.join(longer)}."
    if moves and all(move.taken for move in moves):
        if mine := [move.text for move in moves if move.path[0] == origin]:
            return f"You must capture: {' or '.join(mine)}."
        able = " or ".join(map(str, sorted({move.path[0] for move in moves})))
        return f"You must capture with the piece on {able}."
    if len(path) == 1:
        return f"The piece on {origin} is blocked."
    if BIT[path[-1]] & (own | other):
        return f"Square {path[-1]} is taken."
    if not BIT[origin] & kings and (place(path[1])[0] < place(origin)[0]) == (side == BLACK):
        return "Only a king may move backwards."
    return f"The piece on {origin} cannot go to {path[-1]}."


def rows(position: Position) -> list[str]:
    """Eight rows of eight characters, from Black's side. Capitals are kings."""
    (black, white), kings = colours(position), position[2]
    return [_row(black >> n & 15, white >> n & 15, kings >> n & 15, n % 9) for n in _ROW_STARTS]


@cache
def _row(black: int, white: int, kings: int, starts_dark: int) -> str:
    letters = ("b" if black >> n & 1 else "w" if white >> n & 1 else "." for n in range(4))
    pieces = (each.upper() if kings >> n & 1 else each for n, each in enumerate(letters))
    return "".join(f"{each}." if starts_dark else f".{each}" for each in pieces)


def diagram(position: Position) -> str:
    """The pieces (capitals are kings), with the squares' numbers beside them."""
    black, white = colours(position)
    pieces, numbers = ([[""] * 8 for _ in range(8)] for _ in range(2))
    for square, bit in BIT.items():
        row, column = place(square)
        letter = "b" if black & bit else "w" if white & bit else "."
        pieces[row][column] = letter.upper() if position[2] & bit else letter
        numbers[row][column] = str(square)
    return "\n".join(
        "".join(f"{cell:>2}" for cell in [*left, "", "", *right]).rstrip()
        for left, right in zip(pieces, numbers, strict=True)
    )
