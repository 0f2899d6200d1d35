"""The tournament's screen: how to join it, its standings between games, and at last its podium."""

from typing import Literal

from linkcable.client.model import crosstable, organising, people, tournament, wording
from linkcable.client.tui.canvas import Canvas, fit
from linkcable.client.tui.invitation import draw_invitation
from linkcable.client.tui.screens.archive import ListScreen
from linkcable.client.tui.screens.visiting import VisitScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import Picker, bind, show_help
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Reply, Tournament

STEP_WIDTH = 22
PODIUM_HEIGHT = 9


def draw_podium(area: Canvas, shown: Tournament) -> None:
    """First place in the middle, on the highest step."""
    area = area.middle(3 * STEP_WIDTH, PODIUM_HEIGHT)
    for place, names, points in crosstable.podium(shown):
        top, tone = place + (place > 1) + 1, "accent" if place == 1 else "strong"
        step = area.part((1, 0, 2)[place - 1] * STEP_WIDTH, 0, STEP_WIDTH)
        step.centre(top - 1, fit(", ".join(names), STEP_WIDTH - 1), tone)
        inside = step.part(0, top).box()
        inside.centre(inside.height // 2 - 1, crosstable.ordinal(place), tone)
        inside.centre(inside.height // 2, points, "dim")


class TournamentScreen(VisitScreen[Literal["table", "lobby", "leave"]]):
    def __init__(self, ui: UI, visit: Visit) -> None:
        super().__init__(ui, visit)
        self._picker = Picker(lambda row: tournament.pick(visit, self._names[row]))
        self._names: list[str] = []
        """The rows as they were last drawn."""

    @property
    def _shown(self) -> Tournament:
        assert self.session.tournament
        return self.session.tournament

    def hear(self, reply: Reply | None) -> None:
        if self.session.table:
            self.close("table")

    def draw(self, canvas: Canvas) -> None:
        shown, visit = self._shown, self.visit
        status = tournament.status(self.session, canvas.now)
        body = self.draw_frame(canvas, tournament.title(shown), *status)
        self._keep_highlight()
        if shown.stage == "entry":
            names = wording.latest([each.name for each in shown.entrants if each.status == "in"])
            lines: list[wording.Toned] = [(names, "strong"), ("", ""), *wording.invitation(visit)]
            # On a small screen, the host's QR code matters more than the chat.
            room = body if visit.is_host and body.height < 24 else self.draw_chat(body)
            draw_invitation(room, "Whoever joins is entered", lines, visit.link)
            return
        page = self.draw_chat(body.middle(min(body.width - 2, 90), min(body.height - 1, 40)))
        if shown.stage == "over" and shown.rounds:
            draw_podium(page.part(0, 0, height=PODIUM_HEIGHT), shown)
            page = page.part(0, PODIUM_HEIGHT)
        rows = tournament.rows(shown)
        self._picker.draw(page.box("Standings"), len(rows), rows.__getitem__)

    def bindings(self) -> list[Binding]:
        visit, shown, send, row = self.visit, self._shown, self.session.send, self._picker.index
        back = row == tournament.own_row(self.session) and row in tournament.playing(shown)
        watch = Binding("enter", "back to your game" if back else "watch", lambda: self.key(" "))
        start, now, *others = organising.organiser_actions(visit, shown, send)
        rest = [*organising.entrant_actions(visit, shown), *others, *people.actions(visit, send)]
        return [
            *bind(self.ui, [start, now]),
            *([watch, Binding("tab", "crosstable", self._crosstable)] if shown.rounds else []),
            *bind(self.ui, rest, release=None),
            Binding("escape", "lobby", lambda: self.close("lobby")),
            Binding("?", "help", lambda: show_help(self)),
            Binding("q", "leave", lambda: self.close("leave")),
        ]

    def key(self, key: str) -> object:
        return self._picker.key(key, len(self._names)) if self._shown.rounds else None

    def _keep_highlight(self) -> None:
        """It starts on our own name, and stays with a name as the standings change."""
        picker, names = self._picker, [each.name for each in self._shown.entrants]
        steered = self._names and self._shown.rounds
        name = self._names[picker.index] if steered else self.session.entered_as
        picker.index, self._names = names.index(name) if name in names else 0, names

    async def _crosstable(self) -> None:
        screen: ListScreen[None] = ListScreen(self.ui, "Crosstable")
        screen.rows, screen.status = crosstable.compact(self._shown), crosstable.legend(self._shown)
        await self.ui.show(screen)
