"""Games between two players at equal time, and what they add up to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from linkcable.engine.checkers.ballots import BALLOTS
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import Act, Computer
from linkcable.engine.options import Value
from linkcable.engine.turns import TurnGame

DATA = Path(__file__).parent / "data"

Player = Callable[[TurnGame, float], tuple[str, float]]
"""Given a game and the seconds allowed, a move and the seconds used."""
Opening = Callable[[], TurnGame]
"""Sets up the same game each time that it is called."""


def timed(computer: Computer) -> Player:
    """Time is processor time, so that other work on the machine favours neither side."""

    def player(game: TurnGame, seconds: float) -> tuple[str, float]:
        assert game.turn is not None
        start = process_time()
        choice = computer(game, game.turn, lambda: (process_time() - start) / seconds)
        return choice.move, process_time() - start

    return player


def play(game: TurnGame, move: str) -> None:
    assert game.turn is not None
    game.apply(Act("move", game.turn, move))


def opening(kind: type[TurnGame], moves: Sequence[str], **options: Value) -> Opening:
    def set_up() -> TurnGame:
        game = kind(kind.validate_options(options), 2)
        for move in moves:
            play(game, move)
        return game

    return set_up


def checkers_openings(rng: Random) -> Iterator[Opening]:
    ballots = BALLOTS.copy()
    rng.shuffle(ballots)
    return cycle(opening(Checkers, ballot) for ballot in ballots)


def colony_openings(rng: Random, *sizes: int) -> Iterator[Opening]:
    """Two seeds each, on random hexes."""
    for size in cycle(sizes):
        yield opening(Colony, rng.sample(opening(Colony, (), size=size)().moves(), 4), size=size)


@dataclass
class Result:
    points: list[float] = field(default_factory=list)
    """The first player's, game by game."""
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    """What each player used, move by move."""

    @property
    def share(self) -> float:
        return fmean(self.points)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds near 100% too. With draws it errs on the wide side."""
        doubt = 1.96**2 / len(self.points)
        spread = sqrt(doubt * self.share * (1 - self.share) + doubt**2 / 4)
        middle = self.share + doubt / 2
        return (middle - spread) / (1 + doubt), (middle + spread) / (1 + doubt)

    def __str__(self) -> str:
        won, drawn, lost = map(self.points.count, (1, 0.5, 0))
        low, high = self.interval
        first, second = (1000 * fmean(used) for used in self.seconds)
        return (
            f"{self.share:.1%} ({low:.0%} to {high:.0%}), +{won} ={drawn} -{lost}, "
            f"{first:.1f} and {second:.1f} ms a move"
        )


def match(
    first: Player, second: Player, openings: Iterable[Opening], games: int, seconds: float
) -> Result:
    """Play each opening with both colours. Forced moves are made for the players, and not timed."""
    result = Result()
    for set_up in islice(openings, (games + 1) // 2):
        for seat in (0, 1):
            game = set_up()
            while not game.outcome:
                move, *others = game.moves()
                if others:
                    who = game.turn != seat
                    move, used = (first, second)[who](game, seconds)
                    result.seconds[who].append(used)
                play(game, move)
            result.points.append(0.5 if game.outcome.drawn else game.outcome.winner == seat)
    return result
