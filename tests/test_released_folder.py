"""Data folders written by each release open whole. Only the command line is used to open them."""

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
def folders(request, tmp_path, port):
    """A copy of the folders that the test's class names, in which hosted games have a free port."""
    source = FROZEN / request.cls.folder
    for frozen in source.rglob("*.*"):
        copy = tmp_path / frozen.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = re.sub(rf"\b{FROZEN_PORT}\b", str(port), frozen.read_text())
        if frozen.suffix == ".sql":
            with closing(sqlite3.connect(copy.with_suffix(".db"))) as database:
                database.executescript(text)
        else:
            copy.write_text(text)
    return tmp_path


@pytest.fixture
def run(folders):
    """Runs a command with someone's folder."""

    def start(user, arguments):
        process = subprocess.Popen(
            [sys.executable, "-m", "linkcable", *arguments.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"LINKCABLE_HOME": str(folders / user)},
            cwd=folders,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        watchdog = Timer(30, process.kill)  # a line that never comes then fails the test
        stack.callback(watchdog.cancel)
        watchdog.start()
        return Client(process)

    with ExitStack() as stack:
        yield start


class TestFormat1:
    folder = "format-1"
    past = (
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
    )

    def test_past_games_are_listed_and_replayed(self, run):
        resigned, problem, tied = (run("ann", "replay").type(number) for number in (4, 7, 10))
        private_race = run("bob", "replay").type(7)

        moves = ["ann 11-15", "bob 22-18", "ann 15x22", "bob 25x18", "ann 12-16"]
        resigned.expect(*self.past, *moves, "ann wins resigned")
        problem.expect("ann 14-18", "bob 22x15", "bob wins no pieces")
        tied.expect("ann out", "bob out", "ann 51%", "bob 51%", "most cells")
        output = private_race.expect(
            "Minesweeper bob 2.3", *self.past[3:], "bob 37%", "ann wins 1.1"
        )
        assert has_board(output, "a * # # # # *", "b 1 2 * # # #", "c . 1 1 # # #", "d . . 1 # # #")

    def test_a_game_at_one_keyboard_goes_on_beside_the_owners_standings(self, run):
        ann = run("ann", "continue 3").type("14-18", "standings")
        output = ann.expect("Black 10-14", "White 23-19", "Black 14-18")
        assert has_board(
            output, ". b . . 13 14 15 16", ". . w . 17 18 19 20", "w w . w 21 22 23 24"
        )
        ann.expect("5x5/4 no guess", "ann 1.60", "Solo 5x5/4 no guess", "ann 1/1 100% 1 1 1.60")
        ann.expect("6x6/7 race", "ann 1.12", "6x6/7 race hosted", "bob 2.62", "ann 4.02")
        for row in (
            "ann Colony 1 0 0",
            "bob Colony 0 0 1",
            "ann Checkers 1 1",
            "CPU 1 Checkers 1 0 0",
        ):
            ann.expect(row)

    def test_the_computer_plays_on(self, run):
        ann = run("ann", "continue 2").type("b2")
        assert has_board(ann.expect("ann a1", "CPU 2 d4", "ann b2"), "1 1A . . .", "2 . . . .")
        ann.expect("ann b2", "CPU 2:")

    def test_a_solo_game_keeps_its_mines_and_its_flag(self, run):
        bob = run("bob", "continue 3").type("standings")
        output = bob.expect("5x5/4 no guess", "bob 2.30")
        assert has_board(output, "a # F # # 1 .", "b 1 3 # # 2 .", "c . 3 # # 3 .", "d . 2 # # 2 .")
        bob.type(*(f"flag {mine}" for mine in ("b3", "b4", "c3", "c4", "d3", "d4")), "finish")
        bob.expect("bob wins")

    def test_hosted_games_resume_with_their_clocks_password_and_seats(self, run, port, folders):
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
        assert '"lcd"' in (folders / "ann" / "settings.json").read_text()


class TestFormat2:
    folder = "format-2"
    fingerprint = "35DF 51EA 6521 7858"
    past = (
        "Checkers ann bob ann wins resigned",
        "Colony ann cat ann wins",
        "Colony bob #2 ann bob #2 wins",
        "Colony ann bob ann wins",  # private
        "Minesweeper ann bob cat bob wins 1.94",
        "Colony cat bob cat wins",  # the finished tournament
        "Checkers cat CPU 1 CPU 1 wins resigned",
        "Checkers bob ann bob wins resigned",
        "Checkers CPU 1 bob CPU 1 wins resigned",
    )
    standings = (  # won, drawn, lost, points and rating
        "CPU 1 Checkers 2 0 0 2",
        "bob Checkers 1 0 2 1 1516",
        "ann Checkers 1 0 1 1 1484",
        "cat Checkers 0 0 1 0",
        "bob #2 Colony 1 0 0 1 1618",
        "cat Colony 1 0 1 1 1505",
        "ann Colony 1 0 1 1 1495",
        "bob Colony 0 0 1 0 1382",
        "bob Minesweeper 1 0 0 1 1615",
        "cat Minesweeper 0 0 1 0.5 1529",
        "ann Minesweeper 0 0 1 0 1357",
    )

    def test_past_games_and_a_saved_file_are_replayed(self, run):
        ann, bob, dan = (run(each, "replay") for each in ("ann", "bob", "dan"))
        saved = run("dan", "replay checkers-2027-01-02-dan-CPU-1.pdn")

        moves = ["ann 11-15", "bob 22-18", "ann 15x22", "bob 25x18"]
        ann.type(1).expect(*self.past, *moves, "ann wins resigned")
        kept = [game for game in self.past if re.search("bob(?! #2)", game)]
        bob.type(3).expect(*kept, "bob finished 1.94", "cat finished 3.84", "ann finished 5.93")
        dan.type(4).expect("mine went off", "dan wins 1.40", "dan wins 1.49", "Colony Red wins")
        dan.expect("Checkers dan CPU 1 CPU 1 wins", "Red a1", "Blue b1", "Red a1", "Red wins")
        saved.expect("dan 11-15", "CPU 1 22-17", "CPU 1 wins resigned")

    def test_local_games_go_on_beside_the_solo_runs(self, run):
        taken_back = run("dan", "continue 1").type("11-15")
        output = taken_back.expect("Black 10-14", "White 23-19", "Black 11-15", "White to move")
        assert has_board(output, ". b b . 13 14 15 16", ". . w . 17 18 19 20")

        solo = run("dan", "continue 2").type("standings")  # second, now that the first is open
        solo.expect("dan 1.40", "dan 1.49", "Solo 5x5/4 no guess", "dan 2/3 67% 2 2 1.45")
        assert has_board(solo.output, "a F 1 . . .", "b # 2 1 1 .", "c # # # 2 .", "d # # # 3 .")
        solo.type("flag c3", "flag d3", "flag e3", "finish").expect("dan wins")

        run("dan", "continue").type("b2").expect("dan a1", "CPU 2 d1", "dan b2", "CPU 2:")

    def test_a_solved_problem_stays_solved(self, folders, home, terminal):
        (folders / "dan").rename(home)
        terminal("play --problem problems.pdn").expect("1 of 2 solved")
        assert '"lcd"' in (home / "settings.json").read_text()

    def test_a_hosted_game_keeps_its_key_password_clock_and_takeback(self, run, port):
        ann = run("ann", "continue 4")
        moves = ["ann 11-16", "bob 24-19", "ann 8-11", "bob 22-18"]
        ann.expect(self.fingerprint, *moves, "4:53")
        stranger, bob = run("dan", f"join 127.0.0.1:{port}"), run("bob", "continue")
        stranger.expect("needs a password")
        bob.expect(self.fingerprint, "bob White you", *moves)

        ann.type("4-8")
        assert re.search(r"4-8(?s:.*)4:[45]\d", bob.expect("ann 4-8", "Your move"))
        bob.type("resign")
        ann.expect("ann wins resigned")
        ann.process.kill()  # it would stay for the tournament
        ann.process.wait()
        after = run("ann", "continue 2").type("standings")
        after.expect("bob Checkers 1 0 3 1 1516")  # a game with a takeback is unrated

    def test_a_race_keeps_its_mines_and_flags(self, run):
        ann = run("ann", "continue 3")
        assert has_board(ann.expect("ann 55% cat 55%"), "a # # # # # #", "b # # # # # #", "c # 2 1")
        cat = run("cat", "continue 2")
        assert has_board(cat.expect("ann 55% cat 55%"), "a F # # # # #", "b # # # # # #", "c # 2 1")
        cat.type(*(f"flag {mine}" for mine in ("a6", "b2", "b6", "c1", "d5", "e1")), "finish")
        ann.expect("cat finished")

    def test_the_hosts_computer_plays_on_and_names_keep_their_owners(self, run, port):
        ann = run("ann", "continue 2").type("standings", "b2")
        ann.expect("ann a1", "CPU 1 c3", *self.standings, "6x6/7 race", "bob 1.94", "cat 3.84")
        join = f"join 127.0.0.1:{port} --password sesame"
        namesake, newcomer = run("namesake", join), run("dan", f"{join} --name cat")
        ann.expect("ann 5.93", "ann b2", "CPU 1:")
        namesake.expect("you are bob #2")
        newcomer.expect("you are cat #2")

    def test_the_tournament_goes_on_to_its_end(self, run, port):
        table = ["1 CPU 1 2 1 W4 W2", "2 bob 1 0 W3 L1", "3 ann 0 0 L2 v4", "3 cat 0 0 L1 v3"]
        ann = run("ann", f"host --bind 127.0.0.1 --port {port}").type("tournament")
        ann.expect("Round 2 of 3", "ann 9-13", "cat 24-20")
        ann.expect(*table)
        cat = run("cat", f"join 127.0.0.1:{port} --password sesame")
        cat.expect("cat White you")
        ann.type("5-9")
        cat.expect("ann 5-9")
        cat.type("resign")

        # bob is still an entrant. His game waits for him until the organiser goes on.
        ann.expect("ann wins resigned", "Round 3 of 3 at table", "Seat ann you")
        ann.type("resign").expect("CPU 1 wins resigned")
        ann.expect("ann wins resigned", "interrupted bob")
        ann.type("remove bob").expect("CPU 1 the tournament")
        results, games = run("ann", "export --results"), run("ann", "export")
        for row in "1 CPU 1 3 3", "2 ann 1 1", "2 cat 1 1", "4 bob 1 1 removed":
            results.expect(row)
        games.expect("Event Round 1 of 1", "Red cat", "Event Round 3 of 3")
