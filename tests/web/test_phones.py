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
        (r"page\.css", r"container|\dcq[a-z]"),
    ],
)
def test_the_page_avoids_what_breaks_in_safari_15_or_16(names, feature):
    web = files("linkcable.client.web")
    sources = [*(web / "static").iterdir(), *(web / "templates").iterdir()]
    texts = [each.read_text("utf-8") for each in sources if re.fullmatch(names, each.name)]
    assert texts
    assert not re.findall(feature, "\n".join(texts))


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
    for each in ("#do-resign", "dialog .primary"):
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


def test_a_minefield_that_nearly_fits_sideways_is_shown_whole(host, browser):
    bob = browser(f"http://{host('checkers')[1]}/lobby", "phone").enter("Bob")
    bob.open_table("Minesweeper", players=1, size="9x9")
    bob.page.set_viewport_size({"width": 640, "height": 360})
    bob.page.wait_for_function("() => document.querySelector('.cells').offsetHeight < 300")
    assert bob.box(".cells")["height"] == pytest.approx(bob.box(".pans")["height"], abs=1)
    assert bob.box("#do-resign")["y"] == bob.box("#do-finish")["y"]


def test_colony_turns_with_the_phone(host, browser):
    bob = browser(f"http://{host('colony')[1]}", "phone").enter("Bob")
    bob.expect(".hexes[data-tall]")
    assert bob.box(".hexes svg")["height"] > bob.box(".hexes svg")["width"]
    upright = bob.centre(0)
    bob.page.set_viewport_size({"width": 844, "height": 390})
    bob.expect_no(".hexes[data-tall]")
    assert upright[0] == pytest.approx(195, abs=2)
    assert bob.centre(0)[0] < 100


def test_a_page_whose_encrypted_link_never_opens_says_why(host, browser):
    bob = browser(f"https://{host('checkers --password sesame')[1]}")
    bob.expect("#entrance")
    bob.expect_no("#refused")
    bob.page.route_web_socket("**/socket", lambda link: link.on_message(lambda _: link.close()))
    bob.page.reload()
    bob.expect("#refused", "certificate")


def test_a_browser_that_blocks_storage_is_told_what_the_page_needs(host, chromium):
    with chromium.new_context() as context:
        context.add_init_script("delete window.localStorage")
        page = context.new_page()
        page.goto(f"http://{host('checkers')[1]}")
        assert "cookies" in page.inner_text("#unfit")


def test_the_wall_has_room_for_four_names_over_a_board(host, browser):
    _, address = host("colony --players 4 --clock 5+0" + " --computer 1" * 3)
    wall = browser(f"http://{address}/wall", "phone")
    wall.expect(".far", "CPU")
    assert not wall.page.eval_on_selector_all(".player b", CUT_SHORT)
