"""The lobby's screen: tables to sit at or watch, and its chat."""

from functools import partial
from typing import Literal

from linkcable.client.model import people, wording
from linkcable.client.model.actions import find
from linkcable.client.model.lobby import LobbyModel
from linkcable.client.tui.canvas import Canvas, columns
from linkcable.client.tui.screens.archive import show_history, show_standings
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import Picker, bind, show_help
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Reply

PEOPLE_WIDTH = 24


class LobbyScreen(VisitScreen[Literal["table", "tournament", "leave"]]):
    def __init__(self, ui: UI, visit: Visit, watching: bool) -> None:
        super().__init__(ui, visit)
        self.model = LobbyModel(visit, watching)
        self._tournament = visit.tournament and visit.tournament.id
        self._tables = self.model.tables()
        self._picker = Picker(lambda index: self.model.pick(self._tables[index]))

    def hear(self, reply: Reply | None) -> None:
        if self.session.table:
            self.close("table")
        elif self.visit.tournament and self.visit.tournament.id != self._tournament:
            self.close("tournament")

    def draw(self, canvas: Canvas) -> None:
        # Once it has been moved off the first row, the highlight follows its table.
        picker, before, tables = self._picker, self._tables, self.model.tables()
        self._tables, codes = tables, [each.table for each in tables]
        if picker.index and before[picker.index].table in codes:
            picker.index = codes.index(before[picker.index].table)
        picker.move(0, len(tables))
        visit = self.visit
        body = self.draw_frame(
            canvas, "Lobby", f"Others join at {visit.page} or with: {visit.invitation}", "dim"
        )
        page = self.draw_chat(body.middle(min(body.width - 2, 120), min(body.height - 1, 36)))
        here = people.rows(visit)
        aside = page.part(page.width - PEOPLE_WIDTH, 0)
        listed = aside.box(f"Here: {len(here)}")
        listed.lines(list(columns(here[: listed.height], listed.width)))
        aside.button(find(self.model.actions(), "people").run)
        inside = page.part(0, 0, page.width - PEOPLE_WIDTH).box(f"Tables: {len(tables)}")
        picker.draw(inside, len(tables), lambda index: self.model.row(tables[index]))
        if not tables:
            inside.centre(inside.height // 2 - 1, wording.NO_TABLES)
            inside.centre(inside.height // 2, "n opens one, and # joins a private one.", "dim")

    def bindings(self) -> list[Binding]:
        chosen = self._tables[self._picker.index] if self._tables else None
        actions = bind(
            self.ui,
            self.model.actions(chosen),
            standings=lambda: show_standings(self.ui, self.session),
            past=lambda: show_history(self.ui, self.session),
            tournament=lambda: self.close("tournament"),
        )
        leave = partial(self.close, "leave")
        keys = [Binding("escape", "", leave), Binding("?", "help", partial(show_help, self))]
        return [*actions, *keys, Binding("q", "leave", leave)]

    def key(self, key: str) -> object:
        return self._picker.key(key, len(self._tables))
