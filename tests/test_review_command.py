"""`review`, from a file to what is printed."""

import json

import pytest
from click.testing import CliRunner

from linkcable.cli import main
from linkcable.engine.records.reader import read_records

SHOT = '[Annotator "Zoë"][FEN "W:W18,22,23,29:B4,8,10,11"] 23-19 {Too eager.} 11-15 *\n'
COLONY = '[Game "Colony"][Size "6"] a1 b1 c3 *\n'
MINES = '[Game "mines"][Size "4x4"][Mines "2"][Players "1"][Layout "a1 c4 d3"] a1 fc4 d3 *\n'


@pytest.fixture
def run(tmp_path):
    def invoke(text, *options):
        path = tmp_path / "games.pdn"
        path.write_text(text, encoding="utf-8")
        result = CliRunner().invoke(main, ["review", str(path), *options], catch_exceptions=False)
        assert path.read_text(encoding="utf-8") == text
        return result

    return invoke


def test_json_has_a_line_for_each_move(run):
    result = run(COLONY + MINES, "--json", "--seconds", "0.01")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert result.exit_code == 0
    assert [(line["game"], line["ply"]) for line in lines] == [
        (game, ply) for game in (1, 2) for ply in (1, 2, 3)
    ]
    assert lines[2] == {"game": 1, "ply": 3, "move": "c3", "best": "a1", "verdict": "blunder"}
    assert [line.get("pick") for line in lines[3:]] == ["certain", None, "needless"]
    assert (lines[5]["verdict"], lines[5]["risk"]) == ("blunder", 1)


def test_the_games_come_back_with_their_own_notes_and_the_verdicts(run):
    text = SHOT + COLONY + MINES
    shot, colony, mines = reviewed = list(read_records(run(text).stdout))
    assert [each.record for each in reviewed] == [each.record for each in read_records(text)]
    assert shot.notes.tags == {"Annotator": "Zoë"}
    assert shot.notes.comment(1).startswith("Too eager. Blunder")
    assert not shot.notes.comment(2)
    assert colony.notes.comment(3) == "Blunder: it throws away a forced win. Better was a1."
    assert mines.notes.comment(3).startswith("A needless guess")


def test_a_second_review_repeats_no_comment(run):
    once = run(MINES).stdout
    assert run(once).stdout == once


def test_games_that_cannot_be_reviewed_are_named_and_the_rest_go_on(run):
    three = '[Game "Colony"][Players "3"] a1 b2 c3 *\n'
    result = run('[Game "Go"] *\n' + three + "1. 11-15 11-16 *\n" + MINES, "--seconds", "0.01")
    assert result.exit_code == 1
    assert [line[:6] for line in result.stderr.splitlines()] == ["Game 1", "Game 2", "Game 3"]
    assert [len(entry.record.acts) for entry in read_records(result.stdout)] == [3, 1, 3]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_seconds_must_be_a_time(run, seconds):
    assert run(COLONY, "--seconds", seconds).exit_code == 2
