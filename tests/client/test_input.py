"""Pastes, line editing, suspending and slow links, on a real pty."""

import os
import signal
import sys

import pytest
import trio
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from linkcable.client.tui.terminal import Terminal

TWO_LINES = "one moment\rquarter past"


def test_a_paste_is_text_wherever_it_lands_and_whether_or_not_it_is_marked(host, terminal):
    ann, address = host("checkers")
    bob = terminal(f"join {address} --name bob")
    ann.expect("Your move")
    for keys, paste in (("c", ann.paste), ("c", ann.type), ("", ann.paste)):
        ann.press(keys)
        ann.expect("Say:" if keys else "Your move")
        paste(TWO_LINES)
        ann.expect("Say: one moment quarter past")
        ann.press("enter")
        ann.expect("Your move")
    bob.until(lambda: bob.text.count("<ann> one moment") == 3)

    ann.type(TWO_LINES)  # unmarked, and at no prompt
    ann.expect("Leave the game")
    bob.press("q r")
    ann.expect("ann wins: White resigned")
    ann.until(lambda: "Leave the game" not in ann.text)
    ann.press("?")
    ann.expect("Arrows or hjkl")
    assert ann.text.count("Esc  ") == 1


def test_a_prompt_edits_its_line_at_the_terminals_own_cursor(terminal):
    player = terminal("play checkers")
    player.expect("Black to move")
    player.type("t1-5 oops\x17\x7f\x1b[D1\x011")
    x, y = player.find("11-15 +\n")
    cursor = player.screen.cursor
    player.until(lambda: (cursor.x, cursor.y, cursor.hidden) == (x + 1, y, False))
    player.press("enter")
    player.expect("11-15. White to move")
    assert cursor.hidden

    player.type("22-18\rqr")
    player.expect("White wins")
    player.press(",")
    player.expect("Looking back at move 1, Black 11-15")
    player.press(". v end")
    player.expect("Move 1, White 22-18. White wins")


@pytest.mark.parametrize("by_key", [True, False])
def test_suspending_restores_the_terminal_and_resuming_repaints_it(terminal, by_key):
    player = terminal("play checkers")
    player.expect("Black to move")
    player.type("\x1a") if by_key else player.process.send_signal(signal.SIGTSTP)
    player.until(lambda: os.waitpid(player.process.pid, os.WUNTRACED | os.WNOHANG)[0])
    player.until(player.is_restored)
    for repaint in (lambda: player.process.send_signal(signal.SIGCONT), lambda: player.type("\f")):
        player.screen.reset()
        repaint()
        player.expect("Black to move")
    player.type("11-15\r")
    player.expect("White to move")


@pytest.mark.skipif(sys.platform == "win32", reason="the mock clock outruns its waiting thread")
async def test_an_arrow_whose_bytes_come_60_ms_apart_is_an_arrow(autojump_clock):
    presses = []
    with create_pipe_input() as keyboard:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(Terminal(keyboard, DummyOutput()).read, presses.extend)
            for char in "\x1b[A\x1b":
                keyboard.send_text(char)
                await trio.sleep(0.06)
            await trio.sleep(1)
            nursery.cancel_scope.cancel()
    assert presses == ["up", "escape"]


def test_the_form_shows_the_real_size_and_number_of_mines(terminal):
    player = terminal("--name ann")
    player.press("enter left")
    player.expect(r"(?s)Size +◂ +7x10 .*Mines +◂ +10 ")
    player.press("down right")
    player.expect(r"(?s)Size +◂ +16x16 .*Mines +◂ +40 ")
    player.press("down down right enter")
    player.expect("Minesweeper, 16x30/99 race")


def test_a_hexs_name_that_is_simply_typed_is_that_move_and_no_other(host, terminal):
    ann, address = host("colony --name ann")
    bob = terminal(f"join {address} --name bob --plain")
    ann.expect("Your move")
    ann.press("a 1 enter")
    bob.expect("ann: a1")
    bob.type("d4\n")
    ann.expect("bob: d4")
    ann.press("c 2")
    ann.expect(r"Move \(.*: c2")
    assert "Say" not in ann.text
    ann.press("enter")
    bob.expect("ann: c2")
