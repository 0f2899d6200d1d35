"""The computer's Checkers."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from linkcable.engine.checkers.board import Move, Position, after, captures, legal_moves
from linkcable.engine.checkers.evaluation import evaluate
from linkcable.engine.checkers.game import QUIET_PLIES, Checkers
from linkcable.engine.game import Choice, View
from linkcable.engine.search import PAUSE, WIN, Level, Search, lost

LEVELS = {
    1: Level(depth=1, noise=40, quiescence=False),
    2: Level(depth=1, noise=40),
    3: Level(depth=3, noise=35),
    4: Level(depth=7, noise=8, patience=0.25),
    5: Level(),
}


@dataclass(frozen=True)
class CheckersComputer:
    level: int
    rng: Random

    def __call__(self, view: View, seat: int, spent: Callable[[], float]) -> Choice:
        assert isinstance(view, Checkers)
        search = CheckersSearch(view, LEVELS[self.level], spent)
        return Choice(search.best(view.position, self.rng).text, PAUSE)


class CheckersSearch(Search[Position, Move]):
    margin = 10
    after = staticmethod(after)

    def __init__(self, game: Checkers, level: Level, spent: Callable[[], float]) -> None:
        super().__init__(level, spent)
        self._optional_capture: bool = game.options["optional_capture"]
        self._seen = set(game.recent)
        """The positions of the game and of the line being searched. To repeat one is to draw."""
        self._progress = _progress(game.position)
        self._plies_left = WIN if game.options["play_on"] else QUIET_PLIES + 1 - len(game.recent)

    def moves(self, node: Position) -> list[Move]:
        return legal_moves(node, self._optional_capture)

    def score(self, node: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Adds the draws, which need a king on each side. `super()` is slow for a call this hot."""
        own, other, kings, _ = node
        if not (own & kings and other & kings):
            return Search.score(self, node, depth, alpha, beta, ply)
        if node in self._seen:
            return 0
        if ply >= self._plies_left and _progress(node) == self._progress:
            return 0 if self.moves(node) else lost(ply)
        self._seen.add(node)
        score = Search.score(self, node, depth, alpha, beta, ply)
        self._seen.remove(node)
        return score

    def judge(self, node: Position, alpha: int, beta: int, ply: int) -> int:
        """Captures are played out first: in the middle of an exchange, counting means nothing."""
        if not node[0]:
            return lost(ply)
        if not (self.level.quiescence and (pending := captures(node))):
            return evaluate(node)
        top = evaluate(node) if self._optional_capture else -WIN
        for move in pending:
            if top >= beta:
                break
            top = max(top, -self.judge(after(node, move), -beta, -max(alpha, top), ply + 1))
        return top


def _progress(position: Position) -> tuple[int, int]:
    """What changes with each capture and each move of a man, and with nothing else."""
    own, other, kings, _ = position
    return own ^ other ^ kings, kings.bit_count()
