"""Fit Colony's evaluation to games that the computer plays against itself.

`python -m bench.strength.tune` prints the next WEIGHTS for engine/colony/evaluation.py.
"""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from linkcable.client.timer import timer
from linkcable.engine.colony import evaluation as colony
from linkcable.engine.colony.evaluation import Weights
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import LEVELS
from linkcable.engine.turns import TurnGame

Array = NDArray[np.float64]
Judge = Callable[[Any], Any]
"""Scores a game as it stands, for the side to move."""
Played = tuple[list[TurnGame], float]
"""The moments of a game, and the points that the first seat got."""

SCALE = 70
"""The score at which the odds of winning are e to 1."""
TRUST = 0.9
"""A position is labelled by those after it, each counting this much of the last: TD(lambda)."""
STIFFNESS = 10.0
"""Holds the weights of rare features where they were."""


def judge(weights: Weights) -> Judge:
    evaluation = cache(lambda board: colony.Evaluation(board, weights))

    def score(game: Colony) -> int:
        assert game.turn is not None
        seeds, owned = game.position
        return evaluation(game.board)(seeds, owned[game.turn], owned[1 - game.turn])

    return score


def self_play(sizes: Sequence[int], seconds: float, rng: Random) -> Iterator[Played]:
    """A few random moves at the start bring in the lopsided positions that a search also meets."""
    for size in cycle(sizes):
        game, moments = Colony(Colony.validate_options({"size": size})), list[TurnGame]()
        for move in next(Colony.openings(game.options, rng)):
            game.make(move)
        computer = game.computer(LEVELS[-1], rng)
        random_moves = rng.randrange(8)
        while not game.outcome:
            if (random_moves := random_moves - 1) >= 0:
                game.make(rng.choice(game.moves()))
                continue
            moments.append(copy(game))
            game.make(computer(game, game.turn or 0, timer(seconds)).move)
        if moments:
            yield moments, game.outcome.winner == 0


def shaped(like: Weights, values: Any) -> Weights:
    rest = iter(values)
    return {
        name: (tuple(islice(rest, len(early))), tuple(islice(rest, len(late))))
        for name, (early, late) in like.items()
    }


def fit(weights: Weights, games: Sequence[Played]) -> Weights:
    """Logistic regression, with the labels renewed at each step."""
    start = np.array([weight for rows in weights.values() for row in rows for weight in row])
    identity = np.eye(len(start))
    moments = [moment for game, _ in games for moment in game]
    signs = np.array([-1 if moment.turn else 1 for moment in moments])
    scores = signs * np.array(list(map(judge(weights), moments))) / SCALE
    # A score is linear in the weights, so with unit vectors for weights it is the feature vector.
    # The vectors are long so that the evaluation's rounding is lost in them.
    probe = judge(shaped(weights, identity * 1e9))
    features = signs[:, None] * np.array(list(map(probe, moments))) / 1e9

    # The loss never curves more sharply than this, so no step overshoots.
    step = np.linalg.inv(features.T @ features / 4 + STIFFNESS * identity)
    shift = np.zeros(len(start))
    for _ in range(150):
        hopes = (1 + np.tanh((scores + features @ shift) / 2)) / 2
        shift += step @ (features.T @ (_labels(hopes, games) - hopes) - STIFFNESS * shift)
    return shaped(weights, map(round, start + shift * SCALE))


def _labels(hopes: Array, games: Sequence[Played]) -> Array:
    labels, later = [], reversed(hopes.tolist())
    for moments, label in reversed(games):
        for hope in islice(later, len(moments)):
            labels.append(label)
            label = TRUST * label + (1 - TRUST) * hope
    return np.array(labels[::-1])


def written(weights: Weights) -> str:
    lines = ["WEIGHTS: Weights = {"]
    for name, rows in weights.items():
        lines.append(f'    "{name}": (')
        for row in rows:
            lines += textwrap.wrap(
                f"{row},", 100, initial_indent=" " * 8, subsequent_indent=" " * 9
            )
        lines.append("    ),")
    return "\n".join([*lines, "}"])


@click.command()
@click.option("--games", default=2000, type=click.IntRange(1), help="Games to play.")
@click.option("--seconds", default=0.002, type=click.FloatRange(0.0001), help="Time for each move.")
@click.option("--seed", default=1, help="Picks the openings.")
def main(games: int, seconds: float, seed: int) -> None:
    rng = Random(seed)
    played = list(islice(self_play((6, 7), seconds, rng), games))
    click.echo(written(fit(colony.WEIGHTS, played)))


if __name__ == "__main__":
    main()
