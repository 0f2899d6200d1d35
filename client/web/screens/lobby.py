"""The lobby: tables to sit at or watch, the people who are here, and its chat."""

from functools import partial

from linkcable.client.model import people, tournament, wording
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
        here = people.rows(self.visit)
        listed = (
            (name, doing, people.may_challenge(self.visit, name, doing))
            for name, doing in here[:MOST_LISTED]
        )
        frame.put("people", "lobby.people", len(here), tuple(listed))
        shown, progress = self.session.tournament, tournament.progress(self.session, frame.now)
        frame.put("event", "lobby.event", tournament.title(shown) if shown else "", progress)
        self.window.draw_chat(frame)

    def actions(self) -> list[Action]:
        actions = LobbyModel(self.visit, watching=False).actions()
        challenge = Action("challenge", "", partial(people.challenge, self.visit), asks="Name")
        return [challenge, *(find(actions, each) for each in ("anyone", "code", "say"))]
