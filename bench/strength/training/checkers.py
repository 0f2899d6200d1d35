"""Checkers for the trainer.

A position is the engine's four numbers, and then the plies since a capture or a man's move.
"""

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from bench.strength.training.self_play import Rules
from linkcable.engine.checkers.board import BIT, BOARD, CROWNING_ROW, START
from linkcable.engine.checkers.evaluation import INPUTS, PIECES_A_PHASE

WIDTH = 5
STALLED = 24
"""After so many plies without progress, a game is scored by material."""
_BITS = np.array(list(BIT.values()))


@njit
def start(position):
    """One in eight starts from scattered pieces, as a set position may."""
    position[:] = *START, 0
    if np.random.random() < 1 / 8:
        bits, size = np.random.permutation(_BITS), np.random.randint(2, 9)
        own, other = bits[:size].sum(), bits[12 : 12 + size + np.random.randint(-1, 2)].sum()
        kings = bits[np.random.random(len(bits)) < np.random.random() ** 2].sum() & (own | other)
        position[:3] = own, other, kings | own & CROWNING_ROW[0] | other & CROWNING_ROW[1]


@njit
def _shift(mask, by):
    return (mask << by if by > 0 else mask >> -by) & BOARD


@njit(_nrt=False)
def _movers(position, by):
    return position[0] if (by < 0) == position[3] else position[0] & position[2]


@njit(_nrt=False)
def _write(position, origin, target, taken, child):
    own, other, kings, side, stalled = position
    is_king = kings & origin
    kings = kings ^ origin ^ target if is_king else kings | target & CROWNING_ROW[side]
    child[0], child[1], child[2] = other ^ taken, own ^ origin ^ target, kings & ~taken
    child[3], child[4] = 1 - side, stalled + 1 if is_king and not taken else 0


@njit("i8(i8[::1], i8, i8, i8, i8[:, ::1], i8)", _nrt=False)
def _jump(position, origin, at, taken, out, count):
    before, empty = count, BOARD ^ position[0] ^ position[1] | origin
    for by in (4, 5, -4, -5):
        over = _shift(at, by) & position[1] & ~taken
        target = _shift(over, by) & empty
        if target and _movers(position, by) & origin:
            count = _jump(position, origin, target, taken | over, out, count)
    if count > before or count == len(out):
        return count
    _write(position, origin, at, taken, out[count])
    return count + 1


@njit(_nrt=False)
def _able(position):
    """The pieces that can capture, and those that can step."""
    empty, jumpers, steppers = BOARD ^ position[0] ^ position[1], 0, 0
    for by in (4, 5, -4, -5):
        jumpers |= _movers(position, by) & _shift(_shift(empty, -by) & position[1], -by)
        steppers |= _movers(position, by) & _shift(empty, -by)
    return jumpers, steppers


@njit(_nrt=False)
def children(position, out):
    jumpers, count = _able(position)[0], 0
    while jumpers:
        origin = jumpers & -jumpers
        jumpers ^= origin
        count = _jump(position, origin, origin, 0, out, count)
    if count:
        return count
    for by in (4, 5, -4, -5):
        origins = _movers(position, by) & _shift(BOARD ^ position[0] ^ position[1], -by)
        while origins:
            origin = origins & -origins
            origins ^= origin
            _write(position, origin, _shift(origin, by), 0, out[count])
            count += 1
    return count


@njit(_nrt=False)
def is_quiet(position):
    jumpers, steppers = _able(position)
    return not jumpers and steppers != 0


@njit(_nrt=False)
def inputs(position, out):
    own, other, kings, side, _ = position
    pieces, count = own | other, 0
    while pieces:
        bit, at = pieces & -pieces, trailing_zeros(pieces)
        pieces ^= bit
        square = at - at // 9
        kind = (64 if bit & other else 0) + (32 if bit & kings else 0)
        out[2 + count] = kind + (31 - square if side else square)
        count += 1
    out[0], out[1], out[2 + count] = (count - 1) // PIECES_A_PHASE, count + 1, INPUTS - 1


@njit
def adjudicate(position):
    if position[4] < STALLED:
        return np.nan
    return np.tanh(0.8 * (np.sum(_BITS & position[0] > 0) - np.sum(_BITS & position[1] > 0)))


RULES = Rules(start, children, is_quiet, inputs, adjudicate)
