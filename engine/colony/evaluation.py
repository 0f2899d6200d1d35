"""How good a Colony position is for the side to move, on any board and for any number of seats.

What matters about a hex is its need: the seeds that it lacks to explode. One that needs a single
seed is ripe. Of two rival neighbours, the one that needs less will take the other.

The score is a weighted sum, and each weight slides from its early value, on an empty board, to its
late value, on a full one. `python -m bench.strength.tune` fits them to self-play.
"""

from collections.abc import Mapping, Sequence
from operator import mul

from linkcable.engine.colony.board import Board

Weights = Mapping[str, tuple[Sequence[int], Sequence[int]]]
"""Rows of weights by name, each for the start of a game and for its end."""

# In the order of the masks in `Evaluation.__call__`.
# fmt: off
WEIGHTS: Weights = {
    "own": (
        (16, -1, 0, 6, 21, 16, 15, 3, -7, 26, -14, -7, -14, 11, -12, -2, 4),
        (-9, -5, -6, -12, 18, 17, 8, 3, 13, -34, -13, -3, 24, -6, 24, 20, -7),
    ),
    "other": (
        (-22, -11, -2, -7, -20, -14, -11, 1, 13, -23, 6, 7, 18, -24, 20, 6, -8),
        (-28, 16, 11, 14, -18, -17, -7, -3, -19, 40, 24, 1, -26, 20, -13, -24, 14),
    ),
    "initiative": (
        (28, 7, -2, -8),
        (14, 19, 3, 23),
    ),
}
# fmt: on

_ONE, _TWO, _THREE, _FOUR = (bytes(b"01"[n == need] for n in range(256)) for need in (1, 2, 3, 4))
"""Translations that turn a row of needs into the binary digits of a mask."""


class Evaluation:
    """For one size of board. Sets of hexes are bit masks throughout."""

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
        pairs = [pair for rows in weights.values() for pair in zip(*rows, strict=True)]
        self._weights_by_seeds = [
            [(early * (full - seeds) + late * seeds) // full for early, late in pairs]
            for seeds in range(full + 1)
        ]

    def __call__(self, seeds: bytes, own: int, other: int) -> int:
        needs = self._needs(seeds)
        one, two = int(needs.translate(_ONE), 2), int(needs.translate(_TWO), 2)
        three, four = int(needs.translate(_THREE), 2), int(needs.translate(_FOUR), 2)
        tips, corners, edges, inside = self._kinds
        exposed_own = own & self._chain(other & one, one)
        exposed_other = other & self._chain(own & one, one)
        masks: list[int] = []
        # A hex is exposed, pressed or touched if an enemy is one, two or three seeds from it.
        for mine, theirs, exposed in (own, other, exposed_own), (other, own, exposed_other):
            pressed = mine & self._near(theirs & two) & ~exposed
            touched = mine & self._near(theirs & three) & ~(exposed | pressed)
            masks += (
                mine & tips, mine & corners, mine & edges, mine & inside,
                mine & one, mine & two, mine & three, mine & four,
                exposed, exposed & one, exposed & two, exposed & three,
                pressed, pressed & one, pressed & two,
                touched, touched & (one | two),
            )  # fmt: skip
        # The initiative: having the move, a chain to set off, anything to take, anything to lose.
        masks += True, bool(exposed_other & one), bool(exposed_other), bool(exposed_own)
        return sum(map(mul, self._weights_by_seeds[sum(seeds)], map(int.bit_count, masks)))

    def triggers(self, seeds: bytes, own: int, other: int) -> list[int]:
        """A hex of one's own in each chain that would run into a ripe hex of the other side's."""
        ripe = int(self._needs(seeds).translate(_ONE), 2)
        touching, cells = own & ripe & self._near(other & ripe), []
        while touching:
            cells.append(cell := touching.bit_length() - 1)
            touching &= ~self._chain(1 << cell, ripe)
        return cells

    def _needs(self, seeds: bytes) -> bytes:
        """Each hex's need, last hex first. One subtraction does the whole board."""
        return (self._capacity - int.from_bytes(seeds, "little")).to_bytes(len(seeds), "big")

    def _near(self, mask: int) -> int:
        """These hexes and their neighbours, and some bits beyond the board."""
        right, left = (mask & self._not_last) << 1, (mask & self._not_first) >> 1
        return mask | right | left | (mask | left) << self._size | (mask | right) >> self._size

    def _chain(self, start: int, ripe: int) -> int:
        """The hexes that are reached, at the least, if the ripe ones in `start` explode."""
        while (grown := (reached := self._near(start)) & ripe) != start:
            start = grown
        return reached
