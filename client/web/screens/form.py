"""The form for a new table, a challenge, a tournament or a change of game."""

from functools import partial
from inspect import isawaitable

from linkcable.client.model.actions import Action, Fill
from linkcable.client.model.forms import NewGameForm, label, shown_as, takes_digits
from linkcable.client.web.frame import Frame
from linkcable.client.web.window import Screen, Window
from linkcable.engine.options import Option


class FormScreen(Screen):
    path = "/new"

    def __init__(self, window: Window, fill: Fill | None = None) -> None:
        super().__init__(window)
        self._form, self._then = fill or Fill(NewGameForm(local=False), self.visit.open)
        self.title, self.path = (
            self._form.title,
            window.top.path if self.session.table else self.path,
        )

    def draw(self, frame: Frame) -> None:
        form = self._form
        fields = tuple(
            (
                *(field.name, label(field), field.help, form.value(field)),
                tuple((choice, shown_as(field, choice)) for choice in field.choices),
                not field.choices or (takes_digits(field) and not isinstance(field.choices, range)),
            )
            for field in form.fields()
        )
        frame.put("screen", "form.screen", form.title, fields, form.button)

    def actions(self) -> list[Action]:
        fields = self._form.fields()
        setters = [Action(f"set-{e.name}", "", partial(self._set, e), asks=e.name) for e in fields]
        return [*setters, Action("submit", "", self._submit)]

    async def _submit(self) -> None:
        if isawaitable(outcome := self._then(self._form.submit())):
            await outcome
        self.window.close(keep=1)

    def _set(self, field: Option, text: str) -> None:
        self._form.set(field, field.read(text) if text else field.default)
