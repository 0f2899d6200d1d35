from random import Random

import pytest
from msgspec import ValidationError

from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import Act
from linkcable.engine.mines.game import COUNTDOWN, PLAY_ON, Minesweeper
from linkcable.engine.mines.grid import HIDDEN, grid_of

#   1 2 3 4 5
# a . . 1 * 1
# b . . 1 1 1
# c 1 1 . 1 1
# d * 1 . 1 *
LAYOUT = "a1 a4 d1 d5"
REST = "a5 b5 c5"
"""What is left to open after the area around a1."""


class Sitting:
    """A game, with a view for each seat and one for a spectator."""

    def __init__(self, players=1, layout=LAYOUT, **given):
        options = Minesweeper.validate_options(
            {"size": "4x5", "mines": 3, "players": players} | given
        )
        self.game = Minesweeper(options, players, layout)
        self.views = {v: Minesweeper.view(options, players, v) for v in [None, *range(players)]}
        for viewer, view in self.views.items():
            for fact, at in self.game.recap(viewer):
                view.hear(fact, at)
        if players > 1:
            self.apply(Act("tick", at=COUNTDOWN))

    def apply(self, act):
        for fact, audience in self.game.apply(act):
            for viewer, view in self.views.items():
                if audience is None or viewer in audience:
                    view.hear(fact, act.at)

    def play(self, moves, seat=0, at=COUNTDOWN + 1000):
        for move in moves.split():
            self.apply(Act("move", seat, self.game.parse_move(seat, move), at))
        return self

    def rows(self, viewer=0):
        return [line[2:] for line in str(self.views[viewer]).splitlines()[1:5]]


def test_a_zero_opens_its_whole_area():
    assert Sitting().play("a1").rows() == [". . 1 # #", ". . 1 1 #", "1 1 . 1 #", "# 1 . 1 #"]


def test_a_mine_under_the_first_pick_is_moved():
    sitting = Sitting().play("a4")
    assert sitting.game.outcome is None
    assert sorted(map(sitting.game.grid.name, sitting.game.mines)) == ["a1", "d1", "d5"]


def test_opening_every_safe_cell_wins_and_the_timer_starts_at_the_first_move():
    outcome = Sitting().play("a1", at=5000).play(REST, at=7500).game.outcome
    assert (outcome.winner, outcome.times) == (0, ((0, 2500),))


def test_a_loss_shows_the_mines_and_marks_wrong_flags():
    sitting = Sitting().play("a1 fa5 fd1 d5")
    assert sitting.game.outcome.winner is None
    assert sitting.rows() == [". . 1 * X", ". . 1 1 #", "1 1 . 1 #", "F 1 . 1 *"]
    assert sitting.views[0].verdict() == "a5 was certain to be safe."


def test_a_loss_with_nothing_to_go_on_is_called_a_guess():
    assert "had to guess" in Sitting().play("c1 d1").views[0].verdict()


@pytest.mark.parametrize(("flags", "winner"), [("fa4 fd1 fd5", 0), ("fa4 fd1 fc5", None)])
def test_finishing_checks_the_flags(flags, winner):
    assert Sitting().play(f"a1 {flags} finish").game.outcome.winner == winner


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("a1 fa4 finish", "2 left"),
        ("a1 fa4 a4", "a4 is flagged"),
        ("a1 fa4 fa5 fb5 fc5", "no flags left"),
        ("a1 fa1", "already open"),
        ("a1 b4", "Flag exactly 1"),
        ("e1", "a1 to d5"),
        ("a1 pause a5", "paused"),
        ("11-15", "Cannot read"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(Refusal, match=reason):
        Sitting().play(moves)


def test_a_chord_opens_the_rest_around_a_flagged_number():
    assert Sitting().play("a1 fa4 b4").game.outcome.winner == 0


@pytest.mark.parametrize(
    ("typed", "move"), [("F1", "f1"), ("Flag F1", "ff1"), ("f c 4", "fc4"), ("open c04\r", "c4")]
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert Sitting(size="7x10").game.parse_move(0, typed) == move


def test_a_pause_stops_the_timer_and_sets_no_best_time():
    sitting = Sitting().play("a1", at=1000).play("pause", at=2000).play("resume", at=60_000)
    outcome = sitting.play(REST, at=61_000).game.outcome
    assert (outcome.reason, outcome.times) == ("cleared in 2.00 s", ())


def test_3bv_counts_each_area_once_and_each_number_outside_one():
    grid = grid_of(4, 5)
    numbers = grid.numbers([grid.find(name) for name in LAYOUT.split()[1:]])
    assert grid.clicks_needed(numbers, [HIDDEN] * 20) == 4


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"size": "16x30", "mines": 300}, "needs no guess takes 1 to 160 mines"),
        ({"mines": 70, "players": 1}, "takes 1 to 69 mines"),
        ({"size": "99x99"}, "4 to 26 rows"),
        ({"size": "big"}, "Cannot read the size"),
        ({"players": 65}, "from 1 to 64"),
    ],
)
def test_an_impossible_board_is_refused_with_the_range(given, reason):
    with pytest.raises(Refusal, match=reason):
        Minesweeper.validate_options(given)


