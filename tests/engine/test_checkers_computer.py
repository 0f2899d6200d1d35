from copy import deepcopy
from importlib.resources import files
from itertools import count
from random import Random
from struct import iter_unpack

import pytest

from linkcable.engine import search
from linkcable.engine.checkers import computer
from linkcable.engine.checkers.board import BIT, QUIET_PLIES, after
from linkcable.engine.checkers.computer import CheckersSearch
from linkcable.engine.checkers.evaluation import ENDING, INPUTS, PHASES, evaluate
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.notation import read_fen
from linkcable.engine.game import LEVELS, Act
from linkcable.engine.network import PRECISION
from linkcable.engine.search import WIN, Level, lost


def game_after(moves="", **options):
    game = Checkers(Checkers.validate_options(options))
    for move in moves.split():
        game.apply(Act("move", game.turn, move))
    return game


def budget(looks):
    """A clock that runs out when it has been looked at so many times."""
    looked = count()
    return lambda: next(looked) / looks


def choice(game, level=5, looks=500, seed=0):
    return Checkers.computer(level, Random(seed))(game, game.turn, budget(looks)).move


def winner(game, levels=(5, 5), looks=(300, 300)):
    while not game.outcome:
        move = choice(game, levels[game.turn], looks[game.turn])
        game.apply(Act("move", game.turn, move))
    return game.outcome.winner


def score_of(game, move, depth=2):
    """What the search makes of a move, for the side that plays it."""
    searching = CheckersSearch(game, Level())
    return -searching.score(after(game.position, game.legal[move]), depth, -WIN, WIN, 1)


@pytest.mark.parametrize("level", LEVELS)
def test_moves_legally_with_no_time_at_all(level):
    game = game_after()
    move, pause = Checkers.computer(level, Random(0))(game, 0, lambda: 1)
    assert move in game.moves()
    assert pause > 0


def test_stops_as_soon_as_the_time_is_up():
    spent = budget(200)
    Checkers.computer(5, Random(0))(game_after(), 0, spent)
    assert spent() == 201 / 200


def test_spends_no_time_on_a_forced_move():
    spent = budget(200)
    assert Checkers.computer(5, Random(0))(game_after("11-15 22-18"), 0, spent).move == "15x22"
    assert spent() == 0


def test_leaves_the_game_as_it_was():
    game = game_after("1-6 32-27", fen="B:WK32:BK1,K2")
    before = deepcopy(vars(game))
    choice(game)
    assert vars(game) == before


def test_declines_a_poisoned_capture_only_where_the_house_rule_allows():
    computer = Checkers.computer(5, Random(0))
    for optional in (True, False, True):
        game = game_after(fen="W:W18,19,22,29:B4,8,10,15", optional_capture=optional)
        assert ("x" in computer(game, game.turn, budget(500)).move) is not optional


def test_gives_one_man_to_take_two():
    assert choice(game_after(fen="B:W18,19,22,29:B4,8,10,11")) == "11-15"


def test_the_search_gives_its_score_and_its_line():
    game = game_after(fen="B:W29:B17,21,4")
    score, line = CheckersSearch(game, Level()).analyse(Random(0), budget(2000))
    assert score == -lost(len(line))
    assert game_after(" ".join(line), fen="B:W29:B17,21,4").outcome.winner == 0


def test_only_the_first_level_overlooks_a_capture_in_reply():
    game = game_after(fen="B:W22,25,26:B1,14")
    careless = {"14-17", "14-18"}
    assert careless & {choice(game, 1, seed=seed) for seed in range(20)}
    assert not careless & {choice(game, 2, seed=seed) for seed in range(20)}


def test_wins_by_blocking():
    game = game_after(fen="B:W29:B17,21,4")
    assert score_of(game, "17-22") == -lost(3)


def test_a_repetition_is_a_draw():
    game = game_after("1-6 32-27 6-1", fen="B:WK32:BK1,K2,K3")
    assert score_of(game, "27-32") == 0
    assert choice(game) == "27-32"


def test_moves_a_man_before_the_fortieth_quiet_move_draws():
    game = game_after(fen="B:WK32:BK14,K15,4")
    assert score_of(game, "14-18") > 0
    game.recent[:0] = [read_fen("B:WK1:BK32")] * (QUIET_PLIES - 1)
    assert score_of(game, "14-18") == 0
    assert choice(game) == "4-8"


@pytest.mark.parametrize("fen", ["B:WK32:BK1,K2", "W:WK1:BK29,K30", "B:WK5:BK4,K29"])
def test_two_kings_beat_one(fen):
    assert winner(game_after(fen=fen), looks=(1000, 300)) == 0


def test_three_kings_beat_two():
    assert winner(game_after(fen="B:WK28,K32:BK1,K2,K3"), looks=(1500, 200)) == 0


@pytest.mark.parametrize("level", LEVELS[2:])
def test_beats_the_level_two_below_with_either_colour(level):
    assert winner(game_after(), (level, level - 2)) == 0
    assert winner(game_after(), (level - 2, level)) == 1


def test_the_table_is_bounded(monkeypatch):
    monkeypatch.setattr(search, "TABLE_SIZE", 50)
    monkeypatch.setattr(computer, "TABLE_SIZE", 50)
    game = game_after()
    searching = CheckersSearch(game, Level())
    searching.analyse(Random(0), budget(2000))
    assert 0 < len(searching._table) <= 50 and 0 < len(searching._horizon) <= 50


def test_the_packed_arithmetic_agrees_with_the_network_unit_by_unit():
    """Also on lopsided and crowded boards, where a field would overflow first."""
    data = (files("linkcable.engine.checkers") / "network.bin").read_bytes()
    rows, rng = list(iter_unpack(f"<{len(data) // (2 * PHASES * INPUTS)}h", data)), Random(0)
    for _ in range(200):
        taken = rng.sample(range(1, 33), rng.randint(ENDING + 1, 32))
        own = taken[: rng.randrange(1, len(taken))]
        kings = rng.sample(taken, rng.randint(0, len(taken)))
        first = INPUTS * min((len(taken) - 1) // 3, PHASES - 1)
        inputs = [s - 1 + 32 * (s in kings) + 64 * (s not in own) for s in taken] + [INPUTS - 1]
        units = [max(sum(each), 0) for each in zip(*(rows[first + i] for i in inputs), strict=True)]
        masks = (sum(map(BIT.get, each)) for each in (own, set(taken) - set(own), kings))
        assert evaluate((*masks, 0)) == (sum(units[::2]) - sum(units[1::2])) // PRECISION


def test_evaluates_both_colours_alike():
    def turned(mask):
        return sum(BIT[33 - square] for square, bit in BIT.items() if mask & bit)

    rng = Random(0)
    for _ in range(10):
        game = game_after()
        while not game.outcome:
            *masks, side = game.position
            assert evaluate((*map(turned, masks), 1 - side)) == evaluate(game.position)
            game.apply(Act("move", game.turn, rng.choice(game.moves())))
