"""What the lobby and the table share: they follow a session, and show the state of its link."""

from typing import TypeVar

from linkcable.client.model import wording
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import UI, Screen
from linkcable.client.tui.widgets import Prompt
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Ended, Event, Refused, Reply
from linkcable.protocol.requests import Say

T = TypeVar("T")

NOTICE_SECONDS = 2.0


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

    def paste(self, text: str) -> object:
        return self.chat(text)

    async def chat(self, start: str = "") -> None:
        if text := await self.ui.show(Prompt(self.ui, "Say", start)):
            self.session.send(Say(text))

    def draw_frame(self, canvas: Canvas, title: str, status: str = "", style: str = "") -> Canvas:
        visit, header = self.visit, canvas.part(0, 0, canvas.width - 1, 1)
        self._age_notice(canvas)
        trouble, table = self.session.trouble, self.session.table
        if trouble and not (table and table.record):
            status, style = wording.trouble(self.session), "bad"
        body = super().draw_frame(canvas, title, status, style)
        if trouble:
            header.right(0, " ○ host gone" if table and table.record else " ○ reconnecting", "bad")
        elif not visit.is_local:
            role = "hosting at" if visit.is_host else "linked to"
            x = header.right(0, f" {role} {visit.addresses[0].short}", "dim")
            header.put(x - 2, 0, " ●", "good")
        return body

    def _age_notice(self, canvas: Canvas) -> None:
        """A game goes on underneath a notice, so its status has to come back by itself."""
        if self.notice != self._noticed[0]:
            self._noticed = (self.notice, canvas.now + NOTICE_SECONDS + len(self.notice) / 20)
        if self.notice and canvas.now < self._noticed[1]:
            canvas.again(self._noticed[1])
        else:
            self.notice, self._noticed = "", ("", 0.0)

    def _listen(self, reply: Reply | None) -> None:
        table = self.session.table
        if isinstance(reply, Refused):
            if not (reply.request == "move" and table and table.record):  # the result says it all
                self.notice = reply.reason
        elif isinstance(reply, Ended) or (isinstance(reply, Event) and isinstance(reply.fact, str)):
            self.notice = ""  # a refusal is out of date once the turn has passed
        if self.visit.notices:
            self.notice = self.visit.notices.pop()
        self.hear(reply)
        self.ui.refresh()
