from collections import Counter
from random import Random

import pytest

from bench.mines import finish
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid
from linkcable.engine.mines.noguess import lay_mines, most_mines
from linkcable.engine.mines.solver import certain, glance


def opened(grid, opening, mines):
    visible = [HIDDEN] * len(grid.cells)
    grid.uncover(grid.numbers(mines), visible, opening)
    return visible


@pytest.mark.parametrize(
    ("rows", "columns", "count", "boards"),
    [
        (7, 10, 10, 50),
        (16, 30, 99, 5),
        (16, 30, 130, 5),
        (26, 50, 1, 2),
        (4, 4, None, 200),
        (5, 6, None, 100),
        (4, 50, None, 3),
        (26, 4, None, 5),
        (26, 50, None, 1),
    ],
)
def test_the_solver_clears_every_board_without_a_guess(rows, columns, count, boards):
    grid, rng = Grid(rows, columns), Random(1)
    count = count or most_mines(grid)
    for _ in range(boards):
        opening, mines = finish(lay_mines(grid, count, rng))
        assert len(set(mines)) == len(mines) == count
        numbers, visible = grid.numbers(mines), opened(grid, opening, mines)
        assert numbers[opening] == 0
        while safe := glance(grid, visible).safe or certain(grid, visible, count)[0]:
            for cell in safe:
                grid.uncover(numbers, visible, cell)
        assert MINE not in visible
        assert visible.count(HIDDEN) == count


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_opening_leaves_something_to_do(count):
    grid, rng = Grid(7, 10), Random(2)
    for _ in range(30):
        assert opened(grid, *finish(lay_mines(grid, count, rng))).count(HIDDEN) > count


def test_repairs_pile_mines_neither_at_the_edge_nor_far_from_the_opening():
    grid, rng = Grid(16, 30), Random(3)
    cells, mined = Counter(), Counter()
    for _ in range(40):
        opening, mines = finish(lay_mines(grid, 130, rng))
        places = [
            (len(grid.neighbours[cell]) < 8, abs(cell % 30 - opening % 30) > 12)
            for cell in grid.cells
        ]
        cells.update(places)
        mined.update(places[mine] for mine in mines)
    for place in cells:
        assert mined[place] / cells[place] == pytest.approx(130 / 480, abs=0.04)


def test_a_board_depends_only_on_the_randomness_handed_in():
    first, again, other = (finish(lay_mines(Grid(9, 9), 20, Random(seed))) for seed in (4, 4, 5))
    assert first == again != other


def test_a_dense_board_is_laid_in_many_steps():
    assert len(list(lay_mines(Grid(16, 30), 130, Random(6)))) > 20


@pytest.mark.parametrize(("rows", "columns", "count"), [(16, 30, 130), (7, 10, 10), (4, 4, 2)])
def test_the_limit_allows_the_boards_on_offer(rows, columns, count):
    assert most_mines(Grid(rows, columns)) >= count
