"""How checkers move, on bitboards.

Squares 1 to 32 are bits 0 to 34, with an unused bit after every eight. That makes each diagonal
step a shift by 4 or 5, and a step off the board lands on no square.
"""

from functools import cache, lru_cache
from typing import NamedTuple

BLACK, WHITE = 0, 1
QUIET_PLIES = 80
BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in range(1, 33)}
SQUARE = {bit: square for square, bit in BIT.items()}
BOARD = sum(SQUARE)
CROWNING_ROW = (sum(BIT[s] for s in (29, 30, 31, 32)), sum(BIT[s] for s in (1, 2, 3, 4)))

Position = tuple[int, int, int, int]
"""The pieces of the side to move, the other side's, all kings, and the side to move."""

START: Position = (sum(BIT[s] for s in range(1, 13)), sum(BIT[s] for s in range(21, 33)), 0, BLACK)


class Move(NamedTuple):
    origin: int
    target: int
    taken: int
    path: tuple[int, ...]
    """The squares visited, by number. The three masks are bitboards."""
    text: str


def squares(mask: int) -> list[int]:
    found = []
    while mask:
        found.append(SQUARE[lowest := mask & -mask])
        mask ^= lowest
    return found


def place(square: int) -> tuple[int, int]:
    """A square's row and column, with Black's side as row 0."""
    row, index = divmod(square - 1, 4)
    return row, 2 * index + 1 - row % 2


def legal_moves(position: Position, optional_capture: bool = False) -> list[Move]:
    found = captures(position)
    return found + steps(position) if optional_capture else found or steps(position)


def steps(position: Position) -> list[Move]:
    own, other, kings, side = position
    empty = BOARD ^ own ^ other
    down, up = (own & kings, own) if side else (own, own & kings)
    found: list[Move] = []
    if down:
        found += _steps(down & empty >> 4, 4) + _steps(down & empty >> 5, 5)
    if up:
        found += _steps(up & empty << 4, -4) + _steps(up & empty << 5, -5)
    return found


def captures(position: Position) -> list[Move]:
    own, other, kings, side = position
    empty = BOARD ^ own ^ other
    down, up = (own & kings, own) if side else (own, own & kings)
    jumpers = down & ((empty >> 4 & other) >> 4 | (empty >> 5 & other) >> 5)
    jumpers |= up & ((empty << 4 & other) << 4 | (empty << 5 & other) << 5)
    found: list[Move] = []
    while jumpers:
        origin = jumpers & -jumpers
        jumpers ^= origin
        jumps = _JUMPS[2 if origin & kings else side]
        _extend((SQUARE[origin],), 0, other, empty | origin, jumps, found)
    return found


def after(position: Position, move: Move) -> Position:
    own, other, kings, side = position
    origin, target, taken, _, _ = move
    if kings & origin:
        kings ^= origin ^ target
    else:
        kings |= target & CROWNING_ROW[side]
    return other ^ taken, own ^ origin ^ target, kings & ~taken, 1 - side


def _shifted(bit: int, by: int) -> int:
    return (bit << by if by > 0 else bit >> -by) & BOARD


_Jumps = dict[int, list[tuple[int, int, int]]]
"""For each square: the bit jumped over, the bit landed on, and that square's number."""

_JUMPS: list[_Jumps] = [
    {
        square: [
            (over, target, SQUARE[target])
            for by in directions
            if (target := _shifted(over := _shifted(bit, by), by))
        ]
        for square, bit in BIT.items()
    }
    for directions in ((4, 5), (-4, -5), (4, 5, -4, -5))  # black man, white man, king
]


def _extend(
    path: tuple[int, ...], taken: int, prey: int, empty: int, jumps: _Jumps, found: list[Move]
) -> None:
    """Follow a capture to its ends. A man on the far row has no jump, so crowning ends it."""
    ended = True
    for over, target, square in jumps[path[-1]]:
        if over & prey and target & empty:
            ended = False
            _extend((*path, square), taken | over, prey ^ over, empty, jumps, found)
    if ended:
        found.append(_move(path, taken))


@cache
def _move(path: tuple[int, ...], taken: int) -> Move:
    text = ("x" if taken else "-").join(map(str, path))
    return Move(BIT[path[0]], BIT[path[-1]], taken, path, text)


_STEP = {
    by: {s: _move((s, SQUARE[to]), 0) for s, bit in BIT.items() if (to := _shifted(bit, by))}
    for by in (4, 5, -4, -5)
}


@lru_cache(maxsize=1 << 15)
def _steps(movers: int, by: int) -> tuple[Move, ...]:
    return tuple(map(_STEP[by].__getitem__, squares(movers)))
