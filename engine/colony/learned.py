"""How good a Colony position of two players is for the side to move, by a small neural network.

Its inputs are each hex's seeds and owner, and whether the number of all seeds is odd. Each phase of
the game, by that number, has its own weights, and each size of board its own network.
"""

from functools import lru_cache
from importlib.resources import files
from itertools import accumulate

from linkcable.engine.colony.board import Board
from linkcable.engine.network import Network

SIZES = (3, 4, 5)
"""On larger boards, a network that is trained for minutes plays worse than `Evaluation`."""
PHASES = 4


class Inputs:
    """Their order: every number of seeds in each own hex, then in the other side's, then parity."""

    def __init__(self, board: Board) -> None:
        *self.first_of_hex, self.a_side = accumulate((n - 1 for n in board.capacity), initial=0)
        self.count = 2 * self.a_side + 2


class LearnedEvaluation:
    def __init__(self, board: Board) -> None:
        self._inputs = inputs = Inputs(board)
        data = (files(__package__) / f"network{board.size}.bin").read_bytes()
        self._network = network = Network(data, PHASES * inputs.count)
        starts = range(0, board.size**2, board.size)
        self._lines = [(start, slice(start, start + board.size)) for start in starts]
        self._line_mask = (1 << board.size) - 1
        self._by_seeds = []
        """For each number of seeds: the first row of its phase, and where its sum starts."""
        for seeds in range(inputs.a_side + 1):
            first = seeds * PHASES // (inputs.a_side + 1) * inputs.count
            parity = network.rows[first + 2 * inputs.a_side + seeds % 2]
            self._by_seeds.append((first, network.zero + parity))
        # A search meets far fewer arrangements of one line of hexes than of the whole board.
        self._line_sum = lru_cache(maxsize=1 << 14)(self._add_up)

    def __call__(self, seeds: bytes, own: int, other: int) -> int:
        first, units = self._by_seeds[sum(seeds)]
        for start, line in self._lines:
            units += self._line_sum(first, start, seeds[line], other >> start & self._line_mask)
        return self._network.output(units)

    def _add_up(self, first: int, start: int, seeds: bytes, other: int) -> int:
        inputs, total = self._inputs, 0
        for at, count in enumerate(seeds):
            if count:
                side = inputs.a_side if other >> at & 1 else 0
                total += self._network.rows[
                    first + side + inputs.first_of_hex[start + at] + count - 1
                ]
        return total
