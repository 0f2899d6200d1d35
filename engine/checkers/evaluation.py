"""How good a quiet Checkers position is for the side to move.

The score is a weighted sum. Each weight slides from its early value, with 24 pieces on the board,
to its late value, with none. `python -m bench.strength.tune checkers` fits them to self-play.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import mul

from linkcable.engine.checkers.board import BIT, BLACK, BOARD, WHITE, Position, place, squares
from linkcable.engine.search import Weights, blend

# Men go by square, and the back row by which of its squares are held, both as Black sees them.
# Kings go by their distance from the edge. The last two rows follow `_formation` and `_contact`.
# fmt: off
WEIGHTS: Weights = {
    "men": (
        (101, 121, 98, 87, 90, 109, 102, 81, 73, 94, 81, 84, 67, 64, 78, 59, 43, 52, 58, 62, 69, 50,
         41, 40, 122, 130, 105, 50),
        (134, 124, 148, 113, 113, 84, 94, 93, 107, 95, 100, 117, 137, 117, 106, 117, 136, 129, 119,
         132, 138, 139, 147, 135, 118, 110, 127, 128),
    ),
    "back row": (
        (-5, 3, 11, 33, 13, 14, 6, 18, -9, 8, 21, 18, 17, 17, 23, 20),
        (18, -5, -14, -25, -18, 2, -1, 30, 9, -27, -4, -1, -20, 17, -6, 44),
    ),
    "kings": (
        (161, 178, 182, 183),
        (117, 113, 119, 123),
    ),
    "formation": (
        (8, -1, -5, -1, -17),
        (4, -1, 11, 0, 31),
    ),
    "contact": (
        (1, 7, 46, 32, -1, -3, -7, 2),
        (-4, 6, 2, -2, -14, 3, 10, 6),
    ),
}
# fmt: on

ENDING = 8
"""With this many pieces or fewer, the side that is ahead is rewarded for closing in."""

_PLACE = {square: place(square) for square in BIT}
_RING = {s: min(row, column, 7 - row, 7 - column) for s, (row, column) in _PLACE.items()}
_LEFT = sum(BIT[square] for square, (_, column) in _PLACE.items() if column < 4)
_ODD_ROWS = sum(BIT[square] for square, (row, _) in _PLACE.items() if row % 2)
_DOUBLE_CORNERS = sum(BIT[square] for square in (1, 5, 28, 32))


def evaluator(weights: Weights) -> Callable[[Position], int]:
    by_count = [blend(weights, count, 24) for count in range(len(BIT) + 1)]

    # A search meets far fewer arrangements of one side than of both, so detail here is cheap.
    @lru_cache(maxsize=1 << 16)
    def side_score(pieces: int, kings: int, side: int, count: int) -> tuple[int, int]:
        """What one side's pieces are worth by themselves, and the squares that its men guard."""
        weight, men = by_count[count], _as_black(pieces ^ kings, side)
        worth = (
            sum(weight["men"][square - 1] for square in squares(men))
            + weight["back row"][men & 0b1111]
            + sum(weight["kings"][_RING[square]] for square in squares(kings))
            + sum(map(mul, weight["formation"], _formation(men, kings)))
        )
        guarded = men
        for _ in range(7):
            guarded |= (guarded << 4 | guarded << 5) & BOARD
        return worth, _as_black(guarded, side)

    def evaluate(position: Position) -> int:
        own, other, kings, side = position
        black, white = (other, own) if side else (own, other)
        count = (own | other).bit_count()
        lead = 2 * black.bit_count() - count
        black_worth, black_guards = side_score(black, black & kings, BLACK, count)
        white_worth, white_guards = side_score(white, white & kings, WHITE, count)
        runaways = (black & ~white_guards | white & ~black_guards) & ~kings
        contact = _contact(black, white, kings, runaways, lead, -1 if side else 1)
        score = black_worth - white_worth + sum(map(mul, by_count[count]["contact"], contact))
        if count <= ENDING:
            if lead > 0:
                score += _pursuit(black & kings, white, count)
            elif lead < 0:
                score -= _pursuit(white & kings, black, count)
        return -score if side else score

    return evaluate


evaluate = evaluator(WEIGHTS)


def _as_black(mask: int, side: int) -> int:
    """Turn the board round for White. To do it twice is to undo it."""
    return int(f"{mask:035b}"[::-1], 2) if side == WHITE else mask


def _formation(men: int, kings: int) -> tuple[int, ...]:
    left, right = men & men << 4, men & men << 5
    return (
        (left | right).bit_count(),  # backed by another man
        (left & right).bit_count(),  # backed by two
        (left & left << 4 | right & right << 5).bit_count(),  # heading a line of three
        abs(2 * (men & _LEFT).bit_count() - men.bit_count()),  # crowded on one wing
        bool(kings),
    )


def _contact(
    black: int, white: int, kings: int, runaways: int, lead: int, turn: int
) -> tuple[int, ...]:
    """What depends on both sides, each as Black's less White's. `turn` is 1 for Black, or -1."""
    empty = BOARD ^ black ^ white
    down4, down5 = black << 4 & empty, black << 5 & empty
    up4, up5 = white >> 4 & empty, white >> 5 & empty
    # A step is safe unless it lands in front of an enemy, with room behind for the jump.
    black_safe = down4 & ~(up4 | up5 & empty << 5) | down5 & ~(up5 | up4 & empty << 4)
    white_safe = up4 & ~(down4 | down5 & empty >> 5) | up5 & ~(down5 | down4 & empty >> 4)
    return (
        down4.bit_count() + down5.bit_count() - up4.bit_count() - up5.bit_count(),
        black_safe.bit_count() - white_safe.bit_count(),
        (not white_safe) - (not black_safe),
        (runaways & black).bit_count() - (runaways & white).bit_count(),
        (lead > 0) - (lead < 0),
        turn,
        0 if lead else turn if (empty & _ODD_ROWS).bit_count() % 2 else -turn,  # the opposition
        kings and _free(black & kings, empty, white) - _free(white & kings, empty, black),
    )


def _free(kings: int, empty: int, enemy: int) -> int:
    """How many of these kings can step to a square that no enemy touches."""
    safe = empty & ~(enemy << 4 | enemy << 5 | enemy >> 4 | enemy >> 5)
    return (kings & (safe << 4 | safe << 5 | safe >> 4 | safe >> 5)).bit_count()


@lru_cache(maxsize=1 << 14)
def _pursuit(kings: int, enemy: int, count: int) -> int:
    """The way to finish: exchange, close in, and drive the enemy out of the double corners.

    These weights are set, not fitted: a won ending is won wherever the kings stand, so results
    cannot teach them.
    """
    targets = [_PLACE[square] for square in squares(enemy)]
    closeness = sum(
        4 - max(abs(row - r), abs(column - c), 2)
        for row, column in map(_PLACE.__getitem__, squares(kings))
        for r, c in targets
    )
    sheltered = (enemy & _DOUBLE_CORNERS).bit_count()
    return 12 * (ENDING + 1 - count) + 4 * closeness // (len(targets) or 1) - 12 * sheltered
