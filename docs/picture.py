"""Makes the README's picture from a real match on two ptys: `python -m docs.picture`."""

from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from linkcable.client.tui.boards.pieces import BLOCKS
from tests.terminals import Terminal

SIZE = (110, 37)
WIDTH, HEIGHT = 8, 16
INK, PAPER = "d0d0d0", "121212"
MOVES = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26"
PIXELS = {char: pixels for pixels, (char, negative) in BLOCKS.items() if not negative}


def play(home):
    ann = Terminal("host checkers --name Ann --clock 5+3 --bind 127.0.0.1 --port 0", home, SIZE)
    started = [ann]
    try:
        address = ann.expect(r"linkcable join (\S+) ")[1]
        started.append(bob := Terminal(f"join {address} --name Bob", home))
        ann.expect("Your move")
        started.append(Terminal(f"watch {address} --name Cy", home))
        for ply, move in enumerate(MOVES.split()):
            mover, other = (bob, ann) if ply % 2 else (ann, bob)
            mover.type(f"{move}\r")
            other.expect(f"{move}. Your move")
        bob.type("cThe Old Fourteenth, is it?\r")
        ann.expect("(?s)watching: Cy.*Fourteenth")
        ann.press("space")
        ann.expect("Pick where")
        return ann.screen
    finally:
        for terminal in started:
            terminal.close()


def colours(cell):
    ink, paper = cell.fg.replace("default", INK), cell.bg.replace("default", PAPER)
    return (paper, ink) if cell.reverse else (ink, paper)


def rectangle(x, y, width, height, colour):
    return f'<path d="M{x} {y}h{width}v{height}h-{width}z" fill="#{colour}"/>'


def block(char, left, top, colour):
    """Drawn and not typeset, since a browser's font leaves gaps between blocks."""
    rows = [PIXELS[char] >> 8 * y & 0xFF for y in range(8)]
    for row, same in groupby(range(8), rows.__getitem__):
        ys, x = list(same), (row & -row).bit_length() - 1
        if row:
            yield rectangle(left + x, top + 2 * ys[0], row.bit_count(), 2 * len(ys), colour)


def shapes(screen):
    for y in range(screen.lines):
        cells, top = list(enumerate(map(screen.buffer[y].__getitem__, range(SIZE[0])))), y * HEIGHT
        for paper, run in groupby(cells, lambda each: colours(each[1])[1]):
            xs = [x for x, _ in run]
            yield rectangle(xs[0] * WIDTH, top, len(xs) * WIDTH, HEIGHT, paper)
        for x, cell in cells:
            ink = colours(cell)[0]
            if cell.data in PIXELS:
                yield from block(cell.data, x * WIDTH, top, ink)
            else:
                bold = ' font-weight="bold"' * cell.bold
                place = f'x="{x * WIDTH}" y="{top + 12}"'
                yield f'<text {place} fill="#{ink}"{bold}>{escape(cell.data)}</text>'


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        body = "".join(shapes(play(Path(folder) / "home")))
    width, height = SIZE[0] * WIDTH + 16, SIZE[1] * HEIGHT + 16
    Path(__file__).with_name("match.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3" '
        f'shape-rendering="crispEdges">{rectangle(-8, -8, width, height, PAPER)}{body}</svg>\n',
        encoding="utf-8",
    )
