"""The tournament: how to join it, its standings between games, and at last its podium."""

from functools import partial

from linkcable.client.model import crosstable, tournament
from linkcable.client.model.actions import Action, chat_actions, find
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.replay import ask_level
from linkcable.client.web.window import Dialog, Screen, buttons
from linkcable.protocol.replies import Tournament

OWN = ("return", "enter", "sit_out")
"""The actions that are not the organiser's."""


class TournamentScreen(Screen):
    path, frame_gap = "/tournament", 0.25

    @property
    def title(self) -> str:  # type: ignore[override]
        return tournament.title(self._shown)

    @property
    def _shown(self) -> Tournament:
        assert self.session.tournament
        return self.session.tournament

    def draw(self, frame: Frame) -> None:
        shown, session, link, actions = self._shown, self.session, self.visit.link, self.actions()
        over, me = shown.stage == "over", tournament.own_row(session)
        invitation = () if over else (link, qr_code(link))
        frame.put("screen", "tournament.screen", self.title, invitation, find(actions, "say").asks)
        news = (tournament.progress(session, frame.now), tournament.own_news(session))
        frame.put("progress", "tournament.progress", *news, buttons(find(actions, e) for e in OWN))
        frame.put("organise", "tournament.organise", buttons(e for e in actions if e.id not in OWN))
        if over and shown.rounds:
            steps = tuple(
                (place, crosstable.ordinal(place), tuple(names), points)
                for place, names, points in crosstable.podium(shown)
            )
            frame.put("podium", "tournament.podium", steps)
        else:
            frame.put("podium", "tournament.podium", ())
        rows = () if over else tuple(map(tuple, tournament.rows(shown)))
        frame.put("entrants", "tournament.entrants", rows, me, tournament.playing(shown))
        cells = tuple(map(tuple, crosstable.compact(shown))) if shown.rounds else ()
        frame.put("crosstable", "tournament.crosstable", cells, me, crosstable.legend(shown))
        self.window.draw_chat(frame)

    def actions(self) -> list[Action]:
        window, send = self.window, self.session.send
        own, chat = tournament.actions(self.visit, send), chat_actions(self.visit, send)
        asked_first = {
            "computer": partial(ask_level, window, find(own, "computer").run),
            "withdraw": partial(self._ask_whom, find(own, "withdraw")),
            "correct": partial(window.ask, find(own, "correct"), tournament.CORRECTING),
            "end": partial(window.confirm, find(own, "end"), tournament.ENDING),
            "announce": partial(window.ask, find(chat, "announce")),
        }
        playing = tournament.own_row(self.session) in tournament.playing(self._shown)
        return [
            Action("return", "back to your game", self.visit.enter, playing),
            *(
                e._replace(run=asked_first[e.id], asks="") if e.id in asked_first else e
                for e in (*own, find(chat, "announce"))
            ),
            find(chat, "say")._replace(label=""),
            Action("pick", "", partial(tournament.pick, self.visit), asks="Name"),
        ]

    def _ask_whom(self, withdraw: Action) -> None:
        names = [each.name for each in self._shown.entrants if each.status != "removed"]
        removals = [Action(f"remove-{e}", f"remove {e}", partial(withdraw.run, e)) for e in names]
        choices = [each._replace(run=partial(self.window.confirm, each)) for each in removals]
        self.window.dialog = Dialog(withdraw.asks, choices)
