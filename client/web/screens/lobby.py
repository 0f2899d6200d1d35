"""The lobby: tables to sit at or watch, and its chat."""

from linkcable.client.model import wording
from linkcable.client.model.actions import Action, find
from linkcable.client.model.lobby import LobbyModel
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.window import Screen

MOST_LISTED = 100


class LobbyScreen(Screen):
    path, title, frame_gap = "/lobby", "Lobby", 0.25

    def draw(self, frame: Frame) -> None:
        model, link = LobbyModel(self.visit, watching=False), self.visit.link
        asks = (find(model.actions(), each).asks for each in ("code", "say"))
        frame.put("screen", "lobby.screen", self.session.name, link, qr_code(link), *asks)
        tables = model.tables()[:MOST_LISTED]
        rows = (
            (e.table, e.game, find(model.actions(e), "sit").offered, *model.row(e)) for e in tables
        )
        frame.put("tables", "lobby.tables", tuple(rows), wording.NO_TABLES)
        self.window.draw_chat(frame)

    def actions(self) -> list[Action]:
        return [each for each in LobbyModel(self.visit, watching=False).actions() if each.asks]
