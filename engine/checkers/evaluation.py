"""How good a quiet Checkers position is for the side to move.

The score is a weighted sum. Each weight slides from its early value, with 24 pieces on the board,
to its late value, with none. `python -m bench.strength.tune checkers` fits them to self-play.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import mul

from linkcable.engine.checkers.board import BIT, BOARD, WHITE, Position, place, squares
from linkcable.engine.search import Weights, blend

# fmt: off
WEIGHTS: Weights = {
    "men": (
        (108, 124, 104, 96, 93, 114, 104, 88, 78, 98, 86, 83, 63, 69, 83, 61, 44, 56, 61, 62, 71,
         53, 45, 45, 129, 136, 102, 36),
        (116, 113, 133, 96, 96, 72, 88, 77, 94, 90, 88, 106, 127, 106, 95, 106, 127, 115, 106, 123,
         130, 128, 135, 122, 108, 100, 118, 129),
    ),
    "back row": (
        (1, 2, 6, 30, 4, 19, 0, 22, -15, 8, 24, 17, 20, 16, 30, 24),
        (15, -3, -8, -16, -11, 3, 6, 18, 11, -24, -6, -4, -18, 14, -8, 29),
    ),
    "kings": (
        (161, 183, 181, 174),
        (108, 104, 113, 120),
    ),
    "formation": (
        (4, -5, -5, 0, -13),
        (6, -4, 10, -2, 29),
    ),
    "contact": (
        (-5, 8, 44, 26, 5, -5, -7, -9),
        (-2, 5, 4, 0, -18, 4, 10, 10),
    ),
}
# fmt: on

ENDING = 8
"""With this many pieces or fewer, the side that is ahead goes hunting."""

_PLACE = {square: place(square) for square in BIT}
_RING = {s: min(row, column, 7 - row, 7 - column) for s, (row, column) in _PLACE.items()}
_LEFT = sum(BIT[square] for square, (_, column) in _PLACE.items() if column < 4)
_ODD_ROWS = sum(BIT[square] for square, (row, _) in _PLACE.items() if row % 2)
_DOUBLE_CORNERS = sum(BIT[square] for square in (1, 5, 28, 32))


def evaluator(weights: Weights = WEIGHTS) -> Callable[[Position], int]:
    by_count = [blend(weights, count, 24) for count in range(33)]

    @lru_cache(maxsize=1 << 16)
    def army(pieces: int, kings: int, side: int, count: int) -> tuple[int, int]:
        """What one side's pieces are worth by themselves, and the squares that its men guard."""
        weight, men = by_count[count], pieces ^ kings
        if side == WHITE:
            men = _turned(men)
        worth = weight["back row"][men & 15] + sum(
            map(mul, weight["formation"], _formation(men, kings))
        )
        worth += sum(weight["men"][square - 1] for square in squares(men))
        worth += sum(weight["kings"][_RING[square]] for square in squares(kings))
        for _ in range(7):
            men |= (men << 4 | men << 5) & BOARD
        return worth, _turned(men) if side == WHITE else men

    def evaluate(position: Position) -> int:
        own, other, kings, side = position
        black, white = (other, own) if side else (own, other)
        pieces = own | other
        count, empty = pieces.bit_count(), BOARD ^ pieces
        black_kings, white_kings = black & kings, white & kings
        black_worth, black_guards = army(black, black_kings, 0, count)
        white_worth, white_guards = army(white, white_kings, 1, count)

        # A step is safe unless it lands in front of an enemy, with room behind for the jump.
        down4, down5 = black << 4 & empty, black << 5 & empty
        up4, up5 = white >> 4 & empty, white >> 5 & empty
        black_safe = down4 & ~(up4 | up5 & empty << 5) | down5 & ~(up5 | up4 & empty << 4)
        white_safe = up4 & ~(down4 | down5 & empty >> 5) | up5 & ~(down5 | down4 & empty >> 4)
        lead = 2 * black.bit_count() - count
        contact = (
            down4.bit_count() + down5.bit_count() - up4.bit_count() - up5.bit_count(),
            black_safe.bit_count() - white_safe.bit_count(),
            (not white_safe) - (not black_safe),
            (black & ~(kings | white_guards)).bit_count()
            - (white & ~(kings | black_guards)).bit_count(),
            (lead > 0) - (lead < 0),
            1 - 2 * side,
            (1 - 2 * side) * (not lead) * ((pieces & _ODD_ROWS).bit_count() % 2 * 2 - 1),
            kings and _freedom(black_kings, empty, white) - _freedom(white_kings, empty, black),
        )
        score = black_worth - white_worth + sum(map(mul, by_count[count]["contact"], contact))
        if lead and count <= ENDING:
            score += (
                _hunt(black_kings, white, count) if lead > 0 else -_hunt(white_kings, black, count)
            )
        return -score if side else score

    return evaluate


def _turned(mask: int) -> int:
    """The board as the other player sees it."""
    return int(f"{mask:035b}"[::-1], 2)


def _formation(men: int, kings: int) -> tuple[int, ...]:
    """Of men that move as Black's do: backed, doubly backed, in a line of three, lopsided."""
    left, right = men & men << 4, men & men << 5
    return (
        (left | right).bit_count(),
        (left & right).bit_count(),
        (left & left << 4 | right & right << 5).bit_count(),
        abs(2 * (men & _LEFT).bit_count() - men.bit_count()),
        bool(kings),
    )


def _freedom(kings: int, empty: int, enemy: int) -> int:
    """How many of these kings can step to a square that no enemy touches."""
    calm = empty & ~(enemy << 4 | enemy << 5 | enemy >> 4 | enemy >> 5)
    return (kings & (calm << 4 | calm << 5 | calm >> 4 | calm >> 5)).bit_count()


@lru_cache(maxsize=1 << 14)
def _hunt(kings: int, prey: int, count: int) -> int:
    """The way to finish: exchange, close in, and drive the enemy out of the double corners.

    Results alone cannot teach this, since a won ending is won wherever the kings stand.
    """
    targets = [_PLACE[square] for square in squares(prey)]
    closeness = sum(
        4 - max(abs(row - r), abs(column - c), 2)
        for row, column in map(_PLACE.__getitem__, squares(kings))
        for r, c in targets
    )
    return (
        12 * (ENDING + 1 - count)
        + 4 * closeness // (len(targets) or 1)
        - 12 * (prey & _DOUBLE_CORNERS).bit_count()
    )


evaluate = evaluator()
