"""The clock that a search is handed."""

from collections.abc import Callable
from time import monotonic


def timer(seconds: float) -> Callable[[], float]:
    """Starts now. Gives the share of `seconds` that has gone, in any thread."""
    started = monotonic()
    return lambda: (monotonic() - started) / seconds
