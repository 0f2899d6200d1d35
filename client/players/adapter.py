"""Makes a command of a built-in level, or of a function in a Python file."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from random import Random
from typing import Any

from msgspec import json

from linkcable.client.players.sight import AdaptedQuestion
from linkcable.client.timer import timer
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Choice

Bot = Callable[[Any, int, Callable[[], float]], str | Choice]
"""Gets the game's view, its seat, and a function for the share of its thinking time now gone."""
NO_MOVE = 65
"""The exit status after a function has returned something that is no move."""
LOADING = "LINKCABLE_LOADING"
"""Set in the environment while a function's file is being run."""


class Loaded(SystemExit):
    """Stops a file that goes on to call `play`, since its function is to play here."""


def as_choice(answer: object) -> Choice:
    if isinstance(answer, str | Choice):
        return answer if isinstance(answer, Choice) else Choice(answer)
    advice = " Is a return missing?" if answer is None else ""
    raise Illegal(f"The bot's function returned {answer!r:.60}, and not a move as text.{advice}")


def _load(file: Path, name: str) -> Bot:
    spec = spec_from_loader(file.stem, SourceFileLoader(file.stem, str(file)))
    assert spec and spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    sys.path.insert(0, str(file.parent))
    sys.argv, os.environ[LOADING] = [str(file), ""], "yes"
    with suppress(Loaded):
        spec.loader.exec_module(module)
    del os.environ[LOADING]
    function: Bot | None = getattr(module, name, None)
    if not callable(function):
        sys.exit(f"{file.name} has no function called {name}.")
    return function


def _print_own_frames(_: object, error: BaseException, __: object) -> None:
    """A traceback begins in the bot's own code."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(("<frozen", __file__)):
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def _main(source: str, name: str = "") -> None:
    """Each answer is a move, a tab and its pause. Whatever the function prints goes to stderr."""
    answers, rng = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8"), Random()
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.excepthook = _print_own_frames
    function = _load(Path(source), name) if name else None
    for kind in () if function else GAMES.values():
        kind.computer(int(source), rng)  # its code is loaded now, and not on the first move's time
    for question in map(json.Decoder(AdaptedQuestion).decode, sys.stdin.buffer):
        spent = timer(question.seconds)
        if question.start:
            game, options, seats, seed = question.start
            view = GAMES[game].view(options, seats, question.seat)
            bot = function or GAMES[game].computer(int(source), Random(seed))
        for fact, at in question.facts:
            view.hear(fact, at)
        answer = bot(view, question.seat, spent)
        try:
            move, pause = as_choice(answer)
        except Illegal as error:
            print(error)
            sys.exit(NO_MOVE)
        with suppress(BrokenPipeError):
            print(" ".join(move.split()), pause, sep="\t", file=answers)


if __name__ == "__main__":
    from linkcable.client.players import adapter  # so that `Loaded` is the class that others see

    adapter._main(*sys.argv[1:])
