"""The referee behind real sockets: handshakes, limits, dead links and slow poller."""

import socket
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, suppress

import pytest
import trio

from linkcable.client.errors import LinkError
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import open_session
from linkcable.engine.errors import Refusal
from linkcable.protocol.framing import encode, reply_decoder
from linkcable.protocol.replies import Event, Lobby, Refused, Said, Snapshot, Welcome
from linkcable.protocol.requests import (
    VERSION,
    Browse,
    GetStandings,
    Hello,
    Move,
    Open,
    Pong,
    Say,
    Sit,
    Watch,
)
from linkcable.server.net.listener import listen
from linkcable.server.net.streams import MemoryTransport
from linkcable.server.net.transport import BestPoller, Poller
from tests.referees import (
    ALL_ACTS,
    Link,
    dial_from,
    link_to,
    new_secret,
    next_reply,
    pair,
    read_until,
    serve_process,
    serving,
    serving_tcp,
)
from tests.server.fuzzing import framed

HELLO = encode(Hello(VERSION, "eve"))


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


async def replies_to(service, data):
    """All that the referee says until it hangs up."""
    async with await dial_from(service, "10.0.0.9")() as stream:
        await stream.send_all(data)
        decoder = reply_decoder()
        return [reply async for chunk in stream for reply in decoder.feed(chunk)]


async def take_turns(players, moves):
    for ply, move in enumerate(moves.split()):
        players[ply % 2].move(move)
        for each in players:
            await each.until(lambda each=each, ply=ply: len(each.table.facts) > ply)


@pytest.mark.parametrize("poller", dict.fromkeys([Poller, BestPoller]))
@pytest.mark.parametrize(
    "bind",
    ["127.0.0.1", pytest.param("::1", marks=pytest.mark.skipif(not has_ipv6(), reason="no IPv6"))],
)
async def test_many_tables_play_at_once_over_tcp(tmp_path, monkeypatch, mock_clock, bind, poller):
    """The clock stands still, or a slow machine would run out of time for the handshakes."""
    monkeypatch.setattr("linkcable.server.net.service.BestPoller", poller)

    async def one_table(opening):
        async with pair(Dialer(address)) as players:
            await take_turns(players, f"{opening} 24-20")
            seen.append(players[1].table.move_rows[0][0])

    openings, seen = ["9-13", "9-14", "10-14", "10-15", "11-15"] * 5, []
    async with serving_tcp(tmp_path, bind) as (_, address), trio.open_nursery() as nursery:
        for opening in openings:
            nursery.start_soon(one_table, opening)
    assert sorted(seen) == sorted(openings)


def test_a_port_in_use_gets_one_helpful_sentence():
    with listen("127.0.0.1", 0) as first, pytest.raises(Refusal, match="choose another --port"):
        listen("127.0.0.1", first.getsockname()[1])


