"""A player that is a program: a built-in level, a function in a Python file, or any command."""

import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.game import LEVELS
from linkcable.engine.text import printable
from linkcable.protocol.requests import LONGEST_NAME

ADAPTER = (sys.executable, "-P", "-m", "linkcable.client.players.adapter")


class Player(NamedTuple):
    name: str
    command: tuple[str, ...]
    level: int
    """For all but a built-in level, a number that stands for it in saved seats and on the wire.

    Only the command line turns such a number back into a program.
    """

    @classmethod
    def built_in(cls, level: int) -> "Player":
        return cls(f"CPU {level}", (*ADAPTER, str(level)), level)

    @classmethod
    def read(cls, text: str) -> "Player":
        """As `3`, `greedy.py:greedy` or `node bot.js`."""
        text = text.strip()
        command: tuple[str, ...]
        if re.fullmatch(r"-?\d*", text):
            if text not in map(str, LEVELS):
                raise Illegal(f"There is no level {quoted(text)}. They go from 1 to {LEVELS[-1]}.")
            return cls.built_in(int(text))
        if function := re.fullmatch(r"(?is)(.+\.py):(\w+)", text):
            if not (file := Path(function[1])).is_file():
                raise Illegal(f"There is no file {quoted(function[1])}.")
            name, command = function[2], (*ADAPTER, str(file.resolve()), function[2])
        else:
            command = _command(text)
            files = [Path(word) for word in command[1:] if Path(word[:200]).is_file()]
            name = (files[0] if files else Path(command[0])).stem
        number = LEVELS.stop + crc32(text.encode(errors="replace"))
        return cls(printable(name)[:LONGEST_NAME], command, number)

    @property
    def is_built_in(self) -> bool:
        return self.level in LEVELS

    @property
    def is_adapted(self) -> bool:
        return self.command[: len(ADAPTER)] == ADAPTER


def _command(text: str) -> tuple[str, ...]:
    """No shell reads it. On Windows, a backslash is no escape."""
    try:
        program, *arguments = shlex.split(
            text.replace("\\", "\\\\") if sys.platform == "win32" else text
        )
    except ValueError as error:
        raise Illegal(f"Cannot read the command {quoted(text)}: {str(error).lower()}.") from None
    if not (found := shutil.which(program)):
        raise Illegal(
            f"There is no program {quoted(program)} to run. A player is a level such as 3,"
            ' a function such as bot.py:choose, or a command such as "python3 bot.py".'
        )
    return found, *arguments
