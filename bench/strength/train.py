"""Train the Checkers network from nothing, by self-play and temporal differences.

`python -m bench.strength.train` rewrites engine/checkers/network.bin.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from bench.strength.arrays import Ints, can_capture, can_step, children, turned
from linkcable.engine.checkers.board import BIT, CROWNING_ROW, START
from linkcable.engine.checkers.evaluation import INPUTS, PHASES, POINTS, PRECISION, UNITS

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).parents[2] / "engine/checkers/network.bin"
GAMES, PLIES, BATCH = 4096, 32, 1024
"""A round plays so many plies of so many games, and learns from them in batches."""
RATE = 0.004
LAMBDA = 0.7
DISCOUNT = 0.995
"""A quicker win is worth more, which teaches the network to make progress."""
STALLED = 24
"""After so many plies without progress, a game is scored by material."""
GAIN = 1 / 8
SIGNS = GAIN * np.resize(np.float32([1, -1]), UNITS)
"""The output weights are fixed, since the engine can only add and subtract the units."""


class Network:
    """For each phase, a row of weights for each kind of piece on each square, and one of biases."""

    def __init__(self, rng: np.random.Generator) -> None:
        # The last layer is added to every phase, so that each learns from the others' positions.
        self.layers = np.zeros((PHASES + 1, INPUTS, UNITS), np.float32)
        self.layers[-1] = rng.normal(0, 0.1, (INPUTS, UNITS))
        self._mean, self._square = np.zeros_like(self.layers), np.zeros_like(self.layers)

    @property
    def weights(self) -> Floats:
        return self.layers[:-1] + self.layers[-1]

    def __call__(self, positions: Ints) -> Floats:
        """The expected result for the side to move, from -1 to 1."""
        values, weights = np.empty(positions.shape[1], np.float32), self.weights
        for phase, index, inputs in _inputs(positions):
            units = inputs @ weights[phase]
            values[index] = np.maximum(units, 0, out=units) @ SIGNS
        return np.tanh(values)

    def __bytes__(self) -> bytes:
        return np.rint(self.weights * (GAIN * POINTS * PRECISION)).astype("<i2").tobytes()

    def learn(self, positions: Ints, targets: Floats, rate: float) -> None:
        """One step of Adam on the cross-entropy."""
        gradient, weights = np.zeros_like(self.layers), self.weights
        for phase, index, inputs in _inputs(positions):
            units = np.maximum(inputs @ weights[phase], 0)
            errors = np.tanh(units @ SIGNS) - targets[index]
            gradient[phase] += inputs.T @ ((units > 0) * errors[:, None]) * SIGNS
        gradient[-1] = gradient.sum(axis=0)
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient**2 + 1e-8 - self._square)
        self._mean[np.abs(self._mean) < 1e-20] = 0  # Subnormal numbers are very slow.
        self.layers -= rate * self._mean / (np.sqrt(self._square) + 1e-3)


def _inputs(positions: Ints) -> Iterator[tuple[int, Ints, Floats]]:
    """The inputs by phase, in pieces that fit the processor's cache."""
    own, other, kings = positions
    phases = (np.bitwise_count(own | other) - 1) // 6
    planes = np.stack([own & ~kings, own & kings, other & ~kings, other & kings], axis=1)
    octets = np.ones((len(own), 17), np.uint8)
    for each in range(4):
        octets[:, each:16:4] = planes >> 9 * each
    for phase in range(PHASES):
        members = np.flatnonzero(phases == phase)
        for start in range(0, len(members), 512):
            index = members[start : start + 512]
            bits = np.unpackbits(octets[index], axis=1, count=INPUTS, bitorder="little")
            yield phase, index, bits.astype(np.float32)


def values(network: Network, positions: Ints) -> Floats:
    """The network's values, once all captures have been played out."""
    found, pending = np.full(positions.shape[1], -1, np.float32), can_capture(positions)
    quiet = ~pending & can_step(positions)
    found[quiet] = network(positions[:, quiet])
    if pending.any():
        parents, after = children(positions[:, pending])
        np.maximum.at(found, np.flatnonzero(pending)[parents], -values(network, after))
    return found


