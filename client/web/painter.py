"""Keeps one WebSocket's page up to date, by sending what has changed, at a bounded rate."""

from contextlib import suppress
from math import inf
from typing import Any

import trio
from msgspec import json

from linkcable.client.web.frame import macro
from linkcable.client.web.http import WebSocket
from linkcable.client.web.messages import Update
from linkcable.client.web.page import Page


class Painter:
    def __init__(self, page: Page, socket: WebSocket, turns: trio.Lock) -> None:
        """Background redraws take `turns`, so they cannot delay the answer to a tap."""
        self._turns = turns
        self._page, self._socket = page, socket
        self._parts: dict[str, str] = {}
        self._facts: dict[str, Any] = {}
        self._due = inf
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
                    if trio.current_time() >= self._due:
                        await self.paint()
            await self._socket.ping()
            await self._send(Update())

    async def paint(self) -> None:
        news = self._page.take_signals()
        frame = self._page.draw(trio.current_time())
        self._painted_at, self._due = frame.now, inf
        self._paint_by(frame.due)
        parts = {id: html for id, html in frame.parts.items() if self._parts.get(id) != html}
        facts = self._page.facts()
        news |= {name: value for name, value in facts.items() if self._facts.get(name) != value}
        self._parts, self._facts = frame.parts, facts
        if parts or news:
            await self._send(Update(parts, **news))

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
