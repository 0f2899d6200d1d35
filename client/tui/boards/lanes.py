"""How the players of Minesweeper stand: faces, lanes and the final ranking."""

from linkcable.client.session.replica import Replica
from linkcable.client.tui.canvas import Canvas, columns, fit, width_of
from linkcable.engine.clock import seconds_until
from linkcable.engine.mines.facts import Lane
from linkcable.engine.mines.view import MinesView


def face(lane: Lane, at: int) -> tuple[str, str]:
    """The smiley, and its style."""
    if lane.state == "finished":
        return "B-)", "good"
    if lane.state != "playing":
        return {"out": ("X-(", "bad"), "left": (":-/", "dim")}.get(lane.state, ("-_-", "dim"))
    return (":-O", "ice") if at < lane.thaw else (":-)", "strong")


def draw_lanes(canvas: Canvas, table: Replica, view: MinesView, followed: int | None) -> int:
    """Two lines a racer, in order of standing. Returns the height used."""
    at, lanes = table.at(canvas.now), view.lanes()[: len(table.names)]
    for place, lane in enumerate(lanes):
        row = canvas.part(0, 2 * place, height=2)
        smiley, style = face(lane, at)
        note = f"{view.percent(lane)}%"
        if lane.state == "finished":
            note = f"{lane.time / 1000:.1f}s"
        elif lane.state != "playing":
            note = lane.state
        elif not table.scene.players[lane.seat].present and not table.record:
            note, style = "away", "dim"
        elif at < lane.thaw and not table.record:
            note = f"ice {seconds_until(lane.thaw, at)}"
            canvas.each_second(lane.thaw - at, falling=True)
        name = fit(table.names[lane.seat], row.width - 4)
        row.put(
            row.put(0, 0, smiley, style) + 1, 0, name, "accent" if lane.seat == followed else ""
        )
        length = max(row.width - 7, 1)
        filled = round(length * view.percent(lane) / 100)
        bar = style if style != "strong" else "accent" if lane.seat == followed else ""
        row.put(row.put(0, 1, "■" * filled, bar), 1, "·" * (length - filled), "dim")
        row.right(1, note, style)
    return 2 * len(lanes)


def draw_ranking(canvas: Canvas, table: Replica, view: MinesView) -> None:
    assert view.solution
    rows = [("", "", "Result", "3BV/s", "Efficiency")]
    for place, score in view.ranking():
        rows.append((f"{place}.", table.names[score.seat], *view.figures(score)))
    lines = list(columns(rows, canvas.width - 4))
    box = canvas.middle(max(map(width_of, lines)) + 4, len(lines) + 2)
    inside = box.box(f"Ranking, 3BV {view.solution.three_bv}")
    for y, line in enumerate(lines):
        inside.put(0, y, line, "dim" if y == 0 else "good" if rows[y][0] == "1." else "")
