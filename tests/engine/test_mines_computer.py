from itertools import pairwise
from random import Random

import pytest

from bench.mines import finish, race
from linkcable.engine.game import LEVELS, Act
from linkcable.engine.mines import layouts
from linkcable.engine.mines.computer import MinesComputer
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.grid import HIDDEN


def solo(rng, **given):
    options = Minesweeper.validate_options({"players": 1, **given})
    return Minesweeper(options, 1, finish(Minesweeper.deal(options, rng)))


def play_out(game, computer):
    """Every move is chosen from a fresh view, as after a reconnect."""
    for at in range(2 * len(game.grid.cells)):
        view = game.view(game.options, 1, 0)
        for fact, when in game.recap(0):
            view.hear(fact, when)
        game.apply(Act("move", 0, computer(view, 0, lambda: 0.0).move, at))
        if game.outcome:
            return game.outcome
    pytest.fail("The computer makes no progress.")


def pause_on(**numbers):
    """The pause of a new computer, whose hand is on c11, when only these numbers show."""
    view = Minesweeper.view(Minesweeper.validate_options({"players": 1, "size": "4x21"}), 1, 0)
    for name, number in numbers.items():
        view.sweepers[0].visible[view.grid.find(name)] = number
    return MinesComputer(5, Random(1))(view, 0, lambda: 0.0).pause


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(lower, higher):
    rng = Random(1)
    assert sum(race([lower, higher], "9x9", rng).outcome.winner for _ in range(20)) >= 15


def test_the_first_level_hits_mines_and_the_last_does_not():
    rng = Random(2)
    games = [race([1, 1], "9x9", rng) for _ in range(20)]
    assert any(sweeper.mistakes for game in games for sweeper in game.sweepers)
    games = [race([5, 5], "9x9", rng) for _ in range(20)]
    assert not any(sweeper.mistakes for game in games for sweeper in game.sweepers)


def test_one_computer_plays_on_through_fresh_views_and_other_boards():
    rng = Random(3)
    computer = MinesComputer(5, rng)
    for size in ("16x16", "4x4", "7x10"):
        assert play_out(solo(rng, size=size, no_guess=True), computer).winner == 0


@pytest.mark.parametrize("level", LEVELS)
def test_moves_are_legal_on_boards_that_need_guesses(level):
    rng = Random(level)
    for mines in (1, 5, 10, 15):
        play_out(solo(rng, size="4x4", mines=mines), MinesComputer(level, rng))


def test_it_takes_over_a_paused_game_with_wrong_flags():
    rng = Random(4)
    game = solo(rng, no_guess=True)
    hidden = [cell for cell, shown in enumerate(game.sweepers[0].visible) if shown == HIDDEN]
    for cell in [cell for cell in hidden if cell not in game.mines][:10]:
        game.apply(Act("move", 0, "f" + game.grid.name(cell)))
    game.apply(Act("move", 0, "pause"))
    assert play_out(game, MinesComputer(5, rng)).winner == 0


def test_it_guesses_where_the_solver_gives_up(monkeypatch):
    monkeypatch.setattr(layouts, "MOST_STATES", 0)
    rng = Random(5)
    outcomes = [
        play_out(solo(rng, mines=20, no_guess=True), MinesComputer(5, rng)) for _ in range(5)
    ]
    assert any(outcome.winner is None for outcome in outcomes)


def test_far_cells_and_harder_deductions_take_longer():
    assert pause_on(c10=0) < pause_on(c1=0)
    assert pause_on(c1=0) < pause_on(c1=1, d1=1) < pause_on(c1=1)
