"""Each game's drawing, by the game's name."""

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.web.boards.base import Board
from linkcable.client.web.boards.checkers import CheckersBoard
from linkcable.client.web.boards.colony import ColonyBoard
from linkcable.client.web.boards.mines import MinesBoard

BOARDS = {"checkers": CheckersBoard, "colony": ColonyBoard, "mines": MinesBoard}


def board_for(model: BoardModel, before: Board | None = None) -> Board:
    """A drawing remembers what it last showed, so `before` is kept if it is of the same model."""
    if before and before.model is model:
        return before
    return BOARDS.get(model.table.kind.name, Board)(model)
