import json
from pathlib import Path
from random import Random

import pytest

from linkcable.engine.checkers.board import after, legal_moves
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import read_fen, write_fen
from linkcable.engine.errors import Illegal, Refusal, Unreadable
from linkcable.engine.game import Act, Outcome

PERFT = json.loads((Path(__file__).parents[1] / "data/checkers-perft.json").read_text())
TWO_ROUTES = "B:W6,7,14,15,32:B2"


def game_after(moves="", **options):
    game = Checkers(Checkers.validate_options(options))
    for move in moves.split():
        game.apply(Act("move", game.turn, move))
    return game


def perft(position, depth):
    moves = legal_moves(position)
    return len(moves) if depth == 1 else sum(perft(after(position, m), depth - 1) for m in moves)


@pytest.mark.parametrize("case", PERFT, ids=lambda case: case["name"])
def test_moves_and_node_counts_match_four_other_implementations(case):
    position = read_fen(case["fen"])
    assert sorted(move.text for move in legal_moves(position)) == sorted(case["moves"])
    assert [perft(position, n + 1) for n in range(len(case["nodes"]))] == case["nodes"]


def test_the_board_prints_itself():
    assert str(game_after("11-15 22-18 15x22")).splitlines()[2:6] == [
        "   b   b   .   b       9  10  11  12",
        " .   .   .   .      13  14  15  16",
        "   .   .   .   .      17  18  19  20",
        " w   b   w   w      21  22  23  24",
    ]


@pytest.mark.parametrize("typed", ["11-15", " 11 - 15\r", "11 15", "11X15", "11\u201315", "11,15"])
def test_a_move_is_read_as_people_type_it(typed):
    assert game_after().parse_move(0, typed) == "11-15"


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("", "15-19", "There is no piece on 15."),
        ("", "22-18", "The piece on 22 is your opponent's."),
        ("", "7-11", "Square 11 is taken."),
        ("", "11-19", "The piece on 11 cannot go to 19."),
        ("", "11-33", "There is no square 33: they run from 1 to 32."),
        ("B:W32:B15", "15-11", "Only a king may move backwards."),
        ("B:W18:B1,14", "1-5", "You must capture with the piece on 14."),
        ("B:W18:B14", "14-17", "You must capture: 14x23."),
        ("B:W14,23:B9", "9x18", "The capture must be completed: 9x18x27."),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(fen, move, reason):
    game = game_after(fen=fen)
    before = game.position
    with pytest.raises(Illegal) as refusal:
        game.apply(Act("move", 0, move))
    assert (str(refusal.value), game.position, game.recap(None)) == (reason, before, [])


def test_a_short_capture_is_enough_when_one_route_fits():
    assert game_after(fen="B:W14,23:B9").parse_move(0, "9x27") == "9x18x27"


def test_a_short_capture_that_fits_two_routes_is_asked_about():
    with pytest.raises(Unreadable, match="2x9x18 or 2x11x18"):
        game_after(fen=TWO_ROUTES).parse_move(0, "2x18")


def test_crowning_ends_the_move():
    assert write_fen(game_after("22x31", fen="B:W26,27:B22").position) == "W:W27:BK31"


def test_the_house_rule_makes_captures_optional():
    game = game_after(fen="B:W18:B14", optional_capture=True)
    assert sorted(game.moves()) == ["14-17", "14x23"]


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [("B:W18:B14", "14x23", "no pieces"), ("B:W5:B2,K6", "6-1", "no move")],
)
def test_the_side_that_cannot_move_loses(fen, move, reason):
    assert game_after(move, fen=fen).outcome == Outcome(
        f"White has {reason} left", 0, termination="no_move"
    )


def test_the_third_occurrence_of_a_position_draws():
    shuffle = "1-5 32-28 5-1 28-32 1-5 32-28 5-1"
    assert game_after(shuffle, fen="B:WK32:BK1").outcome is None
    assert game_after(f"{shuffle} 28-32", fen="B:WK32:BK1").outcome.drawn


def test_eighty_quiet_plies_draw():
    game, rng, plies = game_after(fen="B:WK29,K32:BK1,K4", optional_capture=True), Random(1), 0
    while not game.outcome:
        quiet = [move for move in game.legal.values() if not move.taken]
        new = [move for move in quiet if after(game.position, move) not in game.recent]
        game.apply(Act("move", game.turn, rng.choice(new).text))
        plies += 1
    assert (plies, game.outcome) == (
        80,
        Outcome("40 moves each without progress", drawn=True, termination="no_progress"),
    )


@pytest.mark.parametrize("fen", ["b:w21, k5:b14.", '"B:B14:WK5,21"', "B:W21-21,K5:B14"])
def test_a_fen_is_read_as_people_write_it(fen):
    assert write_fen(read_fen(fen)) == "B:WK5,21:B14"


@pytest.mark.parametrize(
    "fen", ["", "B:W1", "X:W9:B5", "B:W33:B1", "B:W5:B5", "B:W1:B5", "B:W9:W5"]
)
def test_a_bad_fen_is_refused(fen):
    with pytest.raises(Refusal, match="FEN"):
        read_fen(fen)


@pytest.mark.parametrize("seed", range(30))
def test_random_games_end_and_lose_only_the_pieces_jumped(seed):
    rng, game = Random(seed), game_after(optional_capture=seed % 3 == 0)
    view = Checkers.view(game.options, 2, None)
    while not game.outcome:
        own, other, _, _ = game.position
        move = rng.choice(game.moves())
        [(fact, audience)] = game.apply(Act("move", game.turn, move))
        view.hear(fact, 0)
        left, kept, kings, _ = game.position
        assert kept.bit_count() == own.bit_count()
        assert left.bit_count() == other.bit_count() - move.count("x")
        assert not kept & left and not kings & ~(kept | left) and audience is None
        assert read_fen(write_fen(game.position)) == game.position == view.position
    assert view.outcome == game.outcome
