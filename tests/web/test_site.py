"""The host's side of the page, through real sockets and with no browser."""

import json
import re
from contextlib import asynccontextmanager

import pytest
import trio
import trio.testing
from wsproto import ConnectionType, WSConnection, events

from linkcable.client.app.goals import NewGame
from linkcable.client.app.resuming import arrive
from linkcable.client.connect import open_client
from linkcable.client.endpoint import BrowserConnection, Hosted
from linkcable.client.profile.profile import Profile
from linkcable.client.web import http, tab
from linkcable.client.web.http_server import HttpServer
from linkcable.client.web.screens.lobby import LobbyView
from linkcable.engine.catalog import GAMES
from linkcable.hosting import FolderHosting
from linkcable.protocol.requests import Remove, Say
from linkcable.protocol.trust import fingerprint
from tests.test_fourth_game import Nim


@pytest.fixture
def hosting(home):
    user = Profile(home, "ann"), FolderHosting(home)
    return lambda port=0: open_client(*user, Hosted("127.0.0.1", port))


async def fetch(stream, request):
    async with stream:
        await stream.send_all(request.encode("latin-1"))
        return b"".join([bytes(data) async for data in stream]).decode()


async def answer(host, request):
    return await fetch(await trio.open_tcp_stream(*host.addresses[0]), request)


def get(path="/", name="localhost", more=""):
    return f"GET {path} HTTP/1.1\r\nHost: {name}\r\n{more}\r\n"


def upgrade(origin):
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
    return get("/socket", more=f"Connection: Upgrade\r\nUpgrade: websocket\r\n{key}{origin}")


class Script:
    """Speaks as the page's script does."""

    def __init__(self, stream):
        self._stream, self._socket = stream, WSConnection(ConnectionType.CLIENT)
        self.parts, self.state, self._text = {}, {"done": 0}, ""
        self._pieces = {}

    async def send(self, message):
        await self._stream.send_all(self._socket.send(events.TextMessage(json.dumps(message))))

    async def do(self, number, action, text=None, seen=None):
        await self.send(
            [number, action, text if text is None else str(text), seen or self.state["seen"]]
        )
        await self.until(lambda: self.state["done"] >= number)

    def shows(self, text):
        return text in "".join(self.parts.values())

    async def until(self, condition):
        with trio.fail_after(15):
            while not condition():
                await self.read()

    def _patch(self, id, change):
        if isinstance(change, dict):
            change = [change.get(str(n), each) for n, each in enumerate(self._pieces[id])]
        self._pieces[id], self.parts[id] = change, "".join(change)

    async def read(self):
        if not (data := await self._stream.receive_some()):
            raise EOFError
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, events.TextMessage):
                self._text += event.data
                if event.message_finished:
                    update, self._text = json.loads(self._text), ""
                    for id, change in update.pop("parts", {}).items():
                        self._patch(id, change)
                    self.state |= update


@asynccontextmanager
async def page(host, path="/", **greeting):
    async with await trio.open_tcp_stream(*host.addresses[0]) as stream:
        script, origin = Script(stream), [(b"origin", b"http://localhost")]
        request = events.Request("localhost", "/socket", extra_headers=origin)
        await stream.send_all(script._socket.send(request))
        await script.read()
        usual = {"secret": "s" * 16, "name": "bob", "password": "", "loaded": True, "terminal": 0}
        await script.send(usual | {"path": path} | greeting)
        await script.until(lambda: script.parts)
        yield script


