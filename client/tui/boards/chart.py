"""Draws a race's chart, two dots to a character."""

from itertools import pairwise

from linkcable.client.app.boards.mines import MinesModel
from linkcable.client.app.boards.race import Curve, label_heights
from linkcable.client.tui.canvas import Canvas, fit, width_of
from linkcable.engine.mines.sweeper import lane_places

AXIS = 5


def draw_chart(canvas: Canvas, model: MinesModel, at: int) -> None:
    curves, label_width = model.chart.curves(at), min(canvas.width // 3, 26)
    plot = canvas.part(AXIS, 0, canvas.width - AXIS - label_width, canvas.height - 2)
    last = max(plot.height - 1, 1)
    for percent in range(0, 101, 25):
        canvas.put(0, y := round(last * (1 - percent / 100)), f"{percent:3}%", "dim")
        plot.put(0, y, "╌" * plot.width, "dim")
    for curve in reversed(curves):
        _draw_curve(plot, curve)
    labels = canvas.part(AXIS + plot.width + 1, 0, height=plot.height)
    ranks, heights = lane_places([each.lane for each in curves]), label_heights(curves, 100 / last)
    for place, height, curve in zip(ranks, heights, curves, strict=False):
        lane, colour, _ = curve
        line = labels.part(0, int(last * (1 - height / 100) + 0.501), height=1)
        note = line.right(0, *model.lane_note(lane, at))
        line.put(
            0, 0, fit(f"{place} {model.table.names[lane.seat]}", note - 1), f"seat{colour} strong"
        )
    x = AXIS
    for text, tone in reversed(model.chart.news):
        if x == AXIS or x + width_of(text) <= canvas.width:
            x = canvas.put(x, canvas.height - 1, text, tone if x == AXIS else "dim") + 4
    if seconds := model.countdown(at):
        plot.middle(9, 3).box().centre(0, str(seconds), "accent")


def _draw_curve(plot: Canvas, curve: Curve) -> None:
    right, bottom, style = plot.width - 1, 2 * plot.height - 1, f"seat{curve.colour}"
    for start, end in pairwise(curve.points):
        x0, x1 = round(start.time * right), round(end.time * right)
        y0, y1 = (bottom * (1 - each.percent / 100) for each in (start, end))
        slope = (y1 - y0) / max(x1 - x0, 1)
        for x in range(x0, max(x1, x0 + 1)):
            low = round(y0 + slope * (x - x0))
            high = min(low, round(y0 + slope * (x - x0 + 1)) + 1)
            if curve.colour is None or start.frozen:
                plot.put(x, low // 2, *(("✱", "ice") if start.frozen else ("·", "dim")))
                continue
            for y in range(high // 2, low // 2 + 1):
                plot.put(x, y, " ▀▄█"[(2 * y >= high) + 2 * (2 * y < low)], style)
