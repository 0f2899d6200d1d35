"""Data folders written by version 0.1.0 open whole. Only the command line is used to open them."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from threading import Timer

import pytest

FROZEN = Path(__file__).parent / "data" / "released"
FROZEN_PORT = "29731"
PAST = [
    "Colony Red Blue Red wins",
    "Minesweeper ann 1.6",
    "Checkers ann CPU 1 CPU 1 wins resigned",
    "Checkers ann bob ann wins resigned",
    "Checkers ann bob agreement",
    "Colony ann bob ann wins",  # private
    "Checkers ann bob bob wins no pieces",  # from a set position
    "Minesweeper ann bob bob wins 2.6",
    "Minesweeper ann bob ann wins 1.1",  # private
    "Minesweeper ann bob most cells",  # both were out on equal cells
]


def has_words(line, words):
    """In this order, with anything between them."""
    return re.search(".*".join(rf"(?<!\w){re.escape(word)}(?!\w)" for word in words.split()), line)


def has_board(output, *rows):
    return " ".join(" ".join(rows).split()) in " ".join(output.split())


class Client:
    def __init__(self, process):
        self.process, self.output = process, ""

    def type(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        return self

    def expect(self, *wanted):
        """Wait until the output, from its start, has such lines in this order."""
        lines = chain(self.output.splitlines(), self._read())
        for words in wanted:
            assert any(has_words(line, words) for line in lines), f"No {words!r} in:\n{self.output}"
        return self.output

    def _read(self):
        for line in self.process.stdout:
            self.output += line
            yield line


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
def run(tmp_path, port):
    """Runs a command in a copy of someone's folder, in which hosted games have a free port."""
    for frozen in FROZEN.glob("*/**/*.*"):
        copy = tmp_path / frozen.relative_to(FROZEN)
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(rf"\b{FROZEN_PORT}\b", str(port), frozen.read_text())
        if frozen.suffix == ".sql":
            with closing(sqlite3.connect(copy.with_suffix(".db"))) as database:
                database.executescript(text)
        else:
            copy.write_text(text)

    def start(user, arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "linkcable", *arguments.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"LINKCABLE_HOME": str(tmp_path / user)},
            cwd=tmp_path,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        watchdog = Timer(30, process.kill)  # a line that never comes then fails the test
        stack.callback(watchdog.cancel)
        watchdog.start()
        return Client(process)

    with ExitStack() as stack:
        yield start


def test_past_games_are_listed_and_replayed(run):
    resigned, problem, tied = (run("ann", "replay").type(number) for number in (4, 7, 10))
    private_race = run("bob", "replay").type(7)

    moves = ["ann 11-15", "bob 22-18", "ann 15x22", "bob 25x18", "ann 12-16"]
    resigned.expect(*PAST, *moves, "ann wins resigned")
    problem.expect("ann 14-18", "bob 22x15", "bob wins no pieces")
    tied.expect("ann out", "bob out", "ann 51%", "bob 51%", "most cells")
    output = private_race.expect("Minesweeper bob 2.3", *PAST[3:], "bob 37%", "ann wins 1.1")
    assert has_board(output, "a * # # # # *", "b 1 2 * # # #", "c . 1 1 # # #", "d . . 1 # # #")


def test_a_game_at_one_keyboard_goes_on_beside_the_owners_standings(run):
    ann = run("ann", "continue 3").type("14-18", "standings")
    output = ann.expect("Black 10-14", "White 23-19", "Black 14-18")
    assert has_board(output, ". b . . 13 14 15 16", ". . w . 17 18 19 20", "w w . w 21 22 23 24")
    ann.expect("5x5/4 no guess", "ann 1.60", "Solo 5x5/4 no guess", "ann 1/1 100% 1 1 1.60")
    ann.expect("6x6/7 race", "ann 1.12", "6x6/7 race hosted", "bob 2.62", "ann 4.02")
    for row in "ann Colony 1 0 0", "bob Colony 0 0 1", "ann Checkers 1 1", "CPU 1 Checkers 1 0 0":
        ann.expect(row)


def test_the_computer_plays_on(run):
    ann = run("ann", "continue 2").type("b2")
    assert has_board(ann.expect("ann a1", "CPU 2 d4", "ann b2"), "1 1A . . .", "2 . . . .")
    ann.expect("ann b2", "CPU 2:")


def test_a_solo_game_keeps_its_mines_and_its_flag(run):
    bob = run("bob", "continue 3").type("standings")
    output = bob.expect("5x5/4 no guess", "bob 2.30")
    assert has_board(output, "a # F # # 1 .", "b 1 3 # # 2 .", "c . 3 # # 3 .", "d . 2 # # 2 .")
    bob.type(*(f"flag {mine}" for mine in ("b3", "b4", "c3", "c4", "d3", "d4")), "finish")
    bob.expect("bob wins")


def test_hosted_games_resume_with_their_clocks_password_and_seats(run, port, tmp_path):
    ann = run("ann", f"host --bind 127.0.0.1 --port {port}")
    moves = ["ann 11-16", "bob 24-19", "ann 8-11", "bob 22-18"]
    ann.expect(*moves, "4:54")
    stranger = run("dan", f"join 127.0.0.1:{port}")
    bob, cat = run("bob", "continue 2"), run("cat", "continue")
    stranger.expect("needs a password")

    bob.expect(*moves)
    ann.type("4-8")
    assert re.search(r"4-8(?s:.*)4:5[0-3]", bob.expect("ann 4-8", "Your move"))
    bob_again = run("bob", f"join 127.0.0.1:{port} --password sesame --table PJQ362")
    bob_again.expect("bob a1", "cat c3", "bob a2")
    cat.type("c2")
    output = bob_again.expect("cat c2", "Your move")
    assert has_board(output, "1 1A . .", "2 1A . 1B", "3 . . 1B")

    cat.type("standings").expect("6x6/7 race", "bob 2.62")
    assert "1.12" not in cat.output
    cat.expect("bob Checkers 1")
    bob.type("resign")
    ann.expect("ann wins resigned")
    assert '"lcd"' in (tmp_path / "ann" / "settings.json").read_text()
