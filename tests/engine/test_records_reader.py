"""Other people's files: their habits, their mistakes, and text that is no record at all."""

from random import Random

import pytest

from linkcable.engine.game import Act, Outcome
from linkcable.engine.records import sheets
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from tests.random_games import random_records

OPENING = ["11-15", "22-18", "15x22", "25x18"]
PLAIN = "1. 11-15 22-18 2. 15x22 25x18"
NEXT = '\n\n[Event "Next"]\n1. 9-13 {fine} *\n'
TWO_ROUTES = '[FEN "B:W6,7,14,15,32:B2"] 2x18 '
SHUFFLE = '[FEN "B:WK32:BK1"] ' + "1-5 32-28 5-1 28-32 " * 2
RACE = '[Game "mines"][Size "4x4"][Mines "2"][Players "2"][Layout "a1 c4 d3"] '


def only(text):
    (entry,) = read_records(text)
    return entry


def moves(entry):
    return [act.text for act in entry.record.acts if act.kind == "move"]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "11-15 22-18 15x22 25x18",
        "1.11x15 22X18 2.15-22 25:18 *",
        "1. 11 - 15 1... 22\u201318 2. 15\u00d722 2. ... 25x\n18",
        "1. 11-15, 22-18; 15x22, 25x18.",
        "1. 11-15! 22-18?! $14 2. 15x22* (!) 25x18 +- ½-½",
        "{before} 1. {a (b} 11-15 {1-0\n[c]} 22-18 ; 9-13\n% 9-14\n2. 15x22 25x18 * {after}",
        "1. 11-15 (1. 9-13 {)} (1. 9-14 22-17 1-0) nonsense) 22-18 2. 15x22 25x18",
        f'\ufeffMy games (1992-93)\r\n\r\n[event "x"]\r\n[GAMETYPE "21,B,8,8,N1,0"]\r\n{PLAIN}\x1a',
        f'[Event "x"]\r% note\r{PLAIN} 1-0\rPrinted on Monday\r',
        f'[Event "one"]\n[Black "Ann"]\n[Event "two"]\n[Game "12"]\n[FEN ""]\n{PLAIN}',
        f'[FEN "b:w21-32:b1-12."] {PLAIN}',
    ],
)
def test_habits_of_real_files(text):
    entry = only(text)
    assert (entry.error, moves(entry)) == (None, OPENING)


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ('[Black "Al "Ace" Li"]', 'Al "Ace" Li'),
        ("[Black “Zoë”]", "Zoë"),
        ('[Black\xa0"Ann\xa0Lee"]', "Ann Lee"),
        ("[Black Ann Lee]", "Ann Lee"),
        ('[ Black  "a\\b" ]', "a\\b"),
        ('[Black ""]', "Black"),
    ],
)
def test_loosely_written_tags(tag, name):
    assert only(f"{tag}\n{PLAIN}").record.players == [name, "White"]


@pytest.mark.parametrize(
    ("written", "date"), [("2004.5.1", "2004-05-01"), ("1946.??.??", ""), ("01/02/2004", "")]
)
def test_a_date_is_kept_only_when_certain(written, date):
    assert only(f'[Date "{written}"]').record.date == date


@pytest.mark.parametrize(
    "text",
    [
        '[Event "a"] 11-15 0-1[Event "b"] 9-13',
        '[Event "a"] 11-15\n[Event "b"] 9-13',
        '[Event "a"]\n\n[Event "b"] 9-13',
        '[FEN "B:W32:B1"]\n[FEN "B:W32:B9"] 9-13',
        "1. 11-15 1-0 1. 9-13 0-1",
        "Game one\n1. 11-15 *\n\nGame two\n1. 9-13 *",
    ],
)
def test_where_one_game_ends_and_the_next_begins(text):
    first, second = read_records(text)
    assert (first.error, second.error, second.number, moves(second)) == (None, None, 2, ["9-13"])


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ('[Result "0-1"] 11-15', Outcome("as recorded", 1, termination="recorded")),
        ('[Result "*"] 11-15 2-0', Outcome("as recorded", 0, termination="recorded")),
        (
            '[Result "1-1"][Termination "adjourned"] 11-15',
            Outcome("adjourned", drawn=True, termination="recorded"),
        ),
        ('[Result "?"] 11-15 *', None),
        (
            '[Result "0-1"][FEN "B:W6:B2"] 2x9',
            Outcome("White has no pieces left", 0, termination="no_move"),
        ),
    ],
)
def test_the_result_stands_unless_the_rules_give_one(text, outcome):
    assert only(text).record.outcome == outcome


