"""Draws lists: the standings, and past games."""

from linkcable.client.app.screen import ListScreen
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.web.frame import Frame
from linkcable.client.web.screens.view import View, buttons, entries
from linkcable.engine.catalog import find_game


class ListView(View[ListScreen]):
    def draw(self, frame: Frame) -> None:
        screen, actions = self.screen, self.screen.actions()
        frame.put(
            "screen",
            "archive.table",
            screen.name,
            screen.title,
            buttons(actions, "back"),
            tuple(screen.rows),
            screen.empty,
            buttons(actions, "main"),
        )


class BrokenView(ListView):
    path = "/"


class PastView(View[PastScreen]):
    def draw(self, frame: Frame) -> None:
        screen, actions = self.screen, self.screen.actions()
        games = tuple(
            (screen.replay_action(game).ref, find_game(game.game).name, *row.cells)
            for game, row in zip(screen.games, screen.rows, strict=True)
        )
        frame.put(
            "screen",
            "archive.past",
            screen.title,
            buttons(actions, "back"),
            entries(actions, "box"),
            games,
            screen.empty,
            buttons(actions, "main"),
        )
