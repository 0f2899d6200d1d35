"""The commands, driven as a script would drive them."""

import csv
import os
import re
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from tests.random_games import random_record

LOOPBACK = "--bind 127.0.0.1 --port 0"


@pytest.fixture
def linkcable(home, tmp_path):
    started = []

    def start(arguments, script=b""):
        path = tmp_path / f"script{len(started)}.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        with path.open() as lines:
            started.append(
                subprocess.Popen(
                    [sys.executable, "-m", "linkcable", *arguments.split()],
                    stdin=lines,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    env=os.environ | {"LINKCABLE_HOME": str(home), "LOGNAME": "ann"},
                    cwd=tmp_path,
                )
            )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()


def wait_for(process, pattern):
    return next(found for line in process.stdout if (found := re.search(pattern, line)))


def finish(process):
    return process.stdout.read(), process.wait(30)


def test_three_scripts_play_a_game_to_its_end(linkcable):
    record = random_record(Random(3), "checkers", {}, mishaps=False)
    moves = [act.text for act in record.acts if act.kind == "move"]
    white = "\ufeff" + "\r\n\r\n".join(f" {move.upper()} " for move in moves[1::2])
    host = linkcable("host checkers --plain --bind 127.0.0.1 --port 0", "\n".join(moves[::2]))
    address = wait_for(host, r"linkcable join (\S+)")[1]
    spectator = linkcable(f"watch {address} --plain")
    wait_for(spectator, "Seat 1")
    guest = linkcable(f"join {address}", white)
    with ThreadPoolExecutor() as readers:  # all at once, since a full pipe stops its writer
        finished = list(readers.map(finish, (guest, host, spectator)))
    for output, status in finished:
        assert re.findall(r"(?m)^ann(?: #2)?: (\S+)$", output) == moves
        assert (status, output.endswith(f"{record.outcome.reason}\n")) == (0, True), output[-300:]


def test_a_bad_line_is_explained_and_the_turn_stays(linkcable):
    output, status = finish(linkcable("play colony --size 2", "My game\na1\na1\nb1\nhint\na1\n"))
    assert "Cannot read 'My game'" in output and "Red has already colonised a1" in output
    assert (status, output.splitlines()[-1]) == (0, "Red wins: the last colony standing")
    assert "Try a1." in output
    assert "Red: a1\n" in finish(linkcable("replay", "1\n"))[0]


def test_a_script_that_runs_out_says_so(linkcable):
    output, status = finish(linkcable("play checkers", "11-15\n"))
    assert (status, "input ended before the game did" in output) == (1, True)


def test_a_script_plays_the_computer_from_a_problem_in_a_file(linkcable, tmp_path):
    (tmp_path / "problem.pdn").write_text('[FEN "B:W22:B14"]\n*\n')
    output, status = finish(linkcable("play --problem problem.pdn --computer 5", "14-18\n"))
    assert (status, output.splitlines()[-1]) == (0, "CPU 5 wins: Black has no pieces left")


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("join 127.0.0.1:{port}", "Nobody is hosting at 127.0.0.1:{port}. Check the address"),
        ("serve --bind 127.0.0.1 --port {port}", "Port {port} is in use"),
        ("join 127.0.0.1:99999", "is no address"),
        ("play checkers --side white", "add --computer"),
        ("play chess", "Choose from checkers, colony, mines."),
        ("play colony --size big", "size takes a whole number, not 'big'"),
        ("play checkers --mines 3", "no option 'mines'"),
        ("play checkers --clock soon", "Try 5+3"),
        ("play minesweeper --mines 70", "takes 1 to 69 mines"),
    ],
)
def test_a_mistake_gets_one_helpful_line(linkcable, arguments, sentence):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        output, status = finish(linkcable(arguments.format(port=port)))
    assert (status, len(output.splitlines())) == (1, 1)
    assert sentence.format(port=port) in output


@pytest.mark.parametrize("ending", ["resign", "draw"])
def test_a_script_may_end_with_a_command(linkcable, ending):
    output, status = finish(linkcable("play checkers", f"11-15\n22-18\n{ending}\n"))
    assert status == 0 and re.search("(Black resigned|by agreement)\n$", output)


def test_a_race_that_has_not_started_can_be_looked_at(linkcable):
    output, status = finish(linkcable("host mines --bind 127.0.0.1 --port 0", "board\nquit\n"))
    assert (status, output.splitlines()[-1]) == (0, "ann 0%")


@pytest.mark.parametrize(
    ("arguments", "script", "result"),
    [
        ("--fen W:W18:B14", "18x9", "ann wins: Black has no pieces left"),
        ("--fen B:W18:B14 --side White", "", "CPU 1 wins: White has no pieces left"),
    ],
)
def test_against_the_computer_you_play_the_side_to_move_or_one_you_choose(
    linkcable, arguments, script, result
):
    output, status = finish(linkcable(f"play checkers --computer 1 {arguments}", script))
    assert (status, output.splitlines()[-1]) == (0, result)


def test_a_local_game_is_continued_line_by_line(linkcable):
    finish(linkcable("play colony --size 2", "a1\nb1\n"))
    output, status = finish(linkcable("continue", "a1\n"))
    assert (status, output.splitlines()[-1]) == (0, "Red wins: the last colony standing")


