"""The computer's Colony.

With three or four seats it makes a best-reply search: its opponents form one side, and between
two of its own moves the one with the most harmful reply plays.
"""

from functools import cache, lru_cache
from typing import Protocol

from linkcable.engine.colony.board import Board, Position, owner
from linkcable.engine.colony.evaluation import Evaluation
from linkcable.engine.colony.learned import SIZES, LearnedEvaluation
from linkcable.engine.search import Level, Search, lost

LEVELS = {
    1: Level(depth=1, noise=100, quiescence=False),
    2: Level(depth=1, noise=40),
    3: Level(depth=2, noise=20),
    4: Level(depth=4, noise=8, time_share=0.2),
    5: Level(),
}
LEAST_LEARNED_DEPTH = 4
"""The levels that search less do without a network, with which they would be too strong."""
CHAINS = 4
"""How many chain reactions in a row are followed beyond the horizon."""

Node = tuple[Position, int, int, bool]
"""A position, the hexes of the side to move and of the other, and whether the computer moves."""
Move = tuple[int, int]
"""A seat and a hex."""

WIPED_OUT: Node = ((b"", ()), 0, 0, False)
"""Stands for every node in which the side to move has just lost its last hex."""

_evaluation = cache(Evaluation)
_learned = cache(LearnedEvaluation)


class State(Protocol):
    board: Board
    position: Position
    playing: list[int]
    turn: int | None


class ColonySearch(Search[Node, Move]):
    margin = 30
    scale = 140

    def __init__(self, game: State, level: Level) -> None:
        super().__init__(game, level)
        self._board = game.board
        self._evaluation = _evaluation(game.board)
        has_network = game.board.size in SIZES and len(game.position[1]) == 2
        is_learned = has_network and level.depth >= LEAST_LEARNED_DEPTH
        if is_learned:
            self.scale, self.winning = 200, 300
        judge = _learned(game.board) if is_learned else self._evaluation
        # Quiet moves commute, so the same leaf is reached many times.
        self._evaluate = lru_cache(maxsize=1 << 16)(judge)
        self._seat = game.turn or 0
        self._rivals = [other for other in game.playing if other != game.turn]
        self.root = self.node(game.position, True)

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

    def name(self, move: Move) -> str:
        return self._board.names[move[1]]

    def quiesce(self, node: Node, alpha: int, beta: int, ply: int, chains: int = CHAINS) -> int:
        """Where ripe hexes of both sides touch, the side to move may explode them, or not."""
        if node is WIPED_OUT:
            return lost(ply)
        position, own, other, _ = node
        top = self._evaluate(position[0], own, other)
        if top >= beta or not (chains and self.level.quiescence):
            return top
        for cell in self._evaluation.triggers(position[0], own, other):
            self.check_time()
            child = self.after(node, (owner(position, cell) or 0, cell))
            top = max(top, -self.quiesce(child, -beta, -max(alpha, top), ply + 1, chains - 1))
            if top >= beta:
                break
        return top
