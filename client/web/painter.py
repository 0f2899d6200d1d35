"""Keeps one WebSocket's page up to date, by sending what has changed, at a bounded rate."""

from contextlib import suppress
from math import inf
from typing import Any

import trio
from msgspec import json

from linkcable.client.web.frame import Frame, macro
from linkcable.client.web.http import WebSocket
from linkcable.client.web.messages import Update
from linkcable.client.web.window import Window


class Painter:
    def __init__(self, window: Window, socket: WebSocket, turns: trio.Lock) -> None:
        """Drawings that no input asked for take `turns`, so that a crowd's delay nobody's tap."""
        self._turns = turns
        self._window, self._socket, window.on_change = window, socket, self._changed
        self._parts: dict[str, str] = {}
        self._facts: dict[str, Any] = {}
        self._painted_at = self._due = inf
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
        window, frame = self._window, Frame(trio.current_time())
        window.draw(frame)
        self._painted_at, self._due = frame.now, inf
        self._paint_by(frame.due)
        parts = {id: html for id, html in frame.parts.items() if self._parts.get(id) != html}
        facts = window.facts()
        news = {name: value for name, value in facts.items() if self._facts.get(name) != value}
        self._parts, self._facts = frame.parts, facts
        news |= window.events
        window.events = {}
        if parts or news:
            await self._send(Update(parts, **news))

    async def stop(self, reason: str) -> None:
        await self._send(Update({"screen": macro("entrance.stopped")(reason)}, final=True))

    def _changed(self) -> None:
        self._paint_by(self._painted_at + self._window.top.frame_gap)

    def _paint_by(self, when: float) -> None:
        if when < self._due:
            self._due = when
            self._waiting.deadline = min(when, self._waiting.deadline)

    async def _send(self, update: Update) -> None:
        with suppress(trio.BrokenResourceError):  # whoever reads the socket finds that out
            await self._socket.send(json.encode(update).decode())
