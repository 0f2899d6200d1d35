"""Forms: a new game's, built from the options that the game declares, and the settings."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from linkcable.client.goals import NewGame
from linkcable.client.tui.canvas import Canvas, fit
from linkcable.client.tui.screens.company import LEVEL_NAMES
from linkcable.client.tui.theme import THEMES, Theme
from linkcable.client.tui.ui import UI, Action, Screen
from linkcable.client.tui.widgets import STEPS, Prompt
from linkcable.client.visit import User
from linkcable.engine.catalog import GAMES, find_game
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.options import Option, Options
from linkcable.protocol.requests import LONGEST_NAME

ALONE, COMPUTER, WATCH = "nobody", "the computer", "computer v computer"
FRIEND = "a friend at this keyboard"


def _label(field: Option) -> str:
    name = field.name.replace("_", " ")
    return name.upper() if name in ("fen", "ascii") else name.capitalize()


def _takes_digits(field: Option) -> bool:
    return bool(field.choices) and str(field.choices[-1])[0].isdigit()


class Form(Screen[bool]):
    """Options above a button. It closes with True once `submit` has raised no Refusal."""

    def __init__(
        self,
        ui: UI,
        title: str,
        button: str,
        fields: Callable[[], Sequence[Option]],
        values: Options,
        submit: Callable[[], None],
    ) -> None:
        super().__init__(ui)
        self._title, self._button, self._fields = title, button, fields
        self._values, self._submit = values, submit
        self._index = 0

    def draw(self, canvas: Canvas) -> None:
        fields = self._fields()
        hint = fields[self._index].help if self._index < len(fields) else ""
        if self._index < len(fields) and _takes_digits(fields[self._index]):
            hint += ". Choose or type it."
        body = self.draw_frame(canvas, "", hint, "dim")
        inside = body.middle(56, max(len(fields), 9) + 6).box(self._title)
        for index, field in enumerate(fields):
            row = inside.part(0, index + 1, height=1)
            row.fill(style := "chosen" if index == self._index else "")
            row.put(1, 0, _label(field), style)
            value = row.part(20, 0)
            value.centre(0, fit(self._shown(field), value.width - 6), style)
            row.button(partial(self._change, index, 0))
            if field.choices:
                value.put(1, 0, "◂", style or "key")
                value.right(0, "▸ ", style or "key")
                value.part(0, 0, 3).button(partial(self._change, index, -1))
                value.part(value.width - 3, 0).button(partial(self._change, index, 1))
        button = inside.part(0, inside.height - 2, height=1)
        button.centre(
            0, f"[ {self._button} ]", "chosen" if self._index >= len(fields) else "accent"
        )
        button.button(self._finish)

    def actions(self) -> list[Action]:
        return [
            Action("enter", self._button.lower(), self._finish),
            Action(" ", "change", lambda: self._change(self._index, 0)),
            Action("q", "", self.close),
            Action("escape", "back", self.close),
        ]

    def key(self, key: str) -> object:
        if key in ("left", "right"):
            return self._change(self._index, 1 if key == "right" else -1)
        if key.isdigit() and any(map(_takes_digits, self._fields()[self._index :][:1])):
            return self._type(self._fields()[self._index], key)
        self._index = (self._index + STEPS.get(key, key == "tab")) % (len(self._fields()) + 1)
        return None

    def _shown(self, field: Option) -> str:
        value = self._values.get(field.name, field.default)
        return ("yes" if value else "no") if isinstance(value, bool) else str(value or field.unset)

    def _change(self, index: int, by: int) -> object:
        """Step through the choices, or type a field that has none. Selecting is a step of 0."""
        self._index, fields = index, self._fields()
        if index == len(fields):
            if not by:
                self._finish()
            return None
        field = fields[index]
        if not field.choices:
            return self._type(field, str(self._values.get(field.name, field.default)))
        value = self._values.get(field.name, field.default)
        place = field.choices.index(value) if value in field.choices else -1
        self._values[field.name] = field.choices[(place + (by or 1)) % len(field.choices)]
        return None

    async def _type(self, field: Option, start: str) -> None:
        text = await self.ui.show(Prompt(self.ui, _label(field), start))
        if text is not None:
            self._values[field.name] = field.checked(field.read(text))

    def _finish(self) -> None:
        self._submit()
        self.close(True)


async def ask_new_game(ui: UI, *, local: bool, start: NewGame | None = None) -> NewGame | None:
    titles = [game.title for game in GAMES.values()]
    values: Options = {"game": find_game(start.game).title, **start.options} if start else {}
    values.setdefault("game", titles[0])
    chosen: list[NewGame] = []
    previous = values["game"]

    def declared() -> list[Option]:
        nonlocal previous
        kind = find_game(values["game"])
        if values["game"] != previous:  # "size" means something else in each game
            previous = values["game"]
            values.clear()
            values["game"] = previous
        found = [Option("game", kind.rules.partition(". ")[0] + ".", titles[0], titles)]
        alone = values.get("opponent", ALONE if local and not kind.sides else "") == ALONE
        alone |= values.get("players") == 1
        options = [each for each in kind.declared if each.choices or each.default == ""]
        options = [each for each in options if each.solo in (None, alone)]
        if not local:
            return [
                *found,
                *options,
                Option("private", "Joined by a code, not from the lobby", False, (False, True)),
            ]
        rivals = (COMPUTER, FRIEND, WATCH) if kind.sides else (ALONE, COMPUTER, WATCH)
        found.append(Option("opponent", "Who you play against", rivals[0], rivals))
        if values.setdefault("opponent", rivals[0]) in (COMPUTER, WATCH):
            level = LEVEL_NAMES[values.get("level", 2)]
            found.append(Option("level", f"The computer's play: {level}", 2, range(1, 6)))
            if kind.sides and values["opponent"] == COMPUTER:
                sides = ("", *kind.sides[: values.get("players", 2)])
                found.append(Option("side", "The side that you play", "", sides, "first to move"))
        elif values["opponent"] == ALONE:
            options = [each for each in options if each.name != "players"]
        return found + [e._replace(default=2) if e.name == "players" else e for e in options]

    def new_game(without: str = "") -> NewGame:
        kind, shown = find_game(values["game"]), {e.name: e.default for e in declared()}
        names = {each.name for each in kind.declared} & shown.keys() - {without}
        given = {
            name: values[name] for name in names & values.keys() if values[name] != shown[name]
        }
        if not local:
            return NewGame(kind.name, given, values.get("private", False))
        computers = [values.get("level", 2)] * ("level" in shown)
        side, watch = values.get("side", "") * ("side" in shown), values["opponent"] == WATCH
        return NewGame.local(kind.name, given, computers, watch, side)

    def fields() -> list[Option]:
        found = declared()
        for index, field in enumerate(found):
            with suppress(Refusal):
                options = find_game(values["game"]).validate_options(new_game(field.name).options)
                if not field.default and (usual := options.get(field.name)):
                    choices = [each for each in field.choices if each]
                    found[index] = field._replace(default=usual, choices=choices, unset=str(usual))
        return found

    def submit() -> None:
        game = new_game()
        find_game(game.game).choose_options(game.options)
        chosen.append(game)

    title, button = ("Play here", "Play") if local else ("New table", "Open the table")
    await ui.show(Form(ui, title, button, fields, values, submit))
    return chosen[0] if chosen else None


async def edit_settings(ui: UI, user: User) -> None:
    saved, before = user.profile.settings, ui.theme
    values: Options = {"name": user.name, "theme": saved.theme, "ascii": before.ascii}
    shown = (values["theme"], values["ascii"])

    def fields() -> list[Option]:
        nonlocal shown
        if shown != (values["theme"], values["ascii"]):
            shown = (values["theme"], values["ascii"])
            ui.theme = Theme(*shown, before.depth)
        return [
            Option("name", "What other players see", ""),
            Option(
                "theme", "auto suits the terminal; lcd is the calculators'", "", ("auto", *THEMES)
            ),
            Option("ascii", "Draw with plain ASCII only", False, (False, True)),
        ]

    def submit() -> None:
        if not 0 < len(values["name"]) <= LONGEST_NAME:
            raise Illegal(f"A name must have 1 to {LONGEST_NAME} characters.")
        user.chosen_name = user.chosen_name and values["name"]
        with user.profile.editing() as settings:
            settings.name, settings.theme = values["name"], values["theme"]
            settings.ascii = values["ascii"]

    if not await ui.show(Form(ui, "Settings", "Save", fields, values, submit)):
        ui.theme = before
