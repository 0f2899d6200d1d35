"""The short codes by which tables are known, and names are moved to another device."""

from hashlib import sha256

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""Without those that are mistaken for each other."""
LENGTH = 6


def code_of(secret: str) -> str:
    """A table's code comes from its opener's secret, so a repeated Open finds the same table."""
    number, base = int.from_bytes(sha256(f"table {secret}".encode()).digest()), len(LETTERS)
    return "".join(LETTERS[number // base**place % base] for place in range(LENGTH))


def read_code(text: str) -> str:
    """A code as someone typed it."""
    return "".join(text.upper().replace("-", " ").split())