@pytest.mark.parametrize(
    ("text", "legal", "error"),
    [
        (
            "1. 11-15 22-18\n2. 9-13 18x11",
            2,
            "Game 1, line 2, move 2 (Black '9-13'): You must capture with the piece on 15.",
        ),
        ("11-15 oops", 1, "move 2 (White 'oops'): Cannot read 'oops' as a move."),
        ("11-15\n{oops 22-18", 1, "line 2: A comment opens with { and never closes."),
        ("11-15 (9-13 (9-14) 22-18", 1, "A variation opens with ( and never closes."),
        ('[Event "x"] oops\n[Black "Ann"] 11-15', 0, "Cannot read 'oops'"),
        ("11-15 ) 22-18", 1, "Cannot read ')'."),
        ("11-15 [a note] 22-18", 1, "Cannot read '[a note]'."),
        ('[FEN "B:W32:B1"\n[Black "Ann"] 11-15', 0, "Cannot read '[FEN"),
        ('[FEN "B:W6:B2"] 2x9 9-13', 1, "The game is already over."),
        ("11-15 {@1 draw agreed} 22-18", 1, "The game is already over."),
        ("11-15 {@2} 22-18 {@1}", 1, "earlier than the time before it"),
        ('[Clock "1"] 11-15 22-18 {@60}', 1, "The game is already over."),
        ('[Game "Colony"] a1 a1', 1, "(Blue 'a1'): Red has already colonised a1."),
        (RACE + "P1:c4 {@3} P1:d4 {@4}", 1, "You are frozen for 9 s more."),
        (RACE + "d4 {@3}", 0, "Say whose move it is"),
        (RACE + "P3:d4 {@3}", 0, "This game has no player 'P3'."),
        (TWO_ROUTES + "32-28", 0, "could be 2x9x18 or 2x11x18, and no later move shows which."),
        (TWO_ROUTES + "oops 7-3", 0, "could be 2x9x18 or 2x11x18"),
    ],
)
def test_an_error_keeps_the_moves_before_it_and_the_games_after_it(text, legal, error):
    broken, following = read_records(text + NEXT)
    assert error in broken.error
    assert len(moves(broken)) == legal
    assert broken.record.played().outcome == broken.record.outcome
    assert (following.error, moves(following)) == (None, ["9-13"])


@pytest.mark.parametrize(
    ("tags", "error"),
    [
        ('[GameType "20"]', "GameType '20' is International draughts, not English draughts (21)."),
        ('[Game "Go"]', "There is no game called 'Go'."),
        ('[FEN "B:W33:B1"]', "The FEN has '33'"),
        ('[Game "Colony"][Size "big"]', "The option size takes a whole number, not 'big'."),
        ('[Game "Minesweeper"]', "The layout must name a safe cell and then 40 mines."),
    ],
)
def test_a_start_that_cannot_be_read(tags, error):
    broken, following = read_records(f"{tags} 32-28 *{NEXT}")
    assert broken.record is None
    assert broken.error.startswith(f"Game 1: {error}")
    assert following.error is None


def test_each_error_has_its_own_line_number():
    errors = [entry.error for entry in read_records("1. 1-5 *\r\n\r\n11-15\r\n1-5 *")]
    assert [error.split(", ")[1] for error in errors] == ["line 1", "line 4"]


@pytest.mark.parametrize(
    ("rest", "route"),
    [("7-3", "2x9x18"), ("6-1", "2x11x18"), ("32-28 18-22 28-24 22-25 14-10", "2x11x18")],
)
def test_later_moves_settle_a_short_capture(rest, route):
    entry = only(TWO_ROUTES + rest)
    assert (entry.error, moves(entry)[0]) == (None, route)


def test_a_capture_is_settled_past_another_that_is_still_in_doubt():
    start = '[FEN "B:W7,8,15,16,17,18,25,26,32:B3,14"][OptionalCapture "yes"]'
    entry = only(start + "3x19 32-28 14x30 8-4 19-23 17-13")
    assert (entry.error, moves(entry)[:3]) == (None, ["3x10x19", "32-28", "14x23x30"])


def test_play_goes_on_past_a_repetition_only_when_the_file_does():
    drawn, onward = only(SHUFFLE), only(SHUFFLE + "1-6")
    assert drawn.record.outcome.drawn
    assert not drawn.record.options["play_on"]
    assert (onward.error, onward.record.outcome, len(moves(onward))) == (None, None, 9)
    assert only(write_record(onward.record)).record == onward.record


def test_a_countdown_passes_without_being_written():
    assert only(RACE + "P2:FC4 {@4.5}").record.acts == [
        Act("tick", at=3000),
        Act("move", 1, "fc4", 4500),
    ]


def test_no_control_character_gets_through():
    entry = only('[Event "\x1b[2J\x07"][Black "\x9b31m"] 11-15 \x1b]0;x\x07')
    assert (entry.record.event + entry.record.players[0] + entry.error).isprintable()


@pytest.mark.parametrize(
    "unit", ["(", "{", "[", '"', '[a "', "1", "1-", "x", "\\", '[Event "', "}"]
)
def test_a_long_run_of_anything_is_one_short_error(unit):
    first, *_, last = read_records("11-15 " + unit * 20_000 + NEXT)
    assert len(first.error) < 250
    assert moves(last) == ["9-13"]


