"""A player that is a program: a built-in level, a function in a Python file, or any command."""

import ast
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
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

    file: Path | None = None
    """The script or the program, by which players of one name are told apart."""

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
            file, name = Path(function[1]), function[2]
            _check_function(file, name)
            command = *ADAPTER, str(file.resolve()), name
        else:
            command = _command(text)
            files = [Path(word) for word in command[1:] if Path(word[:200]).is_file()]
            name = (file := files[0] if files else Path(command[0])).stem
        number = LEVELS.stop + crc32(text.encode(errors="replace"))
        return cls(_as_name(name), command, number, file.absolute())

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
    if found := shutil.which(program):
        _check_script(Path(found))
        return found, *arguments
    if Path(text[:200]).is_file():
        raise Illegal(f"{quoted(text)} is a file, but no command. {_how_to_run(text)}")
    raise Illegal(
        f"There is no program {quoted(program)} to run. A player is a level such as 3,"
        ' a function such as bot.py:choose, or a command such as "python3 bot.py".'
    )


def _how_to_run(file: str) -> str:
    if file.lower().endswith(".py"):
        return 'Name its function, as in bot.py:choose, or give "python3 bot.py".'
    return (
        'Name what runs it, as in "node bot.js", or make it executable and give it as ./bot.'
        " A path with spaces needs quotes of its own."
    )


def _check_script(file: Path) -> None:
    """The system's own errors for these would mislead."""
    with suppress(OSError), file.open("rb") as script:
        first = script.readline(200)
        if first.startswith(b"\xef\xbb\xbf#!") or (first[:2] == b"#!" and first[-2:] == b"\r\n"):
            raise Illegal(f"Save {quoted(file.name)} with Unix line ends and no byte-order mark.")


def _check_function(file: Path, name: str) -> None:
    """Without running any of it."""
    try:
        source = file.read_bytes()
        ast.parse(source)
    except OSError:
        raise Illegal(f"There is no file {quoted(str(file))} to read.") from None
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise Illegal(f"{file}{line}: {error.args[0]}.") from None
    if name.isascii() and not re.search(rb"\b%s\b|import \*" % name.encode(), source):
        raise Illegal(f"{file} has no function called {name}.")


def _as_name(text: str) -> str:
    return printable(text)[:LONGEST_NAME]


def told_apart(players: Sequence[Player]) -> list[Player]:
    """Those who share a name, as a class's functions do, take their file's or their folder's."""

    def renamed(player: Player) -> Player:
        files = {each.file for each in players if each.name == player.name and each.file}
        for part in map(attrgetter, ("stem", "parent.name")):
            if player.file and len(files) == len({*map(part, files)}) > 1:
                return player._replace(name=_as_name(part(player.file)) or player.name)
        return player

    return [*map(renamed, players)]