async def test_requests_are_answered_or_refused(hosting, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Attic.home.example")
    ours = ["localhost:1", "10.1.2.3:9700", "[fe80::1]:9700", "attic", "Attic.local."]
    others = ["example.com", "attic.example.com", "10.1.2.3.example.com", "a;b", "[::1%a]x"]
    statuses = {get(name=name): 200 for name in ours} | {get(name=name): 421 for name in others}
    statuses |= {
        get("/t/ABC234?from=camera"): 200,
        get("/../games.db"): 404,
        get(more=f"Cookie: {'x' * 30_000}\r\n"): 431,
        get().replace("GET", "POST"): 405,
        "Good evening\r\n\r\n": 400,
        get("/send"): 405,
        get("/send").replace("GET", "POST"): 403,
        get("/poll", more="X-Link: none\r\n").replace("GET", "POST"): 410,
        get("/send", more="Content-Length: 70000\r\n").replace("GET", "POST") + "x" * 70_000: 413,
        upgrade(""): 403,
        upgrade("Origin: http://example.com\r\n"): 403,
        upgrade("Origin: http://localhost:8080\r\n"): 403,
        get("/socket", more="Origin: http://localhost\r\n"): 400,
    }
    async with hosting() as host:
        assert {each: int((await answer(host, each))[9:12]) for each in statuses} == statuses
        whole = await answer(host, get())
        assert "default-src 'none'" in whole and "unsafe" not in whole and len(whole) < 80_000
        monkeypatch.setattr(http, "REQUEST_WITHIN", 0.01)
        assert (await answer(host, "GET / HT")).startswith("HTTP/1.1 408")


async def test_plain_http_to_a_host_with_a_password_only_leads_to_https(hosting, nursery):
    async def answer_afar(request):
        ours, theirs = trio.testing.memory_stream_pair()
        await ours.send_all(request.encode())
        await HttpServer(host.server, nursery).serve(
            BrowserConnection(theirs, "10.0.0.9", False, True, None)
        )
        return (await ours.receive_some()).decode()

    async with hosting() as host:
        text = await answer_afar(get("/t/ABC234", "10.0.0.7:9700"))
        assert 'href="https://10.0.0.7:9700/t/ABC234"' in text and "<script" not in text
        assert fingerprint(host.server.key) in text
        assert "403" in await answer_afar(upgrade("Origin: http://localhost\r\n"))


async def test_a_tap_is_not_doubled_by_a_new_link_or_a_restarted_host(hosting):
    async with hosting() as host, page(host, "/new") as bob:
        await bob.do(1, "set:game", "Minesweeper")
        await bob.do(2, "set:players", 1)
        await bob.do(3, "submit")
        await bob.until(lambda: bob.shows("The first pick is safe."))
        await bob.do(4, "hold", 0)
        path, seen = bob.state["path"], bob.state["seen"]
        async with page(host, path) as again:
            await bob.until(lambda: bob.shows(tab.REPLACED) and bob.state["final"])
            await again.do(4, "hold", 0, seen)
            await again.do(5, "hold", 1, seen)
    async with hosting(host.addresses[0].port) as host, page(host, path) as bob:
        for number, cell in [(4, 0), (5, 1), (6, 2)]:
            await bob.do(number, "hold", cell, seen)
        assert re.findall(r"(\w+), flag", bob.parts["row0-0"]) == ["a1", "a2", "a3"]
        assert not bob.parts["notice"]


async def test_a_tap_never_lands_on_a_position_that_was_not_seen(hosting):
    async with hosting() as host:
        await host.session.finish(arrive(host, NewGame("colony", {})))
        async with page(host) as bob:
            await bob.until(lambda: bob.shows("ann to move."))
            earlier = bob.state["seen"]
            host.session.move("a1")
            await bob.until(lambda: bob.shows("Your move"))
            for number, cell, seen in [
                (1, 5, earlier),
                (2, 99, None),
                (3, "x", None),
                (4, 6, None),
            ]:
                await bob.do(number, "tap", cell, seen)
            await bob.do(5, "takeback", seen=earlier)
            await host.session.until(lambda: host.session.table.moves == 2)
            assert not bob.shows("take a move back")
            await bob.do(6, "takeback")
            await bob.until(lambda: bob.shows("take a move back"))
            assert host.session.table.move_rows == [{0: "a1", 1: "c2"}]


async def test_a_tab_with_no_link_is_shown_as_away_and_gets_its_seat_back(hosting, monkeypatch):
    monkeypatch.setattr(tab, "KEPT_IN_PLAY", 0)
    async with hosting() as host:
        await host.session.finish(arrive(host, NewGame("checkers", {})))
        async with page(host):
            await host.session.until(lambda: host.session.table.stage == "playing")
        await host.session.until(lambda: host.session.table.away)
        async with page(host, terminal=None):
            await host.session.until(lambda: not host.session.table.away)


async def test_a_page_whose_table_has_gone_is_not_seated_at_another(hosting):
    async with hosting() as host:
        await host.session.finish(arrive(host, NewGame("checkers", {})))
        for loaded in (True, False):
            async with page(host, "/t/ABC234", loaded=loaded, name=f"bob {loaded}") as bob:
                assert bob.state["path"] == "/lobby" and "no table" in bob.parts["notice"]


async def test_a_player_can_look_back_through_a_game(hosting):
    async with hosting() as host:
        await host.session.finish(arrive(host, NewGame("colony", {})))
        async with page(host) as bob:
            await host.session.until(lambda: host.session.table.in_play)
            host.session.move("a1")
            await bob.until(lambda: bob.shows("a1, 1 Red"))
            await bob.do(1, "earlier")
            assert bob.shows("Looking back at the start.") and not bob.shows("a1, 1 Red")
            await bob.do(2, "tap", 6)
            assert bob.shows("Your move")


async def test_a_browser_has_a_guests_rights_and_can_be_removed(hosting):
    async with hosting() as host, page(host) as bob:
        await host.session.finish(host.browse())
        host.session.send(Say("hello"))
        await bob.until(lambda: bob.shows("hello"))
        await bob.do(1, "remove", "ann")
        assert not host.session.trouble
        host.session.send(Remove("bob"))
        await bob.until(lambda: bob.shows("removed you") and bob.state["final"])


@pytest.mark.parametrize("message", [{}, [0, "go", "/", ["", ""]], "x" * 40_000], ids=len)
async def test_a_bad_message_ends_only_its_link(hosting, message, caplog):
    async with hosting() as host:
        async with page(host) as bob:
            await bob.send(message)
            with pytest.raises(EOFError):
                await bob.until(lambda: False)
        async with page(host) as bob:
            assert bob.state["path"] == "/lobby" and "fault" not in caplog.text


async def test_a_screen_that_cannot_be_drawn_ends_neither_its_tab_nor_the_referee(
    hosting, monkeypatch, caplog
):
    async with hosting() as host:
        with monkeypatch.context() as broken:
            broken.setattr(LobbyView, "draw", lambda *_: 1 / 0)
            async with page(host) as bob:
                assert bob.shows("could not be shown") and "ZeroDivisionError" in caplog.text
                broken.undo()
                await bob.do(1, "retry")
                assert bob.shows("new table")


async def test_a_game_with_no_drawing_is_played_as_text(hosting, monkeypatch):
    monkeypatch.setitem(GAMES, "nim", Nim)
    async with hosting() as host:
        await host.session.finish(arrive(host, NewGame("nim", {"sticks": 3})))
        async with page(host) as bob:
            await bob.until(lambda: bob.shows(">|||<") and bob.shows("Move (1 or 2)"))
            host.session.move("one")
            await bob.until(lambda: bob.shows("Your move"))
            await bob.do(1, "move", "two")
            await bob.until(lambda: bob.shows("bob wins"))


async def test_a_tabs_computer_plays_on_for_someone_else_when_the_tab_has_closed(hosting):
    async with hosting() as host:
        session = host.session
        async with page(host, "/lobby") as bob:
            await bob.do(1, "new", "colony players=3")
            await session.finish(host.sit(bob.state["path"].removeprefix("/t/")))
            await bob.do(2, "computer", 1)
            await bob.until(lambda: bob.shows("Your move"))
            await bob.do(3, "resign:1")
            await bob.do(4, "yes:resign")
            session.send(Remove("bob"))
            await bob.until(lambda: bob.shows("has removed you"))
        session.move("a1")
        with trio.fail_after(15):
            await session.until(lambda: session.table.moves == 2)
