"""How good a Colony position is for the side to move.

What matters about a hex is its need: the seeds that it lacks to explode. Of two rival neighbours,
the one that needs less will take the other. The score is a weighted sum, and each weight slides from
its early value, on an empty board, to its late value, on a full one.
`python -m bench.strength.tune colony` fits them to self-play.
"""

from operator import mul

from linkcable.engine.colony.board import Board
from linkcable.engine.search import Weights, blend

# fmt: off
WEIGHTS: Weights = {
    "own": (
        (5, -3, -4, 3, 25, 16, 12, 6, -1, 12, -13, -5, -10, 33, -14, -2, 2),
        (3, 1, 0, -7, 12, 10, 0, -5, 9, -23, -6, -2, 21, -20, 9, 9, 2),
    ),
    "other": (
        (-12, -11, -1, -2, -22, -12, -8, -1, 8, -13, -10, 4, 14, -19, 12, 4, -3),
        (-23, 15, 7, 9, -13, -14, -1, 1, -14, 29, 31, 3, -25, 12, -2, -11, 2),
    ),
    "turn": (
        (26, 8, -1, -6),
        (4, 18, -10, 22),
    ),
}
# fmt: on

_NEEDING = [bytes(b"01"[value == need] for value in range(256)) for need in range(5)]
"""For each need, a translation that turns a row of needs into the binary digits of a mask."""


class Evaluation:
    def __init__(self, board: Board, weights: Weights = WEIGHTS) -> None:
        self._size = size = board.size
        self._capacity = int.from_bytes(bytes(board.capacity), "little")
        self._kinds = [
            sum(1 << cell for cell, capacity in enumerate(board.capacity) if capacity == kind)
            for kind in (2, 3, 4, 6)
        ]
        first_column = sum(1 << cell for cell in range(0, size * size, size))
        self._not_first, self._not_last = ~first_column, ~(first_column << size - 1)
        full = sum(board.capacity) - size * size
        self._by_seeds = [
            [weight for row in blend(weights, full - seeds, full).values() for weight in row]
            for seeds in range(full + 1)
        ]

    def needs(self, seeds: bytes) -> bytes:
        """Each hex's need, last hex first. One subtraction does the whole board."""
        return (self._capacity - int.from_bytes(seeds, "little")).to_bytes(len(seeds), "big")

    def ripe(self, seeds: bytes) -> int:
        return int(self.needs(seeds).translate(_NEEDING[1]), 2)

    def near(self, mask: int) -> int:
        """These hexes and their neighbours."""
        right, left = (mask & self._not_last) << 1, (mask & self._not_first) >> 1
        return mask | right | left | (mask | left) << self._size | (mask | right) >> self._size

    def chain(self, start: int, ripe: int) -> int:
        """The hexes that are reached, at the least, if those in `start` explode."""
        while (grown := (reached := self.near(start)) & ripe) != start:
            start = grown
        return reached

    def __call__(self, seeds: bytes, own: int, other: int) -> int:
        needs = self.needs(seeds)
        one = int(needs.translate(_NEEDING[1]), 2)
        two = int(needs.translate(_NEEDING[2]), 2)
        three = int(needs.translate(_NEEDING[3]), 2)
        four = int(needs.translate(_NEEDING[4]), 2)
        tips, corners, edges, inside = self._kinds
        near = self.near
        masks: list[int] = []
        for mine, theirs in (own, other), (other, own):
            exposed = mine & self.chain(theirs & one, one)
            pressed = mine & near(theirs & two) & ~exposed
            touched = mine & near(theirs & three) & ~(exposed | pressed)
            masks += (
                mine & tips, mine & corners, mine & edges, mine & inside,
                mine & one, mine & two, mine & three, mine & four,
                exposed, exposed & one, exposed & two, exposed & three,
                pressed, pressed & one, pressed & two,
                touched, touched & (one | two),
            )  # fmt: skip
        masks += 1, masks[26] and 1, masks[25] and 1, masks[8] and 1
        return sum(map(mul, self._by_seeds[sum(seeds)], map(int.bit_count, masks)))
