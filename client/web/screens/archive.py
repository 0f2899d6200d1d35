"""Draws lists: the standings, a player's record, and past games and tournaments."""

from collections.abc import Sequence
from typing import TypeVar

from linkcable.client.app.screen import ListScreen
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.app.screens.names import DeviceScreen
from linkcable.client.app.screens.past_tournaments import ResultsScreen
from linkcable.client.app.screens.season import CareerScreen
from linkcable.client.web.frame import Frame
from linkcable.client.web.qr import qr_code
from linkcable.client.web.screens.tournament import podium_steps
from linkcable.client.web.screens.view import View, buttons, entries
from linkcable.engine.catalog import find_game

L = TypeVar("L", bound=ListScreen, covariant=True)


class ListView(View[L]):
    def draw(self, frame: Frame) -> None:
        screen, actions = self.screen, self.screen.actions()
        frame.parts["above"] = ""
        refs = (row.subject and screen.row_action(row).ref for row in screen.rows)
        frame.put(
            "screen",
            "archive.table",
            screen.name,
            screen.title,
            buttons(actions, "back"),
            tuple(zip(screen.rows, refs, strict=True)),
            screen.empty,
            buttons(actions, "main"),
        )


class CareerView(ListView[CareerScreen]):
    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        graphs = tuple(
            (caption, min(ratings), max(ratings), _points(ratings))
            for caption, ratings in self.screen.curves()
        )
        frame.put("above", "archive.graphs", graphs)


class ResultsView(ListView[ResultsScreen]):
    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        frame.put("above", "archive.podium", podium_steps(self.screen.tournament))


class DeviceView(View[DeviceScreen]):
    def draw(self, frame: Frame) -> None:
        screen, way_back = self.screen, buttons(self.screen.actions(), "back")
        qr = qr_code(screen.link)
        frame.put(
            "screen", "archive.device", screen.title, way_back, screen.advice, screen.code, qr
        )


class BrokenView(ListView[ListScreen]):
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


def _points(ratings: Sequence[int]) -> str:
    """For a polyline in a square of 100."""
    high, spread = max(ratings), max(ratings) - min(ratings) or 1
    return " ".join(
        f"{100 * number / (len(ratings) - 1):.1f},{100 * (high - rating) / spread:.1f}"
        for number, rating in enumerate(ratings)
    )
