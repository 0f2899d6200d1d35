"""Colony's board: seeds as pips in outlined hexagons."""

from linkcable.client.app.boards.colony import ColonyModel, Hex
from linkcable.client.tui.boards.base import Board, Size
from linkcable.client.tui.boards.hexagons import SHAPES, Hexagons, centre, extent, hexagons
from linkcable.client.tui.canvas import Canvas, Intent

PIPS = "●▲◆■"


class ColonyBoard(Board):
    model: ColonyModel
    graph_style = "land1 land0-ink"
    _sideways = (-1, 0)
    """The hex that the last sideways step reached, and the depth that it kept to."""

    def sizes(self) -> list[Size]:
        extents = (extent(self.model.size, *shape) for shape in SHAPES)
        return [Size(max(width, 20), height + 1) for width, height in extents]

    def marker(self, seat: int) -> tuple[str, str]:
        return PIPS[side := self.model.side(seat)], f"seat{side}"

    def step(self, dx: int, dy: int) -> None:
        """Sideways, the cursor keeps to one line of the screen, and visits each hex on it."""
        model, size = self.model, self.model.size
        cells = {centre(size, cell): cell for cell in range(size**2)}
        column, depth = centre(size, model.focus)
        line = self._sideways[1] if self._sideways[0] == model.focus else depth
        for each in (depth + 2 * dy,) if dy else (line, line + (1 if line < size else -1)):
            model.focus = cells.get((column + dx, each), model.focus)
        self._sideways = (model.focus if dx else -1, line)

    def draw(self, canvas: Canvas, scale: int) -> None:
        shapes = hexagons(self.model.size, scale, canvas.frame.ascii)
        area = canvas.middle(len(shapes.outline[0]), canvas.height)
        area.lines(shapes.outline, "dim")
        hexes = self.model.hexes(canvas.now)
        fills = [self._fill(area, shapes, cell, each) for cell, each in enumerate(hexes)]
        for cell, each in enumerate(hexes):
            self._draw_hex(area, shapes, cell, each, fills[cell])
        if area.frame.fills and not area.frame.ascii:
            _fill_corners(area, shapes, fills)
        if self.model.hinted:
            _draw_rim(area, shapes, self.model.view.board.find(self.model.hinted), fills, "hinted")
        if self.shows_cursor:
            _draw_rim(area, shapes, self.model.focus, fills, "hex-cursor")
        _draw_shares(canvas.part(0, canvas.height - 1).middle(min(canvas.width, 60), 1), hexes)

        def click(x: int, y: int, _: object) -> Intent | None:
            return Intent("tap", str(shapes.cell_at[x, y])) if (x, y) in shapes.cell_at else None

        area.on_click(click)

    def _fill(self, area: Canvas, shapes: Hexagons, cell: int, hexagon: Hex) -> str:
        """The style of a hex's ground. The cursor or a hint fills only a hex that nobody owns."""
        pointed = cell == self.model.focus and self.shows_cursor
        if hexagon.seeds > hexagon.room:
            return "burst"
        if hexagon.seeds and area.frame.fills:
            return f"land{hexagon.seat}" if pointed or shapes.slant > 1 else ""
        if hexagon.name == self.model.hinted and not hexagon.seeds:
            return "hinted"
        return "hex-cursor" if pointed else ""

    def _draw_hex(self, area: Canvas, shapes: Hexagons, cell: int, hexagon: Hex, fill: str) -> None:
        name, seat, seeds, room = hexagon
        model, inside, roomy = self.model, shapes.insides[cell], shapes.slant > 1
        critical = seeds == room and not model.view.outcome
        ink, faint = "critical" if critical else "", "" if fill else "dim"
        ground = f"seat{seat} {fill}"
        for x, y, span in inside if fill else ():
            area.put(x, y, ("_" if y == inside[-1][1] else " ") * span, ground)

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
            gap = " " if roomy and 2 * room - 1 <= inside[middle][2] else ""
            pips, free = gap.join(PIPS[seat] * seeds), (gap + "·") * (room - seeds)
            if room > shapes.top:
                pips, free = f"{seeds}{PIPS[seat]}", ""
            write(middle, (pips, ink), (free, faint))
            last = cell == model.last(area.now)
            note = (name if roomy or last else "") + ("!" if critical else "")
            style = f"{ink} strong on-line" if last else ink if critical else faint
            write(middle + 1, (note, style if roomy else f"{style} on-line"))


def _fill_corners(area: Canvas, shapes: Hexagons, fills: list[str]) -> None:
    """Carry each fill out to the slanted sides. Two hexes of one colour keep a gap between them."""
    for (x, y), corners in shapes.sides.items():
        match [(corner, fills[cell]) for cell, corner in corners.items() if fills[cell]]:
            case [(corner, fill)]:
                area.put(x, y, corner, f"{fill}-ink")
            case [(corner, fill), (_, other)] if fill == other:
                area.put(x, y, "▚" if corner in "▗▘" else "▞", f"{fill}-ink")
            case [(corner, fill), (_, other)]:
                area.put(x, y, corner, f"{other} {fill}-ink")


def _draw_rim(area: Canvas, shapes: Hexagons, cell: int, fills: list[str], style: str) -> None:
    """It leaves the inside to its owner's colour."""
    if fills[cell] == style:
        return
    inside, blocks = shapes.insides[cell], area.frame.fills and not area.frame.ascii
    for line, (x, y, span) in enumerate(inside):
        for edge, rim in zip((x - 1, x + span), "▟▙" if line < shapes.slant else "▜▛", strict=True):
            plain = shapes.outline[y][edge], style
            area.put(edge, y, *((rim, f"{style}-ink") if blocks else plain))
    if blocks and shapes.slant > 1:
        (x, top, span), base = inside[0], inside[-1][1]
        above = fills[shapes.cell_at[x, top - 1]] if (x, top - 1) in shapes.cell_at else ""
        area.put(x, top - 1, "▂" * span, f"{above} {style}-ink")
        area.put(x, base, "▂" * span, f"{fills[cell]} {style}-ink")


def _draw_shares(bar: Canvas, hexes: list[Hex]) -> None:
    """Each player's share of the hexes."""
    owners, x = [each.seat for each in hexes if each.seat is not None], 0
    bar.put(0, 0, "·" * bar.width, "dim")
    for seat in sorted(set(owners)):
        end = round(bar.width * sum(each <= seat for each in owners) / len(hexes))
        x = bar.put(x, 0, PIPS[seat] * max(1, end - x), f"seat{seat}")
