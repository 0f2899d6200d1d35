"""Colony's board: its hexes, and chain reactions wave by wave."""

from functools import lru_cache
from math import inf
from string import ascii_lowercase
from typing import NamedTuple

from linkcable.client.app.boards.board import BoardModel, Play
from linkcable.client.session.replica import Replica
from linkcable.engine.colony.board import Board, Position, owner
from linkcable.engine.colony.game import Colony

FIRST_WAVE, QUICKENING, QUICKEST_WAVE = 0.3, 0.85, 0.02
LONGEST_REACTION = 3.0
SETTLED_FOR = 0.8
"""Seconds for which the outcome of one's own reaction stays, however soon the reply comes."""


class Hex(NamedTuple):
    name: str
    seat: int | None
    seeds: int
    room: int
    """The most seeds that it holds without exploding."""


@lru_cache(maxsize=64)
def _hexes(board: Board, position: Position, *, is_still: bool) -> tuple[Hex, ...]:
    seeds = list(position[0])
    if is_still:  # a winning move stops in the middle of its reaction
        seeds = [min(n, most - 1) for n, most in zip(seeds, board.capacity, strict=True)]
    return tuple(
        Hex(name, owner(position, cell), seeds[cell], board.capacity[cell] - 1)
        for cell, name in enumerate(board.names)
    )


class ColonyModel(BoardModel):
    view: Colony
    legend = (
        "A hex shows its seeds, and a dot for each further one that it can hold. With no dot left "
        "it is marked !, and the next seed explodes it. The last move is underlined, and the bar "
        "shows each player's share of the hexes."
    )

    def __init__(self, table: Replica, play: Play) -> None:
        super().__init__(table, play)
        self.size, self._seen = self.view.board.size, self.view.position
        self._own_reaction_end = -inf
        self.cells = range(self.size**2)
        self.letters = ascii_lowercase[: self.size]
        self.focus = self.size // 2 * (self.size + 1)

    def hexes(self, now: float) -> list[Hex]:
        board, position = self.view.board, self.animation.at(now)[0] or self.view.position
        hexes = list(_hexes(board, position, is_still=not self.animation.running(now)))
        if (sent := self.sent_turn()) and not self.animation.running(now):
            hexes[board.find(sent)] = self.sown(hexes[board.find(sent)])
        return hexes

    def sown(self, hex: Hex) -> Hex:
        """With our seed in it, before any explosion."""
        return hex._replace(seat=self.view.turn, seeds=hex.seeds + 1)

    def pick(self, cell: int) -> None:
        self.focus = cell
        self.need_turn()
        self.play(self.view.read(self.view.board.names[cell]))

    def heard(self, now: float) -> None:
        super().heard(now)
        self.sent = ()
        before, self._seen = self._seen, self.view.position
        if before == self._seen:
            return
        if (left := min(self._own_reaction_end - now, 0) + SETTLED_FOR) > 0:
            self.animation.add([(before, left)], now)
        self._own_reaction_end = -inf
        if waves := self.view.waves():
            times = [max(FIRST_WAVE * QUICKENING**n, QUICKEST_WAVE) for n in range(len(waves))]
            hurry = max(1, sum(times) / LONGEST_REACTION)
            self.animation.add(zip(waves, (each / hurry for each in times), strict=True), now)
            if [self.table.lines[-1][0]] == self.table.seats:
                self._own_reaction_end = self.animation.end

    def last(self, now: float) -> int | None:
        """The hex to mark as the last move's, once the board has caught up with that."""
        return None if self.animation.running(now) else self.view.last

    def status(self, now: float) -> str:
        table = self.table
        first = table.seats == [self.view.turn] and not self.view.position[1][table.seats[0]]
        return "Your move. Add a seed to any empty hex." if first else ""

    def hint(self, move: str) -> None:
        self.hinted, self.focus = move, self.view.board.find(move)
