"""A room of people on different clients: finding each other, and a tournament."""

import re
import subprocess
from queue import SimpleQueue
from threading import Event, Thread

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.client.bot import play
from tests.terminals import LINKCABLE
from tests.web.sleepers import places, sleepy_evening


def test_the_lobby_brings_two_people_together(host, browser):
    ann, address = host("checkers")
    bob, cy = (browser(f"http://{address}/lobby", "phone").enter(name) for name in ("Bob", "Cy"))
    for answer in ("decline", "accept"):
        bob.press("[data-do='challenge:Cy']")
        bob.press(".games >> text=Colony")
        bob.press("[data-do=submit]")
        bob.expect("#over", "Waiting for Cy to answer.")
        cy.expect("#banner", "Bob challenges you to Colony")
        cy.press(f"#banner-{answer}")
        cy.expect_no("#banner .card")
        if answer == "decline":
            bob.expect("#latest", "Cy declines")
            bob.press("[aria-label=Lobby]")
    bob.expect("#status", "Your move")

    ann.type("!Pizza <b>now\r")
    bob.pick(0)
    cy.expect("#status", "Your move")
    for each in (bob, cy):
        each.expect("#banner", "ann announces: Pizza <b>now")
        each.press("#banner-hide")

    cy.press("#do-resign")
    cy.press("dialog .primary")
    cy.press("#do-change")
    cy.press(".games >> text=Checkers")
    cy.press("[data-do=submit]")
    bob.press("#do-accept")
    for each in (bob, cy):
        each.expect(".squares")
        assert each.box(".squares")["width"] == 390

    browser(f"http://{address}/lobby").enter("Di").press("text=Play anyone")
    ann.expect("Your move")


def test_a_phone_organises_a_tournament_for_whoever_is_in_the_lobby(terminal, browser):
    address = terminal("serve --bind 127.0.0.1 --port 0").expect(r"Serving at (\S+),")[1]
    bob, cy = (browser(f"http://{address}/lobby", "phone").enter(name) for name in ("Bob", "Cy"))
    cy.expect("#lobby")
    for each in ("text=New table", "#field-tournament button"):
        bob.press(each)
    bob.choose("break", 0)
    bob.press("text=Open the tournament")
    cy.press("#do-enter")
    cy.expect("#progress", "You are in.")
    cy.expect_no("#do-start")
    bob.press("#do-start")
    cy.expect("#board")
    for out_of_date in ("/", "/t/ABCDEF"):
        cy.page.goto(f"http://{address}{out_of_date}")
        cy.expect("#do-resign")
    for each in (
        "[aria-label=Lobby]",
        "[data-do=to_lobby]",
        "#do-return",
        "#do-resign",
        "dialog .primary",
    ):
        cy.press(each)
    bob.expect("#status", "Bob wins")
    bob.press("[aria-label=Lobby]")
    bob.expect(".place1", "Bob")
    bob.expect_no("#do-correct")
    cy.expect("body", "Bob wins the tournament.")
    cy.press("#do-last_game")  # once the table has given way to the podium
    cy.expect("#log", "Review")

    for each in ("[aria-label=Lobby]", "text=New table", "#field-tournament button"):
        bob.press(each)
    bob.choose("break", 0)
    bob.press("[data-do=submit]")
    cy.page.goto(f"http://{address}")
    cy.press("#do-enter")
    bob.expect("#progress", "2 entered")
    bob.press("#do-start")
    bob.expect("#board")
    for each in ("[aria-label=Lobby]", "[data-do=to_lobby]", "#do-end", "dialog .primary"):
        bob.press(each)
    cy.expect("#status", "this game earns no points in it")


def test_six_phones_sleep_through_the_breaks_and_outlast_a_killed_host(terminal, browser):
    sleepy_evening(terminal, browser)


def test_a_tournament_of_every_client_outlasts_a_killed_host(
    host, terminal, browser, tmp_path, request
):
    """Black wins each game with its one move. The host dies before the fourth that we make."""
    command = "checkers --fen B:W18:B14 --tournament --rounds 3 --break 0"
    ann, address = host(command)
    waiting_bots = SimpleQueue()

    def bot(*_):
        waiting_bots.put(turn := Event())
        turn.wait(30)
        return "14x23"

    for number in range(3):
        settings = {"args": (bot, "checkers", address), "kwargs": {"name": f"Bot{number}"}}
        Thread(target=play, daemon=True, **settings).start()
    (script := tmp_path / "script").write_text("14x23\n" * 3)
    with script.open() as lines:
        joining = [*LINKCABLE, "join", address, "--plain", "--name", "Cy"]
        cy = subprocess.Popen(joining, stdin=lines, stdout=subprocess.PIPE, encoding="utf-8")
    request.addfinalizer(cy.kill)
    bob = browser(f"http://{address}", "phone").enter("Bob")
    bob.expect("#progress", "6 entered")
    ann.expect("6 entered")
    ann.type("s")
    moved = set()

    def whose_turn():
        """A person's turn is named by its round, because their screen may not have caught up."""
        if not waiting_bots.empty():
            return waiting_bots.get()
        for who, text in (("ann", ann.text), ("Bob", bob.page.inner_text("body"))):
            if (
                "Your move" in text
                and (turn := (who, re.search(r"Round \d", text)[0])) not in moved
            ):
                return turn
        return "over" if bob.page.locator(".place1").count() else None

    while (turn := ann.until(whose_turn)) != "over":
        if len(moved) == 3:
            ann.close()
            bob.expect("#offline")
            ann = terminal(f"host {command} --bind 127.0.0.1 --port {address.partition(':')[2]}")
            bob.expect_no("#offline")
        moved.add(turn)
        if isinstance(turn, Event):
            turn.set()
        elif turn[0] == "ann":
            ann.expect("t type")
            ann.type("t14x23\r")
        else:
            bob.pick(CELL_OF[14], CELL_OF[23])

    exported = subprocess.check_output([*LINKCABLE, "export"], encoding="utf-8")
    sides = (re.findall(rf'\[{side} "(.*)"', exported) for side in ("Black", "White"))
    games = list(zip(*sides, strict=True))
    assert len(games) == len(set(map(frozenset, games))) == 9
    printed = cy.communicate(timeout=15)[0]
    ann.expect("1st(.|\n)*Standings")
    for name, place in places(games).items():
        wins = sum(winner == name for winner, _ in games)
        assert f"\n{place}, {name}, {wins}, " in printed
        ann.expect(rf"{place}\. +{name} +{wins}")
        on_step = bob.page.locator(f"#podium .place{place} b").all_inner_texts()
        assert (name in on_step) == (place <= 3)
