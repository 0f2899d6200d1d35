"""What the lobby and the table share: they follow a session, and show the state of its link."""

from typing import TypeVar

from linkcable.client.model import wording
from linkcable.client.model.actions import is_in_charge, may_remove
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Screen
from linkcable.client.tui.widgets import Dialog, confirm
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Reply
from linkcable.protocol.requests import Remove

T = TypeVar("T")


class VisitScreen(Screen[T]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        super().__init__(ui)
        self.visit, self.session = visit, visit.session
        self.notice = visit.notices.pop() if visit.notices else ""
        self._noticed = ("", 0.0)

    async def run(self) -> T | None:
        """Show the screen. Raises LinkError if the session ends under it."""
        self.session.listeners.append(self._listen)
        try:
            async with background() as nursery:
                nursery.start_soon(self.session.until, lambda: False)
                return await self.ui.show(self)
        finally:
            self.session.listeners.remove(self._listen)

    def hear(self, reply: Reply | None) -> None:
        raise NotImplementedError

    async def show_people(self) -> None:
        ui, (text, rows) = self.ui, wording.people(self.visit)
        text += "\nChoose someone to remove them." if is_in_charge(self.visit) and rows else ""
        index = await ui.show(Dialog(ui, wording.WHO, text, [["Back"], *rows]))
        if not index or not may_remove(self.visit, name := rows[index - 1][0]):
            return
        if await confirm(ui, f"Remove {name}?", "", "Remove", "No"):
            self.session.send(Remove(name))

    def draw_frame(self, canvas: Canvas, title: str, status: str = "", style: str = "") -> Canvas:
        link, header = wording.link(self.visit), canvas.part(0, 0, canvas.width - 1, 1)
        self._age_notice(canvas)
        trouble, table = self.session.trouble, self.session.table
        if trouble and not (table and table.record):
            status, style = wording.trouble(self.session), "bad"
        body = super().draw_frame(canvas, title, status, style)
        if trouble:
            header.right(0, f" ○ {link}", "bad")
        elif link:
            header.put(header.right(0, f" {link}", "dim") - 2, 0, " ●", "good")
        return body

    def _age_notice(self, canvas: Canvas) -> None:
        """Clear a notice after a while, since it hides the game's status."""
        if self.notice != self._noticed[0]:
            self._noticed = (self.notice, canvas.now + wording.read_time(self.notice))
        if self.notice and canvas.now < self._noticed[1]:
            canvas.again(self._noticed[1])
        else:
            self.notice, self._noticed = "", ("", 0.0)

    def _listen(self, reply: Reply | None) -> None:
        self.notice = wording.notice(self.visit, reply, self.notice)
        self.hear(reply)
        self.ui.refresh()
