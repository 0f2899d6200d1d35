"""The rules of Checkers on numpy arrays, to play thousands of games at once.

A batch of positions has three rows of bitboards: the pieces of the side to move, the other side's,
and all kings. The board is turned round after each move, so the side to move always plays as Black.
"""

import numpy as np
from numpy.typing import NDArray

from linkcable.engine.checkers.board import BLACK, BOARD, CROWNING_ROW

Ints = NDArray[np.int64]

_DIRECTIONS = (4, 5, -4, -5)
_REVERSED = np.array([int(f"{bits:012b}"[::-1], 2) for bits in range(1 << 12)])


def turned(masks: Ints) -> Ints:
    low, middle, high = (_REVERSED[masks >> by & 0xFFF] for by in (0, 12, 24))
    return low << 23 | middle << 11 | high >> 1


def can_capture(positions: Ints) -> NDArray[np.bool_]:
    return _jumpers(positions, positions[0]).any(axis=0)


def can_step(positions: Ints) -> NDArray[np.bool_]:
    return _steppers(positions).any(axis=0)


def children(positions: Ints) -> tuple[Ints, Ints]:
    """For each legal move: the index of its position, and the position that it leads to."""
    jumpers = _jumpers(positions, positions[0])
    parents, origins, by = _each(_steppers(positions) * ~jumpers.any(axis=0))
    found = [(parents, _moved(positions[:, parents], origins, _step(origins, by), 0))]
    parents = np.arange(positions.shape[1])
    while jumpers.any():
        index, origins, by = _each(jumpers)
        targets = _step(taken := _step(origins, by), by)
        parents, positions = parents[index], _moved(positions[:, index], origins, targets, taken)
        jumpers = _jumpers(positions, targets)
        ended = ~jumpers.any(axis=0)
        found.append((parents[ended], positions[:, ended]))
    own, other, kings = np.concatenate([each for _, each in found], axis=1)
    after = np.stack([other, own, kings | own & CROWNING_ROW[BLACK]])
    return np.concatenate([each for each, _ in found]), turned(after)


def _shift(masks: Ints, by: int) -> Ints:
    return masks << by if by > 0 else masks >> -by


def _step(bits: Ints, by: Ints) -> Ints:
    return bits << 5 + by >> 5


def _steppers(positions: Ints) -> Ints:
    """The pieces that can step, in a row for each direction."""
    own, other, kings = positions
    empty = BOARD ^ own ^ other
    return np.stack([(own if by > 0 else own & kings) & _shift(empty, -by) for by in _DIRECTIONS])


def _jumpers(positions: Ints, among: Ints) -> Ints:
    own, other, kings = positions
    empty = BOARD ^ own ^ other
    rows = np.stack([among & _shift(_shift(empty, -by) & other, -by) for by in _DIRECTIONS])
    rows[2:] &= kings
    return rows


def _each(rows: Ints) -> tuple[Ints, Ints, Ints]:
    """For each piece in each direction's row: its column, its bit, and that direction."""
    direction, column = np.nonzero(rows)
    masks, found = rows[direction, column], [np.zeros((3, 0), np.int64)]
    while len(masks):
        found.append(np.stack([direction, column, lowest := masks & -masks]))
        left = np.flatnonzero(masks := masks ^ lowest)
        direction, column, masks = direction[left], column[left], masks[left]
    direction, column, bits = np.concatenate(found, axis=1)
    return column, bits, np.array(_DIRECTIONS)[direction]


def _moved(positions: Ints, origins: Ints, targets: Ints, taken: Ints | int) -> Ints:
    own, other, kings = positions
    path = origins | targets
    return np.stack([own ^ path, other ^ taken, (kings ^ path * (kings & origins > 0)) & ~taken])
