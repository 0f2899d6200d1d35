"""A host and a phone in two network namespaces. Run it in a new one, which becomes the host's."""

import csv
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from shlex import quote

from playwright.sync_api import sync_playwright

from linkcable.client.app.boards.checkers import CELL_OF
from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium
from tests.terminals import LINKCABLE, Terminal

HOME = Path(os.environ["LINKCABLE_HOME"])


def ip(*commands, inside=None):
    for command in commands:
        entering = ["nsenter", "--net", "--target", str(inside)] if inside else []
        subprocess.run([*entering, "ip", *command.split()], check=True)


@contextmanager
def phone_network():
    """Gives a Chromium at 10.9.0.2, which is wired to this namespace at 10.9.0.1."""
    holding = ["unshare", "--net", "sh", "-c", "echo; read _"]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        ip(f"link add wlan0 type veth peer phone netns {holder.pid}")
        ip("link set lo up", "address add 10.9.0.1/24 dev wlan0", "link set wlan0 up")
        ip("address add 10.9.0.2/24 dev phone", "link set phone up", inside=holder.pid)
        entering = f"exec nsenter --net --target {holder.pid} {quote(find_chromium())}"
        (program := HOME.parent / "chromium").write_text(f'#!/bin/sh\n{entering} "$@"\n')
        program.chmod(0o700)
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=program, args=OFFLINE_FLAGS)


def move_host():
    ip("address del 10.9.0.1/24 dev wlan0", "address add 10.9.0.7/24 dev wlan0")


def password(chromium, problems):
    with closing(Terminal("host checkers --password sesame", HOME)) as ann:
        link = ann.expect(r"http://10\.9\.0\.1:9700")[0]
        phone = chromium.new_context(**DEVICES["phone"], ignore_https_errors=True)
        bob = Tab(phone, link, problems)
        bob.expect("code", ann.expect(r"Fingerprint (\w{4} \w{4})")[1])
        bob.press("text=Go to the encrypted page")
        bob.enter("Bob", "sesame")
        ann.expect("Your move")
        ann.type("11-15\r")
        bob.expect("#status", "Your move")
        bob.pick(CELL_OF[22], CELL_OF[18])
        ann.expect("22-18")
        assert bob.page.url.startswith("https://10.9.0.1:9700/t/")
        move_host()
        ann.expect("hosting at 10.9.0.7")


def tournament(chromium, problems):
    """Black wins each game with its one move. The host moves before the first is made."""
    command = "host checkers --fen B:W18:B14 --tournament --rounds 2 --break 0 --watch"
    names = ["Bob", "Cy", "Di", "Ed"]
    with closing(Terminal(command, HOME, size=(100, 30))) as host:
        link = host.expect(r"http://10\.9\.0\.1:9700")[0]
        phones = {name: chromium.new_context(**DEVICES["phone"]) for name in names}
        old = [Tab(phones[name], link, problems).enter(name) for name in names]
        host.expect("4 entered")
        host.type("s")
        for tab in old:
            tab.expect("#board")
        move_host()
        host.expect("hosting at 10.9.0.7")
        tabs = {e: Tab(phones[e], "http://10.9.0.7:9700", problems).enter(e) for e in names}
        for tab in tabs.values():
            tab.press("#banner-thats_me")
        host.expect("Back on a new device: Bob, Cy, Di and Ed")
        host.type("++")  # a key whose meaning has only just changed is ignored once
        for number in (1, 2):
            for tab in tabs.values():
                tab.expect("h1", f"Round {number} of 2")
                tab.expect("#status", re.compile("Your move|to move"))
            for name in [e for e in names if "Your move" in tabs[e].page.inner_text("#status")]:
                tabs[name].pick(CELL_OF[14], CELL_OF[23])
        for tab in tabs.values():
            tab.expect("#podium .place1")
        table = subprocess.check_output([*LINKCABLE, "export", "--results"], encoding="utf-8")
        games = subprocess.check_output([*LINKCABLE, "export"], encoding="utf-8")
    assert sorted(row["name"] for row in csv.DictReader(table.splitlines())) == names
    assert games.count("14x23") == 4 and "#" not in games


if __name__ == "__main__":
    found = []
    with phone_network() as browser:
        {"password": password, "tournament": tournament}[sys.argv[1]](browser, found)
    assert not found, found
