"""Measures the Minesweeper generator, solver and computer racers.

Run `python -m bench.mines [PART...]`. The part `check` needs the package ms-toollib.
"""

import argparse
from collections.abc import Generator, Sequence
from itertools import pairwise, product
from math import sqrt
from random import Random, SystemRandom
from statistics import mean, median
from time import process_time
from typing import TypeVar

from linkcable.engine.game import LEVELS, Act
from linkcable.engine.mines.game import COUNTDOWN, Minesweeper
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid, grid_of
from linkcable.engine.mines.noguess import lay_mines, most_mines
from linkcable.engine.mines.options import COLUMNS, ROWS
from linkcable.engine.mines.solver import glance, probabilities, safest
from linkcable.engine.mines.sweeper import standing

PUBLISHED_RATES = {(9, 9, 10): 91.5, (16, 16, 40): 77.5, (16, 30, 99): 38.3}
STANDARD = list(PUBLISHED_RATES)
T = TypeVar("T")


def finish(work: Generator[None, None, T], steps: list[float] | None = None) -> T:
    """Run a generator to its result, noting the milliseconds of each step."""
    while True:
        start = process_time()
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        finally:
            if steps is not None:
                steps.append(1000 * (process_time() - start))


def percent(wins: int, games: int) -> str:
    """With the 95% Wilson interval, which keeps a width even for a clean sweep."""
    z = 1.96
    error = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    centre = (wins + z * z / 2) / (games + z * z)
    return f"{wins / games:.1%} ({centre - error:.1%} to {centre + error:.1%})"


def generation() -> None:
    """CPU time to lay a board, with the randomness that the referee uses."""

    def report(label: str, boards: Sequence[tuple[Grid, int]]) -> None:
        runs: list[list[float]] = [[] for _ in boards]
        for (grid, count), steps in zip(boards, runs, strict=True):
            finish(lay_mines(grid, count, SystemRandom()), steps)
        times = [sum(steps) for steps in runs]
        print(
            f"{label}: median {median(times):.1f} ms, max {max(times):.1f} ms, "
            f"longest step {max(map(max, runs)):.2f} ms, {len(boards)} boards"
        )

    for rows, columns, count in [*STANDARD, (16, 30, 130), (26, 50, 1)]:
        report(f"{rows}x{columns}/{count}", [(Grid(rows, columns), count)] * 1000)
    for rows, columns in product((ROWS[0], ROWS[-1]), (COLUMNS[0], COLUMNS[-1])):
        grid = Grid(rows, columns)
        report(f"{rows}x{columns}/{most_mines(grid)}", [(grid, most_mines(grid))] * 200)
    grids = [Grid(rows, columns) for rows, columns in product(ROWS, COLUMNS)]
    report("every size at its limit", [(grid, most_mines(grid)) for grid in grids])


def check(boards: int = 1000) -> None:
    """Have an independent solver clear generated boards and count their 3BV."""
    import ms_toollib

    def as_rows(grid: Grid, cells: Sequence[int]) -> list[list[int]]:
        coded = [{HIDDEN: 10, MINE: -1}.get(shown, shown) for shown in cells]
        return [coded[start : start + grid.columns] for start in grid.cells[:: grid.columns]]

    def clears(grid: Grid, numbers: list[int], opening: int) -> bool:
        visible, count, safe = [HIDDEN] * len(numbers), numbers.count(MINE), [opening]
        while safe:
            for cell in safe:
                visible[cell] = numbers[cell]
            if MINE in visible or visible.count(HIDDEN) == count:
                return MINE not in visible
            risks, _ = ms_toollib.cal_probability_onboard(as_rows(grid, visible), count)
            flat = [risk for row in risks for risk in row]
            safe = [cell for cell in grid.cells if visible[cell] == HIDDEN and flat[cell] == 0]
        return False

    rng = Random(1)
    for rows, columns, count in STANDARD:
        grid = Grid(rows, columns)
        cleared = agreed = controls = 0
        for _ in range(boards):
            opening, mines = finish(lay_mines(grid, count, rng))
            numbers = grid.numbers(mines)
            cleared += numbers[opening] == 0 and clears(grid, numbers, opening)
            three_bv = grid.clicks_needed(numbers, [HIDDEN] * len(numbers))
            agreed += three_bv == ms_toollib.cal_bbbv(as_rows(grid, numbers))
            # The same check must fail on boards that nobody repaired.
            away = sorted(set(grid.cells) - {opening, *grid.neighbours[opening]})
            controls += clears(grid, grid.numbers(rng.sample(away, count)), opening)
        print(
            f"{rows}x{columns}/{count}: of {boards} boards, {cleared} guess-free "
            f"(random layouts: {controls}), 3BV right in {agreed}"
        )
        if not cleared == agreed == boards:
            raise SystemExit("The independent check failed.")


