"""Places in a ranking. Every table of results numbers its rows with this."""

from collections.abc import Sequence
from typing import Any


def places(keys: Sequence[Any]) -> list[int]:
    """Each key's place, from 1 for the least. Equals share one, as in 1, 2, 2, 4."""
    first: dict[Any, int] = {}
    for place, key in enumerate(sorted(keys), 1):
        first.setdefault(key, place)
    return [first[key] for key in keys]
