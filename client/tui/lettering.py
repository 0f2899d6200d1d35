"""Large letters, three lines high."""

from linkcable.client.tui.canvas import Canvas

HEIGHT = 3
_FONT = {
    "ABCDEFGHIJKLM": (
        "▄▀▄|█▀▄|▄▀▀|█▀▄|█▀▀|█▀▀|▄▀▀|█ █|█|  █|█ █|█  |█▄ ▄█",
        "█▀█|█▀▄|█  |█ █|█▀ |█▀ |█ █|█▀█|█|▄ █|█▀▄|█  |█ ▀ █",
        "▀ ▀|▀▀ | ▀▀|▀▀ |▀▀▀|▀  | ▀▀|▀ ▀|▀| ▀ |▀ ▀|▀▀▀|▀   ▀",
    ),
    "NOPQRSTUVWXYZ": (
        "█▄ █|▄▀▄|█▀▄|▄▀▄|█▀▄|▄▀▀|▀█▀|█ █|█ █|█   █|█ █|█ █|▀▀█",
        "█ ▀█|█ █|█▀ |█ █|█▀▄| ▀▄| █ |█ █|█ █|█▄▀▄█|▄▀▄| █ |▄▀ ",
        "▀  ▀| ▀ |▀  | ▀▀|▀ ▀|▀▀ | ▀ |▀▀▀| ▀ |▀   ▀|▀ ▀| ▀ |▀▀▀",
    ),
    "0123456789! ": (
        "█▀█|▀█ |▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█|█| ",
        "█ █| █ |█▀▀|▀▀█|▀▀█|▀▀█|█▀█|  █|█▀█|▀▀█|▀| ",
        "▀▀▀|▀▀▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀|▀| ",
    ),
}
_LETTERS = {
    letter: shape
    for letters, lines in _FONT.items()
    for letter, *shape in zip(letters, *(line.split("|") for line in lines), strict=True)
}


def draw_large(area: Canvas, text: str, style: str) -> int:
    """In one row, or else a word to a row. Returns the height: 0 if it lacks a letter or room."""
    if area.frame.ascii or not set(text.upper()) <= _LETTERS.keys():
        return 0
    for rows in [text.upper()], text.upper().split():
        lines = [" ".join(_LETTERS[e][y] for e in row) for row in rows for y in range(HEIGHT)]
        if len(lines) <= area.height and max(map(len, lines)) <= area.width:
            for y, line in enumerate(lines):
                area.centre(y, line, style)
            return len(lines)
    return 0


def draw_heading(area: Canvas, text: str, style: str) -> None:
    """Large if it can be, and otherwise on the middle one of the three lines."""
    if not draw_large(area, text, style):
        area.centre(1, text, style)
