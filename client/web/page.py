"""One navigator as a web page: its HTML, its address, and what else the script is told."""

from typing import Any

from linkcable.client.app.actions import Action, Menu
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.screen import Screen
from linkcable.client.app.signals import Bell, Save, Unsent
from linkcable.client.profile.saving import as_file
from linkcable.client.web.frame import Frame
from linkcable.client.web.messages import Memo
from linkcable.client.web.screens.catalog import view_of
from linkcable.client.web.screens.view import View, buttons, entry


class Page:
    def __init__(self, navigator: ClientNavigator) -> None:
        self.navigator = navigator
        self.done = 0
        """The last input that has had its whole effect."""
        self._views: dict[Screen, View[Any]] = {}
        self._memo = Memo()

    @property
    def view(self) -> View[Any]:
        return self.views()[-1]

    @property
    def frame_gap(self) -> float:
        view = self._views.get(self.navigator.top)
        return view.frame_gap if view else 0

    def views(self) -> list[View[Any]]:
        """One for each open screen. A screen's address can depend on the one beneath it."""
        if [*self._views] != self.navigator.screens:
            before, self._views, beneath = self._views, {}, ""
            for screen in self.navigator.screens:
                self._views[screen] = view = before.get(screen) or view_of(screen, self.navigator)
                view.beneath = beneath
                beneath = view.path
        return [*self._views.values()]

    def draw(self, now: float) -> Frame:
        """A screen that fails to draw is closed, and the one beneath it is drawn."""
        navigator = self.navigator
        navigator.tick()
        while True:
            frame = Frame(now)
            with navigator.guard():
                self.view.draw(frame)
                self._draw_surroundings(frame)
                frame.again(max(navigator.next_change(), now + self.view.least_wait))
                return frame
            if navigator.is_finished:
                return Frame(now)

    def facts(self, frame: Frame) -> dict[str, Any]:
        """The fields of an `Update` that are sent when they change."""
        view, session = self.view, self.navigator.client.session
        if not session.pending:  # a move that is on its way may be repeated, from the same memo
            self._memo = view.memo()
        return {
            "title": view.title,
            "path": view.path,
            "seen": self.navigator.seen,
            "forecast": frame.forecast,
            "picked": frame.picked,
            "catches_back": self.navigator.is_playing or view.catches_back,
            "awake": self.navigator.must_stay_awake,
            "floor": session.table.snapshot.number if session.table else 0,
            "done": self.done,
            "memo": self._memo,
            "terminal": session.hello.terminal,
        }

    def take_signals(self) -> dict[str, Any]:
        """The fields of an `Update` that are sent only once."""
        navigator, fields = self.navigator, dict[str, Any]()
        while navigator.context.signals:
            match navigator.context.signals.popleft():
                case Bell():
                    fields["bell"] = True
                case Save(record, notes):
                    stem, suffix, text = as_file(record, notes)
                    fields["file"] = stem + suffix, text
                case Unsent(ref, text):
                    fields["unsent"] = [*fields.get("unsent", ()), (ref, text)]
                    action = navigator.find(ref)
                    if action and action.group in ("tool", "organise") and not navigator.dialog:
                        navigator.ask(action)  # its box is in a dialog
        return fields

    def _draw_surroundings(self, frame: Frame) -> None:
        navigator, dialog = self.navigator, self.navigator.dialog
        notice, banner = navigator.notice, navigator.banner()
        frame.put("notice", "common.notice", notice.text if notice else "")
        countdown = "" if self.view.has_status else navigator.countdown()
        frame.put("countdown", "common.notice", countdown)
        answers = buttons(banner.actions, "main") if banner else ()
        frame.put("banner", "common.banner", banner.text if banner else "", answers)
        if isinstance(dialog, Menu):
            choices = buttons(dialog.choices, "main", "organise")
            frame.put("dialog", "common.dialog", dialog.title, dialog.text, dialog.rows, choices)
        elif isinstance(dialog, Action):
            frame.put(
                "dialog", "common.dialog", dialog.label.capitalize(), "", (), (), entry(dialog)
            )
        else:
            frame.parts["dialog"] = ""
