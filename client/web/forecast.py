"""What each gesture on a board would show, so that the script can show it before the host answers.

The script knows no rule. It follows these states and swaps, and the host's answer replaces them.
"""

from collections.abc import Hashable, Mapping

from msgspec import Struct


class State(Struct, array_like=True):
    shows: list[int]
    """The cells that differ from the first state's, as indexes of `Forecast.cells`."""
    leads: dict[str, int]
    """The next state, by a gesture and a cell ("tap 12") or by a gesture alone.

    Where a state has no entry, the first state's holds.
    """
    position: str | None = None
    """If it completes a move: the position that later inputs are about."""


class Forecast(Struct, omit_defaults=True):
    gestures: list[str] = []
    """All that the board takes."""
    cells: list[str] = []
    """HTML. The first state shows every cell that any other changes."""
    states: list[State] = []
    swaps: dict[str, dict[str, str]] = {}
    """For cells that change independently: by gesture, the class that replaces each class."""
    switch: tuple[str, dict[str, dict[str, str]]] | None = None
    """An action's `ref`, with the swaps that hold once it has been pressed."""


class ForecastBuilder:
    """States are named by keys. The first is where nothing has been picked."""

    def __init__(self, first: Hashable, cells: Mapping[int, str]) -> None:
        """`cells` are the first state's, if the host may draw any state but that."""
        self._first = cells
        self._cells: dict[str, int] = {}
        self._changed: set[int] = set()
        self.numbers: dict[Hashable, int] = {first: 0}
        self._states = [State([], {})]

    def add(self, key: Hashable, cells: Mapping[int, str], position: str | None = None) -> None:
        self.numbers[key] = len(self._states)
        self._changed.update(cells)
        self._states.append(State([*map(self._index, cells.values())], {}, position))

    def lead(self, start: Hashable, gesture: str, end: Hashable) -> None:
        self._states[self.numbers[start]].leads[gesture] = self.numbers[end]

    def finish(self, gestures: list[str]) -> Forecast:
        changed = self._changed & self._first.keys()
        self._states[0].shows = [self._index(self._first[cell]) for cell in changed]
        return Forecast(gestures, [*self._cells], self._states)

    def _index(self, html: str) -> int:
        return self._cells.setdefault(html, len(self._cells))
