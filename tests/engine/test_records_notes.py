"""Comments, marks, variations and unknown tags survive a save."""

from random import Random

import pytest

from linkcable.engine.records.notes import Notes
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from tests.engine.test_records_pdn import EXPORT, is_pdn3
from tests.engine.test_records_reader import only
from tests.random_games import random_records

LESSON = """[Event "First steps"]
[annotator "Ann"]
[Date "1946.??.??"]
{Black to play
and draw.} 1. 11-15! {The usual
start.} (1. 9-14 22-18?! (1... 22-17 {also good}) 2. 5-9) {is playable too.}
22-18 $14 ; an exchange
2. 15x22 {@4} 25x18 1/2-1/2 {Level.}
"""


def saved(entry):
    text = write_record(entry.record, entry.notes)
    assert entry.record.game != "checkers" or is_pdn3(text), text
    return text


def test_comments_are_found_by_the_moves_before_them():
    notes = only(LESSON).notes
    assert [notes.comment(moves) for moves in range(5)] == [
        "Black to play and draw.",
        "The usual start. is playable too.",
        "an exchange",
        "",
        "Level.",
    ]
    assert notes.tags == {"annotator": "Ann", "Date": "1946.??.??"}


def test_a_lesson_is_written_back():
    heading, body = saved(only(LESSON)).split("\n\n")
    assert heading.endswith('[GameType "21"]\n[Annotator "Ann"]\n[Date "1946.??.??"]')
    assert " ".join(body.split()) == (
        "{Black to play and draw.} 1. 11-15! {The usual start.} (1. 9-14 22-18?! "
        "(1... 22-17 {also good}) 2. 5-9) {is playable too.} 22-18 $14 {an exchange} "
        "2. 15x22 {@4} 25x18 {Level.} *"
    )


@pytest.mark.parametrize(
    ("read", "written"),
    [
        ("11-15* 22-18 +- (?)", "1. 11-15 $7 22-18? $18"),
        ("11-15 () (09 - 13* (()) 1-0)", "1. 11-15 (9-13 $7 {1-0})"),
        ("11-15 (1. {or} 9:14 wins!)", "1. 11-15 ({or} 9-14 {wins!})"),
        ("c3-d4 (1. g3-h4 {not a3-b4})", "1. 11-15 (1. 9-13 {not a3-b4})"),
        ('11-15 (/FEN "W:W32:B1"/ 32-28)', '1. 11-15 (/FEN "W:W32:B1"/ 32-28)'),
        ("11-15 % a } b", "1. 11-15 {a ) b}"),
        ("11-15 {one} 1-5 {two} 9-13 {three}", "1. 11-15 {one} {two} {three}"),
        ('[FEN "B:W6,14,32:B2"] 2x9 {on} 9x18 32-27 {off}', "1. 2x18 {on} 32-27 {off}"),
        ('[Game "Colony"] a1 {mine} (b2 c3) c3?', "1. a1 {mine} (b2 c3) c3?"),
    ],
)
def test_notes_are_written_in_the_standards_spelling(read, written):
    assert saved(only(read)).endswith(f"\n\n{written} *\n")


def test_a_comment_between_games_goes_with_the_nearer():
    entries = read_records("{a}\n1. 11-15 * {b}\n\n% c\n1. 9-13 *\n\n{d}")
    assert [(e.notes.comment(0), e.notes.comment(1)) for e in entries] == [("a", "b"), ("c", "d")]


def test_commands_are_kept_and_not_shown():
    entry = only(EXPORT.format("?"))
    assert entry.notes.comment(3) == ""
    assert "2. 15x22 {@13} {[%clk 0:04:53]}" in saved(entry).replace("\n", " ")
    assert only(saved(entry))[:3] == entry[:3]


@pytest.mark.parametrize(
    "text", ["@5", "@9 White: resigned", "} 1-0", '[Event "x"]', "\x1b[2J", "% long " * 40]
)
def test_an_added_comment_never_changes_the_game(text):
    for record in random_records(5, 3):
        notes = Notes()
        notes.add(1, text)
        notes.add(1, "??", "mark")
        again = only(write_record(record, notes))
        assert (again.error, again.record) == (None, record)
        assert [note.kind for note in again.notes.after[1]] == ["mark", "comment"]
        assert again.notes.comment(1).isprintable()


def test_damaged_notes_are_saved_as_pdn_of_the_same_game():
    rng = Random(1)
    for _ in range(500):
        text = LESSON
        for _ in range(3):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice('"{}()[]@:-x1.!*$%;/ \n²é') + text[at:]
        for entry in read_records(text):
            if entry.record:
                again = only(saved(entry))
                assert (again.error, again.record.acts) == (None, entry.record.acts), text
