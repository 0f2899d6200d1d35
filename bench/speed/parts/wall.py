"""What a wall costs while 32 tables each make a move a second."""

import time

from bench.speed import games, report
from bench.speed.rig import Rig, Server
from bench.speed.terminal import LARGE, cpu_seconds, terminal

TABLES, SECONDS, MOST = 32, 6.0, 0.25


def wall(rig: Rig) -> str:
    from playwright.sync_api import sync_playwright

    from tests.browsers import OFFLINE_FLAGS, find_chromium

    with rig.referee() as server, rig.load(server, "paced", tables=TABLES, **games.checkers()):
        address, without = f"127.0.0.1:{server.port}", _share(server)
        with terminal(rig, ["linkcable", "watch", address, "--wall"], LARGE) as screen:
            screen.wait_for(r"\d\d games are on")
            in_terminal = screen.idle(SECONDS)
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(
                executable_path=find_chromium(), args=OFFLINE_FLAGS
            )
            page = chromium.new_page(viewport={"width": 1920, "height": 1080})
            page.goto(f"http://{address}/wall")
            page.wait_for_selector(".tile .squares")
            time.sleep(SECONDS / 2)  # until the browser has finished starting
            tools = chromium.new_browser_cdp_session()

            def chromium_seconds() -> float:
                processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
                return float(sum(each["cpuTime"] for each in processes))

            before = chromium_seconds()
            in_page = _share(server) - without
            in_chromium = (chromium_seconds() - before) / SECONDS
    figures = {
        "In a terminal of 200x50": _judged(in_terminal.cpu_share),
        "Its drawings a second": report.number(in_terminal.paints / SECONDS),
        "In a page, on the host's side": _judged(in_page),
        "Chromium itself, at 1920x1080 with no GPU": report.share(in_chromium),
    }
    return report.listing(f"A wall of {TABLES} live boards: share of a core", figures)


def _judged(share: float) -> str:
    return f"{report.share(share)} (under {MOST:.0%}: {report.verdict(share < MOST)})"


def _share(server: Server) -> float:
    before = cpu_seconds(server.pid)
    time.sleep(SECONDS)
    return (cpu_seconds(server.pid) - before) / SECONDS