def new_games(count: int, rng: np.random.Generator) -> Ints:
    """One in eight starts from scattered pieces, as a set position may."""
    bits = rng.permuted(np.tile(list(BIT.values()), (count, 1)), axis=1)[:, :24]
    sizes = rng.integers(2, 9, (count, 1))
    own = (bits[:, :12] * (np.arange(12) < sizes)).sum(axis=1)
    other = (bits[:, 12:] * (np.arange(12) < sizes + rng.integers(-1, 2, (count, 1)))).sum(axis=1)
    kings = (bits * (rng.random(bits.shape) < rng.random((count, 1)) ** 2)).sum(axis=1)
    kings = kings & (own | other) | own & CROWNING_ROW[0] | other & CROWNING_ROW[1]
    scattered = rng.random(count) < 1 / 8
    return np.where(scattered, np.stack([own, other, kings]), np.array(START[:3])[:, None])


class SelfPlay:
    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self._network, self._rng = network, rng
        self._positions = new_games(GAMES, rng)
        self._plies, self._quiet = np.zeros((2, GAMES), np.int64)

    def round(self) -> tuple[Ints, Floats]:
        """The quiet positions of the next plies, each with its TD(lambda) target."""
        steps = [self._step() for _ in range(PLIES)]
        targets, later = [], -steps[-1][2]
        for _, best, chosen, result in reversed(steps):
            later = np.where(np.isnan(result), later, result)
            # Measured from the chosen move, so that exploring does not lower the target.
            later = DISCOUNT * np.clip(best + LAMBDA * (-later - chosen), -1, 1)
            targets.append(later)
        positions = np.concatenate([step[0] for step in reversed(steps)], axis=1)
        quiet = ~can_capture(positions) & can_step(positions)
        return positions[:, quiet], np.concatenate(targets)[quiet].astype(np.float32)

    def _step(self) -> tuple[Ints, Floats, Floats, Floats]:
        """Play a ply of each game.

        Returns the positions, the values of their best and their chosen moves, and where a game
        has ended, its result for the next side.
        """
        before, rng = self._positions, self._rng
        parents, after = children(before)
        worth = -values(self._network, after)
        noise = np.where(self._plies < 8, 0.15, np.where(rng.random(GAMES) < 0.04, 0.5, 0.015))
        noisy = worth + noise[parents] * rng.standard_normal(len(worth))
        best, top = np.full((2, GAMES), -np.inf)
        np.maximum.at(best, parents, worth.astype(float))
        np.maximum.at(top, parents, noisy)
        picks, picked = np.zeros(GAMES, np.int64), np.flatnonzero(noisy == top[parents])
        picks[parents[picked]] = picked
        now = after[:, picks]

        own, other = np.bitwise_count(now[:2]).astype(int)
        men_stayed = turned(before[0] & ~before[2]) == now[1] & ~now[2]
        self._quiet = (self._quiet + 1) * (men_stayed & ~can_capture(before))
        self._plies += 1
        result = np.where(self._quiet >= STALLED, np.tanh(0.6 * (own - other)), np.nan)
        result[~can_step(now) & ~can_capture(now)] = -1
        ended = ~np.isnan(result)
        now[:, ended] = new_games(int(ended.sum()), rng)
        self._positions, self._plies[ended], self._quiet[ended] = now, 0, 0
        return before, np.maximum(best, -1), worth[picks], result


@click.command()
@click.option("--rounds", default=600, type=click.IntRange(1), help="Each takes about 1.5 s.")
@click.option("--seed", default=1)
@click.option("--out", default=SHIPPED, type=click.Path(path_type=Path))
def main(rounds: int, seed: int, out: Path) -> None:
    rng = np.random.default_rng(seed)
    network = Network(rng)
    games = SelfPlay(network, rng)
    with click.progressbar(range(rounds)) as progress:
        for done in progress:
            positions, targets = games.round()
            for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH):
                network.learn(positions[:, batch], targets[batch], RATE * (1 - done / rounds))
    out.write_bytes(bytes(network))


if __name__ == "__main__":
    main()
