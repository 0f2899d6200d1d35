"""How much of a move's time is put down to the network, and not charged to the player's clock.

The figures are those of lichess. However slow a client makes itself look, it gains no more.
"""

MOST_GAIN = 1000
FIRST_GAINS, MOST_GAINS = 3, 7
NEGLIGIBLE = 20
"""Milliseconds of lag that are not worth a write to the journal."""


class LagQuota:
    def __init__(self, seats: int, game_length: int) -> None:
        """`game_length` is the milliseconds that one player's clock is likely to run."""
        self._gain = min(MOST_GAIN, 150 + game_length * 4 // 1000)
        self._left = [FIRST_GAINS * self._gain] * seats

    def allows(self, seat: int, lag: int) -> int:
        return min(lag, self._left[seat]) if lag >= NEGLIGIBLE else 0

    def spend(self, seat: int, credit: int) -> None:
        """Once for each move."""
        self._left[seat] = min(self._left[seat] - credit + self._gain, MOST_GAINS * self._gain)