def test_a_game_has_a_greatest_length(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_STEPS", 3)
    entry = only(PLAIN + " 9-13 18-14")
    assert moves(entry) == OPENING[:3]
    assert "at most 3 moves" in entry.error


def test_damaged_files_give_errors_and_records_that_still_play():
    rng, errors = Random(3), 0
    for text in map(write_record, random_records(3, 30)):
        for _ in range(10):
            at = rng.randrange(len(text))
            damage = rng.choice(["", "\n", "²", *'"{}()[]@:-x19'])
            for entry in read_records(text[:at] + damage + text[at + rng.randrange(4) :]):
                errors += entry.error is not None
                if entry.record:
                    assert entry.record.played().outcome == entry.game.outcome
    assert errors > 100


FOUR_MOVES = ["11-15", "22-18", "15x22", "25x18"]


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1 11-15 22-18 2 15x22 25x18", ""),
        ("Board two\n1  11-15  22-18\n2  15 x 22  25 x 18\n", ""),
        ("(1) 11-15 22-18 (2) 15x22 25x18", ""),
        ("**1. 11-15** 22-18 2. **15x22** 25x18", ""),
        ("11-15 22-18 15x22 25x18\nWhite wins a piece soon.", "White wins a piece soon."),
        ("11-15 22-18 15x22 25x18\nDrawn games are common.", "Drawn games are common."),
        ("11-15 22-18 15x22 25x18\nAnn leads the match 2-0", "Ann leads the match 2-0"),
        ("1) 11-15 22-18 2) 15x22 25x18", ""),
        ("```pdn\n1. 11-15 22-18 2. 15x22 25x18\n```\nSee you on 12-05", ""),
        ('~~~\n[Black "Ann"]\n\n11-15 22-18 15x22 25x18\n~~~', ""),
        ("1. 11-15 22-18\n2. 15x22 25x18\n\n\nBlack to play and draw", "Black to play and draw"),
        ("11-15 22-18 15x22 25x18 and it is level; or so *", "and it is level; or so"),
        ("11-15 22-18 15x22 25x18\n\nNow try 8-11.\n", "Now try 8-11."),
        ("11-15 22-18\nThe Single Corner.\n15x22 25x18\nDiagram 3", "Diagram 3"),
        ("11-15 22-18 15x22 25x18 (Dull: 8-11 (or so) is next.)", "Dull: 8-11 (or so) is next."),
        ("11-15 22-18 15x22 25x18 (White wins in the end)", "White wins in the end"),
    ],
)
def test_a_game_as_people_print_it_reads_like_a_clean_one(text, comment):
    [entry] = read_records(text)
    assert (entry.error, entry.record.outcome) == (None, None)
    assert [act.text for act in entry.record.acts] == FOUR_MOVES
    assert entry.notes.comment(4) == comment
    [saved] = read_records(write_record(entry.record, entry.notes))
    assert saved.notes == entry.notes


def test_a_title_parts_two_games_that_have_no_result():
    first, second = read_records("1. 11-15 22-18\n\nGame two\n1. 9-13 22-18 10-15")
    assert [len(each.record.acts) for each in (first, second)] == [2, 3]
    assert not first.notes.after


def test_words_in_a_variation_are_one_comment():
    [entry] = read_records("11-15 22-18 (23-19 is the old way, 8-11 (so they say) 22-17)")
    [(_, text)] = entry.notes.after[2]
    assert text == "23-19 {is the old way,} 8-11 {so they say} 22-17"


def test_prose_follows_a_game_of_colony_too():
    [entry] = read_records('[Game "Colony"]\n1 a1 d4 2 a1\n\nRed is ahead.')
    assert (entry.error, len(entry.record.acts)) == (None, 3)


@pytest.mark.parametrize(
    "rest",
    [
        "better was 9-13",
        "\nl5x22",
        "15 22",
        "\n\nxx-yy",
        "\n\nAt last 2. 15x22",
        "oh dear :(\n2. 15x22 :)",
    ],
)
def test_what_may_be_a_move_is_never_dropped_as_prose(rest):
    [entry] = read_records(f"11-15 22-18 {rest}")
    assert entry.error and len(entry.record.acts) == 2


def test_a_line_that_begins_with_a_move_and_goes_on_in_words_is_refused():
    [entry] = read_records("1. 11-15 23-19\n9-13 would have been better here.")
    assert "'would'" in entry.error


@pytest.mark.parametrize(
    "ending", ["White wins by the shot", "Black errs. 0-1", "White wins. A gem"]
)
def test_a_result_is_still_read_beside_prose(ending):
    [entry] = read_records(f"1. 11-15 23-19\n{ending}")
    assert (entry.error, entry.record.outcome.winner) == (None, 1)
