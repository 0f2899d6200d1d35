"""PDN 3.0 in both directions, other sites' exports, books, and the files of version 0.1."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from linkcable.engine.game import Outcome
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.tags import read_result, write_result
from linkcable.engine.records.writer import write_record
from tests.engine.test_records_reader import OPENING, PLAIN, moves, only
from tests.random_games import random_records

RELEASED = Path(__file__).parents[1] / "data/records-0.1"
EXPORT = """[Event "Rated American/English game"]
[Date "2024.03.01"]
[P1 "Ann"]
[P2 "Bob"]
[Result "0-1"]
[Variant "American/English"]
[TimeControl "300+3"]
[Termination "Normal"]
[FEN "{}"]

1. c3-d4 {{ [%clk 0:05:00] }} 1... f6-e5 {{ [%clk 0:05:00] }}
2. d4xf6 {{ [%clk 0:04:53] }} 2... g7xe5 {{ [%clk 0:05:01] }} 0-1
"""
START = "W:Wa3,c3,e3,g3,b2,d2,f2,h2,a1,c1,e1,g1:Bb8,d8,f8,h8,a7,c7,e7,g7,b6,d6,f6,h6"


def is_pdn3(text):
    """Whether one game fits the standard's writing grammar."""
    tags = re.match(r'(?:\[[A-Z][A-Za-z0-9_]* "(?:\\"|[^"])*+"\]\s*)+', text)
    move = r"(?:\d+\.(?:\.\.)?\s*)?[1-9]\d?(?:-[1-9]\d?|(?:x[1-9]\d?)+)[!?]*(?=[\s)])"
    body = re.sub(rf'\{{[^}}]*\}}|{move}|\$\d+|/FEN "[^/]*"/', "e", text[tags.end() :])
    while body != (body := re.sub(r"\(\s*e[\se]*\)", "e", body)):
        pass
    return bool(re.fullmatch(r"[\se]*\*\n", body))


def position(entry):
    return dialect_of(type(entry.game)).position(entry.game)


def test_what_is_written_fits_the_grammar():
    texts = map(write_record, random_records(4, 60, "checkers"))
    assert [text for text in texts if not is_pdn3(text)] == []
    assert not is_pdn3('[Result "1-0"]\n1. 11-15 1-0\n')


@pytest.mark.parametrize(("white", "written"), [("6,14", "2x18"), ("6,7,14,15", "2x9x18")])
def test_a_route_is_written_only_where_it_is_needed(white, written):
    record = only(f'[FEN "B:W{white},32:B2"] 2x9x18').record
    assert write_record(record).endswith(f"1. {written} *\n")


@pytest.mark.parametrize("fen", ["?", START, START + ":H0:F1"])
def test_a_playstrategy_export(fen):
    entry = only(EXPORT.format(fen))
    record = entry.record
    assert (entry.error, moves(entry), record.players) == (None, OPENING, ["Ann", "Bob"])
    assert (record.options["clock"], record.result) == ("5+3", "Bob wins: as recorded")
    assert [act.at for act in record.acts] == [0, 3000, 13_000, 15_000]


@pytest.mark.parametrize(
    "text",
    ["c3d4 f6e5 d4:f6 G7xE5", "1. f6-e5 c3-d4 2. e5xc3 b2xd4", f'/FEN "B:W21-32:B1-12"/ {PLAIN}'],
)
def test_other_notations(text):
    entry = only(text)
    assert (entry.error, moves(entry)) == (None, OPENING)


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "B:W6,14,32:B2"] 1. 2x9 9x18 2. 32-27',
        '[FEN "B:W6,14,32:B2"] 1. 2x9 {on} 1... 9x18 2. 32-27',
        '[P1 "Ann"][FEN "W:We1:Bf2,f4,b8"] 1. e1xg3 g3xe5 2. b8-c7',
        '[FEN "B:Wc7,c5,g1:Bd8"] 1. d8xb6 b6xd4 2. g1-f2',
    ],
)
def test_a_capture_written_hop_by_hop(text):
    entry = only(text)
    assert (entry.error, moves(entry), position(entry)) == (None, ["2x9x18", "32-27"], "B:W27:B18")


