"""The tests' evening of sleeping phones, with real waits: 45 s in each break, and a long outage."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium
from tests.terminals import Terminal
from tests.web.sleepers import sleepy_evening


def phones(folder: Path, seed: int, downtime: int) -> None:
    problems: list[object] = []
    os.environ["LINKCABLE_HOME"] = str(home := folder / "home")
    with ExitStack() as stack, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        sleepy_evening(
            lambda arguments, size: stack.enter_context(closing(Terminal(arguments, home, size))),
            lambda url, device: Tab(chromium.new_context(**DEVICES[device]), url, problems),
            downtime=downtime,
            asleep_for=45,
            freezes=True,
        )
    assert not problems, problems
