"""The ways in which the rules say no. Each error's text is a sentence for the player."""


class Refusal(Exception):
    """A request was turned down, and nothing changed."""


class Unreadable(Refusal):
    """The text is not a move, a position or an option at all."""


class Illegal(Refusal):
    """The request was understood, and the rules forbid it."""


def quoted(text: str) -> str:
    """Somebody's input, made short and harmless enough to repeat in a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