def test_a_client_whose_reader_has_gone_ends_quietly(linkcable):
    watcher = linkcable("play colony --size 9 --watch --computer 1")
    wait_for(watcher, "to move")
    watcher.stdout.close()
    assert watcher.wait(30) == 1


def test_a_script_does_not_wait_for_ever_for_an_opponent_who_has_gone(linkcable):
    host = linkcable("host checkers --bind 127.0.0.1 --port 0 --limit claim=1", "11-15\n15x22\n")
    finish(linkcable(f"join {wait_for(host, r'linkcable join (.+)')[1]}", "22-18\n"))
    output, status = finish(host)
    assert (status, "ann #2 did not come back. `linkcable continue`" in output) == (1, True)


@pytest.fixture
def rehost(linkcable):
    """Leaves a guarded game unfinished. Gives a function that hosts on its port again."""
    first = linkcable("host checkers --computer 1 --password pw --bind 127.0.0.1 --port 0", "11-15")
    port = wait_for(first, r"linkcable join [\d.]+:(\d+)")[1]
    finish(first)
    return lambda options: linkcable(f"host {options} --bind 127.0.0.1 --port {port}", "who\nquit")


def test_a_bare_host_resumes_its_game_with_its_password(rehost):
    assert "ann: 11-15" in finish(rehost(""))[0]
    output, _ = finish(rehost("colony"))
    assert "The password stays" in output and " --password ..." in output
    assert "Your game of Checkers (ann, CPU 1) is unfinished" in output
    assert " --password" not in finish(rehost("colony --no-password"))[0]
    assert " --password" not in finish(rehost("colony"))[0]


def test_the_lobby_lists_an_unfinished_game_that_nobody_is_at(linkcable):
    first = linkcable(f"host checkers --computer 1 --private {LOOPBACK}", "11-15")
    port, code = wait_for(first, r"linkcable join [\d.]+:(\d+) --table (\w+)").groups()
    finish(first)
    output, _ = finish(linkcable(f"host colony --bind 127.0.0.1 --port {port}", "lobby\nquit"))
    assert f"Table {code}: Checkers; ann, CPU 1; playing; you have a seat" in output


def test_a_removed_player_is_told_in_one_line_and_is_not_waited_for(linkcable):
    host = linkcable(f"host colony --players 3 {LOOPBACK}", "a1\nremove bob\nb1\nresign\n")
    address = wait_for(host, r"linkcable join (.+)")[1]
    cy = linkcable(f"join {address} --name cy", "c3\nc4\n")
    wait_for(cy, "Seat 2")
    output, status = finish(linkcable(f"join {address} --name bob", "d4\n"))
    assert (status, output.splitlines()[-1]) == (1, "ann has removed you.")
    output, _ = finish(host)
    assert "cy wins" in output and "bob is" not in output


def test_a_name_is_released_by_command_and_continue_says_where_else_to_look(linkcable):
    finish(linkcable(f"host checkers {LOOPBACK}", "quit"))
    assert finish(linkcable("release ann")) == ("The name 'ann' is free again.\n", 0)
    assert finish(linkcable("release ann")) == ("Nobody owns the name 'ann'.\n", 1)
    assert "join it to get them back" in finish(linkcable("continue"))[0]


@pytest.mark.parametrize("options", ["checkers --private", "checkers --computer 2"])
def test_a_host_who_asks_for_something_else_gets_a_new_game(rehost, options):
    output, status = finish(rehost(options))
    assert (status, "ann: 11-15" in output) == (0, False)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET record = substr(record, 1, 30)",
        "UPDATE log SET text = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_damaged_game_is_named_and_does_not_stop_a_new_one(rehost, home, damage):
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute(damage)
    output, status = finish(rehost("checkers"))
    assert status == 0 and "That game is damaged" in output and "Waiting for players" in output


def test_naming_a_second_terminal_does_not_rename_the_first(linkcable):
    first = linkcable("host checkers --name Ann --bind 127.0.0.1 --port 0", "resign\n")
    finish(linkcable(f"join {wait_for(first, r'linkcable join (.+)')[1]} --name Bob"))
    assert "Bob wins" in finish(first)[0]
    assert "Seat 1: Ann" in finish(linkcable("play mines", "quit\n"))[0]


def test_piped_moves_in_utf_16_are_refused_by_name(linkcable):
    output, status = finish(linkcable("play checkers", "11-15\r\nresign\r\n".encode("utf-16")))
    assert (status, "UTF-16" in output) == (1, True)


def test_a_script_runs_a_tournament_of_computers_and_exports_it(linkcable, tmp_path):
    options = "--tournament --rounds 1 --break 0 --size 2 --computer 1 --computer 2 --computer 3"
    output, status = finish(linkcable(f"host colony {options} --name =1+1 {LOOPBACK}", "start\n"))
    assert status == 0 and re.search("place, name, points.*\n(.*\n){4}.* the tournament", output)
    rows = list(csv.DictReader(finish(linkcable("export --results"))[0].splitlines()))
    assert sorted(row["name"] for row in rows) == ["'=1+1", "CPU 1", "CPU 2", "CPU 3"]
    assert [(row["place"], row["points"]) for row in rows] == [("1", "1")] * 2 + [("3", "0")] * 2
    assert finish(linkcable("export all.txt"))[1] == 0
    assert "File exists" in finish(linkcable("export all.txt"))[0]
    assert finish(linkcable("check all.txt"))[0].count(" wins: ") == 2
