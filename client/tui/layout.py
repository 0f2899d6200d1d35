"""Places a board, as large as it can be, with its panel of players, moves and chat."""

from collections.abc import Sequence
from typing import NamedTuple

from linkcable.client.model import wording
from linkcable.client.session.replica import Replica
from linkcable.client.tui.boards.base import Board
from linkcable.client.tui.canvas import Canvas, fit, width_of, wrap

WIDEST_PANEL = 34
GAP = 2
CHROME = 3
"""The lines of a screen that are not its body: the title, the status and the hints."""

Extra = tuple[str, Sequence[str]] | None
"""A heading and its lines, to stand where the moves would."""


class Placed(NamedTuple):
    board: Canvas
    centre: Canvas
    """Where a box over the board is centred."""
    shows_chat: bool


def needed(board: Board) -> tuple[int, int]:
    width, height = board.sizes()[0]
    beside = width + GAP + board.panel_width
    return (beside, height + CHROME) if beside <= 80 else (width, height + 1 + CHROME)


def draw_table(body: Canvas, board: Board, extra: Extra = None) -> Placed | None:
    """Returns None if there is no room for the board."""
    sizes = list(enumerate(board.sizes()))
    room = body.width - GAP - board.panel_width
    beside = [n for n, (w, h) in sizes if w <= room and h <= body.height]
    # The panel goes below only for a board that would otherwise be at its smallest, or not fit.
    below = [n for n, (w, h) in sizes[:2] if w <= body.width and h + 1 + 3 * n <= body.height]
    if not beside and not below:
        return None
    scale = max(beside + below)
    width, height = sizes[scale][1]
    if scale in beside:
        if board.sprawls:
            width, height = (
                max(width, body.width - GAP - max(board.panel_width, body.width // 6)),
                body.height,
            )
        panel = min(body.width - GAP - width, WIDEST_PANEL)
        panel -= 2 * (panel >= board.panel_width + 2 and panel < WIDEST_PANEL)  # a margin
        both = body.middle(width + GAP + panel, max(height, min(body.height, board.panel_height)))
        area = both.part(0, 0, width).middle(width, height)
        _draw_beside(both.part(width + GAP, 0), board, extra)
    else:
        both = body.middle(body.width - 2, min(body.height, height + 7))
        area = body.part(0, both.top - body.top, height=height).middle(width, height)
        _draw_below(both.part(0, height + (both.height > height + 3)), board)
    board.draw(area, scale)
    shows_chat = scale in beside or both.height > height + 1
    return Placed(area, area if area.width >= 44 else body, shows_chat)


def _draw_beside(panel: Canvas, board: Board, extra: Extra) -> None:
    table = board.table
    y = board.draw_players(panel)
    if y is None:
        y = len(table.names)
        for seat in range(y):
            _draw_player(panel.part(0, seat, height=1), board, seat)
    if table.scene.watching:
        panel.put(0, y, fit(_watchers(table), panel.width), "dim")
        y += 1
    rest = panel.part(0, y + (panel.height - y > 6))
    chat = _chat(table, panel.width)[-(rest.height // 2) :] if rest.height > 3 else []
    above = rest.part(0, 0, height=rest.height - len(chat) - bool(chat))
    if extra:
        _section(above, extra[0], extra[1][: above.height - 1])
    elif table.kind.sides:
        _section(above, "Moves", _moves(table, above.height - 1, panel.width))
    else:
        news = [part for line in board.news() for part in wrap(table.words(line), panel.width)]
        _section(above, "News", news)
    if chat:
        _section(rest.part(0, above.height), "Chat", chat)


def _draw_below(strip: Canvas, board: Board) -> None:
    table = board.table
    width = min(strip.width // max(len(table.names), 1), 26)
    row = strip.part(0, 0, height=1).middle(width * len(table.names), 1)
    for seat in range(len(table.names)):
        _draw_player(row.part(seat * width, 0, width - 1), board, seat)
    last = "  ".join(text for _, text in table.lines[-12:])
    lines = [f"Moves: {last}"] * bool(last) + [_watchers(table)] * bool(table.scene.watching)
    chat = _chat(table, strip.width)
    lines = lines[: max(strip.height - 1 - bool(chat), 0)]
    for y, line in enumerate(lines, 1):
        strip.centre(y, line, "dim")
    room = strip.part(0, 1 + len(lines))
    for y, line in enumerate(chat[max(0, len(chat) - room.height) :]):
        room.put(0, y, line)


def _draw_player(line: Canvas, board: Board, seat: int) -> None:
    table = board.table
    player, turn = table.scene.players[seat], table.stage == "playing" and table.view.turn == seat
    end = line.width
    if (left := table.view.time_left(seat, table.at(line.now))) is not None:
        style = "bad" if left < 20_000 and turn else "lcd" if turn else "dim"
        end = line.right(0, f" {wording.clock(left + 999)} ", style)
        if turn and not table.scene.paused and table.facts:
            line.each_second(left, falling=True)
    notes = [wording.score(player.half_points)] * any(e.half_points for e in table.scene.players)
    if not player.present:
        notes.append("left" if table.record else "away")
    elif not table.view.takes_part(seat) and not table.record:
        notes.append("out")
    elif table.seats == [seat]:
        notes.append("you")
    note = f" ({', '.join(notes)})" if notes else ""
    x = line.put(line.put(0, 0, "▸" if turn else " ", "accent"), 0, *board.marker(seat)) + 1
    note *= end - x - width_of(note) >= min(width_of(player.name), 4)
    name = fit(player.name, end - x - width_of(note))
    line.put(line.put(x, 0, name, "strong" if turn else ""), 0, note, "dim")


def _section(area: Canvas, title: str, lines: Sequence[str]) -> None:
    if lines and area.height > 1:
        area.put(0, 0, f"{title} ".ljust(area.width, "─"), "dim")
        for y, line in enumerate(lines[max(0, len(lines) - area.height + 1) :], 1):
            area.put(0, y, fit(line, area.width))


def _moves(table: Replica, rows: int, width: int) -> list[str]:
    """The last rounds of moves, a column to a seat."""
    seats, rounds = range(len(table.names)), table.rounds
    first = max(len(rounds) - rows, 0)
    digits = max(len(str(len(rounds))), 2)
    column = min((width - digits - 2) // max(len(seats), 1), 12)
    return [
        f"{number:>{digits}}. "
        + "".join(f"{fit(moves.get(s, ''), column - 1):{column}}" for s in seats)
        for number, moves in enumerate(rounds[first:], first + 1)
    ]


def _chat(table: Replica, width: int) -> list[str]:
    return [part for line in list(table.chat)[-20:] for part in wrap(wording.said(line), width)]


def _watchers(table: Replica) -> str:
    return f"{table.scene.watching} watching: {', '.join(table.scene.watchers)}"
