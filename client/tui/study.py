"""Draws what is said about a position beside the board: comments, and a review with its graph."""

from collections.abc import Sequence

from linkcable.client.app.notices import Toned
from linkcable.client.app.study.replay import Replay
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.canvas import Canvas, Intent, columns
from linkcable.client.tui.layout import draw_text

BARS = " ▁▂▃▄▅▆▇█"
SIGNS = {"": ("─", "dim"), "?!": ("·", "accent"), "?": ("?", "accent"), "??": ("X", "bad")}
"""In order of weight, each as one character."""


def draw_study(area: Canvas, replay: Replay, comments: Sequence[Toned]) -> int:
    """Returns the height that it needs. In a strip under the board, the graph is at the left."""
    y, review = 0, replay.review
    if review and review.graph() and 2 < area.height <= 8:
        _draw_graph(area.part(0, 0, area.width // 2 - 2), review.graph(), replay)
        return max(1, draw_text(area.part(area.width // 2, 0), comments))
    if review and area.height > 8:
        area.put(0, 0, f"{review.title} ".ljust(area.width, "─"), "dim")
        y = 1
        if graph := review.graph():
            y += (height := 7 if area.height > 22 else 5)
            _draw_graph(area.part(0, 1, height=height), graph, replay)
        tally = list(columns(review.tally(), area.width))
        area.part(0, y).lines(tally, "dim")
        y += len(tally) + 1
    return y + draw_text(area.part(0, y), comments)


def _draw_graph(area: Canvas, graph: list[tuple[float | None, str]], replay: Replay) -> None:
    """The first seat's share fills it from below. A column stands for the worst of its moves."""
    rows, weight, targets = area.height - 1, list(SIGNS).index, []
    place, colours = replay.place, board_for(replay.board).graph_style
    for x in range(area.width):
        first = x * len(graph) // area.width
        moves = range(first, max(first + 1, (x + 1) * len(graph) // area.width))
        targets.append(move := max(reversed(moves), key=lambda each: weight(graph[each][1])))
        chances, sign = graph[move]
        style = "graph-here" if place - 1 in moves else colours
        for y in range(rows if chances is not None else 0):
            eighths = min(max(round(8 * (rows * (chances or 0) - y)), 0), 8)
            bar = "  ...::##"[eighths] if area.frame.ascii else BARS[eighths]
            area.put(x, rows - 1 - y, bar, style)
        glyph, tone = SIGNS["" if targets[-2:-1] == [move] else sign]
        area.put(x, rows, glyph, "chosen" if place - 1 in moves else tone)
    area.on_click(lambda x, *_: Intent("seek", str(targets[x] + 1)))
