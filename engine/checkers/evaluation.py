"""How good a quiet Checkers position is for the side to move."""

from linkcable.engine.checkers.board import Position


def evaluate(position: Position) -> int:
    own, other, kings, _ = position
    lead = own.bit_count() - other.bit_count()
    return 100 * lead + 30 * ((own & kings).bit_count() - (other & kings).bit_count())
