"""A game with no referee, such as a lesson or a problem: nothing of it is stored or counted."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.ending import Ending
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Services
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record

PAUSE = 0.6
"""Seconds before a reply that needs no thought, so that a person can follow it."""


class Practice(ABC):
    shows_picks_ahead = True
    """Whether any legal move is taken, so that a page may show it before it is answered."""

    def __init__(self, services: Services, title: str, table: Replica) -> None:
        self.services = services
        self.title, self.table = title, table
        self.board = model_for(table, self.move)
        self.text: list[Toned] = []
        """What to show beside the board."""
        self.ending: Ending | None = None

    @abstractmethod
    def move(self, text: str) -> None: ...

    def run(self) -> Flow[None]:
        """Play the other side, if there is one."""
        yield from ()

    def status(self, now: float) -> Toned:
        if ending := self.ending:
            return f"{ending.headline.rstrip('!')}. {ending.reason}", ending.tone
        own = "Your move." if self.table.view.turn in self.table.seats else ""
        return self.board.status(now) or own, "accent"


class TurnPractice(Practice):
    def __init__(self, services: Services, title: str, record: Record, seat: int) -> None:
        table = Replica(replace(Replica.before(record).snapshot, seats=[seat]), 0)
        super().__init__(services, title, table)
        self.seat = seat

    def move(self, text: str) -> None:
        self.board.need_turn()
        self.make(self.check(text))

    def run(self) -> Flow[None]:
        while not self.ending:
            yield lambda: self.table.view.turn != self.seat
            yield from self.reply()
        self.table.stage = "over"

    def make(self, move: str) -> None:
        self.table.hear(move, 0)
        self.board.heard(self.services.now())

    def pause(self) -> Flow[None]:
        moving = max(self.board.animation.end - self.services.now(), 0)
        yield from self.services.sleep(moving + PAUSE)

    def check(self, text: str) -> str:
        """The move that the person means, or a Refusal."""
        return str(self.board.view.read(text))

    @abstractmethod
    def reply(self) -> Flow[None]:
        """Make the other side's move, or set the ending."""
