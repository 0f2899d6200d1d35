"""Makes the manual's pictures from real terminals and a real browser: `python -m docs.picture`."""

from base64 import b64encode
from contextlib import ExitStack, closing
from html import escape
from itertools import groupby, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.client.tui.boards.pieces import BLOCKS
from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium
from tests.terminals import Terminal

HERE = Path(__file__).parent
WIDTH, HEIGHT = 8, 16
INK, PAPER = "d0d0d0", "121212"
MOVES = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14"
PIXELS = {char: pixels for pixels, (char, negative) in BLOCKS.items() if not negative}


def match(start, chromium):
    """The host's invitation, then its board, and the same game on the guest's phone."""
    ann = start("host checkers --name Ann --clock 5+3 --bind 127.0.0.1 --port 0", (80, 24))
    address = ann.expect(r"(?s)█▀▀▀▀▀█.*linkcable join (\S+) ")[1]
    invitation = svg(ann.screen)
    phone = chromium.new_context(**DEVICES["phone"], device_scale_factor=2, reduced_motion="reduce")
    bob = Tab(phone, f"http://{address}", []).enter("Bob")
    ann.expect("Your move")
    spectator = start(f"watch {address} --name Cy", (110, 37))
    for black, white in zip_longest(MOVES.split()[::2], MOVES.split()[1::2]):
        ann.type(f"{black}\r")
        bob.expect("#status", f"{black}. Your move")
        if white:
            bob.pick(*(CELL_OF[int(square)] for square in white.split("-")))
            ann.expect(f"{white}. Your move")
    ann.type("cThe Old Fourteenth, is it?\r")
    spectator.expect("Fourteenth")
    (HERE / "match.svg").write_text(svg(spectator.screen), encoding="utf-8")
    bob.pick(CELL_OF[31])
    bob.expect(".target")
    screen = b64encode(bob.page.screenshot()).decode()
    page = chromium.new_page()
    page.set_content(
        '<main style="display:inline-flex; gap:24px; align-items:center; padding:8px">'
        f'{invitation}<img src="data:image/png;base64,{screen}" '
        'style="height:480px; border:8px solid #222; border-radius:24px"></main>'
    )
    page.locator("main").screenshot(path=HERE / "invitation.png", omit_background=True)


def wall(start, chromium):
    computers = " --computer 2" * 8
    host = start(
        f"host checkers --tournament --watch{computers} --bind 127.0.0.1 --port 0", (80, 24)
    )
    address = host.expect(r"linkcable join (\S+) ")[1]
    projector = chromium.new_context(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    tab = Tab(projector, f"http://{address}/wall", [])
    host.expect("8 entered")
    host.press("s")
    tab.expect("body", "4 games still on")
    tab.page.wait_for_timeout(10_000)
    tab.page.screenshot(path=HERE / "wall.png")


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
        cells, top = (
            list(enumerate(map(screen.buffer[y].__getitem__, range(screen.columns)))),
            y * HEIGHT,
        )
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


def svg(screen):
    width, height = screen.columns * WIDTH + 16, screen.lines * HEIGHT + 16
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3" '
        f'shape-rendering="crispEdges">{rectangle(-8, -8, width, height, PAPER)}'
        f"{''.join(shapes(screen))}</svg>\n"
    )


def take(scene, chromium):
    with TemporaryDirectory() as folder, ExitStack() as stack:

        def start(command, size):
            return stack.enter_context(closing(Terminal(command, Path(folder) / "home", size)))

        scene(start, chromium)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        for each in (match, wall):
            take(each, browser)
