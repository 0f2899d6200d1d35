"""The ways of saying no. Each error's text is a sentence for the player; programs read its code."""

from typing import Literal

Code = Literal[
    "illegal", "unreadable", "stale", "forbidden", "no_table", "no_seat", "full", "limit",
    "storage", "fault",
]  # fmt: skip


class Refusal(Exception):
    """A request was turned down, and nothing changed."""

    code: str = "illegal"

    def __init__(self, reason: str, code: Code | None = None) -> None:
        super().__init__(reason)
        self.code = code or self.code


class Unreadable(Refusal):
    """The text is not a move, a position or an option at all."""

    code = "unreadable"


class Illegal(Refusal):
    """The request was understood, and the rules forbid it."""


def quoted(text: str) -> str:
    """Somebody's input, made short and harmless enough to repeat in a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
