"""Minesweeper's board: your own field or, for a spectator, as much as the rules allow."""

from typing import Self

from linkcable.client.session.replica import Replica
from linkcable.client.tui.boards.base import Board, Play, Size, only_looking
from linkcable.client.tui.boards.lanes import draw_lanes, draw_ranking, face
from linkcable.client.tui.boards.minefield import SHAPES, THUMBNAIL, draw_field, extent
from linkcable.client.tui.canvas import Canvas, fit
from linkcable.client.tui.ui import Action
from linkcable.engine.clock import seconds_until
from linkcable.engine.game import Line
from linkcable.engine.mines.grid import HIDDEN
from linkcable.engine.mines.view import MinesView

CORRECTION = 2.0
"""The most seconds that correcting a lost board takes."""
ROUTINE = ("opened", "flagged", "unflagged")
MARGIN = Size(2, 2)
"""For the row letters, and for the smiley's line and the column numbers."""


class MinesBoard(Board):
    panel_width = 16

    def __init__(self, table: Replica, play: Play = only_looking) -> None:
        super().__init__(table, play)
        assert isinstance(table.view, MinesView)
        self.view, self.grid = table.view, table.view.grid
        self.cursor = self.grid.rows // 2 * self.grid.columns + self.grid.columns // 2
        self.panel_height = max(15, 2 * len(table.names) + 6)
        self.flagging = False
        """Whether a click places a flag, for a mouse with one button."""
        self._page = 0
        self._at_opening = not self.view.options["no_guess"]
        self._find_opening()
        self._verdict = self.view.verdict() if self.view.solution else None

    def sizes(self) -> list[Size]:
        extents = [extent(self.grid, shape) for shape in SHAPES]
        return [Size(max(w + MARGIN.width, 24), h + MARGIN.height) for w, h in extents]

    @property
    def sprawls(self) -> bool:
        return self._shown() == "all"

    def actions(self) -> list[Action]:
        table = self.table
        turn = [Action("tab", "next view", self._turn_page)] if len(self._pages()) > 1 else []
        if table.viewer is None or not self.in_play:
            return turn
        if self.view.sweepers[table.viewer].lane.state == "paused":
            return [Action("p", "resume", lambda: self.play("resume"))]
        return [
            Action(" ", "open", self.select),
            Action("f", "flag", self._flag),
            Action("enter", "finish", lambda: self.play("finish")),
            Action("m", f"click {'flags' if self.flagging else 'opens'}", self._switch_mouse),
            *([] if self.view.racing else [Action("p", "pause", lambda: self.play("pause"))]),
        ]

    def carry_on(self, before: Self) -> None:
        self.flagging = before.flagging
        if before.table.round == self.table.round or not self.view.options["no_guess"]:
            self.cursor = before.cursor
        self._page = 0 if before.view.solution else before._page

    def hint(self, move: str) -> None:
        super().hint(move)
        self.cursor = self.grid.find(move)

    def step(self, dx: int, dy: int) -> None:
        grid = self.grid
        row, column = divmod(self.cursor, grid.columns)
        row, column = (
            max(0, min(row + dy, grid.rows - 1)),
            max(0, min(column + dx, grid.columns - 1)),
        )
        self.cursor = row * grid.columns + column

    def select(self) -> None:
        self.play(self.grid.name(self.cursor))

    def heard(self, now: float) -> None:
        super().heard(now)
        self._find_opening()
        if self.view.solution and self._verdict is None:
            self._verdict, self._page = self.view.verdict(), 0
            if not self.view.racing and self.view.lanes()[0].state == "out":
                wrong = self._wrong(0)
                pace = min(0.12, CORRECTION / max(len(wrong), 1))
                self.animation.add([(wrong[: n + 1], pace) for n in range(len(wrong))], now)

    def status(self, now: float) -> str:
        view, at = self.view, self.table.at(now)
        if self.table.stage != "playing":
            return self._verdict or ""
        if view.racing and view.timer.start and at < view.timer.start:
            return f"The race starts in {seconds_until(view.timer.start, at)}..."
        closing = (
            view.timer.close and f" The race closes in {seconds_until(view.timer.close, at)} s."
        )
        if self.table.viewer is None:
            hidden = self._pages() == ["common"]
            text = "Only cells that all racers have opened are shown." if hidden else ""
        elif (lane := view.sweepers[self.table.viewer].lane).state != "playing":
            text = {"paused": "Paused.", "finished": "You finished!"}.get(
                lane.state, "You are out."
            )
        elif at < lane.thaw:
            text = f"Frozen for {seconds_until(lane.thaw, at)} s."
        elif view.racing or view.timer.start is not None:
            text = "Go!" * view.racing
        else:
            text = "This board needs no guess." if lane.opened else "The first pick is safe."
        return (text + (closing or "")).strip()

    def draw_players(self, canvas: Canvas) -> int | None:
        view = self.view
        if view.racing:
            return draw_lanes(canvas, self.table, view, self.table.viewer)
        canvas.put(0, 0, fit(self.table.names[0], canvas.width), "strong")
        if not view.solution:
            return 1
        result, speed, efficiency = view.figures(view.solution.ranking[0])
        figures = {"Result": result, "3BV": str(view.solution.three_bv), "3BV/s": speed}
        for y, (label, value) in enumerate((figures | {"Efficiency": efficiency}).items(), 1):
            canvas.put(0, y, label, "dim")
            canvas.part(0, y, min(canvas.width, 20)).right(0, value)
        return 5

    def news(self) -> list[Line]:
        """What happened in the race, and of one's own clicks only the last."""
        lines = self.table.lines[-300:]
        race = [line for line in lines[:-1] if not line[1].startswith(ROUTINE)]
        return [line for line in race[-20:] + lines[-1:] if line[0] is not None]

    def draw_result(self, canvas: Canvas) -> None:
        if self._shown() == "ranking":
            draw_ranking(canvas, self.table, self.view)

    def draw(self, canvas: Canvas, scale: int) -> None:
        page, view, at = self._shown(), self.view, self.table.at(canvas.now)
        if view.timer.start is not None and not (self.table.scene.paused or view.solution):
            canvas.each_second(at - view.timer.start)
        if page == "all":
            self._draw_all(canvas, at)
            return
        shape, seat = SHAPES[scale], page if isinstance(page, int) else self.table.viewer
        seat = view.lanes()[0].seat if seat is None and page == "ranking" else seat
        size = extent(self.grid, shape)
        frame = canvas.middle(size.width + MARGIN.width, canvas.height)
        field = frame.part(*MARGIN)
        self._draw_counters(canvas.part(MARGIN.width, 0, height=1), seat, at)
        self._draw_labels(frame, shape)
        if seat is None:
            draw_field(field, view.common, shape)
        elif view.sweepers[seat].lane.state == "paused":
            field.fill("hidden")
            field.centre(field.height // 2, " Paused ", "chosen")
        else:
            self._draw_board(field, seat, shape, at)
        if view.racing and view.timer.start and at < view.timer.start and self.table.round:
            field.middle(9, 3).box().centre(0, str(seconds_until(view.timer.start, at)), "accent")

        def click(x: int, y: int, second_button: bool) -> None:
            self.cursor = y // shape.height * self.grid.columns + x // shape.width
            covered = seat is not None and view.sweepers[seat].visible[self.cursor] == HIDDEN
            (self._flag if second_button or (self.flagging and covered) else self.select)()

        if self.in_play:
            field.on_click(click)

    def _find_opening(self) -> None:
        """Once, put the cursor in the middle of an opening that was given."""
        if self._at_opening or self.table.viewer is None:
            return
        visible = self.view.sweepers[self.table.viewer].visible
        if zeros := [cell for cell, shown in enumerate(visible) if shown == 0]:
            self.cursor, self._at_opening = zeros[len(zeros) // 2], True

    def _pages(self) -> list[str | int]:
        """What can be looked at: a racer's board by seat, or one of the views that have a name."""
        view, viewer = self.view, self.table.viewer
        seats = list(range(len(view.sweepers)))
        if not view.racing:
            return [0]
        if view.solution:
            return ["ranking", "all", *seats]
        if viewer is not None:
            return [viewer]
        return ["all", *seats] if view.options["open_boards"] else ["common"]

    def _shown(self) -> str | int:
        pages = self._pages()
        return pages[self._page % len(pages)]

    def _turn_page(self) -> None:
        self._page += 1

    def _switch_mouse(self) -> None:
        self.flagging = not self.flagging

    def _flag(self) -> None:
        self.play(f"f{self.grid.name(self.cursor)}")

    def _wrong(self, seat: int) -> list[int]:
        """The mines not found and the flags on no mine."""
        sweeper, solution = self.view.sweepers[seat], self.view.solution
        wrong = sweeper.flags.symmetric_difference(solution.mines) if solution else ()
        return sorted(cell for cell in wrong if sweeper.visible[cell] == HIDDEN)

    def _draw_board(self, field: Canvas, seat: int, shape: Size, at: int) -> None:
        sweeper, highlights = self.view.sweepers[seat], {}
        if seat == self.table.viewer and self.in_play:
            hinted = self.grid.name(self.cursor) == self.hinted
            highlights[self.cursor] = "cell-cursor" + " hinted" * hinted
        corrected = set(self.animation.current(field) or self._wrong(seat))
        frozen = at < sweeper.lane.thaw and not self.view.solution
        draw_field(field, sweeper, shape, corrected, highlights, frozen)

    def _draw_all(self, canvas: Canvas, at: int) -> None:
        """Every board side by side, or if they do not fit, the leaders'."""
        lanes = self.view.lanes()[: len(self.table.names)]
        for shape in [*reversed(SHAPES), THUMBNAIL]:
            width, height = extent(self.grid, shape)
            across, down = (canvas.width + 2) // (width + 2), canvas.height // (height + 1)
            if across * down >= len(lanes):
                break
        shown = sorted(lane.seat for lane in lanes[: across * down])
        across = max(1, min(across, len(shown)))
        area = canvas.middle(across * (width + 2) - 2, -(-len(shown) // across) * (height + 1))
        for index, seat in enumerate(shown):
            tile = area.part(index % across * (width + 2), index // across * (height + 1), width)
            x = tile.put(0, 0, *face(self.view.sweepers[seat].lane, at))
            tile.put(x + 1, 0, fit(self.table.names[seat], width - 4))
            self._draw_board(tile.part(0, 1), seat, shape, at)

    def _draw_counters(self, line: Canvas, seat: int | None, at: int) -> None:
        view = self.view
        if seat is None:
            line.right(
                0, f" {max(view.elapsed(e.seat, at) for e in view.lanes()) // 1000:03} ", "lcd"
            )
            return
        sweeper = view.sweepers[seat]
        line.put(0, 0, f" ⚑ {sweeper.flags_left:03} ", "lcd")
        smiley, style = face(sweeper.lane, at)
        other = view.racing and seat != self.table.viewer and seat < len(self.table.names)
        name = f" {fit(self.table.names[seat], line.width - 20)}" if other else ""
        line.centre(0, smiley + name, style)
        line.right(0, f" {view.elapsed(seat, at) // 1000:03} ", "lcd")

    def _draw_labels(self, frame: Canvas, shape: Size) -> None:
        for row in range(self.grid.rows):
            y = MARGIN.height + row * shape.height + (shape.height - 1) // 2
            frame.put(0, y, chr(ord("a") + row), "dim")
        for column in range(self.grid.columns):
            if shape.width > 2 or column == 0 or column % 5 == 4:
                x = MARGIN.width + column * shape.width
                frame.put(x, 1, f"{column + 1:^{shape.width}}", "dim")