def test_the_usual_board_is_the_originals_alone_and_a_larger_one_in_a_race():
    described = [Minesweeper.describe(Minesweeper.validate_options({"players": n})) for n in (1, 2)]
    assert described == ["7x10/10", "16x16/40 race"]


def test_racers_get_the_opening_together_after_the_countdown():
    game = Minesweeper(Sitting(2).game.options, 2, LAYOUT)
    with pytest.raises(Illegal, match="not started"):
        game.apply(Act("move", 0, "a1", COUNTDOWN - 1))
    race = Sitting(2)
    assert race.rows(0) == race.rows(1) == race.rows(None) == Sitting().play("a1").rows()


def test_each_mistake_freezes_for_twice_as_long():
    race = Sitting(2).play("a4", at=4000)
    with pytest.raises(Illegal, match="frozen for 1 s"):
        race.play("a5", at=13_999)
    race.play("a5", seat=1).play("fd1 fc5 finish", at=14_000)
    assert race.views[1].sweepers[0].lane.thaw == 34_000


def test_sudden_death_puts_a_racer_out():
    race = Sitting(3, sudden_death=True).play("a4")
    assert (race.game.playing, race.game.outcome) == ([1, 2], None)


def test_the_rest_play_on_for_a_bounded_time_and_rank_by_cells_opened():
    race = Sitting(3).play(REST, seat=1, at=9000).play("a5", seat=2, at=9500)
    assert (race.game.outcome, race.game.deadline) == (None, 9000 + PLAY_ON)
    race.apply(Act("tick", at=race.game.deadline))
    assert (race.game.outcome.winner, race.game.outcome.times) == (1, ((1, 6000),))
    assert race.views[None].summary("ABC", 0)[1:] == [
        "1. B: 6.00 s, 0.50 3BV/s, efficiency 100%",
        "2. C: 88%, 0.02 3BV/s, efficiency 100%",
        "3. A: 82%, 0.00 3BV/s, efficiency -",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_nobody_knows_a_cell_that_they_have_not_earned(seed):
    rng = Random(seed)
    race = Sitting(3, "a1 c5 d4 e1 e6 f3 b7", size="6x7", mines=6, sudden_death=seed % 2 == 0)
    game, at = race.game, COUNTDOWN

    def known(sweeper):
        return {cell for cell, shown in enumerate(sweeper.visible) if shown != HIDDEN}

    while not game.outcome:
        late = {v: Minesweeper.view(game.options, 3, v) for v in race.views}
        for viewer, view in late.items():
            for fact, when in game.recap(viewer):
                view.hear(fact, when)
        for viewer, view in [*race.views.items(), *late.items()]:
            for seat, sweeper in enumerate(view.sweepers):
                assert known(sweeper) == (known(game.sweepers[seat]) if seat == viewer else set())
            common = set.intersection(*(known(game.sweepers[seat]) for seat in game.playing))
            assert known(view.common) == (common if viewer is None else set())
        seat = rng.choice(game.playing)
        at = max(at + 100, game.sweepers[seat].lane.thaw)
        hidden = set(game.grid.cells) - known(game.sweepers[seat])
        race.play(game.grid.name(rng.choice(sorted(hidden))), seat, at)
    assert all(view.solution.mines == sorted(game.mines) for view in race.views.values())


@pytest.mark.parametrize("fact", [["lane", 0, -5], ["lane", -1], ["opened", 0, [99], [1]]])
def test_a_view_refuses_a_fact_that_cannot_be(fact):
    with pytest.raises((Illegal, ValidationError)):
        Sitting().views[0].hear(fact, 1)
