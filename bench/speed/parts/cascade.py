"""The longest chain reaction that a search can find on Colony's largest board."""

from collections.abc import Iterable
from operator import ge
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from bench.speed import report
from bench.speed.rig import Rig
from linkcable.engine.colony.board import Position, board_of
from linkcable.engine.colony.game import Colony
from linkcable.engine.game import Act

SIZE = 9
BOARD = board_of(SIZE)
CELLS = range(SIZE * SIZE)
CLIMBS, STEPS = 6, 3000


class Trap(NamedTuple):
    """A board on which Red sows `trigger`. The reaction goes on until it takes Blue's `refuge`."""

    seeds: bytes
    trigger: int
    refuge: int

    def explosions(self) -> int:
        if self.trigger == self.refuge or not self.seeds[self.refuge]:
            return 0
        waves: list[Position] = []
        BOARD.sow((self.seeds, (0, 0)), 0, self.trigger, 1 << self.refuge, waves)
        return _explosions(waves)

    def varied(self, rng: Random) -> "Trap":
        seeds = bytearray(self.seeds)
        for cell in rng.sample(CELLS, rng.randint(1, 3)):
            seeds[cell] = rng.randrange(BOARD.capacity[cell])
        trigger = rng.choice(CELLS) if rng.random() < 0.1 else self.trigger
        return Trap(bytes(seeds), trigger, self.refuge)

    def moves(self) -> list[str] | None:
        """A game that lays the trap and springs it, if the seeds can be shared out evenly."""
        red, blue = ([cell] * self.seeds[cell] for cell in (self.trigger, self.refuge))
        for cell in sorted(CELLS, key=self.seeds.__getitem__, reverse=True):
            if cell not in (self.trigger, self.refuge):
                min(red, blue, key=len).extend([cell] * self.seeds[cell])
        if len(red) != len(blue):
            return None
        sown = [cell for turn in zip(red, blue, strict=True) for cell in turn]
        return [BOARD.names[cell] for cell in (*sown, self.trigger)]


def cascade(rig: Rig) -> str:
    rng = Random(0)
    moves = max((_climb(rng) for _ in range(CLIMBS)), key=Trap.explosions).moves()
    assert moves
    *laying, springing = (Act("move", ply % 2, move) for ply, move in enumerate(moves))
    times = []
    for _ in range(9):
        game = Colony(Colony.validate_options({"size": SIZE}))
        for act in laying:
            game.apply(act)
        began = perf_counter()
        game.apply(springing)
        times.append(1000 * (perf_counter() - began))
    figures = {
        "Explosions": f"{_explosions(game.waves()):,} in {len(game.waves())} waves",
        "`Colony.apply`": report.under(median(times), 5),
    }
    table = report.listing(f"The longest cascade found on size {SIZE}", figures)
    return f"{table}\n\nIt is the last move of: {' '.join(moves)}"


def _climb(rng: Random) -> Trap:
    """From a full board with the refuge in a corner, keep each change that is no worse."""
    refuge = rng.choice([cell for cell in CELLS if BOARD.capacity[cell] < 4])
    best, most = Trap(bytes(c - 1 for c in BOARD.capacity), CELLS[-1] - refuge, refuge), 0
    for _ in range(STEPS):
        trap = best.varied(rng)
        if trap.moves() and (explosions := trap.explosions()) >= most:
            best, most = trap, explosions
    return best


def _explosions(waves: Iterable[Position]) -> int:
    return sum(sum(map(ge, seeds, BOARD.capacity)) for seeds, _ in waves)
