"""The games that the load plays: random ones, the same in every run."""

from functools import cache
from random import Random
from typing import Any

from linkcable.engine.catalog import find_game
from linkcable.engine.game import Act
from linkcable.engine.options import Value
from linkcable.engine.turns import TurnGame

CLOCK = "10+5"


def random_games(name: str, count: int, **given: Value) -> dict[str, Any]:
    """The part of a plan that says what to play. No game is drawn, as draw rules differ."""
    kind, rng = find_game(name), Random(0)
    options, games = kind.validate_options({"clock": CLOCK, **given}), []
    while len(games) < count:
        game, moves = kind(options, 2), []
        assert isinstance(game, TurnGame)
        while not game.outcome:
            moves.append(rng.choice(game.moves()))
            game.apply(Act("move", game.turn or 0, moves[-1]))
        if not game.outcome.drawn:
            games.append(moves)
    return {"game": name, "options": options, "games": games}


@cache
def checkers() -> dict[str, Any]:
    return random_games("checkers", 2000)


@cache
def checkers_as_paths() -> dict[str, Any]:
    """The same games as the peers take them: each move is the squares visited, from 0."""
    games = [
        [[int(square) - 1 for square in move.replace("x", "-").split("-")] for move in game]
        for game in checkers()["games"]
    ]
    return {"games": games}
