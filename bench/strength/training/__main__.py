"""The command: trains one of the engine's networks from nothing, by self-play."""

from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from bench.strength.training import checkers, colony
from bench.strength.training.network import Network
from bench.strength.training.self_play import MOST_INPUTS, Rules, player
from linkcable.engine.checkers import evaluation
from linkcable.engine.colony import learned
from linkcable.engine.colony.board import Board

ENGINE = Path(__file__).parents[3] / "engine"
ROUND, BATCH = 1 << 16, 4096
"""A round plays so many positions, and then learns in batches."""
REMEMBERED = 40 * ROUND
"""The batches are drawn from so many of the latest positions."""
RATE = 0.004


class Stage(NamedTuple):
    depth: int
    rounds: int
    uses: int
    """How often a position is learned from, on average."""


class Plan(NamedTuple):
    file: str
    rules: Rules
    width: int
    shape: tuple[int, int, int]
    """The phases, the inputs and the units."""
    stages: list[Stage]


def _colony(size: int, *stages: Stage) -> Plan:
    board = Board(size)
    shape = learned.PHASES, learned.Inputs(board).count, 256
    return Plan(f"colony/network{size}.bin", colony.rules(board), size**2, shape, [*stages])


PLANS = {
    "checkers": Plan(
        file="checkers/network.bin",
        rules=checkers.RULES,
        width=checkers.WIDTH,
        shape=(evaluation.PHASES, evaluation.INPUTS, 512),
        stages=[Stage(1, 250, 1), Stage(2, 150, 2), Stage(3, 300, 4)],
    ),
    "colony3": _colony(3, Stage(1, 150, 2), Stage(3, 100, 6), Stage(5, 12, 24)),
    "colony4": _colony(4, Stage(1, 400, 2)),
    "colony5": _colony(5, Stage(1, 400, 3)),
}


@click.command()
@click.argument("name", type=click.Choice(list(PLANS)))
@click.option("--seed", default=1)
@click.option("--out", type=click.Path(path_type=Path), help="Instead of the engine's own file.")
def main(name: str, seed: int, out: Path | None) -> None:
    """Train a network, and rewrite its file."""
    plan, rng = PLANS[name], np.random.default_rng(seed)
    play, network = player(plan.rules, plan.width), Network(*plan.shape, rng)
    rounds = [stage for stage in plan.stages for _ in range(stage.rounds)]
    positions = np.zeros((REMEMBERED, MOST_INPUTS), np.int16)
    targets = np.zeros(REMEMBERED, np.float32)
    with click.progressbar(rounds) as progress:
        for done, stage in enumerate(progress):
            latest = slice(start := done * ROUND % REMEMBERED, start + ROUND)
            played = play(network.stored(), stage.depth, ROUND, rng.integers(1 << 31))
            positions[latest], targets[latest] = played
            filled, batches = min((done + 1) * ROUND, REMEMBERED), stage.uses * ROUND // BATCH
            for batch in rng.integers(filled, size=(batches, BATCH)):
                network.learn(positions[batch], targets[batch], RATE * (1 - done / len(rounds)))
    (out or ENGINE / plan.file).write_bytes(network.stored().tobytes())


if __name__ == "__main__":
    main()
