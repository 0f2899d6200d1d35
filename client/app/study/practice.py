"""A game with no referee, which a lesson or a problem leads: nothing of it is stored or counted."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Services
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record

PAUSE = 0.6
"""Seconds before a reply that needs no thought, so that a person can follow it."""


class Practice(ABC):
    def __init__(self, services: Services, title: str, record: Record, seat: int) -> None:
        self.services = services
        self.title, self.seat = title, seat
        self.table = Replica(replace(Replica.before(record).snapshot, seats=[seat]), 0)
        self.board = model_for(self.table, self.move)
        self.text: list[Toned] = []
        """What to show beside the board."""
        self.ending: Toned | None = None

    def move(self, text: str) -> None:
        self.board.need_turn()
        self.make(self.check(text))

    def run(self) -> Flow[None]:
        """Play the other side, until the end."""
        while not self.ending:
            yield lambda: self.table.view.turn != self.seat
            yield from self.reply()
        self.table.stage = "over"

    def status(self, now: float) -> Toned:
        if self.ending:
            return self.ending
        own = "Your move." if self.table.view.turn == self.seat else ""
        return self.board.status(now) or own, "accent"

    def make(self, move: str) -> None:
        self.table.hear(move, 0)
        self.board.heard(self.services.now())

    def pause(self) -> Flow[None]:
        moving = max(self.board.animation.end - self.services.now(), 0)
        yield from self.services.sleep(moving + PAUSE)

    @abstractmethod
    def check(self, text: str) -> str:
        """The move that the person means, or a Refusal."""

    @abstractmethod
    def reply(self) -> Flow[None]:
        """Make the other side's move, or set the ending."""
