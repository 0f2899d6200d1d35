"""Each game's board model, by the game's name."""

from linkcable.client.app.boards.board import BoardModel, Play
from linkcable.client.app.boards.checkers import CheckersModel
from linkcable.client.app.boards.colony import ColonyModel
from linkcable.client.app.boards.mines import MinesModel
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal

MODELS = {"checkers": CheckersModel, "colony": ColonyModel, "mines": MinesModel}


def _only_looking(move: str) -> None:
    raise Illegal("This position is only being looked at.")


def model_for(table: Replica, play: Play = _only_looking) -> BoardModel:
    return MODELS.get(table.kind.name, BoardModel)(table, play)
