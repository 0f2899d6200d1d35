"""Draws a form: its fields above a button."""

from typing import Any

from linkcable.client.app.actions import Action
from linkcable.client.app.forms import label, takes_digits
from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.tui.canvas import Canvas, Intent, fit
from linkcable.client.tui.screens.view import Typing, View, body_of
from linkcable.client.tui.widgets import STEPS
from linkcable.engine.options import Option


class FormView(View[FormScreen[Any]]):
    title = ""
    _index = 0

    def update(self) -> None:
        self._fields = self.screen.form.unfolded()

    @property
    def _field(self) -> Option | None:
        return self._fields[self._index] if self._index < len(self._fields) else None

    def hint(self) -> Toned:
        if not (field := self._field):
            return "", ""
        return field.help + (". Choose or type it." if takes_digits(field) else ""), "dim"

    def draw(self, canvas: Canvas) -> None:
        form, fields = self.screen.form, self._fields
        inside = body_of(canvas).middle(56, max(len(fields), 9) + 6).box(form.title)
        for index, field in enumerate(fields):
            row = inside.part(0, index + 1, height=1)
            row.fill(style := "chosen" if index == self._index else "")
            row.put(1, 0, label(field), style)
            value = row.part(20, 0)
            value.centre(0, fit(form.text(field), value.width - 6), style)
            self._on_click(row, index, 1)
            if field.choices:
                value.put(1, 0, "◂", style or "key")
                value.right(0, "▸ ", style or "key")
                self._on_click(value.part(0, 0, 3), index, -1)
        button = inside.part(0, inside.height - 2, height=1)
        button.centre(0, f"[ {form.button} ]", "accent" if self._field else "chosen")
        button.button("submit")

    def actions(self) -> list[Action]:
        return [Action("change", "change", key="space")]

    def key(self, key: str) -> Intent | None:
        field = self._field
        if not field and key == "space":
            return Intent("submit")
        if field and key in ("left", "right", "space"):
            return self._change(field, -1 if key == "left" else 1)
        if field and key.isdigit() and takes_digits(field):
            return Typing(self.screen.setter(field).ref, key)
        self._index = (self._index + STEPS.get(key, key == "tab")) % (len(self._fields) + 1)
        return None

    def paste(self, text: str) -> Intent | None:
        if (field := self._field) and (not field.choices or takes_digits(field)):
            return Typing(self.screen.setter(field).ref, text)
        return None

    def _on_click(self, area: Canvas, index: int, by: int) -> None:
        def click(*_: object) -> Intent:
            self._index = index
            return self._change(field, by)

        field = self._fields[index]
        area.on_click(click)

    def _change(self, field: Option, by: int) -> Intent:
        """Step through the choices, or type a field that has none."""
        form, ref = self.screen.form, self.screen.setter(field).ref
        if field.choices:
            return Intent(ref, str(form.neighbour(field, by)))
        return Typing(ref, str(form.value(field)))
