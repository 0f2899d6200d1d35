"""The menus, and the terminal's own concerns: size, colours and being put back as it was."""

import re
import signal

import pytest


def test_a_game_is_played_left_continued_finished_and_replayed_by_mouse_alone(terminal):
    player = terminal("")
    player.click_on("Play here")
    player.expect(r"Your name \(Enter for ann\)")
    player.click_on("done")
    player.click_on("Checkers  ")
    player.expect("Colony")
    player.click_on("the computer")
    player.expect("a friend")
    player.click_on(r"\[ Play \]")
    player.click_on("skip the lesson")
    player.expect("Red to move")
    tip = player.find("a1")
    player.click(*tip)
    player.expect("Blue to move")
    player.click_on("leave")
    player.click_on("Leave it for later")

    player.click_on("Continue  ")
    player.click_on("Colony size 4")
    player.expect("Red: a1. Blue to move")
    player.click_on("b1")
    player.expect("Red to move")
    player.click(*tip)
    player.expect("Red wins")
    player.click_on("leave")

    player.click_on("Past games")
    player.click_on("Red v Blue")
    player.expect("The start")
    player.click_on("→ on")
    player.expect("Move 1, Red a1")


def test_the_lobby_opens_tables_chats_and_finds_a_private_table_by_its_code(host, terminal):
    ann, address = host("checkers --private")
    code = ann.expect(r"--table (\w+)")[1]
    bob = terminal(f"join {address} --name bob")
    bob.expect("No tables yet")
    bob.type("c\u674e\u96f7 hi\r")
    bob.expect("<bob> \u674e")
    bob.press("n right enter")
    bob.click_on("skip the lesson")
    bob.expect("(?s)Colony, size 4.*Waiting for players")
    bob.press("esc")
    bob.expect("No tables yet")
    bob.type(f"#{code.lower()}\r")
    ann.expect("Your move")


def test_a_problem_in_a_file_is_replayed_played_and_saved(terminal, tmp_path):
    (tmp_path / "two.pdn").write_text('1. 11-15 *\n[Event "Shot"]\n[FEN "B:W18:B14."]\n14x23 1-0\n')
    reader = terminal("replay two.pdn")
    reader.click_on("Shot")
    reader.press("end")
    reader.expect("Move 1, Black 14x23. Black wins")
    reader.press("left p down right enter")
    reader.expect("Black to move")
    reader.type("14x23\r")
    reader.expect("Black wins")
    reader.press("s")
    reader.expect("Saved")
    [saved] = tmp_path.glob("checkers-*.pdn")
    assert "14x23" in saved.read_text()


def test_name_and_theme_are_remembered(terminal):
    player = terminal("")
    player.click_on("Settings")
    player.expect("Theme")
    player.type(" \x15Zo\u00eb\r")
    player.press("down right right enter q")
    assert player.exit_status() == 0
    again = terminal("")
    again.expect("(?s)Zo\u00eb.*quit")
    assert again.screen.buffer[12][0].bg == "afd7af"


def test_a_terminal_that_is_too_small_is_told_the_size_and_recovers(terminal):
    player = terminal("play colony --size 9", size=(70, 20))
    player.expect("skip the lesson")
    player.press("q")
    columns, rows = map(int, player.expect(r"needs (\d+)x(\d+)").groups())
    player.press("space q")  # a move cannot be made blind
    player.expect("Leave the game")
    player.press("esc")
    assert columns <= 80 and rows <= 24
    player.resize(columns, rows)
    player.expect(r"(?m)^ +Red to move")


@pytest.mark.parametrize("game", ["checkers", "colony"])
def test_pure_ascii_with_no_colour(terminal, game):
    player = terminal(f"play {game}", NO_COLOR="1", LC_ALL="C")
    if game == "colony":
        player.expect("skip the lesson")
        player.press("q")
    player.expect("to move.\\s+(g lesson  )?Space")
    assert player.output.isascii()
    assert not re.search(rb"\x1b\[[\d;]*\b([349]\d|10\d)\b[\d;]*m", player.output)


@pytest.mark.parametrize("stop", ["ctrl-c", "SIGTERM", "SIGHUP"])
def test_the_terminal_is_restored_after_every_kind_of_exit(terminal, stop):
    player = terminal("play checkers")
    player.expect("Black to move")
    player.press(stop) if stop == "ctrl-c" else player.process.send_signal(signal.Signals[stop])
    player.exit_status()
    assert player.is_restored() and b"Traceback" not in player.output


def test_an_error_leaves_one_sentence_on_a_restored_terminal(host, terminal):
    _, address = host("checkers")
    second = terminal(f"host checkers --bind 127.0.0.1 --port {address.split(':')[1]}")
    assert second.exit_status() == 1
    assert second.is_restored() and b"is in use" in second.output


def test_chat_shows_even_where_the_board_leaves_no_room_for_it(host, terminal):
    ann, address = host("colony --size 9")
    bob = terminal(f"join {address} --name bob")
    bob.expect("ann to move")
    bob.type("cgood luck\r")
    ann.expect("<bob> good luck")


def test_a_guest_is_asked_for_the_password_and_can_claim_a_deserted_game(host, terminal):
    ann, address = host("checkers --password sesame --limit claim=1")
    bob = terminal(f"join {address} --name bob")
    bob.expect("The host's password")
    bob.type("sesame\r")
    ann.expect("Your move")
    bob.process.kill()
    ann.click_on("x claim")
    ann.expect("ann wins: White left the game")


def test_a_hint_is_shown_and_a_past_game_is_searched_for_and_played_back(terminal):
    player = terminal("")
    player.press("enter")
    player.expect("Your name")
    player.type("Zoe\r")
    player.expect("Opponent")
    player.press("down right enter")
    player.expect("Black to move")
    player.press("i")
    move = player.expect(r"Try (\d+-\d+)\.")[1]
    player.type(f"{move}\rqr")
    player.expect("Black wins")
    player.press("q")
    player.expect("linkcable +Zoe")
    player.click_on("Past games")
    player.expect("Black v White")
    player.type("/nobody\r")
    player.expect("No finished games were found")
    player.type("/\x15White\r")
    player.click_on("Black v White")
    player.expect("The start")
    player.press("+ + space")
    player.expect(r"Move 1, Black \S+ Black wins")


def test_the_host_removes_a_guest_from_the_list_of_who_is_here(host, terminal):
    ann, address = host("mines")
    bob = terminal(f"join {address} --name bob")
    ann.expect("2 of 8 seats taken")
    ann.press("w enter")
    ann.expect("(?i)remove")
    ann.press("x y")
    ann.expect("1 of 8 seats taken")
    assert bob.exit_status() == 1


def test_a_host_whose_terminal_has_frozen_goes_on_refereeing(host, terminal):
    termios = pytest.importorskip("termios")
    ann, address = host("checkers --watch")
    termios.tcflow(ann.slave, termios.TCOOFF)
    bob = terminal(f"join {address} --name bob")
    bob.expect("1 of 2 seats")
    cy = terminal(f"join {address} --name cy")
    bob.expect("Your move")
    bob.type("11-15\r")
    cy.expect("11-15. Your move")
    termios.tcflow(ann.slave, termios.TCOON)
    ann.expect("cy to move")
