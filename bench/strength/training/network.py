"""A network in training: its weights as floats, and gradient descent on them."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from linkcable.engine.network import PRECISION

Floats = NDArray[np.float32]
Inputs = NDArray[np.int16]
"""For each position: its phase, the number of inputs that are on, and those inputs."""

GAIN = 1 / 8
"""The output weights are this and its negative in turn: the engine can only add and subtract."""
POINTS = 200
"""The score for an output of 1, whose expected result is tanh(1)."""
STORED = GAIN * POINTS * PRECISION


class Network:
    def __init__(self, phases: int, inputs: int, units: int, rng: np.random.Generator) -> None:
        # The last layer is added to every phase, so that each learns from the others' positions.
        self._layers = np.zeros((phases + 1, inputs, units), np.float32)
        self._layers[-1] = rng.normal(0, 0.1, (inputs, units))
        self._mean, self._square = np.zeros_like(self._layers), np.zeros_like(self._layers)

    def stored(self) -> NDArray[np.int16]:
        """The weights as the engine reads them."""
        return np.rint((self._layers[:-1] + self._layers[-1]) * STORED).astype("<i2")

    def learn(self, positions: Inputs, targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        gradient = np.zeros_like(self._layers)
        _add_gradient(self._layers[:-1] + self._layers[-1], positions, targets, gradient)
        gradient[-1] = gradient.sum(axis=0)
        arrays = self._layers, gradient, self._mean, self._square
        _descend(*map(np.ravel, arrays), np.float32(rate))


@njit(fastmath=True, _nrt=False)
def value(weights, position, units):
    """The expected result for the side to move, from -1 to 1, by the stored weights."""
    phase, total = position[0], np.int32(0)
    for unit in range(len(units)):
        units[unit] = 0
    for at in range(2, 2 + position[1]):
        row = position[at]
        for unit in range(len(units)):
            units[unit] += weights[phase, row, unit]
    for pair in range(len(units) // 2):
        total += np.int32(max(units[2 * pair], 0) - max(units[2 * pair + 1], 0))
    return np.tanh(total / (POINTS * PRECISION))


@njit(fastmath=True)
def _add_gradient(weights, positions, targets, gradient):
    size = weights.shape[2]
    units, signs = np.empty(size, np.float32), np.full(size, GAIN, np.float32)
    signs[1::2] = -GAIN
    for index, target in enumerate(targets):
        phase, rows = positions[index, 0], positions[index, 2 : 2 + positions[index, 1]]
        units[:] = 0
        for row in rows:
            for unit in range(size):
                units[unit] += weights[phase, row, unit]
        output = np.float32(0)
        for unit in range(size):
            output += max(units[unit], np.float32(0)) * signs[unit]
        error = np.tanh(output) - target
        for unit in range(size):
            units[unit] = error * signs[unit] if units[unit] > 0 else np.float32(0)
        for row in rows:
            for unit in range(size):
                gradient[phase, row, unit] += units[unit]


@njit(fastmath=True, error_model="numpy")
def _descend(weights, gradient, mean, square, rate):
    for at in range(len(weights)):
        # The tiny terms keep both averages from becoming subnormal numbers, which are very slow.
        slope = gradient[at] + np.float32(1e-12)
        mean[at] += np.float32(0.1) * (slope - mean[at])
        square[at] += np.float32(0.005) * (slope * slope + np.float32(1e-8) - square[at])
        weights[at] -= rate * mean[at] / (np.sqrt(square[at]) + np.float32(1e-3))
