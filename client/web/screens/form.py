"""Draws the form for a new table, a challenge, a tournament or a change of game."""

from typing import Any, NamedTuple

from linkcable.client.app.forms import in_words, label, takes_digits
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.web.frame import Frame
from linkcable.client.web.screens.view import View, buttons
from linkcable.engine.catalog import find_game
from linkcable.engine.options import Option, Value

MOST_CHOICES = 100
"""A field with more is typed, and not chosen from a list."""


class Field(NamedTuple):
    ref: str
    name: str
    label: str
    help: str
    value: Value
    choices: tuple[tuple[Value, str], ...]
    is_typed: bool
    default: Value


class FormView(View[FormScreen[Any]]):
    @property
    def path(self) -> str:
        return "/new" if self.beneath == "/lobby" else self.beneath

    def draw(self, frame: Frame) -> None:
        form, actions = self.screen.form, self.screen.actions()
        game, *fields = map(self._field, form.unfolded())
        games = tuple(find_game(text).name for _, text in game.choices)
        frame.put(
            "screen",
            "form.screen",
            form.title,
            buttons(actions, "back"),
            game,
            games,
            tuple(fields),
            buttons(actions, "main"),
        )

    def _field(self, field: Option) -> Field:
        listed = field.choices if len(field.choices) <= MOST_CHOICES else [field.default]
        is_whole = isinstance(field.choices, range) and listed is field.choices
        return Field(
            ref=self.screen.setter(field).ref,
            name=field.name,
            label=label(field),
            help=field.help,
            value=self.screen.form.value(field),
            choices=tuple((choice, in_words(field, choice)) for choice in listed),
            is_typed=not field.choices or (takes_digits(field) and not is_whole),
            default=field.default,
        )
