"""Keeps one browser's page up to date, by sending what has changed, at a bounded rate."""

from contextlib import suppress
from math import inf
from typing import Any

import trio
from msgspec import json

from linkcable.client.web.frame import Frame, Part, macro
from linkcable.client.web.links import Link
from linkcable.client.web.messages import Update
from linkcable.client.web.page import Page

MOVE_TAKES = 0.005
"""A move is drawn only once the referee has it, since the script may have shown it already."""


def _change(before: Part | None, now: Part) -> Part | dict[int, str]:
    if isinstance(now, str) or not isinstance(before, tuple) or len(before) != len(now):
        return now
    return {n: new for n, (old, new) in enumerate(zip(before, now, strict=True)) if old != new}


class Painter:
    def __init__(self, page: Page, socket: Link, turns: trio.Lock) -> None:
        """Background redraws take `turns`, so they cannot delay the answer to a tap."""
        self._turns = turns
        self._page, self._socket = page, socket
        self._parts: dict[str, Part] = {}
        self._facts: dict[str, Any] = {}
        self._due = inf
        self.probes = 0
        """The number of the last one that was sent."""
        self._owes_probe = False
        self._painted_at = inf
        """Nothing is drawn until the tab has taken in the greeting, and paints."""
        self._waiting = trio.CancelScope()

    async def run(self, heartbeat: float) -> None:
        while True:
            beat = trio.current_time() + heartbeat
            while trio.current_time() < beat:
                with trio.move_on_at(min(self._due, beat)) as self._waiting:
                    await trio.sleep_forever()
                async with self._turns:
                    if self._page.navigator.client.session.pending:
                        self._due = trio.current_time() + MOVE_TAKES
                    elif trio.current_time() >= self._due:
                        await self.paint()
            await self._socket.ping()
            self.probes += 1
            await self._send(Update(probe=self.probes))

    async def paint(self) -> None:
        news = self._page.take_signals()
        frame = self._page.draw(trio.current_time())
        self._painted_at, self._due = frame.now, inf
        self._paint_by(frame.due)
        if self._owes_probe:
            self.probes += 1
            news["probe"], self._owes_probe = self.probes, False
        self._parts = {id: self._parts[id] for id in frame.parts if id in self._parts}
        await self._send_changes(frame.parts, self._page.facts(frame), news)

    async def answer_gesture(self) -> None:
        """In a big race, a tap is answered with its own cells. The rest follows soon after."""
        page, navigator, frame = self._page, self._page.navigator, Frame(trio.current_time())
        is_routine = navigator.seen == self._facts.get("seen") and not navigator.context.signals
        with navigator.guard():
            is_routine = (
                is_routine and not self._parts.get("notice") and page.view.draw_own_cells(frame)
            )
        if is_routine:
            facts = {"done": page.done, "forecast": frame.forecast}
            await self._send_changes(frame.parts, facts, {})
        else:
            await self.paint()

    async def _send_changes(
        self, parts: dict[str, Part], facts: dict[str, Any], news: dict[str, Any]
    ) -> None:
        before = self._parts
        changes = {id: _change(before.get(id), e) for id, e in parts.items() if before.get(id) != e}
        news |= {name: value for name, value in facts.items() if self._facts.get(name) != value}
        self._parts |= parts
        self._facts |= facts
        if changes or news:
            await self._send(Update(changes, **news))

    def probe(self) -> int:
        """Send one behind whatever is still to be shown. Returns the number that it will have."""
        self._owes_probe = True
        self._paint_by(trio.current_time())
        return self.probes + 1

    async def stop(self, reason: str) -> None:
        await self._send(Update({"screen": macro("entrance.stopped")(reason)}, final=True))

    async def forget_name(self) -> None:
        await self._send(Update(done=self._page.done + 1, forget=True))

    def changed(self) -> None:
        self._paint_by(self._painted_at + self._page.frame_gap)

    def _paint_by(self, when: float) -> None:
        if when < self._due:
            self._due = when
            self._waiting.deadline = min(when, self._waiting.deadline)

    async def _send(self, update: Update) -> None:
        with suppress(trio.BrokenResourceError):  # whoever reads the socket finds that out
            await self._socket.send(json.encode(update).decode())
