"""Whole games between real full-screen clients."""

import json
import signal
import sqlite3
from contextlib import closing

from linkcable.engine.checkers.board import place
from linkcable.engine.mines.grid import HIDDEN, MINE, grid_of
from tests.referees import ALL_ACTS


def click_square(terminal, square, *, black):
    cells = ((x, y) for y in range(24) for x in range(80))
    left, top = next((x, y) for x, y in cells if terminal.screen.buffer[y][x].bg == "ffd7af")
    row, column = (7 - each if black else each for each in place(square))
    terminal.click(left + 7 * column + 3, top + 2 * row + 1)


def layout_of(home, rows, columns):
    """The grid, the safe cell and the numbers, from the referee's own journal."""
    with closing(sqlite3.connect(home / "games.db")) as db:
        [(record,)] = db.execute("SELECT record FROM games ORDER BY id DESC LIMIT 1")
    grid = grid_of(rows, columns)
    start, *mines = map(grid.find, json.loads(record)[3].split())
    return grid, start, grid.numbers(mines)


def test_checkers_by_keys_and_clicks_with_a_double_jump_and_a_crowning(host, terminal):
    black, address = host("checkers --fen B:W23,27:B11")
    white = terminal(f"join {address}")
    black.expect("Your move")
    black.press("space right up space")
    white.expect("ann: 11-15. Your move")
    click_square(white, 23, black=False)
    click_square(white, 19, black=False)
    spectator = terminal(f"watch {address}")
    spectator.expect(r"1\. 11-15 +23-19")
    black.expect("you must capture")
    click_square(black, 15, black=True)
    click_square(black, 24, black=True)  # the second hop leaves no choice, so it plays itself
    for each in (black, white, spectator):
        each.expect("ann wins: White has no pieces left")
        each.expect("15x24x31")
        each.expect("▲")

    white.press("r")
    black.expect("ann #2 wants a rematch")
    black.click_on("accept")
    white.expect("Your move")
    spectator.expect(r"(?s)ann #2.*0 pts.*ann.*1 pt")


def test_a_branching_capture_is_entered_hop_by_hop(terminal):
    both = terminal("play checkers --fen B:W6,14,15,32:B1")
    both.expect("Black to move")
    for square in (1, 10):
        click_square(both, square, black=True)
    both.expect("Keep jumping")
    click_square(both, 19, black=True)
    both.expect("1x10x19. White to move")


def test_a_refusal_says_why_and_moves_can_be_typed_taken_back_and_looked_at(terminal):
    both = terminal("play checkers")
    both.expect("Black to move")
    both.type("11-15\r22-18\r9-13\r")
    both.expect("You must capture with the piece on 15")
    both.press(",")
    both.expect("Looking back at move 1, Black 11-15")
    both.press(". u")
    both.expect("11-15. White to move")


def test_colony_to_its_end_with_a_spectator(host, terminal):
    red, address = host("colony --size 6")
    blue = terminal(f"join {address}")
    red.expect("Your move")
    spectator = terminal(f"watch {address}")
    spectator.expect("ann to move")
    tip = red.find("a1")
    red.click(*tip)
    blue.expect("Your move")
    blue.click(*tip)
    blue.expect("Red has already colonised a1")
    blue.click_on("b1")
    red.expect("b1. Your move")
    red.press("space")
    for each in (red, blue, spectator):
        each.expect("ann wins: the last colony standing")


