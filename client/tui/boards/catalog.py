"""Each game's board, by the game's name."""

from linkcable.client.tui.boards.base import Board
from linkcable.client.tui.boards.checkers import CheckersBoard
from linkcable.client.tui.boards.colony import ColonyBoard
from linkcable.client.tui.boards.mines import MinesBoard

BOARDS: dict[str, type[Board]] = {
    "checkers": CheckersBoard,
    "colony": ColonyBoard,
    "mines": MinesBoard,
}
