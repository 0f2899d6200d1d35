"""Each measurement prints its figure beside its target."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from statistics import median

import click

from bench.strength import peers
from bench.strength.match import (
    DATA,
    Opening,
    Player,
    Result,
    checkers_openings,
    colony_openings,
    match,
    opening,
    timed,
)
from bench.strength.perft import speeds
from bench.strength.plain import SeedCounter
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import LEVELS, Game

Finding = tuple[str, bool]
"""A line of the report, and whether it meets its target."""


@dataclass
class Trial:
    games: int
    seconds: float
    rng: Random

    def computer(self, kind: type[Game], level: int = LEVELS[-1]) -> Player:
        return timed(kind.computer(level, Random(self.rng.random())))

    def match(self, first: Player, second: Player, openings: Iterator[Opening]) -> Result:
        return match(first, second, openings, self.games, self.seconds)


def perft(trial: Trial) -> Iterator[Finding]:
    with peers.py_draughts() as peer:
        rounds = [speeds(peer) for _ in range(5)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = sorted(a / b for a, b in rounds)
    yield (
        f"Perft beside py-draughts (target 2 times): {median(ratios):.2f} times "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}), {ours:,.0f} and {theirs:,.0f} leaves a second",
        median(ratios) >= 2,
    )


def checkers(trial: Trial) -> Iterator[Finding]:
    for name, start, target in (
        ("py-draughts", peers.py_draughts, 0.85),
        ("rapid-draughts", peers.rapid_draughts, 0.67),
    ):
        with start() as peer:
            openings = checkers_openings(trial.rng)
            result = trial.match(trial.computer(Checkers), peers.seated(peer), openings)
        yield f"Checkers against {name} (target {target:.0%}): {result}", result.share >= target


def solved(trial: Trial) -> Iterator[Finding]:
    """One move in each position is quick, so this gives the full second of a real game."""
    cases = json.loads((DATA / "colony-solved.json").read_text())
    player = trial.computer(Colony)
    kept = sum(
        player(opening(Colony, case["moves"], size=3)(), 1.0)[0] in case["winning"]
        for case in cases
    )
    yield f"Colony keeps a solved win (target 58): {kept} of {len(cases)}", kept >= 58


def colony(trial: Trial) -> Iterator[Finding]:
    for size in (4, 5, 6):
        plain = timed(SeedCounter(trial.rng))
        result = trial.match(trial.computer(Colony), plain, colony_openings(trial.rng, size))
        yield f"Colony {size} against seed counting (target 80%): {result}", result.share >= 0.8


def levels(trial: Trial) -> Iterator[Finding]:
    """A level beats the one below if its whole interval lies above 50%."""
    for kind, openings in (
        (Checkers, checkers_openings(trial.rng)),
        (Colony, colony_openings(trial.rng, 4, 5)),
    ):
        for low, high in pairwise(LEVELS):
            result = trial.match(trial.computer(kind, high), trial.computer(kind, low), openings)
            yield f"{kind.title} level {high} against {low}: {result}", result.interval[0] > 0.5


PARTS: dict[str, Callable[[Trial], Iterator[Finding]]] = {
    part.__name__: part for part in (perft, checkers, solved, colony, levels)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", default=100, type=click.IntRange(2), help="Games in each match.")
@click.option("--seconds", default=0.02, type=click.FloatRange(0.001), help="Time for each move.")
@click.option("--seed", default=1, help="Picks the openings.")
def main(parts: tuple[str, ...], games: int, seconds: float, seed: int) -> None:
    """Measure the computer players, in all parts or those named. Exits 1 if a target is missed."""
    missed = False
    for part in parts or PARTS:
        for line, met in PARTS[part](Trial(games, seconds, Random(seed))):
            click.echo(f"{'met   ' if met else 'MISSED'} {line}")
            missed |= not met
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
