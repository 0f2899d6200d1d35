"""Turns a typed line into one of the navigator's actions, by the action's command word."""

from typing import NamedTuple

from linkcable.client.app.actions import Action, Menu
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.screen import Screen

OWN = {
    "help": "this list, and the rules",
    "board": "show the board",
    "moves": "list the moves so far",
    "who": "list who is here",
    "tournament": "on its own: show the tournament's table",
}
"""The commands that only print something again."""
AT_A_TABLE = ("board", "moves")


class Command(NamedTuple):
    action: Action
    text: str | None
    screen: Screen
    """The screen whose action it is. Any that are open over it have to close first."""


def split(line: str) -> tuple[str, str]:
    word, _, rest = " ".join(line.split()).partition(" ")
    return "help" if word == "?" else word.lower(), rest


def typeable(navigator: ClientNavigator, screen: Screen) -> list[Action]:
    """There is no cursor here, and cells are typed by name."""
    banner = navigator.banner()
    actions = [*(banner.actions if banner else ()), *screen.actions(), *screen.commands()]
    return [e for e in actions if e.group != "cell" and (e.group != "cursor" or e.typed)]


def resolve(navigator: ClientNavigator, line: str) -> Command | None:
    """A line that is no command is a move. The action may be one that is not on offer now."""
    (word, rest), dialog, top = split(line), navigator.dialog, navigator.top
    if isinstance(dialog, Action):
        return Command(dialog, line.strip(), top)
    for number, choice in enumerate(dialog.choices if isinstance(dialog, Menu) else (), 1):
        if word in (str(number), choice.command):
            return Command(choice, None, top)
    if top is not navigator.base and (on_row := [e for e in top.actions_on(word) if e.run]):
        return Command(on_row[0], None, top)
    screens = list(dict.fromkeys([top, navigator.base]))
    for command, text in ((word, rest), ("move", line.strip())):
        for screen in screens:
            if named := [each for each in typeable(navigator, screen) if each.command == command]:
                return Command(max(named, key=lambda each: each.offered), text, screen)
    return None


def obey(navigator: ClientNavigator, command: Command) -> str:
    """Returns why it cannot be done, if it is not on offer."""
    action = command.action
    if not action.offered:
        return action.refusal or f"You cannot use {action.command} now."
    if command.screen is not navigator.top:
        navigator.close_above(command.screen)
    navigator.perform(action.ref, command.text)
    return ""


def help_lines(navigator: ClientNavigator) -> list[str]:
    usages: dict[str, str] = {}
    for screen in dict.fromkeys([navigator.top, navigator.base]):
        for action in typeable(navigator, screen):
            if action.offered:
                usages.setdefault(action.command, action.usage or action.label)
    own = [e for e in OWN.items() if navigator.client.session.table or e[0] not in AT_A_TABLE]
    lines = [*own, *(each for each in usages.items() if each not in OWN.items())]
    return [f"{word:10} {meaning}" for word, meaning in lines]
