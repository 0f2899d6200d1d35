"""Draws a form. The settings' form is here too, since it is the terminal's own."""

from functools import partial
from typing import TypeVar

from linkcable.client.goals import NewGame
from linkcable.client.model.forms import Form, NewGameForm, label, takes_digits
from linkcable.client.tui.canvas import Canvas, fit
from linkcable.client.tui.theme import THEMES, Theme
from linkcable.client.tui.ui import UI, Binding, Screen
from linkcable.client.tui.widgets import STEPS, Prompt
from linkcable.client.user import User
from linkcable.engine.errors import Illegal
from linkcable.engine.options import Option, Value
from linkcable.protocol.requests import LONGEST_NAME

T = TypeVar("T")


class FormScreen(Screen[T]):
    """Fields above a button."""

    def __init__(self, ui: UI, form: Form[T]) -> None:
        super().__init__(ui)
        self._form, self._index = form, 0

    def draw(self, canvas: Canvas) -> None:
        fields = self._form.fields()
        hint = fields[self._index].help if self._index < len(fields) else ""
        if self._index < len(fields) and takes_digits(fields[self._index]):
            hint += ". Choose or type it."
        body = self.draw_frame(canvas, "", hint, "dim")
        inside = body.middle(56, max(len(fields), 9) + 6).box(self._form.title)
        for index, field in enumerate(fields):
            row = inside.part(0, index + 1, height=1)
            row.fill(style := "chosen" if index == self._index else "")
            row.put(1, 0, label(field), style)
            value = row.part(20, 0)
            value.centre(0, fit(self._form.shown(field), value.width - 6), style)
            row.button(partial(self._change, index, 0))
            if field.choices:
                value.put(1, 0, "◂", style or "key")
                value.right(0, "▸ ", style or "key")
                value.part(0, 0, 3).button(partial(self._change, index, -1))
                value.part(value.width - 3, 0).button(partial(self._change, index, 1))
        button = inside.part(0, inside.height - 2, height=1)
        style = "chosen" if self._index >= len(fields) else "accent"
        button.centre(0, f"[ {self._form.button} ]", style)
        button.button(self._finish)

    def bindings(self) -> list[Binding]:
        return [
            Binding("enter", self._form.button.lower(), self._finish),
            Binding(" ", "change", lambda: self._change(self._index, 0)),
            Binding("q", "", self.close),
            Binding("escape", "back", self.close),
        ]

    def key(self, key: str) -> object:
        if key in ("left", "right"):
            return self._change(self._index, 1 if key == "right" else -1)
        fields = self._form.fields()
        if key.isdigit() and self._index < len(fields) and takes_digits(fields[self._index]):
            return self._type(fields[self._index], key)
        self._index = (self._index + STEPS.get(key, key == "tab")) % (len(fields) + 1)
        return None

    def paste(self, text: str) -> object:
        for field in self._form.fields()[self._index :][:1]:
            if not field.choices or takes_digits(field):
                return self._type(field, text)
        return super().paste(text)

    async def _change(self, index: int, by: int) -> None:
        """Step through the choices, or type a field that has none. Selecting is a step of 0."""
        self._index, fields = index, self._form.fields()
        if index < len(fields) and fields[index].choices:
            self._form.step(fields[index], by or 1)
        elif index < len(fields):
            await self._type(fields[index], str(self._form.value(fields[index])))
        elif not by:
            self._finish()

    async def _type(self, field: Option, start: str) -> None:
        if (text := await self.ui.show(Prompt(self.ui, label(field), start))) is not None:
            self._form.set(field, field.read(text))

    def _finish(self) -> None:
        self.close(self._form.submit())


class SettingsForm(Form[bool]):
    title, button = "Settings", "Save"

    def __init__(self, ui: UI, user: User) -> None:
        self._ui, self._user, theme = ui, user, user.profile.settings.theme
        self.values = {"name": user.name, "theme": theme, "ascii": ui.theme.ascii}

    def fields(self) -> list[Option]:
        themes = ("auto", *THEMES)
        return [
            Option("name", "What other players see", ""),
            Option("theme", "auto suits the terminal; lcd is the calculators'", "", themes),
            Option("ascii", "Draw with plain ASCII only", False, (False, True)),
        ]

    def set(self, field: Option, value: Value) -> None:
        super().set(field, value)
        if field.name != "name":
            self._ui.theme = Theme(self.values["theme"], self.values["ascii"], self._ui.theme.depth)

    def submit(self) -> bool:
        user, values = self._user, self.values
        if not 0 < len(values["name"]) <= LONGEST_NAME:
            raise Illegal(f"A name must have 1 to {LONGEST_NAME} characters.")
        user.chosen_name = user.chosen_name and values["name"]
        with user.profile.editing() as settings:
            settings.name, settings.theme, settings.ascii = values.values()
        return True


async def ask_new_game(ui: UI, *, local: bool, start: NewGame | None = None) -> NewGame | None:
    return await ui.show(FormScreen(ui, NewGameForm(local=local, start=start)))


async def edit_settings(ui: UI, user: User) -> None:
    before = ui.theme
    if not await ui.show(FormScreen(ui, SettingsForm(ui, user))):
        ui.theme = before
