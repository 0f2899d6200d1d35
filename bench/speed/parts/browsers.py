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

EXPERT = grid_of(16, 30)
RACERS, TAP_EVERY_MS = 64, 200
TAPS = 40
ESCAPE = "\x1b"
TWO_FRAMES = 2000 / 60

# From the finger's lifting to just after the first frame that has the open cell.
TIME_TAPS = """
window.times = [];
addEventListener("pointerup", ({ target, timeStamp }) => {
  const painted = () => times.push(performance.now() - timeStamp);
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(painted));
  }).observe(target, { attributeFilter: ["class"] });
});
"""


def page(rig: Rig) -> str:
    with rig.referee() as server:
        plain, packed = (_size(server, encoding) for encoding in ("identity", "gzip"))
        os.sched_setaffinity(0, {rig.measured_core, rig.load_core})  # a browser is many processes
        try:
            times = _spread(_tap_to_paint(server))
        finally:
            os.sched_setaffinity(0, {rig.load_core})
    size = f"{plain / 1000:.1f} KB, sent as {packed / 1000:.1f} KB"
    quick = report.verdict(times["p99"] < TWO_FRAMES)
    return report.listing(
        "The page",
        {
            "Its one document": f"{size} (under 60 KB: {report.verdict(plain < 60_000)})",
            "Tap to paint, expert board": f"{report.spread(times)} (two frames: {quick})",
        },
    )


def browsers(rig: Rig) -> str:
    def race() -> Figures:
        plan = {"count": RACERS, "everyMs": TAP_EVERY_MS}
        names = [EXPERT.name(cell) for cell in EXPERT.cells]
        with rig.load(server, "browsers", names=names, **plan) as figures:
            return figures

    limit = f"--limit per_address={2 * RACERS}"
    with hosted(f"mines {limit}", rig, SMALL) as (host, server), ThreadPoolExecutor(1) as pool:
        host.press(ESCAPE)
        host.wait_for("Tables: 0")
        racing, keys = pool.submit(race), []
        host.wait_for("Tables: 1")
        host.press("w")
        host.wait_for("100%")
        host.press("c")
        while not racing.done() and len(keys) < 40:
            pressed = host.wait_for("")
            host.press("z")
            keys.append(host.wait_for("z" * (len(keys) + 1)) - pressed)
            time.sleep(0.2)
        while not racing.done():
            host.paint(0.1)
        figures = racing.result()
    memory = figures["residentMiB"]
    return report.listing(
        f"{RACERS} browsers race on expert boards, at {1000 // TAP_EVERY_MS} taps a second each",
        {
            "Tap to answer": report.spread(figures),
            "99% of taps": report.under(figures["p99"], 25),
            "Key to paint in the host's terminal": report.spread(_spread(keys)),
            "Then all have the ranking in": report.duration(figures["endingMs"]),
            "Final memory": f"{memory:.0f} MiB (under 150 MiB: {report.verdict(memory < 150)})",
            "Sent for each tap": f"{figures['bytesPerTap'] / 1000:.1f} KB",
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


def _tap_to_paint(server: Server) -> list[float]:
    from playwright.sync_api import sync_playwright

    from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        phone = chromium.new_context(**DEVICES["phone"])
        tab = Tab(phone, f"http://127.0.0.1:{server.port}", []).enter("Ann")
        tab.open_table("Minesweeper", players=1, size="16x30")
        tab.expect("#status", "The first pick is safe.")
        with closing(sqlite3.connect(server.home / "games.db")) as journal:
            [(record,)] = journal.execute("SELECT record FROM games")
        mines = set(map(EXPERT.find, json.loads(record)[3].split()[1:]))
        tab.page.evaluate(TIME_TAPS)
        for done in range(TAPS):
            covered = [cell for cell in tab.cells(".covered") if cell not in mines]
            tab.page.locator(f"[data-cell='{covered[0]}']").scroll_into_view_if_needed()
            time.sleep(0.1)
            tab.touch("touchStart", tab.centre(covered[0]))
            time.sleep(random.uniform(0.06, 0.1))  # as long as a finger stays down
            tab.touch("touchEnd")
            time.sleep(0.1)  # so that asking does not delay the paint
            while len(times := tab.page.evaluate("times")) <= done:
                tab.expect_no(f"[data-cell='{covered[0]}'].covered")
        return times
