"""What a player's games in a match add up to."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf, log10, sqrt

from linkcable.client.players.match import Played

Z_95 = 1.96


@dataclass
class Score:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    moves: int = 0
    seconds: float = 0
    faults: Counter[str] = field(default_factory=Counter)

    def add(self, played: Played, seat: int) -> None:
        half_points = played.outcome.half_points(seat)
        self.won += half_points == 2
        self.drawn += half_points == 1
        self.lost += half_points == 0
        self.moves += played.timings[seat].moves
        self.seconds += played.timings[seat].seconds
        if played.fault and played.fault.seat == seat:
            self.faults[played.fault.kind] += 1

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> float:
        return self.won + self.drawn / 2

    @property
    def share(self) -> float:
        return self.points / self.games

    @property
    def milliseconds(self) -> float:
        """For a move."""
        return 1000 * self.seconds / max(self.moves, 1)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, of the share. It holds near 100% too, and with draws errs on the wide side."""
        doubt = Z_95**2 / self.games
        spread = sqrt(doubt * self.share * (1 - self.share) + doubt**2 / 4)
        middle = self.share + doubt / 2
        return round((middle - spread) / (1 + doubt), 9), round((middle + spread) / (1 + doubt), 9)


def elo(share: float) -> float:
    """The difference in rating from one's opponents at which this share is to be expected."""
    return -inf if share <= 0 else inf if share >= 1 else 400 * log10(share / (1 - share))
