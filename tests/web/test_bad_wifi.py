"""The page through a relay that delays and stalls, or that lets no WebSocket through."""

import shutil
import subprocess
import sys

import pytest

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.engine.records.reader import read_records

SHORT_GAME = "B:W19,K32:B10,11"


def test_a_pick_and_a_move_show_while_the_link_is_stalled(host, browser, relay):
    ann, address = host("checkers --side white")
    wifi = relay(address)
    bob = browser(wifi.url, "phone").enter("Bob")
    bob.expect("#status", "Your move")
    wifi.stall()
    bob.pick(CELL_OF[9], CELL_OF[11])
    assert bob.cells(".picked") == [CELL_OF[11]]
    assert sorted(bob.cells(".target")) == [CELL_OF[15], CELL_OF[16]]
    bob.pick(CELL_OF[15])
    assert bob.page.locator("#piece15").count() == 1 != bob.page.locator("#piece11").count()
    bob.pick(CELL_OF[15], CELL_OF[22])  # a premove, made before the move has been confirmed
    wifi.resume()
    bob.expect("#status", "Premove: 15 to 22")
    ann.type("22-18\r")
    ann.expect("15x22")

    wifi.stall()
    bob.drag(CELL_OF[12], CELL_OF[16])
    assert sorted(bob.cells(".picked")) == [CELL_OF[12], CELL_OF[16]]


def test_a_seed_and_a_flag_show_while_the_link_is_stalled(serve, browser, relay):
    wifi = relay(url := serve())
    ann = browser(wifi.url).enter("Ann")
    ann.open_table("Colony")
    browser(url).enter("Bob")
    ann.expect("#status", "Your move")
    wifi.stall()
    ann.pick(5, 6)
    assert ann.cells("g.seat0") == [5]
    wifi.resume()
    ann.expect("#status", "Bob to move")
    assert ann.cells("g.seat0") == [5]

    ann.page.goto(f"{wifi.url}/lobby")
    ann.open_table("Minesweeper", players=1)
    ann.expect("#status", "The first pick is safe")
    wifi.stall()
    for cell in (1, 2, 1):
        ann.flag(cell)
    ann.pick(40)
    assert (ann.cells("i.flag"), ann.cells("[data-pressed]")) == ([2], [40])
    wifi.resume()
    ann.expect_no("[data-cell='40'].covered")


def test_a_tap_after_a_change_of_mode_does_what_it_shows_while_the_link_is_stalled(
    serve, browser, relay
):
    wifi = relay(serve())
    ann = browser(wifi.url).enter("Ann")
    ann.open_table("Minesweeper", players=1)
    ann.expect("#status", "The first pick is safe")
    wifi.stall()
    for _ in range(2):
        ann.press("#do-flagging")
    ann.pick(40)
    assert ann.cells("i.flag") == [40]
    ann.expect("#slow", "Waiting for the network")
    wifi.resume()
    ann.expect("#do-flagging", "flags")
    ann.expect_no("#slow")
    assert ann.cells("i.flag") == [40]


def test_a_move_that_the_host_refuses_is_put_back(host, browser, relay):
    ann, address = host("checkers --side white --plain")
    wifi = relay(address)
    bob = browser(wifi.url).enter("Bob")
    bob.expect("#status", "Your move")
    wifi.stall()
    ann.type("resign\n")
    ann.expect("Bob wins")
    bob.pick(CELL_OF[11], CELL_OF[15])
    bob.expect("#piece15")
    wifi.resume()
    bob.expect("#status", "Bob wins")
    bob.expect("#piece11")
    bob.expect_no("#piece15")


def test_the_lag_of_a_phone_is_not_charged_to_its_clock(host, browser, relay):
    """Its moves are made by the page itself, the moment that it hears of its turn."""
    ann, address = host("colony --size 6 --clock 5+0 --plain")
    bob = browser(relay(address, round_trip=0.9).url).enter("Bob")
    bob.expect("#status", "ann to move")
    bob.page.evaluate(MOVE_AT_ONCE)
    for number, move in enumerate(("a2", "a3", "a4"), 1):
        ann.type(f"{move}\n")
        ann.expect(f"Bob: f{6 - number}")
    ann.type("resign\n")
    with bob.page.expect_download() as download:
        bob.press("#do-save")
    [entry] = read_records(download.value.path().read_text())
    assert 300_000 - entry.game.clock.left[1] < 3 * 900 / 2


MOVE_AT_ONCE = """() => {
    const cells = [29, 23, 17];
    let mayMove = true;
    new MutationObserver(() => {
        const isOurs = document.getElementById("status").textContent.includes("Your move");
        const cell = isOurs && mayMove && document.querySelector(`[data-cell="${cells.shift()}"]`);
        mayMove = !isOurs;
        if (cell) cell.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
    }).observe(document.body, { subtree: true, characterData: true, childList: true });
}"""


def test_a_whole_game_is_played_with_websockets_blocked(host, browser, relay):
    ann, address = host(f"checkers --side white --fen {SHORT_GAME}")
    wifi = relay(address, round_trip=0.05, blocks_websockets=True)
    bob = browser(wifi.url, "phone").enter("Bob")
    bob.pick(CELL_OF[11], CELL_OF[16])
    ann.expect("11-16")
    ann.type("19x12\r")
    bob.expect("#status", "Your move")
    bob.page.reload()
    bob.pick(CELL_OF[10], CELL_OF[15])
    ann.expect("10-15")
    ann.type("32-27\r")
    bob.expect("#status", "32-27")
    bob.pick(CELL_OF[15], CELL_OF[18])
    ann.expect("15-18")
    ann.type("27-23\r")
    bob.expect("#status", "must capture")
    bob.pick(CELL_OF[18], CELL_OF[27])
    ann.expect("18x27")
    ann.type("qr")
    bob.expect("#status", "Bob wins")


def test_a_copied_secret_at_another_address_displaces_no_connected_tab(host, browser, relay):
    ann, address = host("checkers")
    bob = browser(f"http://{address}").enter("Bob")
    bob.expect("#status", "ann to move")
    stored = bob.page.evaluate("[{ ...localStorage }, { ...sessionStorage }]")
    other = browser(relay(address, source="127.0.0.2").url)
    other.page.evaluate(
        "([kept, tab]) => [Object.assign(localStorage, kept), Object.assign(sessionStorage, tab)]",
        stored,
    )
    other.page.reload()
    other.expect("#elsewhere", "Bob is still connected from another address")
    ann.type("11-15\r")
    bob.expect("#status", "Your move")
    bob.page.close()
    other.expect("#status", "Your move")


@pytest.mark.parametrize("scene", ["password", "tournament"])
def test_tabs_on_another_machine_while_the_hosts_address_changes(home, scene):
    isolated = ["unshare", "--net", "ip", "link", "add", "eth0", "type", "veth", "peer", "eth1"]
    if not shutil.which("unshare") or subprocess.run(isolated, capture_output=True).returncode:
        pytest.skip("This needs network namespaces, and so Linux, iproute2 and root.")
    subprocess.run(
        ["unshare", "--net", sys.executable, "-m", "tests.web.two_machines", scene], check=True
    )
