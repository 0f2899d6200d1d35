"""`check` and `hint`, from a file's bytes to what is printed."""

import json

import pytest
from click.testing import CliRunner

from linkcable import reading
from linkcable.cli import check, hint
from linkcable.engine.errors import Refusal
from linkcable.reading import read_file

WON = '[Black "Ann"][White "Bob"][FEN "W:W6:B2"] 6-1 2-7 *\n[FEN "B:W6:B2"] 2x9 1-0\n'
ILLEGAL = "1. 11-15 11-16 *\n"
RESIGNED = '[Black "Ann"] 1. 11-15 22-18 {@5 Black: resigned} 0-1\n'
COLONY = '[Game "Colony"]\n[Size "3"]\n\na1 c3 a1 b2\n'
MINES = '[Game "Minesweeper"][Size "4x4"][Mines "2"][Layout "a1 c4 d3"]'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "games.pdn"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def run(saved):
    def invoke(command, text, *options):
        return CliRunner().invoke(command, [str(saved(text)), *options], catch_exceptions=False)

    return invoke


def test_check_prints_a_line_per_game(run):
    result = run(check, WON + RESIGNED)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Game 1: Ann v Bob, 2 legal moves. Unfinished.",
        "Game 2: Black v White, 1 legal move. Black wins: White has no pieces left.",
        "Game 3: Ann v White, 2 legal moves. White wins: Black resigned.",
    ]


def test_one_illegal_game_fails_the_file(run):
    result = run(check, ILLEGAL + COLONY)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "Game 1, line 1, move 1 (White '11-16'): There is no piece on 11.",
        "Game 2: Red v Blue, 4 legal moves. Unfinished.",
    ]


@pytest.mark.parametrize(
    ("text", "moves", "position", "winner"),
    [
        ('[FEN "B:W6:B2"] 2x9', 1, "W:W:B9", 1),
        ('[FEN "B:W32:B1"][Result "1-0"]', 0, "B:W32:B1", None),
        ('[FEN "B:W32:B1"] 1-5 {@1 White: resigned}', 1, "W:W32:B5", None),
        (COLONY, 4, ".,1A,./1A,1B,./.,.,1B", None),
        (MINES + '[Players "1"] a1 fc4', 2, "..../..11/.12F/.1##", None),
        (MINES + '[Players "1"] a1 d4', 2, "..../..11/.12#/.1#2", 1),
    ],
)
def test_json(run, text, moves, position, winner):
    expected = {"number": 1, "moves": moves, "position": position, "winner": winner, "error": None}
    assert run(check, text, "--json").stdout == json.dumps(expected) + "\n"


def test_json_of_broken_games(run):
    result = run(check, '[FEN "B:W32:B1"] 1-5 5-9 * [GameType "25"]', "--json")
    stopped, unread = map(json.loads, result.stdout.splitlines())
    assert (stopped["moves"], stopped["position"], unread["position"]) == (1, "W:W32:B5", None)
    assert "Russian draughts" in unread["error"]
    assert result.exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["José", "É", "Müller", "O\u2019Neil", "Œuf €"])
@pytest.mark.parametrize("title", ["", "½ a point\n"])
def test_accents_survive_in_short_files(saved, encoding, name, title):
    (entry,) = read_file(saved(f'{title}[Black "{name}"]\n11-15 *'.encode(encoding)))
    assert entry.record.players[0] == name


def test_utf_8_is_never_taken_for_another_encoding(saved):
    (entry,) = read_file(saved(MINES + '[Player1 "Zoë"][Player2 "a腑碧炬领"] {Œ§±½}'))
    assert entry.record.players == ["Zoë", "a腑碧炬领"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (bytes(range(256)), "is not text"),
        ("11-15".encode("utf-16")[:-1], "cannot be read as UTF-16"),
        (b"Dear Ann,\nsee you on Monday.", "holds no game"),
        (b"11-15 " * 100, "is over the limit"),
    ],
)
def test_a_file_without_games_is_refused(saved, monkeypatch, content, cause):
    monkeypatch.setattr(reading, "MOST_BYTES", 500)
    with pytest.raises(Refusal, match=cause) as refused:
        read_file(saved(content))
    assert refused.value.code == "storage"


@pytest.mark.parametrize("name", ["missing.pdn", "."])
def test_an_unreadable_path_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match="Cannot read"):
        read_file(tmp_path / name)


def test_hint_keeps_one_line_for_each_game(run):
    result = run(hint, '[FEN "B:W6:B2"] 2x9 *\n' + ILLEGAL + RESIGNED, "--seconds", "0.01")
    assert result.stdout.splitlines() == ["-", "-", "15x22"]
    assert result.stderr.startswith("Game 2, line 2")
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("text", "mover"),
    [
        (COLONY, "{}"),
        (MINES + '[Players "1"] a1', "{}"),
        (MINES + '[Players "2"]', "P1:{} {{@3}}"),
    ],
)
def test_a_hint_is_a_legal_move(run, text, mover):
    move = run(hint, text, "--seconds", "0.01").stdout.strip()
    assert run(check, f"{text} {mover.format(move)}").exit_code == 0


@pytest.mark.parametrize("seconds", ["0", "nan", "inf"])
def test_hint_needs_a_real_time(run, seconds):
    assert run(hint, COLONY, "--seconds", seconds).exit_code == 2
