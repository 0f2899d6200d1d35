"""`linkcable match`, and bots at a table, with real processes that misbehave in every way."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from linkcable.client.player import Player
from linkcable.client.players import process
from linkcable.client.players.duel import Duel, Fixture
from linkcable.client.players.match import options_for
from linkcable.client.players.runner import Runner
from linkcable.client.players.scores import Score, elo
from linkcable.engine.errors import Illegal

LINKCABLE = [sys.executable, "-m", "linkcable"]
LOOP = """
import json, os, subprocess, sys, time
{}
for line in sys.stdin:
    asked = json.loads(line)
    {}
"""
FIRST = "print(asked['moves'][0])"
CHILD = """
sleeping = [sys.executable, "-c", "import time; time.sleep(600)"]
child = subprocess.Popen(sleeping, start_new_session=True)
print(child.pid, file=open("children", "a"), flush=True)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot(name="first", each_move=FIRST, at_start=""):
    Path(f"{name}.py").write_text(LOOP.format(at_start, each_move))
    return f'"{sys.executable}" {name}.py'


def run(*arguments):
    return subprocess.run([*LINKCABLE, *arguments], capture_output=True, text=True, check=False)


def match(game, *arguments, games=2):
    done = run("match", game, *arguments, f"--games={games}", "--jobs=1", "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def living_children():
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(each) for each in Path("children").read_text().split()]
    assert pids
    return list(filter(is_alive, pids))


@pytest.mark.parametrize(
    ("each_move", "termination", "told"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("sys.exit(0)", "crash", "exit status 0"),
        ("print('99-1')", "illegal", "99-1"),
        ("print()", "illegal", "played"),
        ("sys.stdout.buffer.write(b'\\xff\\x1b[2J\\n')", "illegal", "played"),
        ("while True: print('x' * 9999, end='')", "illegal", "more than 1000 bytes"),
        ("while True: print('hello')", "illegal", "hello"),
        (f"{FIRST} if len(asked['history']) < 6 else time.sleep(600)", "timeout", "its 0.1 s"),
        (
            f"while len(asked['history']) > 5: sys.stderr.write('e' * 9999)\n    {FIRST}",
            "timeout",
            "eee",
        ),
    ],
)
def test_a_faulty_bot_loses_each_game_and_its_author_is_told_why(
    home, each_move, termination, told
):
    games, errors = match("checkers", bot("faulty", each_move), "1")
    assert [(e["players"][e["winner"]], e["termination"]) for e in games] == [
        ("CPU 1", termination)
    ] * 2
    assert told in errors and "b   b" in errors and f"2 {termination}" in errors
    assert "\x1b" not in errors and len(errors) < 20_000
    assert all(log.stat().st_size <= 1 << 20 for log in home.glob("bots/*"))


def test_a_bot_loses_only_the_game_in_which_it_crashed():
    once = f"os.path.exists('crashed') or (open('crashed', 'w'), 1 / 0); {FIRST}"
    games, _ = match("colony", bot("once", once), bot(), games=3)
    assert [each["termination"] for each in games] == ["crash", "last_in", "last_in"]


@pytest.mark.parametrize(
    ("body", "termination", "told"),
    [
        ("pass", "illegal", "returned None"),
        ("return game.nothing", "crash", "AttributeError"),
        ("print('thinking'); return game.moves()[0]", "last_in", "choose.log"),
    ],
)
def test_a_function_may_print_and_is_told_plainly_if_it_has_no_move(body, termination, told):
    playing = "play(choose, 'colony', sys.argv[1])"  # as a file for the last release ends
    imports = "import sys\nfrom linkcable.client.bot import play"
    Path("my bot.py").write_text(f"{imports}\ndef choose(game, seat, spent): {body}\n{playing}")
    [game], errors = match("colony", "my bot.py:choose", bot(), games=1)
    assert game["termination"] == termination and told in errors


def test_start_up_is_not_charged_and_a_bot_that_never_reads_is_given_up(monkeypatch):
    def fault_of(at_start):
        runners = [Runner(Player.read(bot(n, at_start=s))) for n, s in (("a", at_start), ("b", ""))]
        duel = Duel("colony", options_for("colony", {}), Fixture(1, (0, 1), (), 0), runners, 0.2)
        duel.play()
        for runner in runners:
            runner.close()
        return duel.fault and duel.fault.kind

    assert fault_of("time.sleep(1)") is None
    monkeypatch.setattr(process, "START_UP", 0)
    assert fault_of("time.sleep(600)") == "timeout"


