"""What a guest can do in a browser, apart from playing a game through."""

import re

from playwright.sync_api import expect

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.engine.records.reader import read_records

SECOND_TAP = """([x, y]) => {
    const at = { clientX: x, clientY: y, bubbles: true, detail: 1 };
    document.getElementById("do-who").dispatchEvent(new PointerEvent("pointerdown", at));
    document.getElementById("do-who").dispatchEvent(new MouseEvent("click", at));
    document.elementFromPoint(x, y).dispatchEvent(new PointerEvent("pointerdown", at));
}"""
"""A tap on a button, and at once another at the same place, where a cell now is."""


def test_a_private_game_from_its_link_to_its_record(serve, browser):
    url, hostile = serve(), "<img src=x onerror=1>"
    ann = browser(url, "phone").enter("<b>Ann</b>")
    ann.open_table("Checkers", clock="5+3", private=True)
    link = ann.page.inner_text("#over .link")
    ann.page.reload()
    ann.expect("#over", "1 of 2 seats taken.")
    bob = browser(link).enter("Bob")
    bob.expect("#far", "<b>Ann</b>")
    bob.expect("#near time", "5:00")
    cat = browser(link).enter("Cat")
    bob.expect("#watchers", "1 watching: Cat")

    bob.page.fill("#talk input", hostile)
    bob.page.keyboard.press("Enter")
    ann.press("[aria-label=Chat]")
    ann.expect("#chat", hostile)
    ann.page.touchscreen.tap(*ann.centre(CELL_OF[30]))
    ann.expect_no("#chat")
    ann.press("#do-who")
    ann.expect("dialog", "Cat, watching")
    ann.press("dialog >> text=Back")
    ann.pick(CELL_OF[11], CELL_OF[15])
    cat.expect("#status", "11-15. Bob to move.")
    bob.expect("#near time", "4:5")
    bob.press("#do-draw")
    ann.press("#do-accept")
    cat.expect("#status", "Drawn")
    for player in (ann, bob):
        player.press("#do-rematch, #do-accept")
    bob.expect("#status", "Your move.")
    bob.press("#do-resign")
    bob.press("dialog .primary")
    ann.expect("#status", "<b>Ann</b> wins")
    with ann.page.expect_download() as download:
        ann.press("#do-save")
    [entry] = read_records(download.value.path().read_text())
    assert entry.record.players == ["Bob", "<b>Ann</b>"]


def test_past_games_standings_and_the_keyboard(serve, browser):
    url = serve()
    ann = browser(url).enter("Ann")
    ann.open_table("Colony", size=2)
    twin = browser(url, beside=ann)
    twin.press("text=Be a second player")
    twin.expect("#near", "Ann #2")
    ann.expect("#status", "Your move")
    for key in ("ArrowRight", "ArrowLeft", "Space"):
        ann.page.keyboard.press(key)
    twin.expect("[aria-label='a1, 1 Red']")
    twin.press("[aria-label=Lobby]")
    twin.press("text=Go to the lobby")
    twin.press("text=Return")
    twin.press("#do-resign")
    twin.press("dialog .primary")
    ann.press("[aria-label=Lobby]")
    ann.press("text=Standings")
    ann.expect("tr.own", "1.Ann")
    ann.page.go_back()
    ann.press("text=Past games")
    ann.press("text=Ann v Ann #2")
    ann.expect("#status", "The start")
    ann.page.reload()
    ann.press("#do-next")
    ann.expect("[aria-label='a1, 1 Red']")


def test_opening_the_address_again_in_a_game_leads_back_to_it(host, browser):
    url = f"http://{host('checkers')[1]}"
    first = browser(url, "phone").enter("Bob")
    first.expect("#near", "Bob")
    again = browser(url, beside=first)
    again.press("text=Go on in this tab")
    again.expect("#near", "Bob (you)")
    first.expect("#stopped", "another tab")


def test_computers_run_on_the_host_within_its_limit(serve, browser):
    ann = browser(serve("--limit computers=1")).enter("Ann")
    ann.open_table("Colony", players=3)
    for outcome in ("2 of 3 seats taken.", "its limit of 1 computer players"):
        ann.press("#do-computer")
        ann.press("text=beginner")
        ann.expect("body", outcome)


def test_each_wall_of_a_host_with_a_password_asks_for_that_alone(serve, browser):
    address = serve("--password sesame")
    for _ in range(2):
        wall = browser(f"{address}/wall")
        wall.page.fill("[name=password]", "sesame")
        wall.expect_no("[name=name]")
        wall.press("text=Show the wall")
        wall.expect("#stage .link")
        assert not wall.page.inner_text("#notice")


def test_a_password_is_asked_for_and_works_over_https(serve, browser):
    ann = browser(serve("--password sesame").replace("http", "https")).enter("Ann", "barley")
    ann.expect("[role=alert].bad", re.compile("not this host's password"))
    ann.enter("Ann", "sesame").expect("#lobby")


def test_a_button_does_what_it_showed_and_a_double_tap_does_one_thing(serve, browser):
    ann = browser(url := serve(), "phone").enter("Ann")
    ann.open_table("Colony")
    bob = browser(url).enter("Bob")
    ann.pick(5)
    ann.press("#do-takeback")
    bob.expect("#do-accept")
    bob.page.hover("#do-accept:not([aria-disabled])")
    bob.page.mouse.down()
    ann.press("#do-resign")
    ann.press("dialog .primary")
    ann.press("#do-rematch")
    bob.expect("#status", "wants a rematch")
    bob.page.mouse.up()
    bob.page.fill("#talk input", "That was no answer.")
    bob.page.keyboard.press("Enter")
    bob.expect("#chat", "no answer")
    bob.press("#do-accept")

    bob.expect("#status", "Your move")
    bob.page.evaluate(SECOND_TAP, bob.centre(5))
    assert bob.cells("[data-cell][data-pressed]") == []


def test_a_refused_line_and_a_draft_stay_in_their_box_and_a_new_name_leaves_no_entrant(
    serve, browser
):
    ann = browser(serve()).enter("Ann")
    ann.page.fill("#entry-say input", line := "x" * 201)
    ann.page.keyboard.press("Enter")
    ann.expect("#notice", "That has 201")
    ann.page.reload()
    expect(ann.page.locator("#entry-say input")).to_have_value(line)

    for each in ("text=New table", "#field-tournament button", "text=Open the tournament"):
        ann.press(each)
    ann.expect("#progress", "1 entered")
    ann.press("[aria-label=Lobby]")
    ann.press("[data-do=leave]")
    ann.enter("Anna").expect("#event", "0 entered")