def test_three_hops_are_one_move():
    assert moves(only('[FEN "B:W6,14,23,29:B2"] 2x9 9x18 18x27 29-25')) == ["2x9x18x27", "29-25"]


def test_a_setup_among_the_moves_starts_another_game():
    before, after = read_records('[Black "Ann"][Result "1-0"] 11-15 /FEN "W:W32:B1"/ 32-28 *')
    assert (moves(before), before.record.result) == (["11-15"], "Unfinished")
    assert (position(after), after.record.result) == ("B:W28:B1", "Ann wins: as recorded")


@pytest.mark.parametrize("variant", ["Russian", "Pool", "Antidraughts", "Chess"])
def test_another_variant_is_refused_by_name(variant):
    assert f"'{variant}' is not English" in only(f'[Variant "{variant}"] c3-d4').error


@pytest.mark.parametrize(
    ("tags", "result", "winner"),
    [
        ('[Red "Ann"][White "Bob"]', "1-0", "Ann"),
        ('[Red "Ann"][White "Bob"]', "R.W.", "Ann"),
        ('[Black "Ann"][Red "Bob"]', "Red wins", "Bob"),
        ('[Black "Ann Lee"]', "Lee won.", "Ann Lee"),
        ("", "RW.", "Black"),
        ("", "BW", "Black"),
        ("", "WW", "White"),
        ("", "etc., W. wins", "White"),
        ("", "and White wins", "White"),
        ("", "White resigns", "Black"),
        ("", "Drawn.", None),
        ("", "draw", None),
    ],
)
def test_results_in_words(tags, result, winner):
    text = f'{tags} 11-15 23-19, {result}\n\n{tags}[Result "{result}"] 9-13'
    words = f"{winner} wins: as recorded" if winner else "Drawn: as recorded"
    assert [(e.error, e.record.result) for e in read_records(text)] == [(None, words)] * 2


def test_a_race_may_be_drawn_among_some_of_many():
    record = replace(next(random_records(1, 1, "mines")), players=["Ann"] * 64)
    outcome = Outcome("level", drawn=True, termination="recorded", places=(1, 3, 1, *[3] * 61))
    assert write_result(outcome, 64) == "1/2-0-1/2" + "-0" * 61
    assert read_result(write_result(outcome, 64), record, "level") == outcome


@pytest.mark.parametrize(
    ("control", "clock"),
    [("300+3", "5+3"), ("90", "1.5"), ("15+0", "0.25+0")]
    + [(other, "") for other in ("-", "?", "40/7200:3600", "*60", "0+1", "20+0", "86400")],
)
def test_a_time_control_is_read_where_it_fits(control, clock):
    entry = only(f'[TimeControl "{control}"] {PLAIN}')
    assert (entry.error, entry.record.options["clock"]) == (None, clock)


def test_a_clock_that_is_no_whole_number_of_seconds_is_kept():
    record = only('[Clock "0.11+1"] 11-15').record
    assert '[TimeControl "7+1"]' in write_record(record)
    assert only(write_record(record)).record == record


@pytest.mark.parametrize("name", ["checkers.pdn", "colony.txt", "mines.txt"])
def test_files_of_the_first_release_are_read_whole(name):
    found = []
    for entry in read_records((RELEASED / name).read_text("utf-8")):
        assert entry.error is None
        record, acts = entry.record, entry.record.acts
        options = {option: value for option, value in record.options.items() if value}
        found.append(
            [record.players, options, len(acts), acts[-1].at, position(entry), record.result]
        )
    assert found == json.loads((RELEASED / "expected.json").read_text("utf-8"))[name]
