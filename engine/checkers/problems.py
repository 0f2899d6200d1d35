"""Judging an attempt at a problem, and defending against it."""

from random import Random

from linkcable.engine.checkers.computer import CheckersSearch
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.search import DECIDED, Analysis, Level, Spent


def lead(game: Checkers, seat: int) -> int:
    """How many more pieces a seat has."""
    own, other, _, side = game.position
    return (own.bit_count() - other.bit_count()) * (1 if side == seat else -1)


def best_play(game: Checkers, spent: Spent) -> Analysis:
    return CheckersSearch(game, Level()).analyse(Random(0), spent)


def is_hopeless(game: Checkers, score: int, lead_at_start: int) -> bool:
    """Whether the side to move may resign: it is lost, and the problem has cost it a piece."""
    behind = lead(game, 1 - game.position[3]) > max(lead_at_start, 0)
    quiet = not any(move.taken for move in game.legal.values())
    return behind and quiet and score <= -CheckersSearch.winning


def failure(game: Checkers, move: str, spent: Spent, *, to_win: bool) -> str:
    """Why a move fails the problem, if the search can tell that it does."""
    best, score = CheckersSearch(game, Level()).compare(move, spent)
    winning = CheckersSearch.winning
    if score < -DECIDED or (score < -winning and best.score > -winning / 2):
        return f"{move} loses"
    if to_win and best.score >= winning and score < winning / 3:
        return f"{move} lets the win go"
    return ""
