"""The things that a person can do, and what doing one can lead to.

An action carries its own label, key and command word, so no front end keeps a list of them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple
from urllib.parse import quote

from linkcable.engine.game import LEVEL_NAMES

Step = object
"""What an action returns, for the navigator to carry out.

A `Screen` opens, a `Menu` becomes the dialog, and an `Action` asks for its text. A `Flow` runs
before any further input, and ends in another step. A `Pending` answer is awaited meanwhile. The
others are `Notice`, `Close`, `Instead`, `Quit`, `Follow`, the signals, and None.
"""

Group = Literal["main", "organise", "tool", "chat", "box", "cursor", "cell", "back", "quit"]
"""Where an action is shown.

main, organise: among the buttons, of a player or of whoever runs a tournament. tool: out of the
way. chat, box: as a line to type in, where there is room for one. cursor: it acts at the cursor, so
only a keyboard has it. cell: a gesture on the board, whose text is the cell's number. back: the way
out of a screen. quit: the way out of the program.
"""


class Action(NamedTuple):
    id: str
    label: str
    run: Callable[[], Step] | None = None
    """What pressing it does. With none, pressing it asks for the text of `typed`."""
    key: str = ""
    """Its keys, separated by spaces. The first is the one that is shown."""
    group: Group = "main"
    offered: bool = True
    subject: str = ""
    """Which offer, person or game it is about. Once that has gone, so has the action."""
    about: Literal["nothing", "screen", "position"] = "screen"
    """What else must still be as the person saw it."""
    typed: Callable[[str], Step] | None = None
    """What it does when given a text, as by a prompt or a command. It asks no further question."""
    asks: str = ""
    """The label of that text."""
    is_secret: bool = False
    word: str = ""
    """Its command, if that is not its id."""
    usage: str = ""
    """The command's arguments and meaning, if the label does not say enough."""
    refusal: str = ""
    """What to tell someone who types its command while it is not offered."""
    ready: bool = True
    """False while a script that gives its command should wait."""
    primary: bool = False
    """Whether it is what the person most likely wants next."""
    keeps_place: bool = False
    """Whether its button stays while it is not offered, so that its neighbours do not move."""

    @property
    def ref(self) -> str:
        """How a front end names it, subject and all."""
        return f"{self.id}:{quote(self.subject, safe='')}" if self.subject else self.id

    @property
    def command(self) -> str:
        return self.word or self.id

    @property
    def meaning(self) -> str:
        """What it does, for help: its usage without the arguments."""
        return self.usage.rpartition(": ")[2] or self.label

    @property
    def keys(self) -> list[str]:
        return self.key.split()


class Menu(NamedTuple):
    title: str
    choices: Sequence[Action]
    text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    """To read, not to choose."""
    holds: Callable[[], bool] = lambda: True
    """Whether its question still makes sense. It closes once that is not so."""


class Close(NamedTuple):
    """Close the screen on top. If that is the only one, the navigator ends with `result`."""

    result: object = None


class Quit(NamedTuple):
    """Close every screen."""

    result: object = None


class Follow(NamedTuple):
    """Leave any table, for the tournament or else for the lobby."""

    tournament: bool


def back(label: str = "back") -> Action:
    return Action("back", label, Close, key="escape q", group="back")


def stay(label: str = "no") -> Action:
    """The harmless choice of a menu. It comes first, so that a stray Enter agrees to nothing."""
    return Action("no", label, lambda: None, key="n", group="back")


def confirm(label: str, run: Callable[[], Step], text: str = "") -> Menu:
    agree = Action("yes", label, run, key="y", subject=label, primary=True)
    return Menu(f"{label[0].upper()}{label[1:]}?", [stay(), agree], text)


def ask_level(add: Callable[[int], Step]) -> Menu:
    levels = [
        Action(f"level-{level}", f"CPU {level}, {name}", partial(add, level), key=str(level))
        for level, name in LEVEL_NAMES.items()
    ]
    return Menu("Computer's level", levels)
