"""The gesture recogniser: on seeded streams of pointer events, and then under Chromium's own."""

from importlib.resources import files
from itertools import count
from json import dumps
from random import Random

from linkcable.client.app.boards.checkers import CELL_OF

CELL = 40
LONG_PRESS = 320
RUN = """(streams) => streams.map((events) => {
    const found = [];
    const recogniser = new Recogniser((gesture) => found.push([gesture.name, gesture.cell]));
    for (const [method, argument] of events) recogniser[method](argument);
    return found;
})"""


class Hand:
    """Makes the events of one gesture after another, and notes what each should come to."""

    def __init__(self, seed):
        self.rng, self.now, self._ids = Random(seed), 0, count()
        self.events, self.expected = [], []

    def stream(self):
        return [event for _, *event in sorted(self.events, key=lambda each: each[0])]

    def touch(self, start, lasts, *, to=(0, 0), at=None, ends="up", buttons=(1,), **traits):
        """A pointer that goes down after `start` ms, and trembles on its way. Returns its cell."""
        rng, id = self.rng, next(self._ids)
        x, y = at or (CELL * rng.randrange(2, 8) + 20, CELL * rng.randrange(2, 8) + 20)
        usual = {"id": id, "isTouch": True, "ctrl": False, "drags": False, "holds": True}

        def event(method, share, held):
            px, py = (a + b * share + rng.uniform(-3, 3) for a, b in zip((x, y), to, strict=True))
            time, cell = self.now + start + lasts * share, int(py // CELL * 10 + px // CELL)
            pointer = (
                usual | traits | {"x": px, "y": py, "time": time, "buttons": held, "cell": cell}
            )
            self.events.append((time, method, id if method == "cancel" else pointer))
            return cell

        cell = event("down", 0, buttons[0])
        self.events.append((tick := self.now + start + LONG_PRESS, "tick", tick))
        for step in range(1, 6):
            event("move", step / 6, buttons[min(step // 2, len(buttons) - 1)])
        self.last_cell = event(ends, 1, 0)
        return cell

    def quick(self):
        return self.rng.uniform(30, 250)

    def tap(self):
        self.expected.append(["tap", self.touch(0, self.quick())])

    def long_press(self):
        self.expected.append(["hold", self.touch(0, self.rng.uniform(330, 900))])

    def slow_tap_where_nothing_is_held(self):
        self.expected.append(["tap", self.touch(0, 900, holds=False)])

    def two_thumbs(self):
        lasts = self.rng.uniform(90, 200)
        self.expected.append(["tap", self.touch(0, lasts)])
        self.expected.append(
            ["tap", self.touch(lasts - self.rng.uniform(5, 45), 30 + self.quick())]
        )

    def pan(self):
        self.touch(
            0,
            self.quick(),
            to=(self.rng.uniform(20, 70), 0),
            ends=self.rng.choice(["up", "cancel"]),
        )

    def pinch_with_one_finger_still(self):
        gap, lasts = self.rng.uniform(0, 200), self.rng.uniform(250, 900)
        moves = [(0, 0), (self.rng.choice([-1, 1]) * self.rng.uniform(40, 90), 0)]
        self.rng.shuffle(moves)
        self.touch(0, gap + lasts + self.rng.uniform(-100, 100), to=moves[0])
        self.touch(gap, lasts, to=moves[1])

    def two_fingers_at_rest(self):
        gap = self.rng.uniform(0, 200)
        self.touch(0, gap + self.rng.uniform(100, 900))
        self.touch(gap, self.rng.uniform(100, 900))

    def stop_a_flick(self):
        for time in range(0, 100, 16):
            self.events.append((self.now + time, "scrolled", self.now + time))
        self.touch(self.rng.uniform(1, 110), self.rng.uniform(30, 600))

    def drag(self):
        is_touch = self.rng.random() < 0.5
        cell = self.touch(0, 600, to=(CELL, CELL), drags=True, holds=False, isTouch=is_touch)
        self.expected += [["lift", cell], ["drop", self.last_cell]]

    def click(self):
        ways = {(1,): "tap", (2,): "hold", (4,): "middle", (1, 3, 2): "middle", (2, 3, 1): "middle"}
        buttons, name = self.rng.choice([*ways.items()])
        self.expected.append([name, self.touch(0, 500, buttons=buttons, isTouch=False)])

    def ctrl_click(self):
        self.expected.append(["hold", self.touch(0, self.quick(), ctrl=True, isTouch=False)])


GESTURES = [
    Hand.tap, Hand.long_press, Hand.slow_tap_where_nothing_is_held, Hand.two_thumbs, Hand.pan,
    Hand.pinch_with_one_finger_still, Hand.two_fingers_at_rest, Hand.stop_a_flick, Hand.drag,
    Hand.click, Hand.ctrl_click,
]  # fmt: skip


def test_seeded_streams_of_gestures_are_recognised_and_leave_nothing_pressed(chromium):
    hands = [Hand(seed) for seed in range(150)]
    for hand in hands:
        for gesture in hand.rng.choices(GESTURES, k=12):
            gesture(hand)
            hand.now += 1500
    source = (files("linkcable.client.web") / "static" / "gestures.js").read_text("utf-8")
    with chromium.new_context() as context:
        page = context.new_page()
        page.add_script_tag(content=source.replace("export ", ""))
        found = page.evaluate(
            f"(json) => ({RUN})(JSON.parse(json))", dumps([e.stream() for e in hands])
        )
    for seed, (hand, gestures) in enumerate(zip(hands, found, strict=True)):
        looks = ("press", "release", "carry", "zoom")
        assert [each for each in gestures if each[0] not in looks] == hand.expected, seed
        pressed, released = ([cell for name, cell in gestures if name == e] for e in looks[:2])
        assert sorted(pressed) == sorted(released), seed


def test_no_pan_pinch_flick_or_resting_fingers_open_or_flag_a_cell(serve, browser):
    ann = browser(serve(), "phone").enter("Ann")
    ann.open_table("Minesweeper", players=1, size="16x30")
    ann.page.clock.install()
    x, y = ann.centre(255)
    ann.touch("touchStart", (x, y), (x + 60, y))
    ann.page.clock.run_for(2 * LONG_PRESS)
    ann.touch("touchEnd")

    ann.touch("touchStart", (x, y))
    ann.touch("touchMove", (x, y - 80))
    ann.touch("touchEnd")
    ann.page.evaluate(BRAKE, [x, y])

    ann.pinch(255, 120, 40)
    assert ann.page.locator(".cells").bounding_box()["width"] <= 390
    ann.press("[aria-label=Help]")
    ann.page.touchscreen.tap(*ann.centre(240))
    ann.expect_no("#help")
    ann.page.clock.run_for(LONG_PRESS)
    ann.flag(100)
    ann.expect(".lcd.flag", "098")
    assert ann.page.locator(".covered").count() == 479


BRAKE = """([x, y]) => {
    const at = { clientX: x, clientY: y, bubbles: true, pointerType: "touch", isPrimary: true };
    const cell = document.elementFromPoint(x, y);
    cell.dispatchEvent(new PointerEvent("pointercancel", at));
    cell.closest("[data-pans]").dispatchEvent(new Event("scroll"));
    for (const kind of ["pointerdown", "pointerup"]) cell.dispatchEvent(new PointerEvent(kind, at));
}"""
"""A finger comes down on a field that is still sliding. Chromium's emulated touch has no flick."""


def test_ctrl_click_flags_and_both_buttons_never_open_a_covered_cell(serve, browser):
    bob = browser(serve()).enter("Bob")
    bob.open_table("Minesweeper", players=1)
    bob.page.click("[data-cell='0']", button="middle")
    for first, second in (("left", "right"), ("right", "left")):
        bob.page.mouse.move(*bob.centre(0))
        for step in (bob.page.mouse.down, bob.page.mouse.up):
            step(button=first)
            step(button=second)
    bob.flag(1)
    bob.page.click("[data-cell='2']", modifiers=["Control"])
    bob.expect(".lcd.flag", "008")
    assert (bob.cells("i.flag"), bob.page.locator(".covered").count()) == ([1, 2], 68)
    bob.press("[aria-label=Restart]")
    bob.expect(".lcd.flag", "010")


def test_a_premove_is_given_up_by_a_light_square_a_right_click_and_escape(host, browser):
    bob = browser(f"http://{host('checkers')[1]}").enter("Bob")
    for give_up in (
        lambda: bob.pick(0),
        lambda: bob.page.click(f"[data-cell='{CELL_OF[15]}']", button="right"),
        lambda: bob.page.keyboard.press("Escape"),
    ):
        bob.pick(CELL_OF[22], CELL_OF[18])
        bob.expect("#status", "Premove: 22 to 18")
        give_up()
        bob.expect("#status", "ann to move")


def test_back_closes_the_chat_and_then_asks_before_leaving_a_game(host, browser):
    bob = browser(f"http://{host('checkers')[1]}", "phone").enter("Bob")
    bob.press("[aria-label=Chat]")
    address = bob.page.url
    bob.page.evaluate("history.back()")
    bob.expect_no("#talk")
    bob.expect_no("dialog")
    bob.page.evaluate("history.back()")
    bob.expect("dialog", "Leave the game?")
    assert bob.page.url == address
