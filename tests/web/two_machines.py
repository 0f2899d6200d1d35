"""A host and a phone in two network namespaces. Run it in a new one, which becomes the host's."""

import os
import subprocess
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from shlex import quote

from playwright.sync_api import sync_playwright

from linkcable.client.app.boards.checkers import CELL_OF
from tests.browsers import DEVICES, OFFLINE_FLAGS, Tab, find_chromium
from tests.terminals import Terminal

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


def main():
    problems = []
    with ExitStack() as stack:
        chromium = stack.enter_context(phone_network())
        ann = stack.enter_context(closing(Terminal("host checkers --password sesame", HOME)))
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
        ip("address del 10.9.0.1/24 dev wlan0", "address add 10.9.0.7/24 dev wlan0")
        ann.expect("hosting at 10.9.0.7")
    assert not problems, problems


if __name__ == "__main__":
    main()
