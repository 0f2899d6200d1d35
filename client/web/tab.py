"""One browser tab: takes its inputs in order, once each, and outlasts breaks in its link.

An input's number becomes that of the move which it makes. So even after the host has been
restarted, the referee knows a repeated one.
"""

from collections import deque
from collections.abc import Callable
from math import inf

import trio
from msgspec import json
from trio.lowlevel import ParkingLot

from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.notices import Notice
from linkcable.client.tasks import background
from linkcable.client.web.links import Link
from linkcable.client.web.messages import Beat, Greeting, Input
from linkcable.client.web.page import Page
from linkcable.client.web.painter import Painter
from linkcable.client.web.routes import find_route

HEARTBEAT = 2.0
ANSWERED_WITHIN = 2.0
PING_WAITS = 2.0
"""After that, the session answers for its browser, or the referee would give it up."""
AWAKE_FOR = 3 * HEARTBEAT
"""Seconds without a word from the script, after which a tab is frozen although its link lives."""
KEPT_IN_PLAY, KEPT_OTHERWISE = 4.0, 180.0
"""Seconds that a tab lasts with no link. The referee keeps a seat only once the game is on."""
REPLACED = "You have this open in another tab."

_read_input, _read_beat = json.Decoder(Input).decode, json.Decoder(Beat).decode


class Tab:
    def __init__(self, navigator: ClientNavigator, rate: float, turns: trio.Lock) -> None:
        self._navigator, self._session = navigator, navigator.client.session
        self._page = Page(navigator)
        self._gap, self._turns = 1 / rate, turns
        self._waiters = ParkingLot()
        navigator.on_change = self._changed
        self._arrive, self._arrivals = trio.open_memory_channel[Greeting | Input](0)
        self._life = trio.CancelScope()
        self._link = trio.CancelScope()
        self._painter: Painter | None = None
        self._left_at = trio.current_time()
        self._heard_at = trio.current_time()
        self._pings: deque[tuple[int, float]] = deque()
        """The referee's, each with the probe that stands for it and the time when it came."""
        self._session.on_ping = self._pass_ping_on
        self._is_new = True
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
            with self._life:
                async with background() as nursery:
                    nursery.start_soon(self._take_inputs)
                    nursery.start_soon(self._expire)
                    await self._until(lambda: self._session.ended)
        finally:
            self._farewell = str(self._session.trouble) if self._session.ended else ""
            self._life.cancel()
            self._link.cancel()

    async def attend(self, socket: Link, greeting: Greeting) -> None:
        """Show this tab through a link, until that ends or another takes its place."""
        self._link.cancel()
        self._link = link = trio.CancelScope()
        self._painter = painter = Painter(self._page, socket, self._turns)
        try:
            with link:
                if self.is_closed:
                    link.cancel()
                self._note_life(is_visible=not greeting.hidden)
                await self._arrive.send(greeting)
                async with background() as nursery:
                    nursery.start_soon(painter.run, HEARTBEAT)
                    while True:
                        await self._receive(await socket.receive())
        except* trio.BrokenResourceError:
            pass
        finally:
            if self._painter is painter:
                self._painter, self._left_at = None, trio.current_time()
                self._session.set_asleep(True)
        if farewell := self._farewell if self._link is link else REPLACED:
            await painter.stop(farewell)

    async def _receive(self, text: str) -> None:
        if text.startswith("["):
            self._note_life(is_visible=True)
            await self._arrive.send(_read_input(text))
        else:
            beat = _read_beat(text)
            self._note_life(is_visible=not beat.hidden)
            self._answer_pings(up_to=beat.probe)
            await trio.sleep(self._gap)

    def _note_life(self, *, is_visible: bool) -> None:
        self._heard_at = trio.current_time()
        self._session.set_asleep(not is_visible)

    def _pass_ping_on(self) -> None:
        if self._painter and not self._session.hello.asleep:
            self._pings.append((self._painter.probe(), trio.current_time()))
        else:
            self._answer_pings(up_to=inf)
            self._session.pong()

    def _answer_pings(self, up_to: float) -> None:
        while self._pings and self._pings[0][0] <= up_to:
            self._pings.popleft()
            self._session.pong()

    def _changed(self) -> None:
        self._waiters.unpark_all()
        if self._painter:
            self._painter.changed()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._waiters.park()

    async def _take_inputs(self) -> None:
        ready_at = 0.0
        async for message in self._arrivals:
            if trio.current_time() < ready_at:
                await trio.sleep_until(ready_at)
            ready_at, painter = trio.current_time() + self._gap, self._painter
            if isinstance(message, Greeting):
                await self._greet(message)
            elif message.number > self._page.done:
                await self._obey(message)
                self._page.done = message.number
            if painter:
                is_gesture = isinstance(message, Input) and message.action in ("tap", "hold")
                await (painter.answer_gesture() if is_gesture else painter.paint())

    async def _greet(self, greeting: Greeting) -> None:
        is_new, self._is_new = self._is_new, False
        if is_new or (greeting.loaded and greeting.path != self._page.view.path):
            self._navigator.client.entry.set_out()  # a round may have begun while the page was gone
            self._go(greeting.path, is_load=True)
            await self._until(lambda: not self._navigator.is_busy)
        if is_new and greeting.memo:
            self._page.view.restore(greeting.memo)

    async def _obey(self, message: Input) -> None:
        navigator = self._navigator
        self._session.number_next_move(message.number)
        if message.action == "go":
            self._go(message.text or "/")
        elif message.action == "dismiss":
            navigator.dismiss()
        elif message.action == "retreat":
            navigator.go_back()
        elif message.action == "leave":
            await self._leave()
        else:
            navigator.perform(message.action, message.text, message.seen)
        await self._until(lambda: not (navigator.is_busy or self._session.pending))
        if not navigator.is_settled:
            with trio.move_on_after(ANSWERED_WITHIN):
                await self._until(lambda: navigator.is_settled)

    async def _leave(self) -> None:
        """Its user wants another name. The old one must not stay in a tournament."""
        self._navigator.take(self._navigator.client.entry.withdraw())
        with trio.move_on_after(ANSWERED_WITHIN):
            await self._until(lambda: not self._navigator.is_busy)
        if self._painter:
            await self._painter.forget_name()
        self.close()

    def _go(self, path: str, *, is_load: bool = False) -> None:
        navigator = self._navigator
        if view := next((e for e in self._page.views() if e.path == path and not is_load), None):
            navigator.close_above(view.screen)
        elif route := find_route(path):
            navigator.take(route(navigator))
        else:
            navigator.take(navigator.follow(to_tournament=False))
            navigator.tell(Notice("There is no such page.", "bad"))

    async def _expire(self) -> None:
        while True:
            await trio.sleep(1)
            table, now = self._session.table, trio.current_time()
            kept = KEPT_IN_PLAY if table and table.in_play else KEPT_OTHERWISE
            if self._pings and now > self._pings[0][1] + PING_WAITS:
                self._answer_pings(up_to=inf)
            if now > self._heard_at + AWAKE_FOR:
                self._session.set_asleep(True)
            if not self._painter and now > self._left_at + kept:
                self.close()
