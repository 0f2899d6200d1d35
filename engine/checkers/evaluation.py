"""How good a quiet Checkers position is for the side to move, by a small neural network.

Its inputs are the pieces on their squares, as the side to move sees them. Each phase of the game,
by the number of pieces, has its own weights.
"""

from functools import lru_cache
from importlib.resources import files

from linkcable.engine.checkers.board import BIT, SQUARE, WHITE, Position, place, squares
from linkcable.engine.network import Network

PHASES, PIECES_A_PHASE = 8, 3
INPUTS = 129
"""32 each for own men, own kings, other men and other kings, and then the bias."""
ENDING = 8
"""With this many pieces or fewer, the side that is ahead is rewarded for closing in."""

_NETWORK = Network((files(__package__) / "network.bin").read_bytes(), PHASES * INPUTS)
_FIRST_ROW = [INPUTS * min((count - 1) // PIECES_A_PHASE, PHASES - 1) for count in range(33)]
_PLACE = {square: place(square) for square in BIT}
_DOUBLE_CORNERS = sum(BIT[square] for square in (1, 5, 28, 32))


def evaluate(position: Position) -> int:
    own, other, kings, side = position
    count = (own | other).bit_count()
    first = _FIRST_ROW[count]
    units = _sum(own, own & kings, side, first) + _sum(other, other & kings, side, first + 64)
    score = _NETWORK.output(units)
    if count <= ENDING:
        if (lead := 2 * own.bit_count() - count) > 0:
            score += _pursuit(own & kings, other, count)
        elif lead < 0:
            score -= _pursuit(other & kings, own, count)
    return score


# A search meets far fewer arrangements of one side than of both.
@lru_cache(maxsize=1 << 14)
def _sum(pieces: int, kings: int, side: int, first: int) -> int:
    """What one side's pieces add to the units, if its rows of weights start at `first`.

    The side to move brings the bias too. The foremost piece is taken off first, since those behind
    it move least and so are the likeliest to be in the cache.
    """
    moving = first % INPUTS == 0
    if not pieces:
        return _NETWORK.rows[first + INPUTS - 1] + _NETWORK.zero if moving else 0
    piece = pieces & -pieces if moving == (side == WHITE) else 1 << pieces.bit_length() - 1
    square = SQUARE[piece]
    row = first + (32 if piece & kings else 0) + (32 - square if side else square - 1)
    return _NETWORK.rows[row] + _sum(pieces ^ piece, kings & ~piece, side, first)


@lru_cache(maxsize=1 << 14)
def _pursuit(kings: int, enemy: int, count: int) -> int:
    """The way to finish: exchange, close in, and drive the enemy out of the double corners.

    These weights are set, not trained: the network's self-play is too shallow to finish the
    longer endings.
    """
    targets = [_PLACE[square] for square in squares(enemy)]
    closeness = sum(
        4 - max(abs(row - r), abs(column - c), 2)
        for row, column in map(_PLACE.__getitem__, squares(kings))
        for r, c in targets
    )
    sheltered = (enemy & _DOUBLE_CORNERS).bit_count()
    return 12 * (ENDING + 1 - count) + 4 * closeness // (len(targets) or 1) - 12 * sheltered
