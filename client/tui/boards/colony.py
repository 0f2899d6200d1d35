"""Colony's board: seeds as pips in outlined hexagons, and chain reactions wave by wave."""

from typing import Self

from linkcable.client.session.replica import Replica
from linkcable.client.tui.boards.base import Board, Play, Size, only_looking
from linkcable.client.tui.boards.hexagons import SHAPES, Hexagons, centre, extent, hexagons
from linkcable.client.tui.canvas import Canvas
from linkcable.engine.colony.board import Position, owner
from linkcable.engine.colony.game import Colony

PIPS = "●▲◆■"
FIRST_WAVE, QUICKENING, QUICKEST_WAVE = 0.3, 0.85, 0.02
LONGEST_REACTION = 3.0


class ColonyBoard(Board):
    def __init__(self, table: Replica, play: Play = only_looking) -> None:
        super().__init__(table, play)
        assert isinstance(table.view, Colony)
        self.game = table.view
        self.size = self.game.board.size
        self._cells = {centre(self.size, cell): cell for cell in range(self.size**2)}
        self._seen = self.game.position
        self._point_at(self.size // 2 * (self.size + 1))

    def sizes(self) -> list[Size]:
        extents = (extent(self.size, *shape) for shape in SHAPES)
        return [Size(max(width, 20), height + 1) for width, height in extents]

    def marker(self, seat: int) -> tuple[str, str]:
        return PIPS[seat], f"seat{seat}"

    def heard(self, now: float) -> None:
        super().heard(now)
        before, self._seen = self._seen, self.game.position
        if before != self._seen and (waves := self.game.waves()):
            times = [max(FIRST_WAVE * QUICKENING**n, QUICKEST_WAVE) for n in range(len(waves))]
            hurry = max(1, sum(times) / LONGEST_REACTION)
            self.animation.add(zip(waves, (each / hurry for each in times), strict=True), now)

    def carry_on(self, before: Self) -> None:
        self._point_at(before.cursor)

    def hint(self, move: str) -> None:
        super().hint(move)
        self._point_at(self.game.board.find(move))

    def step(self, dx: int, dy: int) -> None:
        """Sideways, the cursor keeps to one line of the screen, and visits each hex on it."""
        column, depth = centre(self.size, self.cursor)
        if dy:
            self._point_at(self._cells.get((column, depth + 2 * dy), self.cursor))
            return
        crossed = (self._line, self._line + (1 if self._line < self.size else -1))
        for each in crossed:
            self.cursor = self._cells.get((column + dx, each), self.cursor)

    def select(self) -> None:
        self.need_turn()
        self.play(self.game.read(self.game.board.names[self.cursor]))

    def draw(self, canvas: Canvas, scale: int) -> None:
        shapes = hexagons(self.size, scale, canvas.frame.ascii)
        wave = self.animation.current(canvas)
        position = wave or self.game.position
        area = canvas.middle(len(shapes.outline[0]), canvas.height)
        for y, line in enumerate(shapes.outline):
            area.put(0, y, line, "dim")
        for cell in range(self.size**2):
            self._draw_hex(area, shapes, position, cell)
        self._draw_shares(
            canvas.part(0, canvas.height - 1).middle(min(canvas.width, 60), 1), position
        )

        def click(x: int, y: int, _: bool) -> None:
            if (cell := shapes.cell_at.get((x, y))) is not None:
                self._point_at(cell)
                self.select()

        area.on_click(click)

    def _point_at(self, cell: int) -> None:
        self.cursor, self._line = cell, centre(self.size, cell)[1]

    def _draw_hex(self, area: Canvas, shapes: Hexagons, position: Position, cell: int) -> None:
        board, inside = self.game.board, shapes.insides[cell]
        seeds, room, seat = position[0][cell], board.capacity[cell] - 1, owner(position, cell)
        name, roomy = board.names[cell], shapes.slant > 1
        ink, faint = f"seat{seat}" + " critical" * (seeds == room), "dim"
        if seeds > room:
            ground, ink = f"seat{seat} burst", ""
        elif cell == self.cursor and self.in_play:
            ground, faint = "hex-cursor" + " hinted" * (name == self.hinted), ""
        elif seeds and roomy:
            ground, ink, faint = "", f"{ink} land{seat}", f"dim land{seat}"
        else:
            ground = ""
        if ground or faint != "dim":
            for x, y, span in inside:
                area.put(x, y, ("_" if y == inside[-1][1] else " ") * span, ground or faint)

        def write(line: int, *parts: tuple[str, str]) -> None:
            x, y, span = inside[line]
            x += (span - sum(len(text) for text, _ in parts)) // 2
            for text, style in parts:
                x = area.put(x, y, text, f"{ground} {style}")

        middle = shapes.slant - 1
        if seat is None:
            write(middle, (name, faint))
        elif seeds > room:
            write(middle, ("✱" * min(seeds, shapes.top), ink))
        else:
            # Each free place is a dot, so a hex with none left is one seed from exploding.
            gap = " " * (roomy and 2 * room - 1 <= inside[middle][2])
            pips, free = gap.join(PIPS[seat] * seeds), (gap + "·") * (room - seeds)
            if room > shapes.top:
                pips, free = f"{seeds}{PIPS[seat]}", ""
            write(middle, (pips, ink), (free, faint))
            last = cell == self.game.last
            note = name * (roomy or last) + "!" * (seeds == room)
            style = f"{ink} strong on-line" if last else ink if seeds == room else faint
            write(middle + 1, (note, style if roomy else f"{style} on-line"))

    def _draw_shares(self, bar: Canvas, position: Position) -> None:
        """Each player's share of the hexes."""
        taken = x = 0
        bar.put(0, 0, "·" * bar.width, "dim")
        for seat, mask in enumerate(position[1]):
            taken += mask.bit_count()
            end = max(x + bool(mask), round(bar.width * taken / self.size**2))
            x = bar.put(x, 0, PIPS[seat] * (end - x), f"seat{seat}")
