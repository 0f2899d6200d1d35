"""Draws the tournament: how to join it, its standings between games, and at last its podium."""

from linkcable.client.app import crosstable, wording
from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.tournament import TournamentScreen
from linkcable.client.tui import layout
from linkcable.client.tui.canvas import Canvas, Intent, fit
from linkcable.client.tui.ending import draw_podium
from linkcable.client.tui.invitation import draw_invitation
from linkcable.client.tui.screens.view import PickingView, body_of

PODIUM_WIDTH, PODIUM_HEIGHT = 66, 12
LONGEST_SAID = 72


class TournamentView(PickingView[TournamentScreen]):
    _is_steered = False

    def update(self) -> None:
        """The highlight starts on our own name."""
        self._rows = rows = self.screen.entrants()
        own = "" if self._is_steered else next((row.name for row in rows if row.is_own), "")
        self.picker.index = self.picker.index if self._is_steered else 0
        self.picker.follow([row.name for row in rows], start=own)

    def draw(self, canvas: Canvas) -> None:
        screen, body, rows = self.screen, body_of(canvas), self._rows
        if screen.tournament.stage == "entry":
            names = [each.name for each in screen.tournament.entrants if each.status != "removed"]
            lines: list[Toned] = [
                (wording.latest(names), "strong"),
                *(screen.advice() or [("", "")]),
            ]
            room = body
            if screen.is_hosting and body.height < 24:  # the QR code needs every line
                said = [fit(wording.said(line), LONGEST_SAID) for line in screen.chat][-3:]
                lines[-1:-1] = [(text, "accent") for text in said]
            else:
                room = layout.draw_chat(body, screen.chat)
            lines += wording.how_to_join(screen.invitation)
            draw_invitation(room, screen.welcome, lines, screen.invitation.link)
            return
        page = body.middle(min(body.width - 2, 90), min(body.height - 1, 40))
        page = layout.draw_chat(page, screen.chat)
        if crosstable.podium(screen.tournament):
            height = min(PODIUM_HEIGHT, page.height - 6)
            stage = page.part(0, 0, height=height).middle(PODIUM_WIDTH, height)
            draw_podium(stage, screen.tournament)
            page = page.part(0, height)
        self.picker.draw(
            page.box("Standings"),
            lambda n: (rows[n].place, rows[n].name, rows[n].points, rows[n].doing),
            lambda n: self.choose(rows[n].name),
        )

    def key(self, key: str) -> Intent | None:
        self._is_steered = True
        return super().key(key)