@pytest.mark.parametrize("each_move", [FIRST, "os._exit(1)"])
def test_children_that_leave_their_group_neither_hang_a_match_nor_outlive_it(each_move):
    match("colony", bot("parent", each_move, CHILD), "1")
    assert not living_children()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_prints_the_table_so_far_and_keeps_the_saved_games():
    players = [bot("parent", at_start=CHILD), "1"]
    command = [*LINKCABLE, "match", "colony", *players, "--games=999999", "--json", "--save=saved"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        _, errors = running.communicate()
    assert running.returncode == 130 and "95% interval" in errors and "Traceback" not in errors
    assert run("check", "saved").returncode == 0 and not living_children()


@pytest.mark.parametrize("game", ["checkers", "colony", "mines"])
def test_a_seed_fixes_the_openings_and_deals_and_every_pair_gets_the_same(home, game):
    def boards(seed):
        Path("seen").write_text("")
        noting = f"print(json.dumps(asked), file=open('seen', 'a'), flush=True); {FIRST}"
        size = ["--size=9x9"] * (game == "mines")
        games, _ = match(
            game, bot("a", noting), bot("b"), bot("c"), f"--seed={seed}", *size, games=4
        )
        assert [each["players"] for each in games[:4]] == [
            ["a", "b"],
            ["a", "c"],
            ["b", "c"],
            ["b", "a"],
        ]
        asked = [json.loads(line) for line in Path("seen").read_text().splitlines()]
        assert [*asked[0]] == ["game", "options", "seat", "board", "moves", "history", "seconds"]
        opening = {"checkers": (3, 4), "colony": (4, 5), "mines": (0,)}[game]
        return [each["board"] for each in asked if len(each["history"]) in opening]

    first = boards(1)
    assert first == boards(1) != boards(2) and first[::2] == first[1::2] and first[0] != first[-1]
    assert game != "mines" or {*"".join(first[0])} <= {*"#012345678"}
    assert not (home / "games.db").exists()


def test_the_board_is_rows_that_can_be_indexed():
    noting = "print(asked['board'], file=sys.stderr); sys.exit()"
    _, errors = match("checkers", bot("a", noting), "1", "--fen=B:WK5,32:B1,K28", games=1)
    assert str([".b......", "W.......", *["........"] * 4, ".......B", "......w."]) in errors


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["3"], "two players or more"),
        (["3", "6"], "no level"),
        (["3", "missing.py:f"], "no file"),
        (["3", "no-such-program x"], "no program"),
        (["3", "3", "--players=3"], "between two players"),
        (["3", "3", "--save=."], "Cannot write"),
    ],
)
def test_bad_arguments_are_named(arguments, told):
    done = run("match", "colony", *arguments)
    assert done.returncode and told in done.stderr and "Traceback" not in done.stderr


def test_elo_and_its_interval():
    score = Score(won=70, drawn=10, lost=20)
    assert [round(elo(e)) for e in (score.share, *score.interval)] == [191, 113, 269]


def test_bots_play_at_a_table_where_a_fault_resigns():
    players = [f"--computer={each}" for each in (bot("faulty", "1 / 0"), bot())]
    command = [*LINKCABLE, "play", "colony", "--plain", "--watch", *players]
    printed = subprocess.check_output(command, input="", text=True)
    assert "ZeroDivisionError" in printed and "first wins" in printed


def test_a_bot_is_sent_to_a_host_whose_tournament_has_another():
    hosting = ["host", "colony", "--size=2", "--tournament", "--watch", "--break=0", "--plain"]
    command = [*LINKCABLE, *hosting, "--bind=127.0.0.1", "--port=0", f"--computer={bot('own')}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as host:
        address = next(
            w for line in host.stdout for w in line.split() if w.startswith("127.0.0.1:")
        )
        joining = [*LINKCABLE, "join", address.rstrip(".,"), f"--bot={bot('guest')}"]
        with subprocess.Popen(joining, stdout=subprocess.PIPE, text=True) as guest:
            entered = (line for line in host.stdout if "is entered" in line)
            assert {next(entered).split()[0] for _ in range(2)} == {"own", "guest"}
            print("start", file=host.stdin, flush=True)
            assert " wins: the last colony standing" in guest.communicate()[0]
        assert "own" in host.communicate()[0]
    assert (host.returncode, guest.returncode) == (0, 0)


def test_a_functions_file_may_end_in_capitals():
    Path("BOT.PY").write_text("def first(game, seat, spent):\n    return game.moves()[0]\n")
    games, _ = match("colony", "BOT.PY:first", "1", "--size=2", "--seconds=5")
    assert {game["termination"] for game in games} == {"last_in"}


def test_bots_that_hit_every_mine_finish_a_race_whose_record_reads():
    first = bot()
    options = "--size=expert", "--seed=1", "--seconds=5", "--save=g.txt"
    games, _ = match("mines", first, first, *options, games=1)
    assert (games[0]["termination"], run("check", "g.txt").returncode) == ("cleared", 0)


@pytest.mark.parametrize("files", [("ann.py", "bob.py"), ("ann/bot.py", "bob/bot.py")])
def test_functions_of_one_name_are_told_apart(files):
    for file in map(Path, files):
        file.parent.mkdir(exist_ok=True)
        file.write_text("def move(game, seat, spent):\n    return game.moves()[0]\n")
    games, _ = match("colony", *(f"{file}:move" for file in files), "--size=2", games=1)
    assert games[0]["players"] == ["ann", "bob"]


@pytest.mark.parametrize(
    ("source", "player", "told"),
    [
        ("\ndef move(game)\n", "bot.py:move", "bot.py, line 2: expected ':'"),
        ("def move(): ...", "bot.py:mvoe", "no function called mvoe"),
        ("def move(): ...", "bot.py", "as in bot.py:choose"),
    ],
)
def test_a_bot_that_cannot_load_is_refused_before_play(source, player, told):
    Path("bot.py").write_text(source)
    with pytest.raises(Illegal, match=told):
        Player.read(player)


def test_the_example_for_minesweeper_clears_a_board():
    docs = (Path(__file__).parents[1] / "docs/bots.md").read_text(encoding="utf-8")
    Path("mines.py").write_text(docs.partition("```py\n")[2].partition("```")[0])
    games, _ = match("mines", "mines.py:careful", "1", "--size=9x9", "--seconds=2", games=1)
    assert (games[0]["winner"], games[0]["termination"]) == (0, "cleared")
