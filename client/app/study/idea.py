"""Moves that someone tries out on a review's board, each with the computer's verdict."""

from collections.abc import Sequence

from msgspec.structs import replace

from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Services
from linkcable.client.app.study.review import comment_on
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.engine.review import Mark

MOST_MOVES = 200


class Idea:
    """It begins at the position of the board that it is given, and moves for both sides."""

    def __init__(self, services: Services, record: Record, board: BoardModel) -> None:
        self._services = services
        self._record = Record(record.game, record.options | {"clock": ""}, record.players)
        self._before = [fact for fact, _ in board.table.facts if isinstance(fact, str)]
        self.tried: list[str] = []
        self.is_open = True
        self._marks: dict[Sequence[str], Mark | Refusal] = {}
        self.board = self._new_board(board)

    def play(self, text: str) -> None:
        board = self.board
        board.need_turn()
        if len(self.tried) >= MOST_MOVES:
            raise Illegal(f"An idea can have at most {MOST_MOVES} moves.", "limit")
        self.tried.append(move := board.view.read(text))
        board.table.hear(move, 0)
        board.heard(self._services.now())
        if board.view.outcome:
            board.table.stage = "over"

    def undo(self) -> None:
        self.tried.pop()
        self.board = self._new_board(self.board)

    def judge(self) -> Flow[None]:
        """A move that has been taken back or played past meanwhile is not judged."""
        while self.is_open:
            yield lambda: not self.is_open or (self.tried and (*self.tried,) not in self._marks)
            if line := (*self.tried,) if self.is_open else ():
                acts = [Act("move", seat or 0, move) for seat, move in self.board.table.lines]
                try:
                    record = replace(self._record, acts=acts)
                    self._marks[line] = yield from self._services.judge(record)
                except Refusal as refusal:
                    self._marks[line] = refusal

    def status(self) -> Toned:
        view, sides = self.board.view, self.board.table.kind.sides
        if view.outcome:
            return f"Your idea. {replace(self._record, outcome=view.outcome).result}.", "accent"
        advice = self.board.status(self._services.now()) or f"{sides[view.turn]} to move."
        return f"Your idea. {advice}", "accent"

    def comments(self) -> list[Toned]:
        match self._marks.get((*self.tried,)):
            case Mark() as mark:
                return [comment_on(mark), (self._chances(mark), "dim")]
            case Refusal() as refusal:
                return [(str(refusal), "bad")]
        if self.tried:
            return [(f"{self.tried[-1]}: thinking...", "dim")]
        return [("Play both sides in turn, and the computer will judge each move.", "")]

    def _chances(self, mark: Mark) -> str:
        first, second = self.board.table.kind.sides[:2]
        percent = round(100 * (mark.chances or 0))
        return f"{first} {percent}%, {second} {100 - percent}%"

    def _new_board(self, like: BoardModel) -> BoardModel:
        table = Replica.before(self._record)
        table.seats = [0, 1]
        for move in (*self._before, *self.tried):
            table.hear(move, 0)
        if table.view.turn is None:
            table.stage = "over"
        board = model_for(table, self.play)
        board.carry_on(like)
        return board
