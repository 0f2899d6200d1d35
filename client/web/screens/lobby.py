"""Draws the lobby: tables to sit at or watch, the people who are here, and its chat."""

from linkcable.client.app.screens.lobby import LobbyScreen
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.view import View, buttons, entries

MOST_LISTED = 100


class LobbyView(View[LobbyScreen]):
    frame_gap = 0.25
    has_status = True

    def draw(self, frame: Frame) -> None:
        screen, actions, link = self.screen, self.screen.actions(), self.screen.invitation.link
        frame.put(
            "screen",
            "lobby.screen",
            screen.own_name,
            link,
            qr_code(link),
            entries(actions, "box"),
            entries(actions, "chat"),
        )
        frame.put("ways", "lobby.ways", buttons(actions, "main"))
        frame.put("tools", "common.tools", buttons(actions, "tool"))
        tables = tuple(
            (row, buttons(screen.table_actions(row), "main"))
            for row in screen.tables()[:MOST_LISTED]
        )
        frame.put("tables", "lobby.tables", tables, screen.empty)
        here = screen.people()
        people = tuple(
            (row, buttons(screen.person_actions(row), "main")) for row in here[:MOST_LISTED]
        )
        frame.put("people", "lobby.people", len(here), people)
        frame.put("event", "lobby.event", *screen.tournament() or ())
        self.draw_chat(frame, screen.chat)
