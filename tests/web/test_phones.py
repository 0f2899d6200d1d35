"""What small screens and older iPhones need, as far as Chromium can show it."""

import json
import re
import signal
import sqlite3
from contextlib import closing
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.engine.mines.grid import grid_of
from tests.browsers import PATIENCE

CUT_SHORT = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"


@pytest.mark.parametrize(
    ("names", "feature"),
    [
        (r".*\.(html|css|js)", "popover"),
        (r".*\.js", r"WellFormed\("),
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


def test_a_tapped_cell_stays_pressed_until_its_answer_and_is_no_click(host, browser):
    ann, address = host("checkers")
    bob = browser(f"http://{address}/lobby", "phone").enter("Bob")
    bob.open_table("Minesweeper", players=1)
    bob.expect("#status", "The first pick is safe.")
    bob.page.evaluate("""() => {
      window.noticed = [];
      addEventListener("click", () => noticed.push("click"));
    }""")
    ann.process.send_signal(signal.SIGSTOP)
    bob.pick(0)
    noticed, pressed = bob.page.evaluate("noticed"), bob.cells("[data-pressed]")
    ann.process.send_signal(signal.SIGCONT)
    assert "click" not in noticed and pressed == [0]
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


def test_the_usual_race_needs_no_panning_and_no_zoom_carries_over_to_it(host, terminal, browser):
    _, address = host("mines --players 2")
    bob = browser(f"http://{address}/lobby", "phone").enter("Bob")
    bob.open_table("Minesweeper", players=1, size="16x30")
    bob.pinch(255, 30, 90)
    assert bob.box("[data-cell='255']")["width"] > 50
    bob.press("[aria-label=Lobby]")
    bob.press(".row >> text=sit")
    bob.expect("#status", "Go!")
    assert len(bob.cells(".cells i")) == 256 and bob.box(".cells")["width"] <= 390


def test_a_review_opens_on_the_fatal_pick_and_scrolls_to_it(host, browser, home):
    bob = browser(f"http://{host('checkers')[1]}/lobby", "phone").enter("Bob")
    bob.open_table("Minesweeper", players=1, size="16x30")
    bob.pick(0)
    bob.expect_no("[data-cell='0'].covered")
    with closing(sqlite3.connect(home / "games.db")) as db:
        [[record]] = db.execute("SELECT record FROM games ORDER BY id DESC LIMIT 1")
    bob.pick(mine := grid_of(16, 30).find(json.loads(record)[3].split()[-1]))
    bob.press("#do-review")
    expect(bob.page.locator(f"[data-cell='{mine}'].picked")).to_be_in_viewport(timeout=PATIENCE)


def test_the_chat_shows_the_offer_and_the_clock_and_holds_still_while_it_is_read(host, browser):
    ann, address = host("checkers --clock 5+0 --plain")
    bob = browser(f"http://{address}", "phone").enter("Bob")
    bob.press("[aria-label=Chat]")
    ann.type("11-15\n" + "".join(f"say line {number}\n" for number in range(25)) + "draw\n")
    bob.expect("#talk-game", "ann offers a draw")
    bob.expect("#talk-game time", "4:5")
    bob.page.evaluate("document.getElementById('chat').scrollTo(0, -150)")
    place = bob.box("text=line 12")
    ann.type("say one more\nannounce Pizza\n")
    bob.expect("#banner", "Pizza")
    assert bob.box("text=line 12") == place
    bob.page.evaluate("document.getElementById('chat').scrollTo(0, 0)")
    bob.expect("#chat", "one more")
    assert "Pizza" not in bob.page.inner_text("#chat")
    bob.press("#talk-accept")
    bob.expect("#status", "Drawn")


def test_every_button_fits_beside_claim(host, terminal, browser):
    _, address = host("checkers --watch --limit claim=1")
    bob = browser(f"http://{address}", "small").enter("Bob")
    cy = terminal(f"join {address} --name cy --plain")
    bob.pick(CELL_OF[11], CELL_OF[15])
    cy.expect("11-15")
    cy.close()
    bob.expect("#do-claim")
    assert not bob.page.eval_on_selector_all("#actions", CUT_SHORT)


def test_the_screen_is_kept_awake_during_a_game_with_no_wake_lock(host, browser):
    bob = browser(f"http://{host('checkers')[1]}", "phone")
    bob.page.evaluate("delete Navigator.prototype.wakeLock")
    bob.enter("Bob").press("[aria-label=Help]")
    bob.page.wait_for_function("() => awake.currentTime > 0 && !awake.paused")
    for each in ("#help >> text=Back", "#do-resign", "dialog .primary"):
        bob.press(each)
    bob.page.wait_for_function("() => awake.paused")
