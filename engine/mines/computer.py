"""A computer racer: it sees only its own board, and takes as long as a person would."""

from collections.abc import Callable, Collection
from contextlib import suppress
from math import dist, log2
from random import Random
from typing import NamedTuple

from linkcable.engine.game import Choice, View
from linkcable.engine.mines.grid import HIDDEN, MINE, Grid, Visible
from linkcable.engine.mines.layouts import TooTangled
from linkcable.engine.mines.solver import certain, glance, safest
from linkcable.engine.mines.view import MinesView


class Skill(NamedTuple):
    beat: float
    """Seconds to open a neighbouring cell that one number shows to be safe."""
    study: float
    """Further seconds when it takes several numbers."""
    haste: float
    """The chance of a guess in place of that study."""
    slip: float
    """The chance of hitting the cell next to the one meant."""


SKILLS = {
    1: Skill(beat=2.0, study=9.0, haste=0.5, slip=0.03),
    2: Skill(beat=1.2, study=5.0, haste=0.25, slip=0.015),
    3: Skill(beat=0.7, study=2.5, haste=0.1, slip=0.006),
    4: Skill(beat=0.4, study=1.2, haste=0.03, slip=0.002),
    5: Skill(beat=0.22, study=0.5, haste=0.0, slip=0.0),
}


class MinesComputer:
    """Plays without flags. All that it remembers is where its hand is, which only sets the pace."""

    def __init__(self, level: int, rng: Random) -> None:
        self.skill, self.rng = SKILLS[level], rng
        self.hand: tuple[int, int] | None = None

    def __call__(self, view: View, seat: int, spent: Callable[[], float]) -> Choice:
        assert isinstance(view, MinesView)
        grid, sweeper = view.grid, view.sweepers[seat]
        if sweeper.lane.state == "paused":
            return Choice("resume")
        cell, thought = self._choose(grid, sweeper.visible, view.mines)
        # Fitts's law: the time to point at something grows with the logarithm of its distance.
        reach = self.skill.beat * (1 + log2(1 + self._distance(grid, cell))) / 2
        self.hand = divmod(cell, grid.columns)
        # A seat taken over from a person may have a flag in the way.
        move = ("f" if cell in sweeper.flags else "") + grid.name(cell)
        return Choice(move, (thought + reach) * self.rng.uniform(0.6, 1.4))

    def _choose(self, grid: Grid, visible: Visible, mines: int) -> tuple[int, float]:
        """A hidden cell, and the seconds spent on finding it."""
        seen = glance(grid, visible)
        if seen.safe:
            cell = self._nearest(grid, seen.safe)
            if self._errs(self.skill.slip, visible):
                beside = [other for other in grid.neighbours[cell] if visible[other] == HIDDEN]
                cell = self.rng.choice(beside or [cell])
            return cell, 0.0
        if not (seen.clues and self._errs(self.skill.haste, visible)):
            with suppress(TooTangled):
                if safe := certain(grid, visible, mines)[0]:
                    return self._nearest(grid, safe), self.skill.study
                return safest(grid, visible, mines)[0], 2 * self.skill.study
        likeliest = min(seen.clues, key=lambda clue: clue.need / len(clue.cells))
        return self._nearest(grid, likeliest.cells), self.skill.study

    def _errs(self, rate: float, visible: Visible) -> bool:
        """Each mine makes a player much more careful, as each freeze is twice the last."""
        return self.rng.random() < rate * 0.3 ** visible.count(MINE)

    def _nearest(self, grid: Grid, cells: Collection[int]) -> int:
        return min(sorted(cells), key=lambda cell: self._distance(grid, cell))

    def _distance(self, grid: Grid, cell: int) -> float:
        middle = grid.rows // 2, grid.columns // 2
        return dist(self.hand or middle, divmod(cell, grid.columns))
