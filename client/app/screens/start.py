"""The screens of a terminal that is at no server yet."""

from collections.abc import Callable, Sequence
from functools import partial

from linkcable.client.app import wording
from linkcable.client.app.actions import (
    Action,
    Close,
    Menu,
    Quit,
    Step,
    back,
    confirm,
    stay,
)
from linkcable.client.app.forms import Form
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Context, ListScreen, Row, Screen
from linkcable.client.profile.profile import Profile
from linkcable.engine.catalog import GAMES
from linkcable.engine.game import Game
from linkcable.engine.options import Option, Value
from linkcable.engine.text import tidy
from linkcable.protocol.address import Address
from linkcable.protocol.requests import LONGEST_NAME

MENU = {
    "play": ("Play here", "alone, against the computer, or two at this keyboard"),
    "host": ("Host a game", "or a tournament, for anyone on your network with a browser"),
    "join": ("Join a game", "that someone on your network is hosting"),
    "watch": ("Watch a game", "that someone on your network is hosting"),
    "continue": ("Continue", "a game that was left unfinished"),
    "past": ("Past games", "to replay and save"),
    "standings": ("Standings", "and best times"),
    "settings": ("Settings", "your name, and the colours"),
    "credits": ("Credits", "to those who wrote the calculator games"),
    "quit": ("Quit", ""),
}
NO_CODE_USED = "None of their code is used."
NEED_A_NAME = ("play", "host", "join", "watch")


class TitleScreen(ListScreen):
    """It closes with the choice. That is "host anew" for a host who leaves an unfinished game."""

    name = "title"

    def __init__(
        self, context: Context, profile: Profile, last_choice: str, *, is_calculator: bool
    ) -> None:
        super().__init__(context)
        self._is_calculator = is_calculator
        self._profile = profile
        self.own_name = profile.name
        self.unfinished = profile.unfinished()
        self.first_choice = (
            "continue" if self.unfinished else last_choice.partition(" ")[0] or "play"
        )
        self.rows = [Row((label,), subject=choice) for choice, (label, _) in MENU.items()]

    def actions(self) -> list[Action]:
        look = "full colour" if self._is_calculator else "calculator look"
        return [
            Action("look", look, partial(Close, "look"), key="c"),
            Action("quit", "quit", Quit, key="q escape", group="quit"),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        return [
            Action("choose", "choose", partial(self._choose, subject), key="enter", subject=subject)
        ]

    def _choose(self, choice: str) -> Step:
        profile = self._profile
        if choice in NEED_A_NAME and not (profile.chosen_name or profile.settings.name):
            asks = f"Your name (Enter for {profile.name})"
            return Action("name", "name", typed=partial(self._name, choice), asks=asks)
        if choice == "credits":
            lines = (f"{kind.title}: {kind.credit}\n" for kind in GAMES.values() if kind.credit)
            return Menu(
                "Credits", [stay("Back")._replace(key="")], "\n".join([*lines, NO_CODE_USED])
            )
        if choice == "host" and (unfinished := profile.unfinished(hosted_only=True)):
            ways = [
                Action("resume", "Go back to it", partial(Close, "host")),
                Action("anew", "Start something new", partial(Close, "host anew")),
            ]
            return Menu("Host a game", ways, unfinished)
        return Close(choice)

    def _name(self, choice: str, typed: str) -> Step:
        with self._profile.editing() as settings:
            settings.name = tidy(typed or self._profile.name, LONGEST_NAME, "A name")
        return self._choose(choice)


class IntroScreen(Screen):
    """A game's directions, before it is first played."""

    name = "intro"

    def __init__(self, context: Context, kind: type[Game]) -> None:
        super().__init__(context)
        self.title, self.help = kind.title, kind.rules

    def actions(self) -> list[Action]:
        return [Action("close", "play", Close, key="space enter escape q", primary=True)]


class ContinueScreen(ListScreen):
    """It closes with the seat to go back to."""

    name, title = "continue", "Continue"
    empty = "No game is unfinished."

    def __init__(self, context: Context, profile: Profile) -> None:
        super().__init__(context)
        self._store = profile.seats
        self._seats = {str(number): seat for number, seat in enumerate(self._store.unfinished())}
        self._list()

    def actions_on(self, subject: str) -> list[Action]:
        if subject not in self._seats:
            return []
        forget = partial(confirm, "give up this seat", partial(self._forget, subject))
        return [
            Action(
                "choose",
                "choose",
                partial(Close, self._seats[subject]),
                key="enter",
                subject=subject,
            ),
            Action("forget", "forget", forget, key="x", subject=subject),
        ]

    def _forget(self, subject: str) -> None:
        if self._store.hold(seat := self._seats.pop(subject)):
            self._store.release(seat, forget=True)
        self._list()

    def _list(self) -> None:
        self.rows = [Row(wording.saved_seat(seat), key) for key, seat in self._seats.items()]


class HostsScreen(ListScreen):
    """It closes with the address to join."""

    name, title = "hosts", "Games on your network"
    empty = "Looking... If nothing turns up, press a to type the address."

    def __init__(self, context: Context, recent: list[Address]) -> None:
        super().__init__(context)
        self._recent = recent
        self.rows = []

    def show(self, found: dict[Address, str]) -> None:
        silent = {each: "used lately, not answering" for each in self._recent if each not in found}
        self.rows = [Row((e.short, about), str(e)) for e, about in (found | silent).items()]

    def status(self) -> Toned:
        return "Hosts on your network appear here as they are found.", "dim"

    def actions(self) -> list[Action]:
        return [
            Action(
                "address",
                "type an address",
                key="a",
                typed=_join,
                asks="The address on the host's screen",
            ),
            back(),
        ]

    def actions_on(self, subject: str) -> list[Action]:
        return [Action("choose", "choose", partial(_join, subject), key="enter", subject=subject)]


def _join(address: str) -> Step:
    return Close(Address.read(address))


class PasswordScreen(Screen):
    """It closes with the password."""

    name = "password"

    def __init__(self, context: Context, *, was_wrong: bool) -> None:
        super().__init__(context)
        asks = "Wrong password. Try again" if was_wrong else "The host's password"
        self.question = Action(
            "password", "type the password", key="enter", typed=Close, asks=asks, is_secret=True
        )

    def actions(self) -> list[Action]:
        return [self.question, back()]


class SettingsForm(Form[None]):
    title, button = "Settings", "Save"

    def __init__(
        self,
        profile: Profile,
        themes: Sequence[str],
        ascii: bool,
        preview: Callable[[str, bool], object],
    ) -> None:
        """`preview` is given the theme and whether to draw in ASCII, as they are changed."""
        self._profile, self._themes, self._preview = profile, themes, preview
        self.values = {"name": profile.name, "theme": profile.settings.theme, "ascii": ascii}

    def fields(self) -> list[Option]:
        return [
            Option("name", "What other players see", ""),
            Option("theme", "auto suits the terminal; lcd is the calculators'", "", self._themes),
            Option("ascii", "Draw with plain ASCII only", False, (False, True)),
        ]

    def set(self, field: Option, value: Value) -> None:
        super().set(field, value)
        if field.name != "name":
            self._preview(self.values["theme"], self.values["ascii"])

    def submit(self) -> None:
        profile, name = self._profile, tidy(self.values["name"], LONGEST_NAME, "A name")
        profile.chosen_name = profile.chosen_name and name
        with profile.editing() as settings:
            settings.name = name
            settings.theme = self.values["theme"]
            settings.ascii = self.values["ascii"]
