"""How good a Colony position is for the side to move."""


def evaluate(seeds: bytes, own: int, other: int) -> int:
    return 20 * (own.bit_count() - other.bit_count())
