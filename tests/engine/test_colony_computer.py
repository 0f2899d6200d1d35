from copy import copy
from functools import cache
from itertools import count
from random import Random

import pytest

from linkcable.engine.colony.board import board_of
from linkcable.engine.colony.computer import ColonySearch
from linkcable.engine.colony.evaluation import Evaluation
from linkcable.engine.colony.game import Colony
from linkcable.engine.colony.learned import LearnedEvaluation
from linkcable.engine.game import LEVELS, Act
from linkcable.engine.search import Level


def game_after(moves="", size=3, players=2):
    game = Colony(Colony.validate_options({"size": size, "players": players}), players)
    for move in moves.split():
        game.apply(Act("move", game.turn, move))
    return game


def choice(game, level=5, looks=100, seed=0):
    """The clock runs out when it has been looked at so many times."""
    looked = count()
    return Colony.computer(level, Random(seed))(game, game.turn, lambda: next(looked) / looks).move


def winner(game, levels, seed=0):
    seeds = count(seed)
    while not game.outcome:
        game.apply(Act("move", game.turn, choice(game, levels[game.turn], seed=next(seeds))))
    return game.outcome.winner


def random_game(plies, seed, size=3):
    game, rng = game_after(size=size), Random(seed)
    while plies and not game.outcome:
        game.apply(Act("move", game.turn, rng.choice(game.moves())))
        plies -= 1
    return game


@cache
def winning_cells(position, seat):
    """By trying everything, on size 3, once both players have moved."""
    board, cells = board_of(3), []
    for cell in board.open_to(position, seat):
        then = board.sow(position, seat, cell, position[1][1 - seat])
        if not then[1][1 - seat] or not winning_cells(then, 1 - seat):
            cells.append(cell)
    return cells


@pytest.mark.parametrize("level", LEVELS)
def test_moves_legally_with_no_time_at_all(level):
    game = game_after("a1 b2")
    move, pause = Colony.computer(level, Random(0))(game, 0, lambda: 1)
    assert move in game.moves()
    assert pause > 0


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one(level):
    assert choice(game_after("a1 b1"), level) == "a1"


def test_does_not_open_beside_a_ripe_hex():
    assert not {choice(game_after("a1"), seed=seed) for seed in range(10)} & {"b1", "a2"}


def test_keeps_the_wins_that_exhaustive_search_finds():
    games = [game for seed in range(60) if not (game := random_game(14, seed)).outcome]
    won = [(game, winning_cells(game.position, game.turn)) for game in games]
    tricky = [(game, cells) for game, cells in won if 0 < len(cells) < len(game.moves())]
    assert len(tricky) >= 10
    for game, cells in tricky:
        assert game.board.find(choice(game, looks=5000)) in cells


def test_wins_size_2_as_second_player():
    assert [winner(game_after(first, size=2), (5, 5)) for first in ("a1", "b1")] == [1, 1]


def test_leaves_the_game_as_it_was():
    game = game_after("a1 b2 a1")
    before = copy(vars(game))
    choice(game)
    assert vars(game) == before
    assert game.playing == [0, 1]


@pytest.mark.parametrize("size", range(2, 10))
def test_plays_on_every_size_up_to_a_full_board(size):
    for plies in range(0, 5 * size * size, size * size):
        if not (game := random_game(plies, 0, size)).outcome:
            assert choice(game) in game.moves()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_last_level_wins_most_games_against_a_table_of_the_first(players):
    won = 0
    for seed in range(8):
        seat = seed % players
        levels = [5 if each == seat else 1 for each in range(players)]
        won += winner(game_after(size=4, players=players), levels, 100 * seed) == seat
    assert won >= 6


def test_need_not_take_a_resigned_players_seeds_to_win():
    game = game_after("a1 b1 d4", size=4, players=3)
    game.apply(Act("retire", 2, "resigned"))
    assert {choice(game, level=1, seed=seed) for seed in range(10)} == {"a1"}


@pytest.mark.parametrize("size", range(2, 10))
def test_the_evaluation_agrees_with_the_board_about_neighbours(size):
    board = board_of(size)
    ripe = bytes(capacity - 1 for capacity in board.capacity)
    triggers = Evaluation(board).triggers
    for cell, neighbours in enumerate(board.neighbours):
        touching = [other for other in range(size * size) if triggers(ripe, 1 << cell, 1 << other)]
        assert set(touching) - {cell} == set(neighbours)


def test_on_the_usual_board_the_network_beats_the_weighted_sum_at_the_same_depth():
    won = 0
    for seed in range(20):
        game, seat = random_game(4, seed, size=4), seed % 2
        while not game.outcome:
            search = ColonySearch(game, Level(depth=2))
            if game.turn == seat:
                search._evaluate = LearnedEvaluation(game.board)
            game.make(search.analyse(Random(seed), lambda: 0).line[0])
        won += game.outcome.winner == seat
    assert won >= 13
