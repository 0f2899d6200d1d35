"""The speed of the Checkers rules beside py-draughts', counting the leaves of the same trees."""

import json
from pathlib import Path
from time import process_time

from bench.strength.peers import Peer
from linkcable.engine.checkers.board import Position, after, legal_moves
from linkcable.engine.checkers.notation import read_fen

POSITIONS = Path(__file__).parents[2] / "tests" / "data" / "checkers-perft.json"


def perft(position: Position, depth: int) -> int:
    """The last ply is counted in bulk and nothing is hashed, here and in the peer."""
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    leaves = 0
    for move in moves:
        leaves += perft(after(position, move), depth - 1)
    return leaves


def speeds(peer: Peer) -> tuple[float, float]:
    """Leaves a second, ours and the peer's, taking turns at each position."""
    total, ours, theirs = 0, 0.0, 0.0
    for case in json.loads(POSITIONS.read_text()):
        fen, depth, expected = case["fen"], len(case["nodes"]), case["nodes"][-1]
        start = process_time()
        leaves = perft(read_fen(fen), depth)
        seconds = process_time() - start
        if leaves != expected:
            raise RuntimeError(f"{fen} has {expected} leaves, not {leaves}.")
        reply = peer(fen=fen, depth=depth)
        if reply["leaves"] == leaves:  # It miscounts a few trees, which are then not the same work.
            total, ours, theirs = total + leaves, ours + seconds, theirs + reply["seconds"]
    return total / ours, total / theirs
