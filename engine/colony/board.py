"""The rhombus of hexagons, and what a seed does to it."""

import re
from functools import cache
from typing import Self

from linkcable.engine.errors import Illegal, Unreadable, quoted

Position = tuple[bytes, tuple[int, ...]]
"""The seeds in each hex, and for each seat a bit mask of the hexes that it owns."""


class Board:
    """Hexes are numbered from 0 in the order a1, b1, ... a2, b2, ..."""

    def __init__(self, size: int) -> None:
        self.size = size
        places = [(t, u) for t in range(size) for u in range(size)]
        self.names = [f"{chr(ord('a') + u)}{t + 1}" for t, u in places]
        self.neighbours = [
            tuple(
                (t + dt) * size + u + du
                for dt, du in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1))
                if 0 <= t + dt < size and 0 <= u + du < size
            )
            for t, u in places
        ]
        self.capacity = [len(around) for around in self.neighbours]
        self.around = [sum(1 << cell for cell in around) for around in self.neighbours]
        self._numbers = {name: cell for cell, name in enumerate(self.names)}

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and caches are keyed by it

    def empty(self, seats: int) -> Position:
        return bytes(len(self.names)), (0,) * seats

    def find(self, text: str) -> int:
        name = "".join(text.lower().split())
        if name in self._numbers:
            return self._numbers[name]
        if re.fullmatch(r"[a-z]\d\d?", name):
            raise Illegal(f"There is no hex {name}: they run from a1 to {self.names[-1]}.")
        raise Unreadable(f"Cannot read {quoted(text)} as a hex. Hexes look like a1 or b2.")

    def open_to(self, position: Position, seat: int) -> list[int]:
        """The hexes in which a seat may sow."""
        seeds, owned = position
        mine = owned[seat]
        return [cell for cell, count in enumerate(seeds) if not count or mine >> cell & 1]

    def sow(
        self,
        position: Position,
        seat: int,
        cell: int,
        rivals: int,
        waves: list[Position] | None = None,
    ) -> Position:
        """Add a seed and settle the board, stopping with the wave that takes the last of `rivals`.

        `rivals` is the mask of hexes owned by the opponents still playing. A list given as `waves`
        collects the position before each wave.
        """
        capacity, neighbours, around = self.capacity, self.neighbours, self.around
        seeds, owned = bytearray(position[0]), position[1]
        seeds[cell] += 1
        reached, emptied = 1 << cell, 0
        full = [cell] if seeds[cell] >= capacity[cell] else []
        while full:
            if waves is not None:
                waves.append((bytes(seeds), _claimed(owned, seat, reached, emptied)))
            bursting, full = full, []
            for source in bursting:
                seeds[source] -= capacity[source]
                if seeds[source] >= capacity[source]:
                    full.append(source)
                elif not seeds[source]:
                    emptied |= 1 << source
            for source in bursting:
                reached |= around[source]
                emptied &= ~around[source]
                for target in neighbours[source]:
                    seeds[target] += 1
                    if seeds[target] == capacity[target]:
                        full.append(target)
            if not rivals & ~reached:
                break
        return bytes(seeds), _claimed(owned, seat, reached, emptied)


def _claimed(owned: tuple[int, ...], seat: int, reached: int, emptied: int) -> tuple[int, ...]:
    masks = list(owned)
    if reached & reached - 1:  # More than the hex that was sown, so some may be others'.
        for other, mask in enumerate(owned):
            masks[other] = mask & ~reached
    masks[seat] = (owned[seat] | reached) & ~emptied
    return tuple(masks)


@cache
def board_of(size: int) -> Board:
    return Board(size)


def owner(position: Position, cell: int) -> int | None:
    return next((seat for seat, mask in enumerate(position[1]) if mask >> cell & 1), None)
