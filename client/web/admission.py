"""Lets browsers in: asks who each is, and joins its link to its tab."""

import logging
from contextlib import suppress
from itertools import count

import trio
from msgspec import DecodeError, json
from msgspec.structs import replace

from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.screen import Context
from linkcable.client.connect import open_guest
from linkcable.client.endpoint import BrowserConnection, Remote, Server
from linkcable.client.players.reviewer import ReviewQueue
from linkcable.client.profile.identity import Identity, derive
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.client.web.frame import macro
from linkcable.client.web.http import REQUEST_WITHIN
from linkcable.client.web.links import Link
from linkcable.client.web.messages import Greeting, Update
from linkcable.client.web.routes import WALL
from linkcable.client.web.tab import Tab
from linkcable.engine.errors import Refusal

log = logging.getLogger("linkcable")


REPLAY_PACE = 250
"""Acts for each drawing. That takes about 5 ms, of the loop that the referee is on."""


class Admission:
    def __init__(self, server: Server, nursery: trio.Nursery) -> None:
        self._server, self._nursery = server, nursery
        self._open: dict[Identity, tuple[str, Tab]] = {}
        """Each with its address. A tab outlives its link for a while."""
        self._computers = trio.CapacityLimiter(2 * server.limits["computers"])
        self._opening, self._painting = trio.Lock(), trio.Lock()
        self._reviews = ReviewQueue(workers=2, waiting=32)

    async def attend(self, browser: BrowserConnection, socket: Link) -> None:
        """Serve a link until it ends."""
        with suppress(DecodeError, trio.TooSlowError):
            with trio.fail_after(REQUEST_WITHIN):
                greeting = json.decode(await socket.receive(), type=Greeting)
            answer = await self._admit(browser, greeting)
            if isinstance(answer, Tab):
                await answer.attend(socket, greeting)
            else:
                screen = answer or macro("entrance.elsewhere")(greeting.name)
                update = Update({"screen": screen}, final=answer is not None)
                await socket.send(json.encode(update).decode())

    async def _admit(self, browser: BrowserConnection, greeting: Greeting) -> Tab | str | None:
        """A browser's tab, or the screen with what it must be asked first.

        None if that tab is connected from another address. Plain HTTP shows its secret to the
        network, so this may be someone else. A phone that has moved gets in once its old link dies.
        """
        server, is_wall, problem = self._server, greeting.path == WALL, ""
        name = "The wall" if is_wall else greeting.name
        if name and (greeting.password or not server.has_password):
            async with self._opening:
                secret, terminal = derive(greeting.secret, server.key, name), greeting.terminal
                busy = {each for each, (_, tab) in self._open.items() if tab.is_attended}
                free = next(number for number in count() if Identity(secret, number) not in busy)
                if terminal is None and free and not is_wall:  # perhaps the code was scanned again
                    return macro("entrance.twice")(name, free)
                identity = Identity(secret, free if terminal is None else terminal)
                if identity in busy and self._open[identity][0] != browser.address:
                    return None
                try:
                    return await self._tab_for(browser, replace(greeting, name=name), identity)
                except Refusal as refusal:
                    problem = str(refusal)
        longest = server.limits["name"]
        return macro("entrance.ask")(greeting.name, longest, server.has_password, problem, is_wall)

    async def _tab_for(
        self, browser: BrowserConnection, greeting: Greeting, identity: Identity
    ) -> Tab:
        address, tab = self._open.get(identity, ("", None))
        if tab and address == browser.address and not tab.is_closed:
            return tab
        self._make_room(browser.address)
        opened: Tab = await self._nursery.start(self._run, browser, greeting, identity)
        if tab:  # the phone has a new address, and the referee must judge it by that
            tab.close()
        return opened

    def _make_room(self, address: str) -> None:
        """Tabs with no link are not among the connections that the host counts."""
        idle = [e for e in self._open.values() if not (e[1].is_attended or e[1].is_closed)]
        own = [tab for each, tab in idle if each == address]
        if len(own) >= self._server.limits["per_address"]:
            own[0].close()
        elif len(idle) >= self._server.limits["connections"]:
            idle[0][1].close()

    async def _run(
        self,
        browser: BrowserConnection,
        greeting: Greeting,
        identity: Identity,
        task_status: trio.TaskStatus[Tab],
    ) -> None:
        host, tab = self._server, None
        endpoint = Remote(host.addresses[0])
        server = Server(endpoint, browser.dial, host.key, host.addresses, host.has_password)
        guest = open_guest(
            server, greeting.name, greeting.password, identity, self._nursery, self._computers
        )
        try:
            async with guest as client, background() as nursery:
                context = Context(
                    TrioServices(nursery, self._reviews.for_guest(greeting.secret)),
                    can_quit=False,
                    replay_pace=REPLAY_PACE,
                )
                tab = Tab(ClientNavigator(context, client), host.limits["rate"], self._painting)
                self._open[identity] = browser.address, tab
                task_status.started(tab)
                await tab.run()
        except Exception:  # this runs beside the referee, which must go on
            if not tab:
                raise
            log.exception("A fault closed a browser's tab")
        finally:
            if tab and self._open.get(identity) == (browser.address, tab):
                del self._open[identity]
