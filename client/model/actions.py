"""The things that a person can do. A front end maps their ids to keys, commands or buttons.

An action that leads to a menu, a form or another screen returns that as a `Step`. So what is asked,
and in which words, is decided here, and a front end only has to know how to show each kind of step.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from linkcable.client.goals import NewGame
from linkcable.client.model.forms import NewGameForm
from linkcable.client.model.wording import LEVEL_NAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes
from linkcable.protocol.requests import Request

Send = Callable[[Request], object]


def _unsupported() -> None:
    raise Illegal("That cannot be done here.")


class Action(NamedTuple):
    id: str
    label: str
    run: Callable[..., object] = _unsupported
    """May return a step or an awaitable. Left out where it only leads to a front end's screen."""
    offered: bool = True
    """Whether to show it now. If it is run regardless, it is refused with the reason."""
    ready: bool = True
    """False while a script that asks for it should wait."""
    asks: str = ""
    """The label of the text that `run` takes, if it takes one."""


class Menu(NamedTuple):
    title: str
    choices: Sequence[Action]
    text: str = ""
    rows: tuple[tuple[str, ...], ...] = ()
    """To read, not to choose."""


class Fill(NamedTuple):
    form: NewGameForm
    then: Callable[[NewGame], object]


class Study(NamedTuple):
    record: Record
    seat: int | None = None
    review: bool = False


class Save(NamedTuple):
    record: Record
    notes: Notes | None = None


class PlayFrom(NamedTuple):
    start: NewGame


Step = Action | Menu | Fill | Study | Save | PlayFrom
"""An action is one if it `asks`: its text has yet to be typed."""


def find(actions: Sequence[Action], id: str) -> Action:
    return next(each for each in actions if each.id == id)


def confirm(action: Action, text: str = "") -> Menu:
    return Menu(f"{action.label[0].upper()}{action.label[1:]}?", [action._replace(id="yes")], text)


def ask_level(add: Callable[[int], object]) -> Menu:
    levels = [
        Action(f"level-{level}", f"CPU {level}, {name}", partial(add, level))
        for level, name in LEVEL_NAMES.items()
    ]
    return Menu("Computer's level", levels)
