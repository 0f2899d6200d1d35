import json
from pathlib import Path
from random import Random

import pytest

from linkcable.engine.colony.board import board_of, owner
from linkcable.engine.colony.game import Colony
from linkcable.engine.errors import Illegal, Unreadable
from linkcable.engine.game import Act

ORIGINAL = json.loads((Path(__file__).parents[1] / "data/colony-games.json").read_text())
TABLES = [(size, players) for size in range(2, 10) for players in range(2, min(size, 4) + 1)]


def game_after(moves="", **given):
    options = Colony.validate_options(given)
    game = Colony(options, options["players"])
    for move in moves.split():
        game.apply(Act("move", game.turn, move))
    return game


def explosions(game):
    full = zip(*[wave[0] for wave in game.waves()], game.board.capacity, strict=True)
    return sum(seeds >= capacity for *waves, capacity in full for seeds in waves)


@pytest.mark.parametrize("recorded", ORIGINAL, ids=lambda game: f"size {game['size']}")
def test_games_match_the_original_listing(recorded):
    game = game_after(size=recorded["size"])
    for turn in recorded["turns"]:
        assert game.outcome is None
        game.apply(Act("move", game.turn, turn["move"]))
        if "board" in turn:
            signs = [-1 if owner(game.position, cell) else 1 for cell in range(len(turn["board"]))]
            assert [a * b for a, b in zip(signs, game.position[0], strict=True)] == turn["board"]
            assert explosions(game) == turn["explosions"]
    assert game.outcome.winner + 1 == recorded["winner"]


def test_capacity_is_the_number_of_neighbours():
    assert board_of(3).capacity == [2, 4, 3, 4, 6, 4, 3, 4, 2]


def test_the_board_prints_itself():
    assert str(game_after("a1 c3 a1 b2", size=3)).splitlines() == [
        "   a   b   c",
        "1  .   1A  .",
        "  2  1A  1B  .",
        "    3  .   .   1B",
    ]


def test_an_opponents_hex_is_refused_and_the_turn_stays():
    game = game_after("a1")
    with pytest.raises(Illegal, match="Red has already colonised a1"):
        game.apply(Act("move", 1, "a1"))
    assert (game.turn, sum(game.position[0])) == (1, 1)


def test_hexes_are_read_as_people_type_them():
    game = game_after(size=3)
    assert game.parse_move(0, " B 2\r") == "b2"
    with pytest.raises(Illegal, match="a1 to c3"):
        game.parse_move(0, "d1")
    with pytest.raises(Unreadable):
        game.parse_move(0, "11-15")


def test_more_players_need_a_larger_board():
    with pytest.raises(Illegal, match="size 4 or more"):
        Colony.validate_options({"size": 3, "players": 4})


def test_a_resignation_does_not_end_the_others_game():
    game = game_after("a1 b1 d4", players=3)
    game.apply(Act("retire", 0, "resigned"))
    assert (game.outcome, game.turn, game.playing) == (None, 1, [1, 2])
    game.apply(Act("retire", 2, "resigned"))
    assert game.outcome.winner == 1


def test_a_player_who_is_wiped_out_loses_their_turns():
    game = game_after("a1 b1 d4 a1", players=3)
    assert (game.outcome, game.turn, game.playing) == (None, 2, [0, 2])


@pytest.mark.parametrize(("size", "players"), TABLES)
@pytest.mark.parametrize("seed", range(3))
def test_seeds_are_conserved_boards_settle_and_games_end(size, players, seed):
    rng, game, sown = Random(seed), game_after(size=size, players=players), 0
    while not game.outcome:
        if players > 2 and rng.random() < 0.005:
            game.apply(Act("retire", rng.choice(game.playing), "resigned"))
            continue
        game.apply(Act("move", game.turn, rng.choice(game.moves())))
        sown += 1
        for seeds, owned in [*game.waves(), game.position]:
            assert sum(seeds) == sown
            assert sum(owned) == sum(1 << cell for cell, count in enumerate(seeds) if count)
        settled = all(a < b for a, b in zip(seeds, game.board.capacity, strict=True))
        assert settled or game.outcome
    assert game.playing == [game.outcome.winner]
