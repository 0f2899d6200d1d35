"""A form's screen."""

from collections.abc import Callable
from typing import Generic, TypeVar

from linkcable.client.app.actions import (
    Action,
    Close,
    Step,
    back,
)
from linkcable.client.app.forms import Form, label
from linkcable.client.app.screen import Context, Screen
from linkcable.engine.options import Option

T = TypeVar("T")


class FormScreen(Screen, Generic[T]):
    name = "form"

    def __init__(self, context: Context, form: Form[T], then: Callable[[T], Step] = Close) -> None:
        """`then` gets the form's result. Until it closes the screen, the form stays as it is."""
        super().__init__(context)
        self.form, self._then = form, then
        self.title = form.title

    def actions(self) -> list[Action]:
        submit = Action("submit", self.form.button.lower(), self._submit, key="enter", primary=True)
        return [submit, back()]

    def actions_on(self, subject: str) -> list[Action]:
        return [self.setter(field) for field in self.form.unfolded() if field.name == subject]

    def commands(self) -> list[Action]:
        return [self.setter(field) for field in self.form.fields()]

    def setter(self, field: Option) -> Action:
        def set_to(text: str) -> None:
            self.form.set(field, field.read(text) if text else field.default)

        usage = f"VALUE: now {self.form.text(field)}"
        return Action(
            "set",
            label(field),
            subject=field.name,
            typed=set_to,
            asks=label(field),
            word=field.name,
            usage=usage,
        )

    def _submit(self) -> Step:
        return self._then(self.form.submit())
