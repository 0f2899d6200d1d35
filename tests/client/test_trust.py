"""Links are encrypted, a host is its key, and a name belongs to whoever first used it."""

import shutil
import sqlite3
import ssl
from contextlib import asynccontextmanager, closing, suppress

import pytest
import trio
from msgspec.structs import replace

from linkcable.client.app.goals import HostGoal, JoinGoal, NewGame
from linkcable.client.endpoint import Hosted, Remote
from linkcable.client.errors import LinkError
from linkcable.client.profile.profile import Profile
from linkcable.client.session.link import Dialer
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal
from linkcable.protocol.address import Address
from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Ended, Said
from linkcable.protocol.requests import Hello, Release, Resign, Say
from linkcable.protocol.trust import key_of
from linkcable.server.referee import Referee
from tests.client.test_seats import LOOPBACK, hosting, joining, move, terminal
from tests.referees import Link, dial_from, serving, serving_tcp

GUARDED = Hosted("127.0.0.1", 0, "open sesame")


@asynccontextmanager
async def listening(handler):
    async with background() as nursery:
        [listener] = await nursery.start(lambda task_status: serve(handler, task_status))
        yield Address(*listener.socket.getsockname())


async def serve(handler, task_status):
    await trio.serve_tcp(handler, 0, host="127.0.0.1", task_status=task_status)


async def test_a_whole_game_through_a_recording_proxy_shows_nothing(tmp_path):
    async def pump(source, sink):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for data in source:
                recorded.extend(data)
                await sink.send_all(data)

    async def relay(guest_side):
        async with await trio.open_tcp_stream(*host.addresses[0]) as host_side:
            async with background() as nursery:
                nursery.start_soon(pump, host_side, guest_side)
                await pump(guest_side, host_side)

    recorded = bytearray()
    async with hosting(tmp_path / "host", GUARDED) as host, listening(relay) as proxy:
        endpoint = Remote(proxy, GUARDED.password)
        async with terminal(tmp_path / "guest", endpoint, JoinGoal(), "Bartholomew") as guest:
            session = guest.session
            await move(host, "11-15")
            await move(guest, "22-18")
            await session.ask(Say("a private remark"), Said)
            await session.ask(Resign(1), Ended)
    assert len(recorded) > 2000
    secrets = (GUARDED.password, session.secret, session.hello.secret, session.table.code)
    for text in (*secrets, "Bartholomew", "a private remark", "22-18"):
        assert text.encode() not in recorded


@pytest.mark.parametrize("saved_with_key", [True, False])
async def test_a_stand_in_learns_nothing_and_the_seat_resumes_at_the_real_host(
    tmp_path, monkeypatch, saved_with_key
):
    real, fake, home = (tmp_path / each for each in ("real", "fake", "guest"))
    async with hosting(real, GUARDED) as host:
        address, endpoint = host.addresses[0], host.server.endpoint
        async with terminal(home, Remote(address, GUARDED.password), JoinGoal(), "bob"):
            await move(host, "11-15")
    fake.mkdir()
    with closing(sqlite3.connect(shutil.copy(real / "games.db", fake))) as db, db:
        db.executescript("DELETE FROM games; DELETE FROM unfinished")  # it has only the public id
    [seat] = (store := Profile(home).seats).free()
    if not saved_with_key:
        store.save(seat := replace(seat, endpoint=replace(seat.endpoint, key="")))
        store.release(seat)
        with closing(sqlite3.connect(real / "games.db")) as db, db:
            key = key_of(seat.secret)
            db.execute("INSERT INTO unpinned VALUES (?, ?)", (key_of(key), key))

    heard, handle = [], Referee.handle
    monkeypatch.setattr(Referee, "handle", lambda *call: (heard.append(call[2]), handle(*call)))
    async with terminal(fake, replace(endpoint, password=""), None) as stand_in:
        assert stand_in.session.server == seat.server
        with pytest.raises(LinkError, match="Another host has taken"):
            async with terminal(home, seat.endpoint, seat):
                pass
        async with terminal(home, Remote(address), JoinGoal(), "bob") as stranger:
            secret_for_stand_in = stranger.session.hello.secret
    for secret in (GUARDED.password, seat.secret, key_of(seat.secret), seat.table):
        assert secret not in repr(heard)

    assert store.free() == [seat]
    async with hosting(real, endpoint), terminal(home, seat.endpoint, seat) as guest:
        await move(guest, "22-18")
        assert guest.session.hello.secret != secret_for_stand_in


async def test_a_session_says_nothing_to_another_key_at_its_address(tmp_path):
    async with serving_tcp(tmp_path / "one") as (_, one), serving_tcp(tmp_path / "two") as (_, two):
        await (await (dial := Dialer(one))()).aclose()
        dial.address = two
        with pytest.raises(LinkError, match="Another host has taken"):
            await dial()


