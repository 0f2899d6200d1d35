"""Looking ahead in a game of two sides: alpha-beta, deepened until the time is up.

A score is for the side to move, and 100 is about one man in Checkers. A search lasts for one move
and keeps nothing, so a takeback, a rematch or other options cannot mislead the next one.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import ClassVar, Generic, NamedTuple, TypeVar

Node = TypeVar("Node", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)

PAUSE = 0.4
"""Seconds that a move should appear to take, so that a person can follow it."""
MAX_DEPTH = 60
TABLE_SIZE = 1 << 18

WIN = 10_000_000
DELAY = 10_000
"""What each ply of waiting takes off a win. It outweighs any noise, so that wins get finished."""
DECIDED = WIN // 2


class Level(NamedTuple):
    """How well to play. A weak level errs as people do: it looks less far, and judges roughly."""

    depth: int = MAX_DEPTH
    noise: int = 0
    """The most by which it may overrate a move."""
    patience: float = 1.0
    """The share of the thinking time that it uses."""
    quiescence: bool = True
    """Whether it plays out pending captures before it judges a position."""


Weights = Mapping[str, tuple[Sequence[int], Sequence[int]]]
"""Rows of an evaluation's weights by name, each for the start of a game and for its end."""


def blend(weights: Weights, left: int, whole: int) -> dict[str, list[int]]:
    """The weights for a game of which `left` parts in `whole` are still to come."""
    return {
        name: [
            (early * left + late * (whole - left)) // whole
            for early, late in zip(*rows, strict=True)
        ]
        for name, rows in weights.items()
    }


class OutOfTime(Exception):
    pass


def lost(ply: int) -> int:
    """The score of a side that has lost, `ply` moves from now."""
    return ply * DELAY - WIN


class Search(ABC, Generic[Node, Move]):
    """One decision. A game supplies its moves and its judgement."""

    margin: ClassVar[int]
    """How far one more ply is likely to shift a score."""

    def __init__(self, level: Level, spent: Callable[[], float]) -> None:
        self.level = level
        self._spent = spent
        self._table: dict[Node, tuple[int, int, int, Move]] = {}
        """The transposition table: depth searched, bounds on the score, and the best move."""
        self._history: defaultdict[Move, int] = defaultdict(int)
        """How well each move has done anywhere in the tree, which is the order to try them in."""

    @abstractmethod
    def moves(self, node: Node) -> list[Move]:
        """A new list of the moves. A side with none has lost."""

    @abstractmethod
    def after(self, node: Node, move: Move, /) -> Node: ...

    @abstractmethod
    def judge(self, node: Node, alpha: int, beta: int, ply: int) -> int:
        """The score at the horizon."""

    def best(self, root: Node, rng: Random) -> Move:
        moves = self.moves(root)
        rng.shuffle(moves)
        noise = {move: rng.randint(0, self.level.noise) for move in moves}
        with suppress(OutOfTime):
            for depth in range(1, self.level.depth + 1):
                if len(moves) == 1 or abs(self._promote(root, moves, noise, depth)) >= -lost(depth):
                    break  # There is no choice, or the end of the game is in sight.
        return moves[0]

    def _promote(self, root: Node, moves: list[Move], noise: dict[Move, int], depth: int) -> int:
        """Bring each better move to the front as it is found, so an unfinished pass counts too."""
        top = -WIN
        for index, move in enumerate(moves.copy()):
            self.mind_the_time()
            child, bar = self.after(root, move), top - noise[move]
            if index and -self.score(child, depth - 1, -bar - 1, -bar, 1) <= bar:
                continue
            moves.insert(0, moves.pop(index))
            score = -self.score(child, depth - 1, -WIN, -bar, 1)
            if score > bar or not index:
                top = score + noise[move]
            else:  # The closer look did not bear out the quick one.
                moves.insert(index, moves.pop(0))
        return top

    def mind_the_time(self) -> None:
        if self._spent() >= self.level.patience:
            raise OutOfTime

    def score(self, node: Node, depth: int, alpha: int, beta: int, ply: int) -> int:
        """A node's score if it lies between alpha and beta, or else a bound on it."""
        if depth <= 0:
            return self.judge(node, alpha, beta, ply)
        self.mind_the_time()

        favourite = None
        if known := self._table.get(node):
            searched, low, high, favourite = known
            if searched >= depth or low > DECIDED or high < -DECIDED:
                if (low := _deferred(low, ply)) >= beta:
                    return low
                if (high := _deferred(high, ply)) <= alpha:
                    return high

        # Off the main line, a shallow search that is far ahead stands in for the deep one. It is
        # the same node again, so it goes round whatever a game does on entering one.
        if depth >= 3 and beta - alpha == 1 and abs(beta) < DECIDED:
            bar = beta + self.margin * depth
            if Search.score(self, node, depth * 2 // 5, bar - 1, bar, ply) >= bar:
                return beta

        moves = self.moves(node)
        if not moves:
            return lost(ply)
        below = depth  # A forced move costs no depth.
        if len(moves) > 1:
            below -= 1
            moves.sort(key=self._history.__getitem__, reverse=True)
            if favourite is not None:
                moves.remove(favourite)
                moves.insert(0, favourite)

        top, bar, best = -WIN, alpha, moves[0]
        for index, move in enumerate(moves):
            child = self.after(node, move)
            if index:
                # A later move is probably worse: try to show that cheaply.
                cut = index > 2 and below > 1
                score = -self.score(child, below - cut, -bar - 1, -bar, ply + 1)
                if score > bar and (cut or score < beta):
                    score = -self.score(child, below, -beta, -bar, ply + 1)
            else:
                score = -self.score(child, below, -beta, -bar, ply + 1)
            if score > top:
                top = score
                if score > bar:
                    bar, best = score, move
                    if score >= beta:
                        self._history[move] += depth * depth
                        break

        if len(self._table) >= TABLE_SIZE:
            self._table.clear()
        kept = _deferred(top, -ply)
        self._table[node] = depth, kept if top > alpha else -WIN, kept if top < beta else WIN, best
        return top


def _deferred(score: int, plies: int) -> int:
    """The table counts the way to a win from its own node, and the search from the root."""
    if -DECIDED < score < DECIDED:
        return score
    return score - plies * DELAY if score > 0 else score + plies * DELAY
