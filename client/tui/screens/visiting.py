"""What the lobby and the table share: they follow a session, and show the state of its link."""

from typing import TypeVar

import trio

from linkcable.client.model import people, tournament, wording
from linkcable.client.model.actions import find
from linkcable.client.tasks import background
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.layout import chat_lines
from linkcable.client.tui.ui import UI, Screen
from linkcable.client.tui.widgets import enter_text
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Listed, Refused, Reply, Unlisted

T = TypeVar("T")

SLOW_REDRAW = 0.1


class VisitScreen(Screen[T]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        super().__init__(ui)
        self.visit, self.session = visit, visit.session
        self.notice, self.notice_style = visit.notices.pop() if visit.notices else "", "accent"
        self._noticed = ("", 0.0)

    async def run(self) -> T | None:
        """Show the screen. Raises LinkError if the session ends under it."""
        with self.session.listening(self._listen):
            async with background() as nursery:
                nursery.start_soon(self._close_for_a_round, nursery.cancel_scope)
                return await self.ui.show(self)
        return None

    async def _close_for_a_round(self, scope: trio.CancelScope) -> None:
        """A tournament game does not wait, so it closes whatever has been opened on top."""
        session, seen = self.session, self.session.table and self.session.table.code

        def has_begun() -> bool:
            table = session.table
            return bool(table and table.in_play and table.snapshot.event and table.code != seen)

        await session.until(has_begun)
        self.ui.terminal.ring()
        scope.cancel()

    def hear(self, reply: Reply | None) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> object:
        return enter_text(self.ui, find(people.actions(self.visit, self.session.send), "say"), text)

    def draw_chat(self, page: Canvas) -> Canvas:
        """The lobby's chat, at the foot of a page. Returns the rest."""
        if not (chat := chat_lines(self.session.chat, page.width - 4)[-3:]):
            return page
        page.part(0, page.height - len(chat) - 2).box("Chat").lines(chat)
        return page.part(0, 0, height=page.height - len(chat) - 2)

    def draw_frame(self, canvas: Canvas, title: str, status: str = "", style: str = "") -> Canvas:
        link, header = wording.link(self.visit), canvas.part(0, 0, canvas.width - 1, 1)
        self._age_notice(canvas)
        trouble, table = self.session.trouble, self.session.table
        if trouble and not (table and table.record):
            status, style = wording.trouble(self.session), "bad"
        elif challenge := people.challenged(self.visit):
            status, style = challenge, "accent"
        else:
            status += tournament.beside_a_game(self.visit, canvas.now)
        canvas.again(tournament.next_change(self.session, canvas.now))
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
        if (notice := wording.notice(self.visit, reply, self.notice)) != self.notice:
            self.notice = notice
            self.notice_style = "bad" if isinstance(reply, Refused) else "accent"
        self.hear(reply)
        table = self.session.table
        watching_race = table and not (table.seats or table.kind.has_turns)
        can_wait = watching_race or isinstance(reply, Listed | Unlisted)
        self.ui.refresh(within=SLOW_REDRAW if can_wait else 0)
