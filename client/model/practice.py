"""A game with no referee, which a lesson or a problem leads: nothing of it is stored or counted."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import trio
from msgspec.structs import replace

from linkcable.client.model.catalog import model_for
from linkcable.client.model.wording import Toned
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record

PAUSE = 0.6
"""Seconds before a reply that needs no thought, so that a person can follow it."""


class Practice(ABC):
    def __init__(self, title: str, record: Record, seat: int) -> None:
        self.title, self.seat = title, seat
        self.table = Replica(replace(Replica.before(record).snapshot, seats=[seat]), 0)
        self.board = model_for(self.table, self.move)
        self.text: list[Toned] = []
        """What to show beside the board."""
        self.ending: Toned | None = None
        self._moved = trio.Event()

    def move(self, text: str) -> None:
        self.board.need_turn()
        self.make(self.check(text))
        self._moved.set()

    async def run(self, changed: Callable[[], object]) -> None:
        """Play the other side, until the end."""
        while not self.ending:
            if self.table.view.turn == self.seat:
                await self._moved.wait()
            self._moved = trio.Event()
            await self.reply()
            changed()
        self.table.stage = "over"

    def status(self, now: float) -> Toned:
        if self.ending:
            return self.ending
        own = "Your move." if self.table.view.turn == self.seat else ""
        return self.board.status(now) or own, "accent"

    def make(self, move: str) -> None:
        self.table.hear(move, 0)
        self.board.heard(trio.current_time())

    async def pause(self) -> None:
        await trio.sleep_until(max(self.board.animation.end, trio.current_time()) + PAUSE)

    @abstractmethod
    def check(self, text: str) -> str:
        """The move that the person means, or a Refusal."""

    @abstractmethod
    async def reply(self) -> None:
        """Make the other side's move, or set the ending."""