@pytest.mark.parametrize(
    ("data", "cause", "reason"),
    [
        (encode(Hello(VERSION - 1, "eve")), "version", "upgrade linkcable on your side"),
        (encode(Hello(VERSION + 1, "eve")), "version", "upgrade linkcable on the host"),
        (encode(Browse()), "broken", "must be a hello"),
        (b"\x7fELF", "broken", "over the limit of 4096"),
        (HELLO + framed(b"\x91" * 2000), "broken", "not a known message"),
        (encode(Hello(VERSION, "e" * 21)), "broken", "1 to 20 characters"),
        (HELLO + encode(Pong()) * 2001, "busy", "over 200 messages a second"),
        (HELLO + encode(GetStandings()) * 51, "busy", "over 200 messages a second"),
        (HELLO[:-1], "busy", "No hello came within 5 s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_client_that_oversteps_is_told_why(tmp_path, autojump_clock, data, cause, reason):
    async with serving(tmp_path) as service:
        goodbye = (await replies_to(service, data))[-1]
    assert goodbye.cause == cause
    assert reason in goodbye.reason


async def test_a_trickle_of_bytes_gets_the_stated_handshake_time_and_no_more(
    tmp_path, autojump_clock
):
    async with serving(tmp_path, handshake=12) as service:
        stream = await dial_from(service, "10.0.0.9")()
        for byte in HELLO[:11]:
            await stream.send_all(bytes([byte]))
            await trio.sleep(1)
        [goodbye] = reply_decoder().feed(await stream.receive_some())
        assert (goodbye.reason, trio.current_time()) == ("No hello came within 12 s.", 12)
        await stream.aclose()


async def test_one_address_cannot_use_up_the_server(tmp_path, autojump_clock):
    async with serving(tmp_path, per_address=2, connections=3) as service:

        async def enter(address):
            return await Link.open(dial_from(service, address), "eve")

        links = [await enter("10.0.0.9"), await enter("10.0.0.9")]
        with pytest.raises(LinkError, match="Your address is at its limit of 2"):
            await enter("10.0.0.9")
        links.append(await enter("10.0.0.1"))
        with pytest.raises(LinkError, match="This host is at its limit of 3"):
            await enter("10.0.0.2")
        await links.pop(0).close()
        await trio.sleep(0.1)
        for link in (*links, await enter("10.0.0.9")):
            await link.close()


def test_the_limits_on_tables_chat_and_moves_are_refused_with_their_reasons(open_club):
    club = open_club(tables=1, chat=5, moves=1)
    ann, bob = club.table("colony")
    assert "limit of 1 tables" in club.guest("cy").refusal(Open("colony", {}, new_secret()))
    assert "1 to 5 characters" in ann.refusal(Say("hello!"))
    ann.move("a1")
    bob.move("b2")
    assert "1 moves, which is the limit" in ann.refusal(ann.moving("a1"))


def test_a_game_under_way_can_be_continued_on_a_host_that_is_full(open_club):
    club = open_club(tables=1)
    ann, _ = club.table("colony")
    club.restart()
    club.table("checkers")
    ann.back().move("a1")


async def test_a_burst_of_moves_is_taken_whole_and_in_order(tmp_path):
    async with serving_tcp(tmp_path) as (_, address):
        link = await link_to(address)
        await link.send(Open("mines", {"players": 1}, new_secret()))
        await link.send(*(Move(1, number, "z99") for number in range(1, 201)))
        assert [(await next_reply(link, Refused)).number for _ in range(200)] == [*range(1, 201)]
        await link.close()


async def test_a_silent_link_is_given_up_within_ten_seconds_and_an_idle_one_never(
    tmp_path, autojump_clock
):
    async with serving(tmp_path) as service, AsyncExitStack() as stack:
        dial = dial_from(service, "10.0.0.1")
        ann = await stack.enter_async_context(open_session(dial, "ann"))
        await ann.go(Open("checkers", {}, new_secret()))
        ann.listeners.append(lambda reply: reply or pytest.fail("An idle link was dropped."))
        await trio.sleep(600.5)
        bob = await stack.enter_async_context(await dial())
        await bob.send_all(HELLO + encode(Sit(ann.table.code, new_secret())))
        with trio.fail_after(10):
            await ann.until(lambda: ann.table.away == ["eve"])


async def test_a_spell_asleep_costs_no_link_and_no_clock_time(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(service.dial, clock="1+0") as players:
        await take_turns(players, "11-15")
        autojump_clock.jump(3600)
        await trio.sleep(30)
        assert players[0].table.stage == "playing"
        await players[0].until(lambda: players[0].table.record)
        assert "ran out of time" in players[0].table.record.result


async def test_a_spectator_who_stops_reading_is_dropped_and_delays_nobody(tmp_path, mock_clock):
    async with serving(tmp_path, backlog=50_000) as service, pair(service.dial) as (ann, bob):
        ours, theirs = socket.socketpair()
        with theirs:
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            # Windows makes the pair over TCP, where this buffer would otherwise grow.
            theirs.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            service.gateway.attach(ours, "10.0.0.9")
            theirs.sendall(HELLO + encode(Watch(ann.table.code)))
            await ann.until(lambda: ann.table.scene.watching)
            for _ in range(800):  # some systems buffer far more than was asked for
                await ann.ask(Say("x" * 200), Said)
            await take_turns((ann, bob), "11-15")  # with the clock stopped, so nobody waited
            assert ann.table.scene.watching == 0


async def test_a_slow_reader_gets_every_frame_in_order(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(service.dial) as (ann, _):
        slow = await Link.open(service.dial, "eve")
        await slow.send(Watch(ann.table.code))
        await next_reply(slow, Snapshot)
        lines = [f"{number:0200}" for number in range(1500)]
        for line in lines:
            ann.send(Say(line))
        await trio.sleep(1)
        assert [(await next_reply(slow, Said)).text for _ in lines] == lines
        await slow.close()


async def test_a_client_that_asks_for_more_than_it_reads_is_told_so(
    tmp_path, autojump_clock, monkeypatch
):
    # A slice ends by the real clock, and what has piled up is then sent.
    monkeypatch.setattr("linkcable.server.net.service.TIME_SLICE", 60)
    async with serving(tmp_path, backlog=100) as service:
        first, *_, last = await replies_to(service, HELLO + encode(GetStandings()) * 40)
    assert (type(first), last.reason) == (Welcome, "You asked for more than you read.")


@pytest.mark.skipif(sys.platform == "win32", reason="descriptors have no such limit")
async def test_running_out_of_descriptors_does_not_end_the_server(tmp_path):
    import resource

    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))

    async with serve_process(tmp_path, preexec_fn=few_files) as (server, address):
        async with pair(Dialer(address)) as players, AsyncExitStack() as crowd:
            for _ in range(40):
                await crowd.enter_async_context(await trio.open_tcp_stream(*address))
            await read_until(server.stdout, rb"Cannot accept a connection")
            await take_turns(players, "11-15 22-18")
        link = await link_to(address)
        server.terminate()
        with pytest.raises(LinkError, match="The host has closed the game"):
            await next_reply(link, Lobby)
        assert await server.wait() == 0
        await link.close()


async def test_players_hurried_past_a_crowd_still_hear_only_of_committed_moves(
    tmp_path, monkeypatch
):
    written, write = [], MemoryTransport.write

    def checked(connection, data):
        for reply in reply_decoder().feed(data) if hasattr(connection.receiver, "name") else ():
            if isinstance(reply, Event):
                [stored] = reader.execute(f"SELECT count(*) FROM {ALL_ACTS}").fetchone()
                written.append((connection.receiver.name, reply.fact, stored))
        return write(connection, data)

    monkeypatch.setattr("linkcable.server.table.broadcaster.CROWD", 0)
    monkeypatch.setattr(MemoryTransport, "write", checked)
    async with serving(tmp_path) as service, pair(service.dial) as (ann, bob):
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            async with open_session(service.dial, "cy") as cy:
                await cy.go(Watch(ann.table.code))
                await take_turns((ann, bob), "11-15")
                await cy.until(lambda: cy.table.facts)
    assert written == [(name, "11-15", 1) for name in ("ann", "bob", "cy")]


@pytest.mark.skipif(BestPoller is Poller, reason="only a shared wait has batches")
async def test_a_read_may_close_another_socket_that_was_ready_too():
    pairs, read = [socket.socketpair() for _ in range(2)], []

    def close_all():
        read.append(True)
        for ours, theirs in pairs:
            poller.remove(ours)
            ours.close()
            theirs.close()

    async with trio.open_nursery() as nursery:
        poller = BestPoller(nursery, nursery.cancel_scope.cancel)
        for ours, theirs in pairs:
            theirs.send(b"x")
            poller.add(ours, close_all)
    assert read == [True]