def test_a_race_runs_to_its_ranking_with_eight_lanes_on_an_80x24_screen(host, terminal, home):
    ann, address = host("mines --size 16x30")
    rivals = [terminal(f"join {address} --name r{n} --plain") for n in range(7)]
    ann.expect("The race starts in")
    spectator = terminal(f"watch {address}")
    ann.expect("Go!")
    assert all(f":-) r{n}" in ann.text for n in range(7))
    grid, start, numbers = layout_of(home, 16, 30)
    visible = [HIDDEN] * len(numbers)
    grid.uncover(numbers, visible, start)
    rivals[0].type(grid.name(numbers.index(MINE)) + "\n")
    spectator.expect(r":-O r0")
    for rival in rivals:
        rival.type("resign\n" * (rival is not rivals[0]))
    left, top = ann.find(r"(?m)^a ")
    for cell in grid.cells:
        if visible[cell] == HIDDEN and numbers[cell] != MINE:
            grid.uncover(numbers, visible, cell)
            ann.click(left + 2 + 2 * (cell % 30), top + cell // 30)
    ann.expect("You finished")
    rivals[0].type("resign\n")
    spectator.expect("The leaders, replayed")
    spectator.press("tab")
    for each in (ann, spectator):
        each.expect(r"(?s)Ranking.*3BV/s +Efficiency.*1\. +ann +[\d.]+ s +[\d.]+ +\d+%")


def test_200_keys_typed_in_one_burst_all_take_effect_in_order(terminal, home):
    solo = terminal("play mines --size expert")
    solo.expect("places a flag")
    solo.press("space")
    solo.expect("⚑ 099")
    rows = "fl" * 14 + "j" + "fh" * 29 + "j" + "fl" * 29 + "j" + "fh" * 26 + "k"
    assert len(rows) == 200
    solo.type(rows)
    solo.expect("⚑ 001")
    names = [f"i{n}" for n in range(16, 30)] + [f"j{n}" for n in range(30, 1, -1)]
    names += [f"k{n}" for n in range(1, 30)] + [f"l{n}" for n in range(30, 4, -1)]
    with closing(sqlite3.connect(home / "games.db")) as db:
        journalled = [text for [text] in db.execute(f"SELECT text FROM {ALL_ACTS} ORDER BY place")]
    assert journalled == [f"f{name}" for name in names]


def test_solo_keeps_best_times_corrects_a_loss_and_tallies_on_exit(terminal, home):
    solo = terminal("play mines")
    solo.press("space" * bool(solo.expect("places a flag")))
    solo.expect("⚑ 010")
    grid, _, numbers = layout_of(home, 7, 10)
    solo.press("enter")
    solo.expect("10 left")
    for cell in grid.cells:
        solo.type(f"tflag {grid.name(cell)}\r" * (numbers[cell] == MINE))
    solo.expect("⚑ 000")
    solo.press("enter")
    solo.expect(r"(?s)B-\).*new best")

    solo.press("r")
    solo.expect("⚑ 010")
    grid, _, numbers = layout_of(home, 7, 10)
    solo.type(f"t{grid.name(numbers.index(1))}\rt{grid.name(numbers.index(MINE))}\r")
    solo.expect(r"(?s)X-\(.*a mine went off")
    assert solo.text.count("✱") == 10
    solo.press("q")
    assert solo.exit_status() == 0
    assert b"Games won: 1. Games lost: 1." in solo.output

    assert "places a flag" not in terminal("play mines").expect("⚑ 010").string


def test_a_killed_host_and_a_killed_guest_both_come_back_to_their_seats(host, terminal):
    black, address = host("checkers")
    white = terminal(f"join {address}")
    black.expect("Your move")
    black.type("11-15\r")
    white.expect("Your move")

    black.process.send_signal(signal.SIGKILL)
    white.expect("gone away. Reconnecting")
    white.type("22-18\r")
    black = terminal(f"host checkers --bind 127.0.0.1 --port {address.split(':')[1]}")
    black.expect(r"1\. 11-15 +22-18")

    white.process.send_signal(signal.SIGKILL)
    black.expect("ann #2 is away")
    terminal(f"join {address}").expect(r"ann #2 \(you\)")
    black.expect("you must capture")


def test_a_host_is_asked_before_cutting_others_off(host, terminal):
    black, address = host("checkers")
    terminal(f"join {address}")
    black.expect("Your move")
    black.press("ctrl-c")
    black.expect("Stop hosting")
    black.press("n q")
    black.expect("You are the host")
    black.press("y")
    assert black.exit_status() == 0


def test_a_challenge_from_the_lobby_and_then_another_game_together(host, terminal):
    ann, address = host("checkers --private")
    ann.press("esc")
    bob = terminal(f"join {address} --name bob")
    ann.expect("bob +free")
    ann.press("u enter c enter")
    bob.expect("ann challenges you to Checkers")
    bob.press("y")
    ann.expect("Your move")
    ann.type("!Last game\r")
    bob.expect("ann announces: Last game")
    ann.press("q r")
    bob.expect("bob wins")
    bob.press("g right enter")
    ann.expect("bob wants to change to Colony")
    ann.press("y")
    bob.expect("Add a seed")
