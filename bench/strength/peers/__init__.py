"""Other Checkers programs, each in a process of its own: a line of JSON in, a line out.

py-draughts is under the GPL, so it is never imported beside linkcable.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from bench.strength.match import Player
from linkcable.engine.checkers.board import squares
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import write_fen
from linkcable.engine.turns import TurnGame

HERE = Path(__file__).parent

Peer = Callable[..., Any]
"""Sends its keyword arguments as a request, and returns the reply."""


def py_draughts() -> AbstractContextManager[Peer]:
    uv = ("uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable)
    return _started(*uv, "--with", "py-draughts==1.10.1", "py_draughts.py")


def rapid_draughts() -> AbstractContextManager[Peer]:
    subprocess.run(("npm", "install", "--silent", "--no-package-lock"), cwd=HERE, check=True)
    return _started("node", "rapid_draughts.mjs")


def seated(peer: Peer, **settings: object) -> Player:
    def player(game: TurnGame, seconds: float) -> tuple[str, float]:
        assert isinstance(game, Checkers)
        history = [move for move, _ in game.recap(None)]
        reply = peer(fen=write_fen(game.position), moves=history, seconds=seconds, **settings)
        taken = set(reply["taken"])
        moves = [move for move in game.legal.values() if move.path[0] == reply["origin"]]
        exact = [m for m in moves if (m.path[-1], {*squares(m.taken)}) == (reply["target"], taken)]
        # rapid-draughts stops a king short of its starting square. Finish the capture for it.
        longer = [move for move in moves if taken < set(squares(move.taken))]
        return (exact or longer)[0].text, reply["seconds"]

    return player


@contextmanager
def _started(*command: str) -> Iterator[Peer]:
    """The process ends when its input does."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=HERE, stdin=pipe, stdout=pipe, text=True) as process:

        def ask(**request: object) -> Any:
            assert process.stdin and process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            if not (reply := process.stdout.readline()):
                raise RuntimeError(f"{' '.join(command[-2:])} ended without an answer.")
            return json.loads(reply)

        yield ask
