"""Draws Minesweeper: the fields with their counters, the racers' lanes and the ranking."""

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.mines import MOST_LANES, MinesModel
from linkcable.client.tui.boards.base import Board, Size
from linkcable.client.tui.boards.chart import draw_chart
from linkcable.client.tui.boards.minefield import SHAPES, THUMBNAIL, draw_field, extent
from linkcable.client.tui.canvas import Button, Canvas, Intent, columns, fit, width_of

MARGIN = Size(2, 2)
"""For the row letters, and for the smiley's line and the column numbers."""


class MinesBoard(Board):
    model: MinesModel

    def __init__(self, model: BoardModel) -> None:
        super().__init__(model)
        self.view, self.grid = self.model.view, self.model.grid

    def panel(self) -> Size:
        return Size(16, max(20 if self.model.run else 15, 2 * len(self.model.lanes_near()) + 6))

    def fills_room(self) -> bool:
        return self.model.page in ("all", "chart", "replay", "ranking")

    def sizes(self) -> list[Size]:
        extents = [extent(self.grid, shape) for shape in SHAPES]
        return [Size(max(w + MARGIN.width, 24), h + MARGIN.height) for w, h in extents]

    def step(self, dx: int, dy: int) -> None:
        self.step_in_grid(dx, dy, self.grid.columns, self.grid.rows)

    def draw_players(self, canvas: Canvas) -> int | None:
        if self.view.racing:
            return self.draw_lanes(canvas)
        canvas.put(0, 0, fit(self.table.names[0], canvas.width), "strong")
        figures = [*self.model.figures().items()][: None if canvas.height > 16 else 3]
        for y, (label, value) in enumerate(figures, 1):
            canvas.put(0, y, label, "dim")
            canvas.part(0, y, min(canvas.width, 20)).right(0, value)
        return 1 + len(figures)

    def draw_players_below(self, canvas: Canvas) -> bool:
        if self.view.racing:
            self.draw_lanes(canvas, *[min(len(self.table.names), canvas.width // 15, 6)] * 2)
        return self.view.racing

    def _draw_ranking(self, canvas: Canvas) -> None:
        if self.view.solution:
            rows = self.model.ranking(canvas.height - 3)
            lines = list(columns([row.cells for row in rows], canvas.width - 4))
            box = canvas.middle(max(map(width_of, lines)) + 4, len(lines) + 2)
            inside = box.box(f"Ranking, 3BV {self.view.solution.three_bv}")
            for y, line in enumerate(lines):
                inside.put(0, y, line, {"labels": "dim", "first": "good"}.get(rows[y].kind, ""))

    def draw(self, canvas: Canvas, scale: int) -> None:
        model, view, at = self.model, self.view, self.table.at(canvas.now)
        if model.page == "all":
            self._draw_all(canvas, at)
            return
        if model.page == "chart":
            draw_chart(canvas, model, at)
            return
        if model.page == "replay":
            if model.leaders:
                MinesBoard(model.leaders).draw(canvas, scale)
            return
        if model.page == "ranking":
            self._draw_ranking(canvas)
            return
        shape, seat = SHAPES[scale], model.seat
        frame = canvas.middle(extent(self.grid, shape).width + MARGIN.width, canvas.height)
        field = frame.part(*MARGIN)
        self._draw_counters(canvas.part(MARGIN.width, 0, height=1), seat, at)
        self._draw_labels(frame, shape)
        if seat is None:
            draw_field(field, self.grid, view.common.visible, shape)
        elif view.sweepers[seat].lane.state == "paused":
            field.fill("hidden")
            field.centre(field.height // 2, " Paused ", "chosen")
        else:
            self._draw_field(field, seat, shape, at)
        if model.countdown(at) and self.table.round:
            field.middle(9, 3).box().centre(0, str(model.countdown(at)), "accent")

        def click(x: int, y: int, button: Button) -> Intent:
            cell = y // shape.height * self.grid.columns + x // shape.width
            return Intent({"middle": "middle", "right": "hold"}.get(button, "tap"), str(cell))

        if self.table.in_play:
            field.on_click(click)

    def draw_lanes(self, canvas: Canvas, across: int = 1, room: int | None = None) -> int:
        """Two lines a racer, in order of standing. Returns the height."""
        table, model, at = self.table, self.model, self.table.at(canvas.now)
        lanes, width = model.lanes_near(room), (canvas.width + 2) // across
        for index, (place, lane) in enumerate(lanes):
            row = canvas.part(index % across * width, index // across * 2, width - 2, 2)
            own = "accent" if lane.seat == table.viewer else ""
            note, style = model.lane_note(lane, at)
            row.put(0, 0, model.face(lane, at)[0], style)
            name = f"{place}. " if len(table.names) > MOST_LANES else ""
            row.put(4, 0, fit(name + table.names[lane.seat], row.width - 4), own)
            length = max(row.width - 7, 1)
            filled = round(length * self.view.percent(lane) / 100)
            row.put(0, 1, "·" * length, "dim")
            row.put(0, 1, "■" * filled, own if style == "strong" else style)
            row.right(1, note, style)
        return 2 * len(lanes)

    def _draw_field(self, field: Canvas, seat: int, shape: Size, at: int) -> None:
        model, sweeper, highlights = self.model, self.view.sweepers[seat], {}
        if seat == self.table.viewer and self.table.in_play:
            hinted = self.grid.name(model.focus) == model.hinted
            highlights[model.focus] = "cell-cursor hinted" if hinted else "cell-cursor"
        if model.hinted and model.odds:
            highlights[self.grid.find(model.hinted)] = "hinted"
        if model.picked is not None:
            highlights[model.picked] = "cell-cursor"
        crowded = model.remote - highlights.keys() if shape.width < 3 else ()
        odds = {cell: percent for cell, percent in model.odds.items() if cell not in crowded}
        frozen = model.is_frozen(sweeper.lane, at)
        draw_field(field, self.grid, model.field(seat, field.now), shape, highlights, frozen, odds)

    def _draw_all(self, canvas: Canvas, at: int) -> None:
        """Every board side by side, or if they do not fit, the leaders'."""
        lanes = self.view.lanes()[: len(self.table.names)]
        for shape in [*reversed(SHAPES), THUMBNAIL]:
            width, height = extent(self.grid, shape)
            across, down = (canvas.width + 2) // (width + 2), canvas.height // (height + 1)
            if across * down >= len(lanes):
                break
        seats = sorted(lane.seat for lane in lanes[: across * down])
        across = max(1, min(across, len(seats)))
        area = canvas.middle(across * (width + 2) - 2, -(-len(seats) // across) * (height + 1))
        for index, seat in enumerate(seats):
            tile = area.part(index % across * (width + 2), index // across * (height + 1), width)
            x = tile.put(0, 0, *self.model.face(self.view.sweepers[seat].lane, at))
            tile.put(x + 1, 0, fit(self.table.names[seat], width - 4))
            self._draw_field(tile.part(0, 1), seat, shape, at)

    def _draw_counters(self, line: Canvas, seat: int | None, at: int) -> None:
        flags, face, tone, name, seconds = self.model.counters(seat, at)
        if flags is not None:
            line.put(0, 0, f" ⚑ {flags:03} ", "lcd")
        line.centre(0, f"{face} {fit(name, line.width - 20)}" if name else face, tone)
        if self.model.can_restart:
            line.middle(len(face) + 2, 1).button(f"rematch:{self.table.round}")
        line.right(0, f" {seconds:03} ", "lcd")

    def _draw_labels(self, frame: Canvas, shape: Size) -> None:
        for row in range(self.grid.rows):
            y = MARGIN.height + row * shape.height + (shape.height - 1) // 2
            frame.put(0, y, chr(ord("a") + row), "dim")
        for column in range(self.grid.columns):
            if shape.width > 2 or column == 0 or column % 5 == 4:
                x = MARGIN.width + column * shape.width
                frame.put(x, 1, f"{column + 1:^{shape.width}}", "dim")
