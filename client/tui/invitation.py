"""The box that says how to join, with a QR code if there is room for one."""

from collections.abc import Sequence
from functools import lru_cache

from linkcable.client.app.notices import Toned
from linkcable.client.tui.canvas import Canvas, width_of, wrap

MARGIN = 4
"""The light modules that a scanner needs around the code."""
BESIDE = 32
"""The least width of the text beside the code."""

_asked: set[str] = set()


@lru_cache(maxsize=4)
def _rows(link: str) -> list[str]:
    """Two modules to a character."""
    import segno

    modules = [*segno.make_qr(link, error="L").matrix_iter(border=MARGIN)]
    pairs = zip(modules[::2], [*modules[1::2], modules[0]], strict=False)
    return ["".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def qr_code(canvas: Canvas, link: str) -> list[str]:
    """Nothing at the first time of asking, so that loading the library delays no screen."""
    if link not in _asked:
        _asked.add(link)
        canvas.again(canvas.now + 0.02)
    elif link and not canvas.frame.ascii:
        return _rows(link)
    return []


def draw_qr_code(area: Canvas, rows: Sequence[str]) -> None:
    for y, row in enumerate(rows):
        area.put(0, y, row, "qr")


def draw_invitation(body: Canvas, title: str, lines: Sequence[Toned], link: str) -> None:
    """The last line is a command to copy, so it goes below everything, where it is not broken."""
    *lines, (command, tone) = lines
    code = qr_code(body, link)
    if code and (len(code) + 2 > body.height or len(code[0]) + BESIDE + 6 > body.width):
        code = []
    left = len(code[0]) + 2 if code else 0
    width = max(left + 42, width_of(command))
    width = width if width + 12 < body.width else body.width - 4
    text = [(part, style) for line, style in lines for part in wrap(line, width - left)]
    height = min(max(len(code), len(text) + 1), body.height - 2)
    box = body.middle(width + 4, height + 3)
    inside = box.box(title)
    draw_qr_code(inside, code)
    beside = inside.part(left, max(0, height - len(text)) // 2, height=height)
    for y, (part, style) in enumerate(text):
        beside.centre(y, part, style)
    box.centre(height + 1, f" {command} ", tone)  # on the frame, if the code leaves no line for it
