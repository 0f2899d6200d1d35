"""Games of a network against itself, and what each position in them should have been worth."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from bench.strength.training.network import value

LAMBDA = 0.7
DISCOUNT = 0.995
"""A quicker win is worth more, which teaches the network to make progress."""
MOST_PLIES, MOST_MOVES, MOST_DEPTH, MOST_INPUTS = 400, 64, 40, 40


class Rules(NamedTuple):
    """Compiled functions of a position, which is a row of integers. `start` fills one in."""

    start: Callable[..., None]
    children: Callable[..., int]
    """Writes the position after each move, and returns their number. With none, it is lost."""
    is_quiet: Callable[..., bool]
    """Whether the network may judge it as it stands."""
    inputs: Callable[..., None]
    adjudicate: Callable[..., float]
    """The result of a game that should stop here, or else NaN."""


def player(rules: Rules, width: int) -> Any:
    """Compile `play` for a game whose positions are so wide."""
    start, children, is_quiet, inputs, adjudicate = rules

    # Counting references to the arrays would take most of the time, so `_nrt` is off.
    @njit("f8(i2[:, :, ::1], i8[::1], i8, f8, f8, i8[:, :, ::1], i2[::1], i2[::1])", _nrt=False)
    def search(weights, position, depth, alpha, beta, stack, found, units):
        if depth <= 0 and is_quiet(position):
            inputs(position, found)
            return value(weights, found, units)
        count = children(position, stack[0])
        depth, top = depth - (count > 1), -1.0
        for index in range(count):
            low, high = -beta, -max(alpha, top)
            score = -search(weights, stack[0, index], depth, low, high, stack[1:], found, units)
            top = max(top, score)
            if top >= beta:
                break
        return top

    @njit
    def choose(weights, moves, depth, noise, stack, found, units):
        """The best move's value, then the value and the index of the best with noise added."""
        guesses = np.empty(len(moves))
        for index in range(len(moves)):
            guesses[index] = search(weights, moves[index], 0, -1.0, 1.0, stack, found, units)
        best, chosen, pick, top = -1.0, -1.0, 0, -np.inf
        for index in np.argsort(guesses):
            bonus, score = noise * np.random.standard_normal(), -guesses[index]
            if depth > 1:
                floor = min(best, top - bonus)
                score = -search(weights, moves[index], depth - 1, -1.0, -floor, stack, found, units)
            best = max(best, score)
            if score + bonus > top:
                chosen, pick, top = score, index, score + bonus
        return best, chosen, pick

    @njit
    def play(weights, depth, wanted, seed):
        """The inputs of so many quiet positions, and the TD(lambda) target of each."""
        np.random.seed(seed)
        stack = np.zeros((MOST_DEPTH, MOST_MOVES, width), np.int64)
        scratch = stack[1:], np.zeros(MOST_INPUTS, np.int16), np.zeros(weights.shape[2], np.int16)
        positions = np.zeros((wanted + MOST_PLIES, MOST_INPUTS), np.int16)
        targets, kept = np.zeros(len(positions), np.float32), 0
        game, values = np.zeros((MOST_PLIES + 1, width), np.int64), np.zeros((MOST_PLIES, 2))
        while kept < wanted:
            start(game[0])
            plies, result = 0, np.nan
            while np.isnan(result) and plies < MOST_PLIES:
                count = children(game[plies], stack[0])
                if not count:
                    result = -1.0
                    break
                noise = 0.15 if plies < 8 else 0.5 if np.random.random() < 0.05 else 0.015
                best, chosen, pick = choose(weights, stack[0, :count], depth, noise, *scratch)
                values[plies] = best, chosen
                plies += 1
                game[plies] = stack[0, pick]
                result = adjudicate(game[plies])
            later = 0.0 if np.isnan(result) else result
            for ply in range(plies - 1, -1, -1):
                # Measured from the chosen move, so that exploring does not lower the target.
                best, chosen = values[ply]
                later = DISCOUNT * min(max(best + LAMBDA * (-later - chosen), -1), 1)
                if is_quiet(game[ply]):
                    inputs(game[ply], positions[kept])
                    targets[kept] = later
                    kept += 1
        return positions[:wanted], targets[:wanted]

    return play
