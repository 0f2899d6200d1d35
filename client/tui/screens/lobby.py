"""Draws the lobby: its tables, the people who are here, and its chat."""

from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.lobby import LobbyScreen
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas, columns
from linkcable.client.tui.screens.view import PickingView, body_of

PEOPLE_WIDTH = 24


class LobbyView(PickingView[LobbyScreen]):
    frame_gap = 0.1

    def update(self) -> None:
        self._tables = self.screen.tables()
        self.picker.follow([row.code for row in self._tables])

    def hint(self) -> Toned:
        invitation = self.screen.invitation
        return f"Others join at {invitation.page} or with: {invitation.command}", "dim"

    def draw(self, canvas: Canvas) -> None:
        body, tables, here = body_of(canvas), self._tables, self.screen.people()
        page = body.middle(min(body.width - 2, 120), min(body.height - 1, 36))
        page = layout.draw_chat(page, self.screen.chat)
        aside = page.part(page.width - PEOPLE_WIDTH, 0)
        listed = aside.box(f"Here: {len(here)}")
        rows = [(person.name, person.doing) for person in here[: listed.height]]
        listed.lines(list(columns(rows, listed.width)))
        aside.button("who")
        inside = page.part(0, 0, page.width - PEOPLE_WIDTH).box(f"Tables: {len(tables)}")
        self.picker.draw(inside, self._cells, lambda index: self.choose(tables[index].code))
        if not tables:
            inside.centre(inside.height // 2 - 1, self.screen.empty)
            inside.centre(inside.height // 2, "n opens one, and # joins a private one.", "dim")

    def _cells(self, index: int) -> list[str]:
        row = self._tables[index]
        verb = next(each.label for each in self.screen.table_actions(row) if each.offered)
        return [verb.capitalize(), row.title, row.players, row.state]
