"""What a player could have known about a pick, from their own board before it."""

from typing import Literal

from msgspec import Struct

from linkcable.engine.mines.game import WORDS, Minesweeper
from linkcable.engine.mines.layouts import TooTangled
from linkcable.engine.mines.solver import glance, probabilities, safest

_SAFE = -3
"""To the solver, a cell that is not hidden, not a mine and not a clue."""


class Pick(Struct, frozen=True):
    kind: Literal["certain", "forced", "needless", "unknown"]
    """A guess is forced if no cell was provably safe. Unknown is past the solver's bound."""
    risk: float | None
    """The chance that it opens a mine: for a chord, in any of its cells."""
    safest: str
    """The move itself, unless another was safer."""
    odds: dict[int, float] = {}
    """Each hidden cell's chance of being a mine. Empty past the solver's bound."""


def assess(game: Minesweeper, seat: int, move: str) -> Pick | None:
    """Call it before the move is made. None for a move that opens nothing."""
    if move in WORDS or move[1].isalpha():
        return None
    grid, sweeper = game.grid, game.sweepers[seat]
    cells, visible = sweeper.targets(grid.find(move)), sweeper.visible
    if not sweeper.lane.opened:  # A mine under the first pick is moved away.
        return Pick("certain", 0.0, move, dict.fromkeys(grid.cells, 0.0))
    try:
        odds = probabilities(grid, visible, sweeper.mines)
        first, *others = sorted(cells, key=odds.__getitem__, reverse=True)
        risk, assumed = odds[first], list(visible)
        assumed[first] = _SAFE
        for cell in others:  # A chord's cells are not independent.
            if risk < 1 and odds[cell]:
                chance = probabilities(grid, assumed, sweeper.mines)[cell]
                risk, assumed[cell] = 1 - (1 - risk) * (1 - chance), _SAFE
    except TooTangled:
        if glance(grid, visible).safe.issuperset(cells):
            return Pick("certain", 0.0, move)
        return Pick("unknown", None, move)
    if risk == (least := min(odds.values())):
        return Pick("forced" if risk else "certain", risk, move, odds)
    better = grid.name(safest(grid, visible, sweeper.mines)[0])
    return Pick("forced" if least else "needless", risk, better, odds)
