"""Alpha-beta search for a game of two sides, deepened until the time is up.

A score is for the side to move, and 100 is about one man in Checkers. A search lasts for one move
and keeps nothing, so a takeback, a rematch or other options cannot mislead the next one.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from linkcable.engine.game import Choice

Node = TypeVar("Node", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)
Spent = Callable[[], float]

PAUSE = 0.4
"""Seconds that a move should appear to take, so that a person can follow it."""
MAX_DEPTH = 60
TABLE_SIZE = 1 << 18

WIN = 10_000_000
DELAY = 10_000
"""What each ply of waiting takes off a win. It outweighs any noise, so that wins get finished."""
DECIDED = WIN // 2


class Level(NamedTuple):
    """How well to play. A weak level errs as people do: it searches less deep, and adds noise."""

    depth: int = MAX_DEPTH
    noise: int = 0
    """The most by which it may overrate a move."""
    time_share: float = 1.0
    """The share of the thinking time that it uses."""
    quiescence: bool = True
    """Whether it plays out pending captures before it evaluates a position."""


class Analysis(NamedTuple):
    score: int
    line: list[str]


class OutOfTime(Exception): ...


def lost(ply: int) -> int:
    """The score of a side that has lost, `ply` moves from now."""
    return ply * DELAY - WIN


class Search(ABC, Generic[Node, Move]):
    """One decision. A game supplies its moves and its evaluation."""

    root: Node
    margin: ClassVar[int]
    """How far one more ply is likely to shift a score."""
    prunes_from: ClassVar[int] = 3
    """The least depth at which ProbCut is tried."""
    scale: int
    """A score's expected result, from -1 to 1, is tanh(score / scale)."""
    winning = DECIDED
    """The score from which a game is safely won, though the end is not in sight."""

    def __init__(self, game: Any, level: Level) -> None:
        self.level, self._score = level, 0
        self._spent: Spent = lambda: 0
        self._table: dict[Node, tuple[int, int, int, Move]] = {}
        """The transposition table: depth searched, bounds on the score, and the best move."""
        self._history: defaultdict[Move, int] = defaultdict(int)
        """The history heuristic: moves that have caused cutoffs are tried first."""

    @classmethod
    def choose(cls, level: Level, rng: Random, game: Any, _: int, spent: Spent) -> Choice:
        return Choice(cls(game, level).analyse(rng, spent).line[0], PAUSE)

    @abstractmethod
    def moves(self, node: Node) -> list[Move]:
        """A new list of the moves. A side with none has lost."""

    @abstractmethod
    def after(self, node: Node, move: Move, /) -> Node: ...

    @abstractmethod
    def name(self, move: Move) -> str: ...

    @abstractmethod
    def quiesce(self, node: Node, alpha: int, beta: int, ply: int) -> int:
        """The score at the horizon."""

    def analyse(self, rng: Random, spent: Spent) -> Analysis:
        """A forced move is not searched, and a proven win or loss is searched no deeper."""
        moves, depth, self._spent = self.moves(self.root), 0, spent
        rng.shuffle(moves)
        noise = {move: rng.randint(0, self.level.noise) for move in moves}
        with suppress(OutOfTime):
            while len(moves) > 1 and depth < self.level.depth and abs(self._score) < -lost(depth):
                self._search_root(moves, noise, depth + 1)
                depth += 1
        return self._analysis(self._score, moves[0], depth)

    def compare(self, name: str, spent: Spent, reply: int = 0) -> tuple[Analysis, int]:
        """The best play, and the score of the move so named, both at the same depth.

        The first ply is searched whatever the time. Once a win is proven, the rest goes to finding
        out whether the named move wins too. `reply` is the opponent's score after that move, which
        is used if it is a proven win or loss.
        """
        moves = sorted(self.moves(self.root), key=lambda move: self.name(move) != name)
        played, noise, latest = moves[0], dict.fromkeys(moves, 0), -_delayed(reply, 1)
        child = self.after(self.root, played)
        with suppress(OutOfTime):
            for depth in range(1, self.level.depth + 1):
                if abs(latest) < DECIDED:
                    latest = -self.score(child, depth - 1, -WIN, WIN, 1)
                if abs(latest) > DECIDED and played in moves:
                    moves.remove(played)
                if moves and max(latest, self._score) < DECIDED:
                    try:
                        self._search_root(moves, noise, depth)
                    except OutOfTime:
                        if self._score < DECIDED:
                            raise
                    best = self._analysis(self._score, moves[0], depth)
                    if moves[0] == played:
                        latest = self._score
                if not moves or latest > DECIDED or latest >= self._score:
                    best = self._analysis(latest, played, depth)
                score, self._spent = latest, spent
                if min(abs(score), abs(best.score)) > DECIDED:
                    break
        return best, score

    def _analysis(self, score: int, move: Move, depth: int) -> Analysis:
        line, node = [move], self.root
        while len(line) < depth and (entry := self._table.get(node := self.after(node, line[-1]))):
            line.append(entry[3])
        return Analysis(score, list(map(self.name, line)))

    def _search_root(self, moves: list[Move], noise: dict[Move, int], depth: int) -> None:
        """Bring each better move to the front as it is found, so an unfinished pass counts too."""
        top = -WIN
        for index, move in enumerate(moves.copy()):
            self.check_time()
            child, floor = self.after(self.root, move), top - noise[move]
            if index and -self.score(child, depth - 1, -floor - 1, -floor, 1) <= floor:
                continue
            moves.insert(0, moves.pop(index))
            score = -self.score(child, depth - 1, -WIN, -floor, 1)
            if score > floor or not index:
                self._score, top = score, score + noise[move]
            else:  # The full window did not confirm the null window's result.
                moves.insert(index, moves.pop(0))

    def check_time(self) -> None:
        if self._spent() >= self.level.time_share:
            raise OutOfTime

    def score(self, node: Node, depth: int, alpha: int, beta: int, ply: int) -> int:
        """A node's score if it lies between alpha and beta, or else a bound on it."""
        if depth <= 0:
            return self.quiesce(node, alpha, beta, ply)
        self.check_time()

        searched, low, high, table_move = self._table.get(node, (0, -WIN, WIN, None))
        if searched >= depth or low > DECIDED or high < -DECIDED:
            if (low := _delayed(low, ply)) >= beta:
                return low
            if (high := _delayed(high, ply)) <= alpha:
                return high

        # ProbCut: off the main line, a shallow search far above beta replaces the deep one. It
        # skips a subclass's `score`, which would take the same node for a repetition.
        if depth >= self.prunes_from and beta - alpha == 1 and abs(beta) < DECIDED:
            bound = beta + self.margin * depth
            if Search.score(self, node, depth * 2 // 5, bound - 1, bound, ply) >= bound:
                return beta

        if not (moves := self.moves(node)):
            return lost(ply)
        child_depth = depth - 1 if len(moves) > 1 else depth  # A forced move costs no depth.
        moves.sort(key=self._history.__getitem__, reverse=True)
        if table_move is not None:
            moves.insert(0, moves.pop(moves.index(table_move)))

        top, floor, best = -WIN, alpha, moves[0]
        for index, move in enumerate(moves):
            child = self.after(node, move)
            # A later move is probably worse, so it gets a null window and less depth first.
            reduced = index > 2 and child_depth > 1
            if index:
                score = -self.score(child, child_depth - reduced, -floor - 1, -floor, ply + 1)
            if not index or (score > floor and (reduced or score < beta)):
                score = -self.score(child, child_depth, -beta, -floor, ply + 1)
            if score > top:
                top = score
            if score > floor:
                floor, best = score, move
            if score >= beta:
                self._history[move] += depth * depth
                break

        if len(self._table) >= TABLE_SIZE:
            self._table.clear()
        stored = _delayed(top, -ply)
        low, high = stored if top > alpha else -WIN, stored if top < beta else WIN
        self._table[node] = depth, low, high, best
        return top


def _delayed(score: int, plies: int) -> int:
    """The table counts the plies to a win from its own node, and the search from the root."""
    return score if abs(score) < DECIDED else score + (-plies if score > 0 else plies) * DELAY
