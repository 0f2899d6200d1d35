"""Draws the tournament: how to join it, its standings between games, and at last its podium."""

from linkcable.client.app import crosstable
from linkcable.client.app.screens.tournament import TournamentScreen
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.view import View, buttons, entries
from linkcable.protocol.replies import Tournament


def podium_steps(event: Tournament) -> tuple[tuple[int, str, tuple[str, ...], str], ...]:
    podium = crosstable.podium(event)
    return tuple((n, crosstable.ordinal(n), names, points) for n, names, points in podium)


class TournamentView(View[TournamentScreen]):
    frame_gap = 0.25

    def draw(self, frame: Frame) -> None:
        screen, event, actions = self.screen, self.screen.tournament, self.screen.actions()
        is_over, link = event.stage == "over", screen.invitation.link
        invitation = () if is_over else (screen.welcome, link, qr_code(link))
        frame.put(
            "screen",
            "tournament.screen",
            screen.title,
            buttons(actions, "back"),
            invitation,
            entries(actions, "chat"),
        )
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        frame.put(
            "progress",
            "tournament.progress",
            screen.progress(),
            screen.own_news(),
            buttons(actions, "main"),
        )
        frame.put("organise", "common.buttons", buttons(actions, "organise"))
        frame.put("podium", "tournament.podium", podium_steps(event))
        rows = tuple(
            (
                row,
                buttons(screen.actions_on(row.name), "main") if row.is_playing else (),
            )
            for row in (() if is_over else screen.entrants())
        )
        frame.put("entrants", "tournament.entrants", rows)
        cells = tuple(screen.crosstable()) if event.rounds else ()
        frame.put("crosstable", "tournament.crosstable", cells, crosstable.legend(event))
        self.draw_chat(frame, screen.chat)
