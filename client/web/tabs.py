"""The tabs that are open at a host: who each is, and which WebSocket belongs to which."""

import logging
from contextlib import suppress
from functools import partial
from itertools import count

import trio
from msgspec import DecodeError, json
from msgspec.structs import replace

from linkcable.client.computer import ComputerPlayers
from linkcable.client.endpoint import Remote, Server, Visitor
from linkcable.client.identity import Identity, derive
from linkcable.client.reviewer import ReviewQueue
from linkcable.client.session.session import open_session
from linkcable.client.tasks import background
from linkcable.client.visit import Visit
from linkcable.client.web.frame import macro
from linkcable.client.web.http import REQUEST_WITHIN, WebSocket
from linkcable.client.web.messages import Greeting, Update
from linkcable.client.web.screens.wall import WallScreen
from linkcable.client.web.tab import Tab
from linkcable.engine.errors import Refusal

log = logging.getLogger("linkcable")


class Tabs:
    def __init__(self, server: Server, nursery: trio.Nursery) -> None:
        self._server, self._nursery = server, nursery
        self._open: dict[Identity, tuple[str, Tab]] = {}
        """Each with its address. A tab outlives its WebSocket for a while."""
        self._computers = trio.CapacityLimiter(2 * server.limits["computers"])
        self._opening, self._painting = trio.Lock(), trio.Lock()
        self._reviews = ReviewQueue(workers=2, waiting=32)

    async def attend(self, visitor: Visitor, socket: WebSocket) -> None:
        """Serve a WebSocket until it ends."""
        with suppress(DecodeError, trio.TooSlowError):
            with trio.fail_after(REQUEST_WITHIN):
                greeting = json.decode(await socket.receive(), type=Greeting)
            answer = await self._admit(visitor, greeting)
            if isinstance(answer, Tab):
                await answer.attend(socket, greeting)
            else:
                await socket.send(json.encode(Update({"screen": answer}, final=True)).decode())

    async def _admit(self, visitor: Visitor, greeting: Greeting) -> Tab | str:
        """A browser's tab, or else the screen with what it must be asked first."""
        server, is_wall, problem = self._server, greeting.path == WallScreen.path, ""
        name = "The wall" if is_wall else greeting.name
        if name and (greeting.password or not server.has_password):
            async with self._opening:
                secret, terminal = derive(greeting.secret, server.key, name), greeting.terminal
                busy = {each for each, (_, tab) in self._open.items() if tab.is_attended}
                free = next(number for number in count() if Identity(secret, number) not in busy)
                if terminal is None and free and not is_wall:  # perhaps the code was scanned again
                    return macro("entrance.twice")(name, free)
                identity = Identity(secret, free if terminal is None else terminal)
                try:
                    return await self._tab_for(visitor, replace(greeting, name=name), identity)
                except Refusal as refusal:
                    problem = str(refusal)
        longest = server.limits["name"]
        return macro("entrance.ask")(greeting.name, longest, server.has_password, problem, is_wall)

    async def _tab_for(self, visitor: Visitor, greeting: Greeting, identity: Identity) -> Tab:
        address, tab = self._open.get(identity, ("", None))
        if tab and address == visitor.address and not tab.is_closed:
            return tab
        self._make_room(visitor.address)
        opened: Tab = await self._nursery.start(self._run, visitor, greeting, identity)
        if tab:  # the phone has a new address, and the referee must judge it by that
            tab.close()
        return opened

    def _make_room(self, address: str) -> None:
        """Tabs with no WebSocket are not among the connections that the host counts."""
        idle = [e for e in self._open.values() if not (e[1].is_attended or e[1].is_closed)]
        own = [tab for each, tab in idle if each == address]
        if len(own) >= self._server.limits["per_address"]:
            own[0].close()
        elif len(idle) >= self._server.limits["connections"]:
            idle[0][1].close()

    async def _run(
        self,
        visitor: Visitor,
        greeting: Greeting,
        identity: Identity,
        task_status: trio.TaskStatus[Tab],
    ) -> None:
        host, tab = self._server, None
        endpoint = Remote(host.addresses[0])
        server = Server(endpoint, visitor.dial, host.key, host.addresses, host.has_password)
        connect = partial(open_session, server.dial, greeting.name, greeting.password)
        try:
            async with connect(identity=identity) as session, background() as nursery:
                session.trusted = True
                if greeting.path == WallScreen.path:
                    session.notices.clear()  # the room need not read that the wall's name is taken
                # They outlast the tab, since others may be playing them.
                visit = Visit(
                    server, session, ComputerPlayers(session, self._nursery, self._computers)
                )
                tab = Tab(visit, nursery, host.limits["rate"], self._painting, self._reviews)
                self._open[identity] = visitor.address, tab
                task_status.started(tab)
                await tab.run()
        except Exception:  # this runs beside the referee, which must go on
            if not tab:
                raise
            log.exception("A fault closed a browser's tab")
        finally:
            if tab and self._open.get(identity) == (visitor.address, tab):
                del self._open[identity]
