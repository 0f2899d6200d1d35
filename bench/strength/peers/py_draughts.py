# mypy: ignore-errors
"""Answers for py-draughts: its engine's move, or its perft. Runs in an environment of its own."""

import json
import sys
from time import process_time

from draughts import AmericanBoard, SimpleEngine
from draughts.boards._core import CORE_AMERICAN
from loguru import logger

START = "B:W21-32:B1-12"


class EnglishBoard(AmericanBoard):
    """The library's board, with compulsory captures and a draw after 40 moves each."""

    @property
    def legal_moves(self):
        return self._legal_moves_from_core(CORE_AMERICAN, max_capture=False)

    @property
    def is_draw(self):
        return self.halfmove_clock >= 80 or self.is_threefold_repetition


class PunctualEngine(SimpleEngine):
    """The library's engine looks at the time only every 2,048 nodes: several moves' worth."""

    deadline = 0.0

    def negamax(self, board, depth, *rest):
        if depth > 0 and process_time() >= self.deadline:
            self.stop_search = True
        return super().negamax(board, depth, *rest)


def perft(board, depth):
    moves = board.legal_moves
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        board.push(move)
        leaves += perft(board, depth - 1)
        board.pop()
    return leaves


def count(fen, depth):
    board = EnglishBoard.from_fen(fen)
    start = process_time()
    return {"leaves": perft(board, depth), "seconds": process_time() - start}


def choose(engine, moves, seconds):
    board = EnglishBoard.from_fen(START)
    for text in moves:
        board.push(next(move for move in board.legal_moves if str(move) == text))
    engine.deadline = process_time() + seconds
    return str(engine.get_best_move(board))


def main():
    logger.remove()
    plies = sys.maxsize
    for request in map(json.loads, sys.stdin):
        if "depth" in request:
            print(json.dumps(count(request["fen"], request["depth"])), flush=True)
            continue
        if len(request["history"]) <= plies:  # A new game. Within one, it keeps its table.
            engine = PunctualEngine(depth_limit=40)
        plies = len(request["history"])
        print(choose(engine, request["history"], request["seconds"]), flush=True)


if __name__ == "__main__":
    main()
