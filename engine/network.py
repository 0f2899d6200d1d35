"""A neural network with one hidden layer, evaluated with Python's large integers and no library.

All the units are worked on at once, as the 16-bit fields of one integer. The weights of an input
are such an integer, so the hidden layer is the sum of those of the inputs that are on. The output
is the alternating sum of the rectified units. `bench/strength/training` makes the weights.
"""

PRECISION = 8
"""The weights are stored in these parts of a point."""


class Network:
    def __init__(self, data: bytes, inputs: int) -> None:
        """`data` has a row of little-endian weights for each input."""
        size = len(data) // inputs
        self.zero = zero = int.from_bytes(b"\x00\x80" * (size // 2), "little")
        """Where a sum starts: with the top bit of each field set, so that none has to borrow."""
        rows = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
        self.rows = [(row ^ zero) - zero for row in rows]
        self._half, self._quarter = 4 * size, 2 * size
        self._low_half, self._low_quarter = (1 << self._half) - 1, (1 << self._quarter) - 1

    def output(self, units: int) -> int:
        positive = units & self.zero
        total = units & positive - (positive >> 15)
        # Modulo 2**16 + 1, the fields count as +1 and -1 in turn. Adding the upper half of them
        # to the lower leaves that remainder as it is, and is quicker than dividing them all.
        total = (total & self._low_half) + (total >> self._half)
        total = ((total & self._low_quarter) + (total >> self._quarter)) % 0x10001
        return (total - 0x10001 if total > 0x8000 else total) // PRECISION
