"""Draws the end of a game beside its board, and a tournament's podium."""

from collections.abc import Sequence

from linkcable.client.app import crosstable
from linkcable.client.app.actions import Action
from linkcable.client.app.ending import Ending
from linkcable.client.tui import lettering
from linkcable.client.tui.canvas import Canvas, wrap
from linkcable.client.tui.widgets import draw_hints
from linkcable.protocol.replies import Tournament

ROOM_FOR_A_CUP = 12
CUP = ("▄▀█████▀▄", "▀▄█████▄▀", "  ▀███▀  ", "  ▄▄█▄▄  ")
MEDALS = ("gold", "silver", "bronze")


def draw_ending(area: Canvas, ending: Ending, next_steps: Sequence[Action]) -> int:
    """Returns the height that it has taken."""
    top = area.part(0, 1, height=area.height // 3)
    y = 1 + lettering.draw_large(top, ending.headline, ending.tone)
    if y == 1:
        area.part(0, 0, height=1).fill(style := f"{ending.tone} inverse")
        area.centre(0, ending.headline, style)
    texts = [(ending.reason, ""), *((each, "strong") for each in ending.details)]
    for text, tone in texts:
        for line in wrap(text, area.width):
            area.centre(y, line, tone)
            y += 1
    is_in_one_line = sum(len(each.label) + 4 for each in next_steps) - 2 <= area.width
    for hints in [next_steps] if is_in_one_line else [[each] for each in next_steps]:
        draw_hints(area.part(0, y, height=1), hints)
        y += bool(hints)
    return y


def draw_podium(area: Canvas, tournament: Tournament) -> None:
    """First place is in the middle, on the highest step, with the cup if there is room."""
    has_cup = area.height >= ROOM_FOR_A_CUP and not area.frame.ascii
    first = len(CUP) + 1 if has_cup else 1
    drop, width = max((area.height - first) // 5, 1), area.width // 3
    for place, names, points in crosstable.podium(tournament):
        top, medal = first + (place - 1) * drop, MEDALS[place - 1]
        column = area.part((1, 0, 2)[place - 1] * width, 0, width - 1)
        for y, line in enumerate(CUP if has_cup and place == 1 else ()):
            column.centre(y, line, "gold-ink")
        column.centre(top - 1, ", ".join(names), "strong")
        (step := column.part(0, top)).fill(medal)
        face, words = step.middle(step.width, 4), f"{crosstable.ordinal(place)}, {points}"
        height = lettering.draw_large(face, str(place), medal) if step.height > 4 else 0
        face.centre(height or face.height // 2, words, medal)