def solving(boards: int = 5) -> None:
    """CPU time for exact odds after each click, when safe cells are opened in a random order."""
    rng = Random(1)
    for rows, columns, count in [(16, 30, 99), (26, 50, 216), (26, 50, 433)]:
        grid, times = Grid(rows, columns), []
        for _ in range(boards):
            cell, mines = finish(lay_mines(grid, count, rng))
            numbers, visible = grid.numbers(mines), [HIDDEN] * len(grid.cells)
            while True:
                grid.uncover(numbers, visible, cell)
                start = process_time()
                risks = probabilities(grid, visible, count)
                times.append(1000 * (process_time() - start))
                if not (safe := [each for each, risk in risks.items() if risk == 0]):
                    break
                cell = rng.choice(safe)
        print(
            f"{rows}x{columns}/{count}: median {median(times):.1f} ms, max {max(times):.1f} ms, "
            f"{len(times)} positions"
        )


def solver_wins(grid: Grid, count: int, rng: Random) -> bool:
    """Always open the safest cell. Only the first is sure to hold no mine."""
    visible = [HIDDEN] * len(grid.cells)
    first, _ = safest(grid, visible, count)
    numbers = grid.numbers(rng.sample([cell for cell in grid.cells if cell != first], count))
    while MINE not in visible and visible.count(HIDDEN) > count:
        for cell in glance(grid, visible).safe or [safest(grid, visible, count)[0]]:
            grid.uncover(numbers, visible, cell)
    return MINE not in visible


def rates(games: int = 2000) -> None:
    for (rows, columns, count), published in PUBLISHED_RATES.items():
        rng = Random(1)
        wins = sum(solver_wins(grid_of(rows, columns), count, rng) for _ in range(games))
        print(f"{rows}x{columns}/{count}: won {percent(wins, games)}, published {published}%")


def race(levels: Sequence[int], size: str, rng: Random) -> Minesweeper:
    """Computers race to the end in virtual time, each hearing only what its seat may."""
    options = Minesweeper.validate_options({"size": size})
    game = Minesweeper(options, len(levels), finish(Minesweeper.deal(options, rng)))
    views = [game.view(options, game.seats, seat) for seat in range(game.seats)]
    computers = [game.computer(level, rng) for level in levels]

    def apply(act: Act) -> None:
        for fact, audience in game.apply(act):
            for seat, view in enumerate(views):
                if audience is None or seat in audience:
                    view.hear(fact, act.at)

    def plan(seat: int, now: int) -> Act:
        move, pause = computers[seat](views[seat], seat, lambda: 0.0)
        thawed = max(now, views[seat].sweepers[seat].lane.thaw)
        return Act("move", seat, move, thawed + round(1000 * pause))

    apply(Act("tick", at=COUNTDOWN))
    planned = {seat: plan(seat, COUNTDOWN) for seat in game.playing}
    while not game.outcome:
        act = min((planned[seat] for seat in game.playing), key=lambda each: each.at)
        if game.deadline is not None and game.deadline <= act.at:
            act = Act("tick", at=game.deadline)
        apply(act)
        if act.seat in game.playing:
            planned[act.seat] = plan(act.seat, act.at)
    return game


def ladder(games: int = 200) -> None:
    """Each level against the one below, and each level's own pace."""
    rng = Random(1)
    for size, (lower, higher) in product(("7x10", "16x16"), pairwise(LEVELS)):
        outcomes = [race([lower, higher], size, rng).outcome for _ in range(games)]
        wins = sum(outcome is not None and outcome.winner == 1 for outcome in outcomes)
        print(f"{size}: level {higher} beats level {lower} in {percent(wins, games)}")
    for size, level in product(("9x9", "16x16", "16x30"), LEVELS):
        twins = [race([level, level], size, rng) for _ in range(20)]
        winners = [min(each.sweepers, key=lambda s: standing(s.lane)) for each in twins]
        seconds = median(winner.lane.time / 1000 for winner in winners)
        hit = mean(sweeper.mistakes for each in twins for sweeper in each.sweepers)
        print(f"{size}: level {level} wins its own race in {seconds:.0f} s, hits {hit:.1f} mines")


def main() -> None:
    parts = {part.__name__: part for part in (generation, check, solving, rates, ladder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in chosen:
        print(f"== {name}")
        parts[name]()


if __name__ == "__main__":
    main()
