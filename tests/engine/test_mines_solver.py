from itertools import combinations
from random import Random

import pytest

from linkcable.engine.errors import Illegal
from linkcable.engine.mines import layouts
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid
from linkcable.engine.mines.solver import certain, glance, probabilities, safest


def board(diagram):
    rows = diagram.split()
    marks = {"#": HIDDEN, "*": MINE}
    return Grid(len(rows), len(rows[0])), [marks.get(m) or int(m) for m in "".join(rows)]


def position(grid, count, clicks, rng):
    """Random mines, with random safe cells opened."""
    mines = set(rng.sample(grid.cells, count))
    numbers, visible = grid.numbers(mines), [HIDDEN] * len(grid.cells)
    for cell in rng.sample(sorted(set(grid.cells) - mines), clicks):
        grid.uncover(numbers, visible, cell)
    return mines, visible


def brute_force(grid, visible, count):
    hidden = [cell for cell in grid.cells if visible[cell] == HIDDEN]
    blown = {cell for cell in grid.cells if visible[cell] == MINE}
    numbers = [(set(grid.neighbours[c]), shown) for c, shown in enumerate(visible) if shown >= 0]
    every = (blown.union(some) for some in combinations(hidden, count - len(blown)))
    fits = [mines for mines in every if all(len(near & mines) == n for near, n in numbers)]
    return {cell: sum(cell in mines for mines in fits) / len(fits) for cell in hidden}


def test_the_solver_agrees_with_brute_force():
    rng = Random(1)
    beyond_a_glance = 0
    for _ in range(300):
        grid, count = Grid(*rng.choice([(4, 5), (3, 7), (2, 10)])), rng.randint(2, 5)
        mines, visible = position(grid, count, rng.randint(1, 7), rng)
        if rng.random() < 0.3:
            visible[min(mines)] = MINE
        risks = brute_force(grid, visible, count)
        safe, mined = ({cell for cell in risks if risks[cell] == risk} for risk in (0, 1))
        assert probabilities(grid, visible, count) == risks
        assert certain(grid, visible, count) == (safe, mined)
        cell, risk = safest(grid, visible, count)
        assert risk == risks[cell] == min(risks.values())
        beyond_a_glance += safe != glance(grid, visible).safe
    assert beyond_a_glance > 50


def test_one_two_one_takes_more_than_a_glance():
    grid, visible = board("### 121")
    assert not glance(grid, visible).safe
    assert certain(grid, visible, 2) == ({1}, {0, 2})


@pytest.mark.parametrize(
    ("count", "safe", "mined"), [(1, {0, 4, 5}, {2}), (2, set(), set()), (3, {2}, {0, 4, 5})]
)
def test_the_mine_count_decides(count, safe, mined):
    assert certain(*board("#1#1##"), count) == (safe, mined)


def test_the_first_pick_is_a_corner():
    assert safest(*board("#### #### #### ####"), 4) == (0, 0.25)


@pytest.mark.parametrize(
    ("diagram", "count"), [("#3#", 2), ("#1#", 2), ("#2#", 1), ("0#1", 1), ("#2#1#0", 4)]
)
def test_an_impossible_board_is_refused(diagram, count):
    with pytest.raises(Illegal, match="No layout"):
        probabilities(*board(diagram), count)


def test_a_board_with_nothing_hidden_has_no_safest_cell():
    with pytest.raises(Illegal, match="No cell"):
        safest(*board("1*"), 1)


def test_the_largest_board_with_clicks_all_over_it_is_solved_exactly():
    grid = Grid(26, 50)
    mines, visible = position(grid, 270, 200, Random(2))
    risks = probabilities(grid, visible, 270)
    assert sum(len(clue.cells) for clue in glance(grid, visible).clues) > 500
    assert sum(risks.values()) == pytest.approx(270)
    assert all(risks[cell] > 0 if cell in mines else risks[cell] < 1 for cell in risks)
    for cell, shown in enumerate(visible):
        if shown != HIDDEN:
            assert sum(risks.get(c, 0) for c in grid.neighbours[cell]) == pytest.approx(shown)


def test_work_past_the_bound_is_refused(monkeypatch):
    monkeypatch.setattr(layouts, "MOST_STATES", 5000)
    grid, visible = board(("#" * 21 + " " + "#3" * 10 + "# ") * 10)
    with pytest.raises(layouts.TooTangled):
        certain(grid, visible, 130)
