"""The review and the lesson in a browser, and what practised players expect at the board."""

import json
import re
import sqlite3
from contextlib import closing

from linkcable.client.app.boards.checkers import CELL_OF
from linkcable.engine.mines.grid import grid_of


def test_a_review_leads_to_the_mistake_and_is_played_on(host, browser):
    ann, address = host("checkers --fen W:W22:B10")
    bob = browser(f"http://{address}", "phone").enter("Bob")
    bob.expect("#status", "Your move")
    bob.pick(CELL_OF[22], CELL_OF[17])
    ann.expect("22-17")
    ann.type("t10-15\r")
    bob.expect("#status", "10-15")
    bob.press("#do-resign")
    bob.press("dialog .primary")
    bob.press("#do-review")
    bob.expect(".graph [data-sign='??']")
    graph = bob.box(".graph")
    bob.page.touchscreen.tap(graph["x"] + graph["width"] - 2, graph["y"] + 9)
    bob.expect("#status", "Move 2, Black 10-15")
    bob.page.touchscreen.tap(graph["x"] + 2, graph["y"] + 9)
    bob.expect("#status", "The start")
    bob.press("#do-mistake")
    bob.expect(".said", "Better was 22-18")
    assert sorted(bob.cells(".picked")) == [CELL_OF[18], CELL_OF[22]]
    ann.press("r")
    bob.expect("#banner", "rematch")
    bob.press("#do-better")
    bob.expect("#status", "Instead of move 1, White 22-17: 22-18")
    bob.press("#do-previous")
    bob.expect("#status", "Move 1, White 22-17")
    bob.drag(CELL_OF[10], CELL_OF[14])
    bob.expect(".said", re.compile(r"^\s*10-14\W+ [A-Z]"))
    bob.page.go_back()
    bob.press("#do-drill")
    bob.expect(".said", "Find a better move")
    bob.pick(CELL_OF[22], CELL_OF[18])
    bob.expect("#status", "Solved")
    bob.press("#do-back")
    bob.press("#do-play_on")
    bob.press("[data-do=level-1]")
    bob.expect("#far", "CPU 1")
    bob.expect("#status", "Your move")
    bob.expect("[aria-label='22, white man']")


def test_a_chord_the_form_and_the_odds_of_a_lost_minefield(host, browser, home):
    _, address = host("checkers")
    bob, grid = browser(f"http://{address}/lobby").enter("Bob"), grid_of(9, 9)
    bob.open_table("Minesweeper", players=1, size="9x9")
    bob.expect("#status", "The first pick is safe.")
    with closing(sqlite3.connect(home / "games.db")) as journal:
        [(record,)] = journal.execute("SELECT record FROM games")
    safe, *others = map(grid.find, json.loads(record)[3].split())
    mines = set(others)
    bob.pick(safe)
    bob.expect_no(f"[data-cell='{safe}'].covered")
    covered = set(bob.cells(".covered"))
    around = {cell: covered & {*grid.neighbours[cell]} for cell in {*grid.cells} - covered}
    number = next(cell for cell, near in around.items() if near - mines)
    for cell in around[number] & mines:
        bob.flag(cell)
    bob.page.click(f"[data-cell='{number}']", button="middle")
    bob.expect_no(f"[data-cell='{min(around[number] - mines)}'].covered")
    bob.pick(mine := min(mines - around[number]))
    bob.expect("#near", "Streak")
    bob.press("#do-review")
    bob.expect(".review h2:text-is('Review')")
    bob.page.locator("#over input").press("End")
    bob.press("#do-previous")
    bob.expect(f"[data-cell='{mine}'].picked b")
    bob.expect(".said", "guess")


def test_a_newcomer_is_taught_colony_once(host, browser):
    ann, address = host("colony --size 2")
    bob = browser(f"http://{address}", "phone", newcomer=True).enter("Bob")
    bob.expect(".lesson", "Your own game has no clock")
    ann.expect("Your move")
    ann.type("tb1\r")
    bob.pick(8)
    bob.expect("#notice", "For this lesson")
    for words in ("You are Red", "two neighbours", "seed to b1"):
        bob.expect(".lesson", words)
        bob.press(".hinted")
    bob.press("#do-close.primary")
    bob.expect("[aria-label='b1, 1 Red']")
    bob.page.reload()
    bob.press("[aria-label=Help]")
    bob.expect("#help", "the next seed explodes it")
    bob.press("#help >> text=Back")
    bob.press("[aria-label=Lesson]")
    bob.press("text=skip the lesson")
    bob.expect("[aria-label='b1, 1 Red']")


def test_the_lesson_gives_way_to_a_clock(host, browser):
    _, address = host("colony --players 3 --clock 5+0")
    bob = browser(f"http://{address}", newcomer=True).enter("Bob")
    bob.expect(".lesson", "You are Red")
    cat = browser(f"http://{address}", newcomer=True).enter("Cat")
    for guest in (bob, cat):
        guest.expect("#table time")
        guest.expect_no("[aria-label=Lesson]")
