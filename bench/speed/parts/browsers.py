"""The page: its size, a tap in real Chromium, and a big race of browsers."""

import json
import os
import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from bench.speed import report
from bench.speed.parts.screens import hosted
from bench.speed.rig import Figures, Rig, Server
from bench.speed.terminal import SMALL
from linkcable.engine.mines.grid import grid_of
from tests.relay import Relay

EXPERT = grid_of(16, 30)
CELLS = [EXPERT.name(cell) for cell in EXPERT.cells]
FIELDS = [(64, 1), (200, 4)]
"""Tabs, and the heats that they race in."""
TAP_EVERY_MS, TAPS = 200, 30
ROUND_TRIPS = (0, 300)
ESCAPE = "\x1b"

# From the finger's lifting to just after the first frame in which the tapped cell has changed.
TIME_TAPS = """
window.times = [];
addEventListener("pointerup", ({ target, timeStamp }) => {
  if (!target.dataset.cell) return;
  const painted = () => times.push(performance.now() - timeStamp);
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(painted));
  }).observe(target, { attributeFilter: ["class"] });
}, true);
"""


def page(rig: Rig) -> str:
    with rig.referee() as server:
        plain, packed = (_size(server, encoding) for encoding in ("identity", "gzip"))
        os.sched_setaffinity(0, {rig.measured_core, rig.load_core})  # a browser is many processes
        try:
            paints = {delay: _paints(server, delay) for delay in ROUND_TRIPS}
        finally:
            os.sched_setaffinity(0, {rig.load_core})
    figures = {"Its one document": f"{plain / 1000:.1f} KB, sent as {packed / 1000:.1f} KB"}
    for delay, times in paints.items():
        for what, samples in times.items():
            figures[f"{what}, with a round trip of {delay} ms"] = report.spread(_spread(samples))
    return report.listing("The page, from a finger's lifting to the paint", figures)


def browsers(rig: Rig) -> str:
    options = {"size": "16x30", "players": 8}
    alone = rig.measure("races", tables=25, options=options, names=CELLS)["cpuMsPerMove"]
    return "\n\n".join(_race(rig, count, heats, alone) for count, heats in FIELDS)


def _race(rig: Rig, count: int, heats: int, alone: float) -> str:
    """`alone` is the referee's CPU for a racer's move with no tab, in milliseconds."""

    def race() -> Figures:
        plan = {"count": count, "heats": heats, "everyMs": TAP_EVERY_MS}
        with rig.load(server, "browsers", names=CELLS, **plan) as figures:
            return figures

    limit = f"--limit per_address={2 * count}"
    with hosted(f"mines {limit}", rig, SMALL) as (host, server), ThreadPoolExecutor(1) as pool:
        host.press(ESCAPE)
        host.wait_for("Tables: 0")
        racing, keys = pool.submit(race), []
        host.wait_for(f"Tables: {heats}")
        host.press("w")
        host.wait_for("all racers")
        host.press("c")
        while not racing.done() and len(keys) < 40:
            pressed = host.wait_for("")
            host.press("z")
            keys.append(host.wait_for("z" * (len(keys) + 1)) - pressed)
            time.sleep(0.2)
        while not racing.done():
            host.paint(0.1)
        figures = racing.result()
    cpu = figures["cpuMsPerTap"]
    return report.listing(
        f"{count} tabs in heats of {count // heats}, at {1000 // TAP_EVERY_MS} taps a second each",
        {
            "Host CPU a tap": f"{report.duration(cpu)}, or {cpu / alone:.1f}x the referee's alone",
            "Sent for each tap": f"{figures['bytesPerTap'] / 1000:.2f} KB",
            "Tap to answer": report.spread(figures),
            "Key to paint in the host's terminal": report.spread(_spread(keys)),
            "Then all have the ranking in": report.duration(figures["endingMs"]),
            "Final memory": f"{figures['residentMiB']:.0f} MiB",
            **{label: report.share(figures[name]) for name, label in report.CONDITIONS.items()},
        },
    )


def _spread(samples: list[float]) -> Figures:
    ordered, shares = sorted(samples), {"p50": 0.5, "p99": 0.99, "max": 1}
    return {name: ordered[int((len(ordered) - 1) * share)] for name, share in shares.items()}


def _size(server: Server, encoding: str) -> int:
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", "/", headers={"accept-encoding": encoding})
        return len(connection.getresponse().read())


def _paints(server: Server, round_trip: int) -> dict[str, list[float]]:
    from playwright.sync_api import sync_playwright

    from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium

    relay = Relay(f"127.0.0.1:{server.port}", round_trip / 1000)
    with closing(relay), sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)

        def at_table(name: str, game: str, **options: object) -> Tab:
            tab = Tab(chromium.new_context(**DEVICES["phone"]), relay.url, []).enter(name)
            tab.open_table(game, **options)
            tab.page.evaluate(TIME_TAPS)
            return tab

        def time_tap(tab: Tab, cell: int) -> float:
            tab.page.locator(f"[data-cell='{cell}']").scroll_into_view_if_needed()
            time.sleep(0.1)
            tab.touch("touchStart", tab.centre(cell))
            time.sleep(random.uniform(0.06, 0.1))  # as long as a finger stays down
            tab.touch("touchEnd")
            time.sleep(0.1 + round_trip / 1000)  # so that asking does not delay the paint
            while (milliseconds := tab.page.evaluate("times.pop()")) is None:
                time.sleep(0.05)
            return float(milliseconds)

        tab = at_table(f"Ann {round_trip}", "Checkers")
        tab.press("#do-computer")
        tab.press("dialog >> text=CPU 1")
        picks, moves = [], []
        while len(moves) < TAPS // 3:
            tab.expect("#status", "Your move")
            picks.append(time_tap(tab, tab.cells(".movable")[0]))
            while targets := tab.cells(".target"):
                moves.append(time_tap(tab, targets[0]))
        tab = at_table(f"Bob {round_trip}", "Minesweeper", players=1, size="16x30")
        tab.expect("#status", "The first pick is safe.")
        with closing(sqlite3.connect(server.home / "games.db")) as journal:
            [(record,)] = journal.execute("SELECT record FROM games ORDER BY id DESC LIMIT 1")
        mines = set(map(EXPERT.find, json.loads(record)[3].split()[1:]))
        opens = [time_tap(tab, min({*tab.cells(".covered")} - mines)) for _ in range(TAPS)]
        return {"A piece is picked up": picks, "It moves": moves, "A covered cell opens": opens}
