"""Each game's drawing, by the game's name."""

from functools import lru_cache

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.tui.boards.base import Board
from linkcable.client.tui.boards.checkers import CheckersBoard
from linkcable.client.tui.boards.colony import ColonyBoard
from linkcable.client.tui.boards.mines import MinesBoard

BOARDS = {"checkers": CheckersBoard, "colony": ColonyBoard, "mines": MinesBoard}


@lru_cache(maxsize=2)  # a board remembers which way its cursor is going
def board_for(model: BoardModel) -> Board:
    return BOARDS.get(model.table.kind.name, Board)(model)
