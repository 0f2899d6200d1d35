"""The tournament: how to join it, its standings between games, and at last its podium."""

from functools import partial

from linkcable.client.model import crosstable, organising, people, tournament
from linkcable.client.model.actions import Action, find
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.window import Screen, buttons
from linkcable.protocol.replies import Tournament

OWN = ("return", "enter", "sit_out", "last_game")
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
        frame.put(
            "progress", "tournament.progress", *news, buttons(e for e in actions if e.id in OWN)
        )
        frame.put("organise", "tournament.organise", buttons(e for e in actions if e.id not in OWN))
        podium = crosstable.podium(shown) if over and shown.rounds else ()
        steps = ((n, crosstable.ordinal(n), names, points) for n, names, points in podium)
        frame.put("podium", "tournament.podium", tuple(steps))
        rows = () if over else tuple(map(tuple, tournament.rows(shown)))
        frame.put("entrants", "tournament.entrants", rows, me, tournament.playing(shown))
        cells = tuple(map(tuple, crosstable.compact(shown))) if shown.rounds else ()
        frame.put("crosstable", "tournament.crosstable", cells, me, crosstable.legend(shown))
        self.window.draw_chat(frame)

    def actions(self) -> list[Action]:
        visit, shown, send = self.visit, self._shown, self.session.send
        playing = tournament.own_row(self.session) in tournament.playing(shown)
        announce, say = (find(people.actions(visit, send), id) for id in ("announce", "say"))
        return [
            Action("return", "back to your game", visit.entry.enter, playing),
            *organising.entrant_actions(visit, shown),
            *organising.organiser_actions(visit, shown, send),
            announce._replace(run=lambda: announce, asks=""),
            say._replace(label=""),
            Action("pick", "", partial(tournament.pick, visit), asks="Name"),
        ]
