"""One browser tab: takes its inputs in order, once each, and outlasts breaks in its link.

An input's number becomes that of the move which it makes. So even after the host has been
restarted, the referee knows a repeated one.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import trio
from msgspec import json

from linkcable.client.model.review import Reviewer
from linkcable.client.session.machine import LinkError
from linkcable.client.tasks import background
from linkcable.client.visit import Visit
from linkcable.client.web.http import WebSocket
from linkcable.client.web.messages import Greeting, Input
from linkcable.client.web.painter import Painter
from linkcable.client.web.screens.routes import base_screen, go, show_step
from linkcable.client.web.window import Window
from linkcable.engine.errors import Refusal

log = logging.getLogger("linkcable")

HEARTBEAT = 2.0
KEPT_IN_PLAY, KEPT_WAITING, KEPT_OTHERWISE = 4.0, 180.0, 30.0
"""Seconds that a tab lasts with no link. The referee keeps a seat only once the game is on."""
REPLACED = "You have this open in another tab."
FAULT = "The host could not do that."

_read_input = json.Decoder(Input).decode


class Tab:
    def __init__(
        self, visit: Visit, nursery: trio.Nursery, rate: float, turns: trio.Lock, reviewer: Reviewer
    ) -> None:
        self._session, self._gap, self._turns = visit.session, 1 / rate, turns
        self._window = Window(visit, nursery, base_screen, show_step, reviewer)
        self._arrive, self._arrivals = trio.open_memory_channel[Greeting | Input](0)
        self._life, self._link = trio.CancelScope(), trio.CancelScope()
        self._painter: Painter | None = None
        self._left_at, self._is_new = trio.current_time(), True
        self._farewell = ""

    @property
    def is_attended(self) -> bool:
        return self._painter is not None

    @property
    def is_closed(self) -> bool:
        return self._life.cancel_called

    def close(self) -> None:
        self._life.cancel()

    async def run(self) -> None:
        try:
            with self._life, suppress(LinkError):
                async with background() as nursery:
                    nursery.start_soon(self._take_inputs)
                    nursery.start_soon(self._expire)
                    await self._session.until(lambda: False)
        finally:
            self._farewell = str(self._session.trouble) if self._session.ended else ""
            self._life.cancel()
            self._link.cancel()

    async def attend(self, socket: WebSocket, greeting: Greeting) -> None:
        """Show this tab through a WebSocket, until that ends or another takes its place."""
        self._link.cancel()
        self._link = link = trio.CancelScope()
        self._painter = painter = Painter(self._window, socket, self._turns)
        try:
            with link:
                if self.is_closed:
                    link.cancel()
                await self._arrive.send(greeting)
                async with background() as nursery:
                    nursery.start_soon(painter.run, HEARTBEAT)
                    while True:
                        message = _read_input(await socket.receive())
                        await self._arrive.send(message)
        except* trio.BrokenResourceError:
            pass
        finally:
            if self._painter is painter:
                self._painter, self._left_at = None, trio.current_time()
        if farewell := self._farewell if self._link is link else REPLACED:
            await painter.stop(farewell)

    async def _take_inputs(self) -> None:
        window = self._window
        async for message in self._arrivals:
            began, painter = trio.current_time(), self._painter
            if isinstance(message, Greeting):
                await self._attempt(partial(self._greet, message))
            elif message.number > window.done:
                await self._attempt(partial(self._obey, message))
                await self._session.until(lambda: not self._session.pending)
                window.done = message.number
            if painter:
                await painter.paint()
            if trio.current_time() < began + self._gap:
                await trio.sleep_until(began + self._gap)

    async def _attempt(self, step: Callable[[], Awaitable[None]]) -> None:
        try:
            await step()
        except Refusal as refusal:
            self._window.tell(str(refusal))
        except Exception:  # or the script would send the same input again for ever
            log.exception("A fault stopped a browser's input")
            self._window.tell(FAULT)

    async def _greet(self, greeting: Greeting) -> None:
        window, is_new, self._is_new = self._window, self._is_new, False
        if is_new or (greeting.loaded and greeting.path != window.top.path):
            try:
                await go(window, greeting.path)
            except Refusal as refusal:
                if greeting.loaded or refusal.code != "no_table":
                    raise
                await go(window, "/")  # a restarted host opens its waiting table under a new code
        if is_new and greeting.memo and greeting.memo.screen == window.top.seen()[0]:
            window.top.restore(greeting.memo.values)

    async def _obey(self, message: Input) -> None:
        self._session.number_next_move(message.number)
        if message.action == "go":
            await go(self._window, message.text)
        else:
            await self._window.obey(message)

    async def _expire(self) -> None:
        while True:
            await trio.sleep(1)
            table = self._session.table
            kept = KEPT_OTHERWISE
            if table and table.seats and table.stage != "over":
                kept = KEPT_IN_PLAY if table.stage == "playing" else KEPT_WAITING
            if not self._painter and trio.current_time() > self._left_at + kept:
                self.close()