async def test_a_server_without_tls_is_told_nothing():
    async def web_server(stream):
        await stream.receive_some()
        await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    async with listening(web_server) as address:
        with pytest.raises(LinkError, match="not a working linkcable host"):
            await Dialer(address)()


async def test_with_a_password_only_this_machine_may_go_unencrypted(tmp_path):
    async with serving(tmp_path, password="sesame") as service:
        await (await Link.open(dial_from(service, "127.0.0.1"), "ann", "sesame")).close()
        with pytest.raises(LinkError, match="only encrypted links: upgrade linkcable"):
            await Link.open(dial_from(service, "10.0.0.9"), "ann", "sesame")
        for tls in (False, True):
            async with await dial_from(service, "10.0.0.9", tls=tls)() as browser:
                await browser.send_all(b"GET needs TLS? ")
                assert await browser.receive_some() == b"GET needs TLS? %d" % (not tls)


async def test_an_outsiders_browser_is_told_why_it_is_refused(tmp_path):
    async with serving(tmp_path) as service, await dial_from(service, "203.0.113.5")() as browser:
        await browser.send_all(b"GET / HTTP/1.1\r\n\r\n")
        answer = await browser.receive_some()
    assert answer.startswith(b"HTTP/1.1 403") and b"only its own network" in answer


@pytest.mark.parametrize("sent", [b"", b"\x16\x03\x01\x02\x00\x01"])
async def test_a_handshake_that_stalls_is_ended_and_its_place_freed(tmp_path, autojump_clock, sent):
    async with serving(tmp_path, per_address=1) as service:
        async with await dial_from(service, "10.0.0.9")() as stream:
            await stream.send_all(sent)
            assert (await stream.receive_some(), round(trio.current_time())) == (b"", 5)
        await (await Link.open(dial_from(service, "10.0.0.9", tls=True), "ann")).close()


async def test_older_tls_is_refused(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    async with serving_tcp(tmp_path) as (_, address):
        async with trio.SSLStream(await trio.open_tcp_stream(*address), context) as stream:
            with pytest.raises(trio.BrokenResourceError):
                await stream.send_all(encode(Hello(1, "ann")))


async def test_a_name_is_its_first_users_until_the_host_releases_it(tmp_path):
    async def name_given(folder, wanted):
        async with terminal(tmp_path / folder, Remote(host.addresses[0]), None, wanted) as client:
            return client.session.name, list(client.room.notices)

    async with terminal(tmp_path / "host", LOOPBACK, None, "host") as host:
        assert await name_given("one", "ann") == ("ann", [])
        for _ in range(2):
            told = ["The name Ann is taken here, so you are Ann #2."]
            assert await name_given("two", "Ann") == ("Ann #2", told)
        assert await name_given("one", "ANN") == ("ann", [])
        await host.session.ask(Release("ann"), Said)
        assert await name_given("three", "ann") == ("ann", [])


async def test_a_player_gets_a_game_and_its_computer_back_with_no_seat_files(tmp_path):
    game = NewGame("checkers", {}, private=True, computers=[1])
    async with terminal(tmp_path / "host", LOOPBACK, None) as host:
        async with terminal(
            home := tmp_path / "bob", Remote(host.addresses[0]), game, "bob"
        ) as bob:
            await move(bob, "11-15")
        shutil.rmtree(home / "seats")
        async with joining(tmp_path / "eve", host, "bob") as namesake:
            assert namesake.session.table is None
        async with joining(home, host, "bob") as bob:
            await bob.session.until(lambda: len(bob.session.table.facts) == 2)
            assert bob.session.table.seats == [0]


async def test_a_host_whose_seat_files_are_gone_goes_back_to_its_game(home):
    async with hosting(home) as host, joining(home, host):
        await move(host, "11-15")
    shutil.rmtree(home / "seats")
    async with terminal(home, host.server.endpoint, HostGoal()) as again:
        assert (again.session.table.seats, len(again.session.table.facts)) == ([0], 1)


async def test_a_seat_whose_password_has_changed_says_how_to_go_on(tmp_path):
    real, home = tmp_path / "real", tmp_path / "guest"
    async with hosting(real, GUARDED) as host:
        address, endpoint = host.addresses[0], host.server.endpoint
        async with terminal(home, Remote(address, GUARDED.password), JoinGoal(), "bob"):
            await move(host, "11-15")
    [seat] = Profile(home).seats.free()
    async with terminal(real, replace(endpoint, password="new"), None):
        with pytest.raises(
            Illegal, match=f"changed. To go on: linkcable join {address} --password"
        ):
            async with terminal(home, seat.endpoint, seat):
                pass
        async with terminal(home, Remote(address, "new"), JoinGoal(), "bob") as guest:
            assert guest.session.table.moves == 1
