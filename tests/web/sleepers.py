"""Three rounds among a terminal and six real tabs, five of which are asleep in every break."""

import re
import subprocess
import time
from collections import Counter

from linkcable.client.app.boards.checkers import CELL_OF
from tests.terminals import LINKCABLE

COMMAND = "host checkers --fen B:W18:B14 --tournament --rounds 3 --break 600 --bind 127.0.0.1"
"""Black wins each game with its one move."""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Phone:
    """Its tab sleeps by being hidden, by being frozen with its link alive, or by being dropped."""

    def __init__(self, tab, way):
        self.tab, self._way = tab, way
        self._debugger = tab.page.context.new_cdp_session(tab.page)

    def sleep(self):
        self._url = self.tab.page.url
        if self._way == "hidden":
            self.tab.page.evaluate(HIDE, True)
        elif self._way == "frozen":
            self._debugger.send("Debugger.enable")
            self._debugger.send("Debugger.pause")
        elif self._way == "dropped":
            self.tab.page.goto("about:blank")

    def wake(self):
        if self._way == "hidden":
            self.tab.page.evaluate(HIDE, False)
        elif self._way == "frozen":
            self._debugger.send("Debugger.disable")
        elif self._way == "dropped":
            self.tab.page.goto(self._url)


def places(games, byes=()):
    """By points, and then by those of whom each has beaten. A bye is a win over oneself."""
    wins = [*games, *((name, name) for name in byes)]
    points = Counter(winner for winner, _ in wins)
    marks = {
        name: (points[name], sum(points[loser] for winner, loser in wins if winner == name))
        for game in wins
        for name in game
    }
    return {name: 1 + sum(each > own for each in marks.values()) for name, own in marks.items()}


def sleepy_evening(terminal, browser, downtime=0, asleep_for=0, freezes=False):
    """In round 2 the host is killed, and stays down for `downtime` seconds."""
    ann = terminal(f"{COMMAND} --port 0", size=(100, 30))
    address = ann.expect(r"linkcable join (127\.0\.0\.1:\d+) ")[1]
    ways = ["awake", "hidden", "hidden", "dropped", "dropped", "frozen" if freezes else "hidden"]
    phones = {
        f"p{number}": Phone(browser(f"http://{address}", "phone").enter(f"p{number}"), way)
        for number, way in enumerate(ways)
    }
    awake = phones["p0"].tab
    awake.expect("#progress", "7 entered")
    for number in (1, 2, 3):
        for phone in phones.values():
            phone.sleep()
        time.sleep(asleep_for)
        awake.expect("#progress", "are asleep")
        ann.expect("s start")
        ann.type("s")
        awake.expect("body", f"Round {number} of 3")
        ann.expect(f"Round {number} of 3(,|  )")
        if number == 2:
            ann.close()
            time.sleep(downtime)
            ann = terminal(f"{COMMAND} --port {address.partition(':')[2]}", size=(100, 30))
            ann.expect("Round 2 of 3")
        for phone in phones.values():
            phone.wake()
        _play_round(ann, phones, number)
    exported = subprocess.check_output([*LINKCABLE, "export"], encoding="utf-8")
    sides = (re.findall(rf'\[{side} "(.*)"', exported) for side in ("Black", "White"))
    games = list(zip(*sides, strict=True))
    assert exported.count('[Result "1-0"]') == exported.count("14x23") == len(games) == 9
    played = Counter(name for game in games for name in game)
    for name, place in places(games, [name for name in played if played[name] == 2]).items():
        ann.expect(rf"{place}\. +{name} ")
        for phone in phones.values():
            phone.tab.expect("#podium .place1")
            on_step = phone.tab.page.locator(f"#podium .place{place} b").all_inner_texts()
            assert (name in on_step) == (place <= 3)


def _play_round(ann, phones, number):
    def next_to_move():
        for name, text in texts():
            if "Your move" in text and f"Round {number} of 3" in text and name not in moved:
                return name
        return None

    def texts():
        yield "ann", ann.text
        yield from ((name, each.tab.page.inner_text("body")) for name, each in phones.items())

    moved = set()
    for _ in range(3):
        moved.add(name := ann.until(next_to_move))
        if name == "ann":
            ann.type("t14x23\r")
            ann.expect("ann wins: ")
        else:
            phones[name].tab.pick(CELL_OF[14], CELL_OF[23])
            phones[name].tab.expect("#status", f"{name} wins: ")
    ann.expect("Standings")
