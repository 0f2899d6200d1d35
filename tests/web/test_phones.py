"""What small screens and older iPhones need, as far as Chromium can show it."""

import re
import signal
from importlib.resources import files

import pytest

CUT_SHORT = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"


@pytest.mark.parametrize(
    ("names", "feature"),
    [
        (r".*\.html|page\.(css|js)", "popover"),
        (r"page\.js", r"WellFormed\("),
        (r".*\.css", r":has\("),
        (r"page\.css", r"^(?!  ).*\dcq[a-z]"),  # inside @container they are safe
    ],
)
def test_the_page_avoids_what_breaks_in_safari_15_or_16(names, feature):
    web = files("linkcable.client.web")
    sources = [*(web / "static").iterdir(), *(web / "templates").iterdir()]
    texts = [each.read_text("utf-8") for each in sources if re.fullmatch(names, each.name)]
    assert texts
    assert not re.findall(f"(?m){feature}", "\n".join(texts))


def test_a_small_phone_has_room_for_the_board_its_buttons_and_names(host, browser):
    _, address = host("checkers --clock 5+0")
    bob = browser(f"http://{address}", "small").enter("Bartholomew")
    bob.expect("#do-resign")
    assert bob.box(".squares")["width"] >= 300
    bob.press("[aria-label=Chat]")
    bob.page.evaluate("document.querySelector('#talk input').value = 'half \\ud83d'")
    bob.press("#talk [aria-label=Send]")
    bob.expect("#chat", "half \ufffd")
    bob.page.keyboard.press("Escape")
    for each in ("#do-resign", "[data-do=yes]"):
        bob.press(each)
    bob.expect("#do-rematch")
    assert not bob.page.eval_on_selector_all("#actions, #actions button", CUT_SHORT)
    bob.page.goto(f"http://{address}/standings")
    bob.expect("tr.own")
    assert bob.box("tr.own td:nth-child(2)")["width"] >= 80


def test_the_wall_is_legible_on_a_phone(host, terminal, browser):
    _, address = host("checkers")
    terminal(f"join {address} --name bob --plain")
    wall = browser(f"http://{address}/wall", "phone")
    wall.expect(".tile .far", "bob")
    assert wall.box(".squares")["width"] > 280
    assert wall.box("#heading h2")["height"] > 20
    assert wall.box("#scores")["y"] > wall.box(".near")["y"]


def test_a_tap_changes_nothing_until_its_answer_and_is_no_click(host, browser):
    """Either would cost the answer a frame."""
    ann, address = host("checkers")
    bob = browser(f"http://{address}/lobby", "phone").enter("Bob")
    bob.open_table("Minesweeper", players=1)
    bob.expect("#status", "The first pick is safe.")
    bob.page.evaluate("""() => {
      window.noticed = [];
      addEventListener("click", () => noticed.push("click"));
      new MutationObserver((all) => noticed.push(...all.map((e) => e.attributeName)))
        .observe(document.querySelector("[data-cell='0']"), { attributes: true });
    }""")
    ann.process.send_signal(signal.SIGSTOP)
    bob.pick(0)
    noticed = bob.page.evaluate("noticed")
    ann.process.send_signal(signal.SIGCONT)
    assert noticed == ["data-pressed"]
    bob.expect("[data-cell='0']:not(.covered, [data-pressed])")
