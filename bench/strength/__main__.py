"""Each measurement prints its figure beside its target."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import median

import click

from bench.strength import peers
from bench.strength.perft import speeds
from linkcable.client.player import Player
from linkcable.client.players.match import Match, options_for, play
from linkcable.client.players.scores import Score
from linkcable.client.timer import timer
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import LEVELS
from linkcable.engine.options import Value

HERE = Path(__file__).parent
BEST = Player.built_in(LEVELS[-1])

Finding = tuple[str, bool]
"""A line of the report, and whether it meets its target."""


@dataclass
class Trial:
    games: int
    seconds: float
    seed: int

    def match(self, game: str, first: Player, second: Player, **given: Value) -> tuple[Score, str]:
        """The first player's score, also in words."""
        options = options_for(game, given)
        match = Match(game, options, [first, second], self.games, self.seconds, self.seed)
        scores = score, other = Score(), Score()
        for played in play(match, jobs=1):
            if played.fault:
                raise RuntimeError(played.fault)
            for seat, number in enumerate(played.fixture.players):
                scores[number].add(played, seat)
        low, high = score.interval
        return score, (
            f"{score.share:.1%} ({low:.0%} to {high:.0%}), +{score.won} ={score.drawn}"
            f" -{score.lost}, {score.milliseconds:.1f} and {other.milliseconds:.1f} ms a move"
        )


def perft(trial: Trial) -> Iterator[Finding]:
    with peers.py_draughts_perft() as peer:
        rounds = [speeds(peer) for _ in range(5)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = sorted(a / b for a, b in rounds)
    yield (
        f"Perft beside py-draughts (target 2 times): {median(ratios):.2f} times "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}), {ours:,.0f} and {theirs:,.0f} leaves a second",
        median(ratios) >= 2,
    )


def checkers(trial: Trial) -> Iterator[Finding]:
    for peer, target in (peers.py_draughts(), 0.85), (peers.rapid_draughts(), 0.67):
        score, words = trial.match("checkers", BEST, peer)
        yield f"Checkers against {peer.name} (target {target:.0%}): {words}", score.share >= target


def solved(trial: Trial) -> Iterator[Finding]:
    """One move in each position is quick, so this gives the full second of a real game."""
    cases, kept = json.loads((HERE / "data" / "colony-solved.json").read_text()), 0
    computer = Colony.computer(LEVELS[-1], Random(trial.seed))
    for case in cases:
        game = Colony(Colony.validate_options({"size": 3}))
        for move in case["moves"]:
            game.make(move)
        kept += computer(game, game.turn or 0, timer(1.0)).move in case["winning"]
    yield f"Colony keeps a solved win (target 58): {kept} of {len(cases)}", kept >= 58


def colony(trial: Trial) -> Iterator[Finding]:
    plain = Player.read(f"{HERE / 'plain.py'}:count_seeds")
    for size in (4, 5, 6):
        score, words = trial.match("colony", BEST, plain, size=size)
        yield f"Colony {size} against seed counting (target 80%): {words}", score.share >= 0.8


def levels(trial: Trial) -> Iterator[Finding]:
    """A level beats the one below if its whole interval lies above 50%."""
    for game, (low, high) in product(("checkers", "colony"), pairwise(LEVELS)):
        score, words = trial.match(game, Player.built_in(high), Player.built_in(low))
        yield f"{game} level {high} against {low}: {words}", score.interval[0] > 0.5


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
        for line, met in PARTS[part](Trial(games, seconds, seed)):
            click.echo(f"{'met   ' if met else 'MISSED'} {line}")
            missed |= not met
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
