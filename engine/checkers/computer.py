"""The computer's Checkers."""

from collections.abc import Sequence
from typing import Protocol

from linkcable.engine.checkers import board
from linkcable.engine.checkers.board import Move, Position, after, captures, legal_moves
from linkcable.engine.checkers.evaluation import evaluate
from linkcable.engine.options import Options
from linkcable.engine.search import TABLE_SIZE, WIN, Analysis, Level, Search, Spent, lost

LEVELS = {
    1: Level(depth=1, noise=100, quiescence=False),
    2: Level(depth=1, noise=155),
    3: Level(depth=3, noise=105),
    4: Level(depth=6, noise=30, time_share=0.25),
    5: Level(),
}


class State(Protocol):
    options: Options
    position: Position
    recent: list[Position]


class CheckersSearch(Search[Position, Move]):
    margin = 15
    prunes_from = 1
    scale = 120
    winning = 250
    after = staticmethod(after)

    def __init__(self, game: State, level: Level) -> None:
        super().__init__(game, level)
        self.root = game.position
        self._optional_capture: bool = game.options["optional_capture"]
        self._recent = game.recent.copy()
        self._seen = set(game.recent)
        """The positions of the game and of the line being searched. To repeat one is to draw."""
        self._horizon: dict[Position, tuple[int, Sequence[Position]]] = {}
        """Most positions at the horizon are reached several times."""
        self._progress = _progress(game.position)
        limit = WIN if game.options["play_on"] else board.QUIET_PLIES
        self._plies_left = limit + 1 - len(game.recent)

    def moves(self, node: Position) -> list[Move]:
        return legal_moves(node, self._optional_capture)

    def name(self, move: Move) -> str:
        return move.text

    def compare(self, name: str, spent: Spent, reply: int = 0) -> tuple[Analysis, int]:
        """A player who repeats a position once has lost nothing: only the third time draws."""
        self._seen = {each for each in self._seen if self._recent.count(each) > 1}
        return super().compare(name, spent, reply)

    def score(self, node: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Adds the draws, which need a king on each side. `super()` would slow every node."""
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

    def quiesce(self, node: Position, alpha: int, beta: int, ply: int) -> int:
        """Captures are played out first: the evaluation is for quiet positions."""
        if not node[0]:
            return lost(ply)
        if (known := self._horizon.get(node)) is None:
            known = self._look_at(node)
        top, children = known
        for child in children:
            if top >= beta:
                break
            top = max(top, -self.quiesce(child, -beta, -max(alpha, top), ply + 1))
        return top

    def _look_at(self, node: Position) -> tuple[int, Sequence[Position]]:
        """Its score if nothing is captured, and the position after each capture."""
        if len(self._horizon) >= TABLE_SIZE:
            self._horizon.clear()
        if self.level.quiescence and (pending := captures(node)):
            standing = evaluate(node) if self._optional_capture else -WIN
            self._horizon[node] = found = standing, tuple([after(node, move) for move in pending])
        else:
            self._horizon[node] = found = evaluate(node), ()
        return found


def _progress(position: Position) -> tuple[int, int]:
    """What changes with each capture and each move of a man, and with nothing else."""
    own, other, kings, _ = position
    return own ^ other ^ kings, kings.bit_count()
