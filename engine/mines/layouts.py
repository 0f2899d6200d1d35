"""Counts the layouts of mines that fit a set of clues, without listing them.

Cells that belong to the same clues form a group. The groups are filled one at a time, and partial
layouts that leave every clue with the same need are merged. The work therefore grows with the
number of clues that are half filled at once, which stays small along a frontier of any length.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from linkcable.engine.errors import Illegal, Refusal

MOST_STATES = 1_000_000
"""The bound on time and memory: how many merged partial layouts one count may hold."""
NO_LAYOUT = "No layout of the mines fits this board."

Needs = int
"""What each clue still needs, in four bits per clue."""
Layer = dict[Needs, dict[int, int]]
"""A number of layouts, by the needs that they leave and then by the mines that they use."""


class TooTangled(Refusal):
    """The clues are linked in too many ways to count their layouts within MOST_STATES."""


@dataclass(slots=True)
class Clue:
    """Exactly `need` of `cells` are mines."""

    cells: set[int]
    need: int


class _Group(NamedTuple):
    cells: list[int]
    limits: list[tuple[int, int]]
    """For each of its clues: where it sits in Needs, and how many of its cells come later."""

    def fillings(self, needs: Needs) -> list[tuple[int, int, Needs]]:
        """Each number of mines that fits here, the ways to place them, and the needs after."""
        size = len(self.cells)
        least, most, one_each = 0, size, 0
        for shift, later in self.limits:
            need = needs >> shift & 15
            least, most = max(least, need - later), min(most, need)
            one_each += 1 << shift
        return [(n, comb(size, n), needs - n * one_each) for n in range(least, most + 1)]


def count_layouts(clues: Sequence[Clue], cells: set[int], mines: int) -> tuple[int, dict[int, int]]:
    """How many layouts of `mines` among `cells` fit the clues, and how many mine each cell."""
    groups = _groups(clues)
    start = sum(clue.need << 4 * index for index, clue in enumerate(clues))
    layers = _fill(groups, start)

    # The cells that no clue touches take whatever mines are left over.
    inland = cells.difference(*(group.cells for group in groups))
    filled = layers.pop().get(0, {})
    rest = {used: comb(len(inland), mines - used) if used <= mines else 0 for used in filled}
    total = sum(filled[used] * rest[used] for used in filled)
    if not total:
        raise Illegal(NO_LAYOUT)
    left_over = sum(filled[used] * rest[used] * (mines - used) for used in filled)
    mined = dict.fromkeys(inland, left_over // max(1, len(inland)))

    # Going back, the ways to reach a filling times the ways to complete it are its layouts.
    completions: Layer = {0: rest}
    for group, layer in zip(reversed(groups), reversed(layers), strict=True):
        earlier: Layer = {}
        in_group = 0
        for needs, reached in layer.items():
            earlier[needs] = ahead = dict.fromkeys(reached, 0)
            for placed, ways, after in group.fillings(needs):
                onward = completions[after]
                for used, count in reached.items():
                    if endings := ways * onward[used + placed]:
                        ahead[used] += endings
                        in_group += placed * count * endings
        mined.update(dict.fromkeys(group.cells, in_group // len(group.cells)))
        completions = earlier
    return total, mined


def _fill(groups: Sequence[_Group], start: Needs) -> list[Layer]:
    """The partial layouts before each group, and after the last."""
    layers: list[Layer] = [{start: {0: 1}}]
    states = 0
    for group in groups:
        layer: Layer = defaultdict(dict)
        for needs, reached in layers[-1].items():
            for placed, ways, after in group.fillings(needs):
                merged = layer[after]
                for used, count in reached.items():
                    merged[used + placed] = merged.get(used + placed, 0) + count * ways
        states += sum(map(len, layer.values()))
        if states > MOST_STATES:
            raise TooTangled("This board is too tangled to work out exactly.")
        layers.append(layer)
    return layers


def _groups(clues: Sequence[Clue]) -> list[_Group]:
    """The groups, in an order that keeps few clues half filled."""
    clues_of: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            clues_of[cell] += (index,)
    waiting: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for cell, indices in clues_of.items():
        waiting[indices].append(cell)
    room = [len(clue.cells) for clue in clues]

    def widening(indices: tuple[int, ...]) -> int:
        """The clues that a group would begin, less those that it would complete."""
        size = len(waiting[indices])
        return sum((room[i] == len(clues[i].cells)) - (room[i] == size) for i in indices)

    groups = []
    nearby: list[tuple[int, ...]] = []
    while waiting:
        chosen = min(nearby or waiting, key=widening)
        cells = waiting.pop(chosen)
        for index in chosen:
            room[index] -= len(cells)
            nearby += (clues_of[cell] for cell in clues[index].cells)
        nearby = [indices for indices in dict.fromkeys(nearby) if indices in waiting]
        groups.append(_Group(cells, [(4 * index, room[index]) for index in chosen]))
    return groups
