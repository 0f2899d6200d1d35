"""The one way to run a player: ask its process for a move, or else say what went wrong."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import json

from linkcable.client.player import Player
from linkcable.client.players.adapter import NO_MOVE
from linkcable.client.players.process import LONGEST_LINE, Process
from linkcable.client.players.sight import AdaptedQuestion, Question, Sight
from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import printable

FaultKind = Literal["crash", "timeout", "illegal"]

MOVES_AHEAD = 25
"""A player on a clock spends no more than this fraction of its time on a move."""
GRACE, GRACE_SHARE = 0.25, 0.25
"""A move is late once it has overrun by these seconds, and by this share of its time."""
BUILT_IN_GRACE = 60
"""A built-in level is late only if it has hung, and never because the machine is busy."""
ERROR_LINES = 12
LONGEST_LOG = 1 << 20
NEVER_ANSWERED = "Does it read one line at a time, and flush each line that it prints?"
ENDED_EARLY = "It must answer each line of its input, for as long as they come."
ONE_LINE = "It must print one line for each move, and anything else to standard error."

_encode = json.Encoder().encode


class Fault(Illegal):
    """The text follows the player's name."""

    def __init__(self, kind: FaultKind, text: str, errors: list[str]) -> None:
        super().__init__(text)
        self.kind, self.errors = kind, errors
        """The last lines of its standard error."""


class Answer(NamedTuple):
    move: str
    pause: float
    """Seconds that a person would take over it."""
    seconds: float | None
    """Those that it took, unless it is the first since the process started."""


def thinking_time(seconds: float, left: int | None) -> float:
    """`left` is the milliseconds on the player's clock, if there is one."""
    return seconds if left is None else min(seconds, max(left, 1) / 1000 / MOVES_AHEAD)


def log_of(folder: Path, name: str) -> Path:
    """The file that keeps a player's standard error."""
    return folder / "bots" / (re.sub(r"\W+", "-", name) + ".log")


class Runner:
    """After a fault its process is stopped, and the next question starts another."""

    def __init__(self, player: Player, log: Path | None = None) -> None:
        self.player, self._log = player, log
        self._is_adapted = player.is_adapted
        self._process: Process | None = None
        self._is_closed = False
        self._has_answered = False
        self._told: tuple[Sight | None, int] = None, 0
        """The sight that the adapter has a view of, and how many of its facts."""

    def start(self) -> Process:
        if self._is_closed:
            raise Fault("crash", "was stopped.", [])
        if not self._process:
            try:
                self._process = Process(self.player.command, self._keep_errors)
            except OSError as error:
                raise Fault("crash", f"cannot be started: {error.strerror}.", []) from None
        return self._process

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def question(self, sight: Sight, seconds: float) -> bytes:
        if not self._is_adapted:
            position = sight.view.rows(), sight.view.moves(), sight.history
            return _encode(Question(sight.game, sight.options, sight.seat, *position, seconds))
        (before, count), self._told = self._told, (sight, len(sight.facts))
        start = None if before is sight else (sight.game, sight.options, sight.seats, sight.seed)
        facts = sight.facts[0 if start else count :]
        return _encode(AdaptedQuestion(start, sight.seat, facts, seconds))

    def ask(self, question: bytes, seconds: float) -> Answer:
        """Blocks. Raises Fault."""
        process = self._process or self.start()
        grace = BUILT_IN_GRACE if self.player.is_built_in else GRACE + GRACE_SHARE * seconds
        line, taken = process.ask(question + b"\n", seconds + grace)
        if not line and process.is_late:
            advice = "" if self._is_adapted or self._has_answered else f" {NEVER_ANSWERED}"
            raise self.fault("timeout", f"did not answer within its {seconds:.3g} s.{advice}")
        if not line and self._is_adapted and process.status == NO_MOVE:
            raise self.fault("illegal", "returned no move.")
        if not line:
            advice = "" if self._is_adapted or process.status else f" {ENDED_EARLY}"
            raise self.fault("crash", f"ended with exit status {process.status}.{advice}")
        self._has_answered = True
        if len(line) == LONGEST_LINE:
            raise self.fault("illegal", f"printed a line of more than {LONGEST_LINE} bytes.")
        text = line.decode("utf-8-sig", "replace").strip()
        if self._is_adapted:
            move, _, pause = text.rpartition("\t")
            return Answer(move, float(pause), taken)
        return Answer(text, 0, taken)

    def refused(self, move: str, why: str) -> Fault:
        advice = "" if self._is_adapted else f" {ONE_LINE}"
        return self.fault("illegal", f"played {quoted(move)}: {why}{advice}")

    def fault(self, kind: FaultKind, text: str) -> Fault:
        """Stop the process, and describe what it did."""
        lines = process.errors.splitlines() if (process := self._stop()) else []
        return Fault(kind, text, [printable(line[:200]) for line in lines[-ERROR_LINES:]])

    def _stop(self) -> Process | None:
        process, self._process, self._told = self._process, None, (None, 0)
        if process:
            process.stop()
        return process

    def _keep_errors(self, data: bytes) -> None:
        if self._log:
            with suppress(OSError):
                self._log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with self._log.open("ab") as file:
                    file.write(data[: max(0, LONGEST_LOG - file.tell())])
