"""The lobby: tables to sit at or watch, and a word with whoever else is choosing."""

from linkcable.client.model import wording
from linkcable.client.tui.canvas import Canvas, wrap
from linkcable.client.tui.screens import company
from linkcable.client.tui.screens.archive import show_history, show_standings
from linkcable.client.tui.screens.form import ask_new_game
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Action
from linkcable.client.tui.widgets import Picker, Prompt
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Listed, Listing, Lobby, Reply, Unlisted


class LobbyScreen(VisitScreen[bool]):
    """Its result is True once the session is at a table."""

    def __init__(self, ui: UI, visit: Visit, watching: bool) -> None:
        super().__init__(ui, visit)
        self._watching = watching
        self._picker = Picker(self._pick)
        self._mine = {ticket.table for ticket in visit.my_seats()}
        self._sorted: list[Listing] | None = None
        self._chosen = ""

    @property
    def _tables(self) -> list[Listing]:
        """Those with our seat or a free one first. The highlight follows its table."""
        if self._sorted is None:
            tables = self.session.lobby.values()
            self._sorted = sorted(tables, key=lambda e: (e.table not in self._mine, not e.has_room))
            codes = [each.table for each in self._sorted]
            if self._chosen in codes:
                self._picker.index = codes.index(self._chosen)
        return self._sorted

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, Lobby | Listed | Unlisted):
            if self._sorted and self._picker.index:
                self._chosen = self._sorted[
                    min(self._picker.index + 1, len(self._sorted)) - 1
                ].table
            elif self._sorted is not None:
                self._chosen = ""
            self._sorted = None
        if self.session.table:
            self.close(True)

    def draw(self, canvas: Canvas) -> None:
        tables = self._tables
        invitation = f"Others join with: {self.visit.invitation}"
        body = self.draw_frame(canvas, "Lobby", invitation, "dim")
        page = body.middle(min(body.width - 2, 100), min(body.height, 36))
        width = page.width - 4
        chat = [part for line in self.session.chat for part in wrap(wording.said(line), width)][-5:]
        talk = len(chat) + 2 if chat else 0
        inside = page.part(0, 0, height=page.height - talk).box(f"Tables: {len(tables)}")
        self._picker.draw(inside, len(tables), lambda index: self._row(tables[index]))
        if not tables:
            inside.centre(
                inside.height // 2, "No tables yet. n opens one, and # joins a private one."
            )
        if chat:
            inside = page.part(0, page.height - talk).box("Chat")
            for y, line in enumerate(chat):
                inside.put(0, y, line)

    def actions(self) -> list[Action]:
        ui, session, tables = self.ui, self.session, self._tables
        actions = []
        if tables:
            chosen = tables[min(self._picker.index, len(tables) - 1)]
            if self._would_sit(chosen):
                actions.append(Action("enter", "sit", lambda: self.visit.sit(chosen.table)))
            actions.append(Action("w", "watch", lambda: self.visit.watch(chosen.table)))
        return [
            *actions,
            Action("n", "new", self._new),
            Action("#", "code", self._by_code),
            Action("c", "chat", self.chat),
            Action("s", "scores", lambda: show_standings(ui, session)),
            Action("p", "past", lambda: show_history(ui, session)),
            *([Action("x", "remove", self._remove)] if self.visit.is_host and session.chat else []),
            Action("escape", "", self.close),
            Action("q", "leave", self.close),
        ]

    def key(self, key: str) -> object:
        return self._picker.key(key, len(self._tables))

    def _would_sit(self, table: Listing) -> bool:
        return (table.has_room or table.table in self._mine) and not self._watching

    def _row(self, table: Listing) -> list[str]:
        verb = "Return" if table.table in self._mine else "Sit"
        return [verb if self._would_sit(table) else "Watch", *wording.listing(table)]

    async def _pick(self, index: int) -> None:
        table = self._tables[index]
        await (self.visit.sit if self._would_sit(table) else self.visit.watch)(table.table)

    async def _new(self) -> None:
        if game := await ask_new_game(self.ui, local=False):
            await self.visit.open(game)

    async def _by_code(self) -> None:
        if code := await self.ui.show(Prompt(self.ui, "A private table's code")):
            await (self.visit.watch if self._watching else self.visit.sit)(code)

    async def _remove(self) -> None:
        speakers = [[name] for name in dict.fromkeys(line.name for line in self.session.chat)]
        await company.offer_removal(self.ui, self.visit, "These have spoken.", speakers, True)
