"""The pieces that screens share: a list to choose from, the key hints, and the status line."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from linkcable.client.app.actions import Action
from linkcable.client.app.notices import Toned
from linkcable.client.tui.canvas import (
    BLANK,
    Button,
    Canvas,
    Cell,
    Intent,
    cells,
    columns,
    fit,
    wrap,
)

STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "pageup": -15, "pagedown": 15}
VI_KEYS = {"h": "left", "j": "down", "k": "up", "l": "right"}
KEY_NAMES = {"space": "Space", "escape": "Esc", "enter": "Enter", "tab": "Tab", "end": "End"}
KEY_NAMES |= {"left": "←", "right": "→", "backspace": "Bksp"}
LEGENDS = ("key", "accent", "chosen")
KEY = "key"
"""As the `ref` of an intent: its text is a key, which is handled as if it had been pressed."""


def key_name(action: Action) -> str:
    return _first_key(action.key)


def _first_key(keys: str) -> str:
    key = keys.partition(" ")[0]
    return KEY_NAMES.get(key, key)


class Picker:
    """Rows of cells with one of them highlighted. It scrolls when there are more than fit."""

    def __init__(self) -> None:
        self.index = 0
        self._first = 0
        self._subjects: Sequence[str] = ()

    @property
    def subject(self) -> str:
        return self._subjects[self.index] if self._subjects else ""

    def follow(self, subjects: Sequence[str], start: str = "") -> None:
        """The highlight stays with its subject as rows move, unless it is on the first row."""
        wanted = (self.subject if self.index else "") or start
        self._subjects = subjects
        if wanted and wanted in subjects:
            self.index = subjects.index(wanted)
        self.move(0)

    def draw(
        self,
        area: Canvas,
        cells: Callable[[int], Sequence[str]],
        choose: Callable[[int], Intent | None],
    ) -> None:
        count = len(self._subjects)
        self._first = max(0, min(self._first, self.index, count - area.height))
        self._first = max(self._first, self.index - area.height + 1)
        in_view = range(self._first, min(count, self._first + area.height))
        for y, line in enumerate(columns([cells(index) for index in in_view], area.width - 4)):
            chosen = in_view[y] == self.index
            strip = area.part(0, y, height=1)
            strip.fill(style := "chosen" if chosen else "")
            strip.put(0, 0, f"{'▸' if chosen else ' '} {line}", style)

        def click(x: int, y: int, button: Button) -> Intent | None:
            self.index = in_view[y]
            self.move(0)
            return choose(in_view[y])

        area.part(0, 0, height=len(in_view)).on_click(click)
        if in_view and in_view[0]:
            area.right(0, "↑", "key")
            area.part(area.width - 2, 0, 2, 1).button(KEY, "pageup")
        if in_view and in_view[-1] < count - 1:
            area.right(area.height - 1, "↓", "key")
            area.part(area.width - 2, area.height - 1).button(KEY, "pagedown")

    def key(self, key: str) -> None:
        count = len(self._subjects)
        self.move({"home": -count, "end": count}.get(key) or STEPS.get(key, 0))

    def move(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self._subjects) - 1))


def first_offered(actions: Sequence[Action]) -> Intent | None:
    return next((Intent(each.ref) for each in actions if each.offered), None)


def draw_hints(line: Canvas, actions: Sequence[Action]) -> None:
    """As many as fit. The last two, which are help and the way out, always do."""
    line.fill()
    hints = [each for each in actions if each.offered and each.key and each.label]
    run, hint_at = _hint_line(tuple([(each.key, each.label) for each in hints]), line.width)

    def click(x: int, y: int, button: Button) -> Intent | None:
        if x not in hint_at:
            return None
        action = hints[hint_at[x]]
        is_own = action.run is None and action.typed is None  # the terminal's, such as help
        return Intent(KEY, action.keys[0]) if is_own else Intent(action.ref)

    line.paste(0, 0, run)
    line.part(0, 0, height=1).on_click(click)


@lru_cache(maxsize=32)
def _hint_line(hints: tuple[tuple[str, str], ...], width: int) -> tuple[list[Cell], dict[int, int]]:
    """Its cells, and the index of the hint in each column."""
    drawn = {
        index: cells(_first_key(keys), "key") + cells(f" {label}")
        for index, (keys, label) in enumerate(hints)
    }
    while (needed := sum(len(each) + 2 for each in drawn.values()) - 2) > width and len(drawn) > 2:
        del drawn[[*drawn][-3]]
    run, hint_at = [BLANK] * max(0, (width - needed) // 2), dict[int, int]()
    for index, each in drawn.items():
        hint_at |= dict.fromkeys(range(len(run), len(run) + len(each)), index)
        run += [*each, BLANK, BLANK]
    return run, hint_at


def draw_status(canvas: Canvas, status: Toned, above: int = 0) -> None:
    """It grows upwards from the line over the hints, or from so many lines higher."""
    lines = wrap(status[0], canvas.width - 2)[:2]
    for y, line in enumerate(lines, canvas.height - 1 - above - len(lines)):
        canvas.centre(y, line, status[1])


def draw_case(canvas: Canvas) -> None:
    """Turn the title line and the line of keys into the calculator around its display."""
    for row in canvas.frame.rows[0], canvas.frame.rows[-1]:
        row[:] = [(char, "case-key" if style in LEGENDS else "case") for char, style in row]


def too_small(canvas: Canvas, width: int, height: int) -> None:
    canvas.fill()
    canvas.frame.clickable.clear()
    canvas.frame.blind = True
    have = f"{canvas.width}x{canvas.height}"
    lines = wrap(
        f"This needs {width}x{height}: enlarge the terminal (now {have}), or Ctrl-C.", canvas.width
    )
    for y, line in enumerate(lines, max(0, canvas.height - len(lines)) // 2):
        canvas.centre(y, fit(line, canvas.width), "strong")
