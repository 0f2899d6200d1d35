"""Other Checkers programs, as commands for a match.

py-draughts is under the GPL, so it is never imported beside linkcable.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from linkcable.client.player import Player

HERE = Path(__file__).parent

Peer = Callable[..., Any]
"""Sends its keyword arguments as a request, and returns the reply."""


def py_draughts() -> Player:
    uv = ("uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable)
    command = (*uv, "--with", "py-draughts==1.10.1", str(HERE / "py_draughts.py"))
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True)  # which installs it
    return Player("py-draughts", command, level=0)


def rapid_draughts() -> Player:
    subprocess.run(("npm", "install", "--silent", "--no-package-lock"), cwd=HERE, check=True)
    return Player("rapid-draughts", ("node", str(HERE / "rapid_draughts.mjs")), level=0)


@contextmanager
def py_draughts_perft() -> Iterator[Peer]:
    """The process ends when its input does."""
    pipe = subprocess.PIPE
    with subprocess.Popen(py_draughts().command, stdin=pipe, stdout=pipe, text=True) as process:

        def ask(**request: object) -> Any:
            assert process.stdin and process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask
