"""Colony for two, for the trainer.

A position is the seeds in each hex, counted as negative if they are the other side's.
"""

import numpy as np
from numba import njit

from bench.strength.training.self_play import Rules
from linkcable.engine.colony.board import Board
from linkcable.engine.colony.learned import PHASES, Inputs


def rules(board: Board) -> Rules:
    cells, capacity = len(board.names), np.array(board.capacity)
    neighbours = np.array([np.resize(around, 6) for around in board.neighbours])
    first_row, full = np.array(Inputs(board).first_of_hex), Inputs(board).a_side

    @njit(_nrt=False)
    def _sow(position, cell, child):
        """The child is seen from the other side, so the mover's seeds are negative in it."""
        rivals = 0
        for each in range(cells):
            child[each] = -position[each]
            rivals += position[each] < 0
        child[cell] -= 1
        is_settled = -child[cell] < capacity[cell]
        while rivals and not is_settled:
            is_settled = True
            for source in range(cells):
                if -child[source] >= capacity[source]:
                    is_settled = False
                    child[source] += capacity[source]
                    for target in neighbours[source, : capacity[source]]:
                        rivals -= child[target] > 0
                        child[target] = -abs(child[target]) - 1

    @njit(_nrt=False)
    def is_quiet(position):
        """Anything but a lost game."""
        theirs = 0
        for seeds in position:
            if seeds > 0:
                return True
            theirs -= seeds
        return theirs < 2

    @njit(_nrt=False)
    def children(position, out):
        count = 0
        for cell in range(cells if is_quiet(position) else 0):
            if position[cell] >= 0:
                _sow(position, cell, out[count])
                count += 1
        return count

    @njit
    def start(position):
        """Most start from a few random seeds, as a match's games do."""
        position[:] = 0
        for turn, cell in enumerate(np.random.permutation(cells)[: np.random.randint(5)]):
            position[cell] = 1 if turn % 2 else -1

    @njit(_nrt=False)
    def inputs(position, out):
        count = total = 0
        for cell, seeds in enumerate(position):
            if seeds:
                out[2 + count] = first_row[cell] + abs(seeds) - 1 + (full if seeds < 0 else 0)
                count += 1
                total += abs(seeds)
        out[0], out[1] = total * PHASES // (full + 1), count + 1
        out[2 + count] = 2 * full + total % 2

    @njit
    def adjudicate(position):
        return np.nan

    return Rules(start, children, is_quiet, inputs, adjudicate)
