"""Places a board, as large as it can be, with its panel of players, moves and chat."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from linkcable.client.app import wording
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.notices import Toned
from linkcable.client.tui.boards.base import Board
from linkcable.client.tui.boards.catalog import board_for
from linkcable.client.tui.canvas import Canvas, fit, width_of, wrap
from linkcable.client.tui.widgets import too_small
from linkcable.protocol.replies import Said

WIDEST_PANEL = 34
GAP = 2
CHROME = 3
"""The lines of a screen that are not its body: the title, the status and the hints."""

Aside = Callable[[Canvas], int]
"""Draws under the players, and returns the height that it wanted."""


def draw_table(
    canvas: Canvas,
    model: BoardModel,
    times: Sequence[str] = (),
    aside: Aside | None = None,
    ending: Aside | None = None,
) -> Literal["whole", "no chat"] | None:
    """Returns how much there was room for. With none for the board, says so and returns None."""
    board, body = board_for(model), canvas.part(0, 1, height=canvas.height - CHROME)
    panel_width, panel_height = board.panel()
    panel_height = max(panel_height, 21 if aside or ending else 0)
    sizes = list(enumerate(board.sizes()))
    room = body.width - GAP - panel_width
    beside = [n for n, (w, h) in sizes if w <= room and h <= body.height]
    # The panel goes below only for a board that would otherwise be at its smallest, or not fit.
    below = [n for n, (w, h) in sizes[:2] if w <= body.width and h + 1 + 3 * n <= body.height]
    if not beside and not below:
        width, height = sizes[0][1]
        wide, height = width + GAP + panel_width, height + CHROME
        too_small(canvas, *((wide, height) if wide <= 80 else (width, height + 1)))
        return None
    scale = max(beside + below)
    width, height = sizes[scale][1]
    if scale in beside:
        if board.fills_room():
            width = max(
                width, body.width - GAP - max(panel_width, 24 if ending else 0, body.width // 6)
            )
            height = body.height
        panel = min(body.width - GAP - width, WIDEST_PANEL)
        panel -= 2 if panel_width + 2 <= panel < WIDEST_PANEL else 0  # a margin
        both = body.middle(width + GAP + panel, max(height, min(body.height, panel_height)))
        area = both.part(0, 0, width).middle(width, height)
        side = both.part(width + GAP, 0)
        _draw_beside(side.part(0, ending(side) + 1 if ending else 0), board, times, aside)
    else:
        both = body.middle(body.width - 2, min(body.height, height + 7))
        area = body.part(0, both.top - body.top, height=height).middle(width, height)
        _draw_below(both.part(0, height + (both.height > height + 3)), board, aside or ending)
    board.draw(area, scale)
    return "whole" if scale in beside or both.height > height + 1 else "no chat"


def draw_text(area: Canvas, texts: Sequence[Toned]) -> int:
    """Returns the height that it needs, which may be more than there is."""
    lines = [(line, tone) for text, tone in texts for line in wrap(text, area.width)]
    for y, (line, tone) in enumerate(lines):
        area.put(0, y, line, tone)
    if len(lines) > area.height:
        area.right(area.height - 1, " …", "key")
    return len(lines)


def chat_lines(chat: Iterable[Said], width: int) -> list[str]:
    return [part for line in list(chat)[-20:] for part in wrap(wording.said(line), width)]


def _draw_beside(panel: Canvas, board: Board, times: Sequence[str], aside: Aside | None) -> None:
    table = board.table
    y = board.draw_players(panel)
    if y is None:
        y = 0
        for seat in range(len(table.names)):
            draw_player(panel.part(0, y, height=1), board, seat)
            if tally := board.model.tally(seat):
                x = min(width_of(board.marker(seat)[0]) + 2, panel.width - len(tally))
                panel.put(max(x, 0), y + 1, tally, "dim")
            y += 2 if tally else 1
    if table.scene.watching:
        panel.put(0, y, fit(wording.watchers(table), panel.width), "dim")
        y += 1
    rest = panel.part(0, y + (panel.height - y > 6))
    if aside and (used := aside(rest)):
        rest = rest.part(0, used + 1)
    chat = chat_lines(table.chat, panel.width)[-(rest.height // 2) :] if rest.height > 3 else []
    above = rest.part(0, 0, height=rest.height - len(chat) - bool(chat))
    if times:
        _section(above, wording.BEST_TIMES, times[: above.height - 1])
    elif table.kind.has_turns:
        _section(above, "Moves", _moves(board, above.height - 1, panel.width))
    else:
        lines = map(table.words, board.model.news())
        news = [part for line in lines for part in wrap(line, panel.width)]
        _section(above, "News", news)
    if chat:
        _section(rest.part(0, above.height), "Chat", chat)


def _draw_below(strip: Canvas, board: Board, aside: Aside | None) -> None:
    table = board.table
    width = min(strip.width // max(len(table.names), 1), 26)
    row = strip.part(0, 0, height=1).middle(width * len(table.names), 1)
    if board.draw_players_below(strip.part(0, 0, height=2)):
        strip = strip.part(0, 1)
    else:
        for seat in range(len(table.names)):
            draw_player(row.part(seat * width, 0, width - 1), board, seat)
    if aside and aside(strip.part(0, 1)):
        return
    last = "  ".join(text for _, text in table.lines[-12:])
    lines = [each for each in (last and f"Moves: {last}", wording.watchers(table)) if each]
    chat = chat_lines(table.chat, strip.width)
    lines = lines[: max(strip.height - 1 - bool(chat), 0)]
    for y, line in enumerate(lines, 1):
        strip.centre(y, line, "dim")
    room = strip.part(0, 1 + len(lines))
    room.lines(chat[max(0, len(chat) - room.height) :])


def draw_player(line: Canvas, board: Board, seat: int) -> None:
    _, name, note, to_move, clock, _ = board.model.player(seat, line.now)
    end = line.right(0, f" {clock[0]} ", clock[1] or "lcd") if clock else line.width
    x = line.put(line.put(0, 0, "▸" if to_move else " ", "accent"), 0, *board.marker(seat)) + 1
    note = note if end - x - width_of(note) >= min(width_of(name), 4) else ""
    name = fit(name, end - x - width_of(note))
    line.put(line.put(x, 0, name, "strong" if to_move else ""), 0, note, "dim")


def _section(area: Canvas, title: str, lines: Sequence[str]) -> None:
    if lines and area.height > 1:
        area.put(0, 0, f"{title} ".ljust(area.width, "─"), "dim")
        area.part(0, 1).lines(lines[max(0, len(lines) - area.height + 1) :])


def _moves(board: Board, rows: int, width: int) -> list[str]:
    """The last rows of moves, a column to a seat."""
    seats, numbered = range(len(board.table.names)), board.table.move_rows
    first = max(len(numbered) - rows, 0)
    digits = max(len(str(len(numbered))), 2)
    column = min((width - digits - 2) // max(len(seats), 1), 12)
    return [
        f"{number:>{digits}}. "
        + "".join(f"{fit(moves.get(s, ''), column - 1):{column}}" for s in seats)
        for number, moves in enumerate(numbered[first:], first + 1)
    ]


def draw_chat(page: Canvas, chat: Iterable[Said]) -> Canvas:
    """Draw the room's chat at the foot of a page. Returns the rest."""
    if not (lines := chat_lines(chat, page.width - 4)[-3:]):
        return page
    page.part(0, page.height - len(lines) - 2).box("Chat").lines(lines)
    return page.part(0, 0, height=page.height - len(lines) - 2)
