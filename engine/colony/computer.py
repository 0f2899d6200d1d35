"""The computer's Colony.

With three or four seats it makes a best-reply search: its opponents form one side, and between
two of its own moves the one with the most harmful reply plays.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random

from linkcable.engine.colony.board import Position, owner
from linkcable.engine.colony.evaluation import Evaluation
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import Choice, View
from linkcable.engine.search import PAUSE, Level, Search, lost

LEVELS = {
    1: Level(depth=1, noise=100, quiescence=False),
    2: Level(depth=1, noise=40),
    3: Level(depth=2, noise=20),
    4: Level(depth=4, noise=8, patience=0.2),
    5: Level(),
}
CHAINS = 4
"""How many chain reactions in a row are followed beyond the horizon."""

Node = tuple[Position, int, int, bool]
"""A position, the hexes of the side to move and of the other, and whether the computer moves."""
Move = tuple[int, int]
"""A seat and a hex."""

WIPED_OUT: Node = ((b"", ()), 0, 0, False)
"""Stands for every node in which the side to move has just lost its last hex."""

_evaluation = cache(Evaluation)


@dataclass(frozen=True)
class ColonyComputer:
    level: int
    rng: Random

    def __call__(self, view: View, seat: int, spent: Callable[[], float]) -> Choice:
        assert isinstance(view, Colony)
        search = ColonySearch(view, seat, LEVELS[self.level], spent)
        _, cell = search.best(search.node(view.position, True), self.rng)
        return Choice(view.board.names[cell], PAUSE)


class ColonySearch(Search[Node, Move]):
    margin = 30

    def __init__(self, game: Colony, seat: int, level: Level, spent: Callable[[], float]) -> None:
        super().__init__(level, spent)
        self._board = game.board
        self._evaluation = _evaluation(game.board)
        # Quiet moves commute, so the same leaf comes up again and again.
        self._evaluate = lru_cache(maxsize=1 << 16)(self._evaluation)
        self._seat = seat
        self._rivals = [other for other in game.playing if other != seat]

    def node(self, position: Position, my_turn: bool) -> Node:
        owned = position[1]
        mine, theirs = owned[self._seat], 0
        for rival in self._rivals:
            theirs |= owned[rival]
        return (position, mine, theirs, True) if my_turn else (position, theirs, mine, False)

    def moves(self, node: Node) -> list[Move]:
        if node is WIPED_OUT:
            return []
        position, _, _, my_turn = node
        seats = [self._seat] if my_turn else self._rivals
        return [(seat, cell) for seat in seats for cell in self._board.open_to(position, seat)]

    def after(self, node: Node, move: Move) -> Node:
        position, _, other, my_turn = node
        child = self.node(self._board.sow(position, *move, other), not my_turn)
        return WIPED_OUT if other and not child[1] else child

    def judge(self, node: Node, alpha: int, beta: int, ply: int, chains: int = CHAINS) -> int:
        """Where ripe hexes of both sides touch, the side to move may set them off, or not."""
        if node is WIPED_OUT:
            return lost(ply)
        position, own, other, _ = node
        top = self._evaluate(position[0], own, other)
        if top >= beta or not (chains and self.level.quiescence):
            return top
        for cell in self._evaluation.fuses(position[0], own, other):
            self.mind_the_time()
            child = self.after(node, (owner(position, cell) or 0, cell))
            top = max(top, -self.judge(child, -beta, -max(alpha, top), ply + 1, chains - 1))
            if top >= beta:
                break
        return top
