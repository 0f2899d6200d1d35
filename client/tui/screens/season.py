"""Draws a player's record, a past tournament, and the code for another device."""

from collections.abc import Sequence

from linkcable.client.app import crosstable
from linkcable.client.app.notices import Toned
from linkcable.client.app.screens.names import DeviceScreen
from linkcable.client.app.screens.past_tournaments import ResultsScreen
from linkcable.client.app.screens.season import CareerScreen
from linkcable.client.tui.canvas import Canvas, fit
from linkcable.client.tui.ending import draw_podium
from linkcable.client.tui.invitation import draw_invitation
from linkcable.client.tui.screens.view import ListView, View, body_of

AXIS = 5
PODIUM_WIDTH, PODIUM_HEIGHT = 66, 8


class CareerView(ListView[CareerScreen]):
    def draw_above(self, area: Canvas) -> int:
        if not (curves := self.screen.curves()):
            return 0
        width, height = area.width // len(curves), area.height // 3
        for number, (caption, ratings) in enumerate(curves):
            graph = area.part(number * width, 0, width - 1, height + 1)
            graph.put(0, 0, fit(caption, graph.width), "strong")
            _draw_graph(graph.part(0, 1), ratings)
        return height + 2


class ResultsView(ListView[ResultsScreen]):
    def draw_above(self, area: Canvas) -> int:
        if not crosstable.podium(self.screen.tournament):
            return 0
        stage = area.part(0, 0, height=PODIUM_HEIGHT).middle(PODIUM_WIDTH, PODIUM_HEIGHT)
        draw_podium(stage, self.screen.tournament)
        return PODIUM_HEIGHT + 1


class DeviceView(View[DeviceScreen]):
    def draw(self, canvas: Canvas) -> None:
        screen = self.screen
        lines: list[Toned] = [
            (screen.advice, ""),
            ("", ""),
            (screen.code, "accent"),
            (screen.link, "dim"),
        ]
        draw_invitation(body_of(canvas), screen.title, lines, screen.link)


def _draw_graph(area: Canvas, ratings: Sequence[int]) -> None:
    """A line, two dots to a character, between the lowest rating and the highest."""
    low, high, plot = min(ratings), max(ratings), area.part(AXIS, 0)
    area.put(0, 0, f"{high:4}", "dim")
    area.put(0, area.height - 1, f"{low:4}", "dim")
    before = round((high - ratings[0]) / max(high - low, 1) * (2 * plot.height - 1))
    for x in range(plot.width):
        index, part = divmod(x * (len(ratings) - 1) / max(plot.width - 1, 1), 1)
        left, right = ratings[int(index)], ratings[min(int(index) + 1, len(ratings) - 1)]
        share = (high - left - part * (right - left)) / max(high - low, 1)
        dot = round(share * (2 * plot.height - 1))
        reach = before + (dot > before) - (dot < before)
        top, bottom, before = min(dot, reach), max(dot, reach), dot
        for y in range(top // 2, bottom // 2 + 1):
            plot.put(x, y, " ▀▄█"[(2 * y >= top) + 2 * (2 * y < bottom)], "accent")
