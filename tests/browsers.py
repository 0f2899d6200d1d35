"""Real Chromium, used as a person would: by touch on a phone, or by mouse on a desktop."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first takes about half the processor time of the others."""
OFFLINE_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run"),
]
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "small": {"viewport": {"width": 360, "height": 550}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
PATIENCE = 15_000


def find_chromium():
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


class Tab:
    def __init__(self, context, url, problems):
        self.page = page = context.new_page()
        self.by_touch = page.viewport_size["width"] < 500
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line))
        page.goto(url)

    def enter(self, name, password=None):
        self.page.fill("[name=name]", name)
        if password:
            self.page.fill("[name=password]", password)
        self.press("button:text-is('Play')")
        return self

    def open_table(self, game, **options):
        self.press("text=New table")
        self.press(f".games >> text={game}")
        for name, value in options.items():
            self.choose(name, value)
        self.press("text=Open the table")
        self.expect("#board")

    def choose(self, name, value):
        """Set a field of the form."""
        field = self.page.locator(f"#field-{name}")
        field.wait_for()
        if field.locator("select").count():
            field.locator("select").select_option(str(value))
        elif field.locator(f"[data-text='{value}']").count():
            self.press(f"#field-{name} [data-text='{value}']")
        else:
            field.locator("input").fill(str(value))
            field.locator("input").blur()

    def cells(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map(e => +e.dataset.cell)")

    def press(self, selector):
        (self.page.tap if self.by_touch else self.page.click)(selector)

    def pick(self, *cells):
        for cell in cells:
            self.press(f"[data-cell='{cell}']")

    def flag(self, cell):
        """By a long press, or a right click."""
        if self.by_touch:
            self.touch("touchStart", self.centre(cell))
            self.expect(f"[data-cell='{cell}'].flag")
            self.touch("touchEnd")
        else:
            self.page.click(f"[data-cell='{cell}']", button="right")

    def drag(self, start, end):
        start, end = self.centre(start), self.centre(end)
        if self.by_touch:
            self.touch("touchStart", start)
            self.touch("touchMove", end)
            self.touch("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()

    def touch(self, kind, *points):
        self._input = getattr(self, "_input", None) or self.page.context.new_cdp_session(self.page)
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._input.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def pinch(self, cell, first, last):
        """One finger rests on a cell, and the other slides from `first` pixels away to `last`."""
        x, y = self.centre(cell)
        self.touch("touchStart", (x, y))
        self.touch("touchStart", (x, y), (x, y + first))
        for step in range(1, 5):
            self.touch("touchMove", (x, y), (x, y + first + (last - first) * step / 4))
        self.touch("touchEnd")

    def box(self, selector):
        return self.page.locator(selector).first.bounding_box()

    def centre(self, cell):
        box = self.box(f"[data-cell='{cell}']")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def expect(self, selector, text=None):
        found = self.page.locator(selector).first
        if text is None:
            expect(found).to_be_visible(timeout=PATIENCE)
        else:
            expect(found).to_contain_text(text, timeout=PATIENCE)

    def expect_no(self, selector):
        expect(self.page.locator(f"{selector} >> visible=true")).to_have_count(0, timeout=PATIENCE)


@pytest.fixture(scope="module")
def chromium():
    if not (program := find_chromium()):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"The page's tests need one of these on the PATH: {', '.join(PROGRAMS)}.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE_FLAGS)


@pytest.fixture
def browser(chromium):
    """Opens a page on a new device, or `beside` another tab. An error in its script fails.

    Only a `newcomer` has yet to see the lesson.
    """
    problems = []

    def open_tab(url, device="desktop", beside=None, newcomer=False):
        settings = DEVICES[device] | {"ignore_https_errors": True}
        context = beside.page.context if beside else chromium.new_context(**settings)
        if not newcomer:
            context.add_init_script("if (origin != 'null') localStorage.setItem('lesson', 'seen')")
        return Tab(context, url, problems)

    yield open_tab
    for context in chromium.contexts:
        context.close()
    assert not problems
