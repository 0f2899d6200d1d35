"""Nonsense for each side of the wire. The tests take a short dose, and bench.soak a long."""

from collections import Counter
from contextlib import closing, suppress
from random import Random

import msgpack
import trio
import trio.testing
from msgspec import to_builtins

from linkcable.client.app.boards.catalog import model_for
from linkcable.client.errors import LinkError
from linkcable.client.session.session import open_session
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.layout import draw_table
from linkcable.engine.catalog import GAMES
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from linkcable.protocol import requests as r
from linkcable.protocol.framing import ProtocolError, encode, reply_decoder, request_decoder
from linkcable.protocol.replies import Ended, Snapshot
from tests.random_games import random_options
from tests.referees import (
    PATIENCE,
    RACE,
    Club,
    Guest,
    dial_from,
    faults_are_fatal,
    new_secret,
    pair,
    play,
    serving,
    sweep,
)

ODDITIES = (
    *(
        None,
        True,
        False,
        0,
        1,
        2,
        3,
        -1,
        9,
        255,
        2**31,
        2**53,
        2**64 - 1,
        -(2**63),
        0.5,
        float("nan"),
    ),
    *(
        "",
        " ",
        "\x00",
        "\x1b[2J",
        "é" * 300,
        "\u202e",
        "٣",
        "²",
        "a1",
        "f",
        "11-15",
        "1x1",
        "9" * 900,
    ),
    *("checkers", "colony", "Minesweeper", "all", "none", "over", "playing", "waiting", "retire"),
    *(
        "B:W:B",
        "W:WK1:B32",
        "0.001+0",
        "pause",
        "resume",
        "finish",
        b"\xff",
        [],
        [[]],
        {},
        {"a": 1},
    ),
)


def mangled(value, rng):
    """Plain data with one part, at any depth, changed, dropped or added."""
    if not (value and isinstance(value, list | tuple | dict)) or rng.random() < 0.05:
        return rng.choice(ODDITIES)
    value = dict(value) if isinstance(value, dict) else list(value)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (luck := rng.random()) < 0.1:
        del value[key]
    elif luck < 0.2 and isinstance(value, list):
        value.insert(key, rng.choice([value[key], *ODDITIES]))
    else:
        value[key] = mangled(value[key], rng)
    return value


def framed(body):
    return len(body).to_bytes(4) + body


def mangled_frame(message, rng):
    return framed(msgpack.packb(mangled(to_builtins(message), rng)))


def transcripts(folder):
    """All that players and spectators hear in a game of each kind."""
    with closing(Club(folder, station="transcripts")) as club:
        tables = [club.table("checkers", clock="1+1"), club.table("colony", size=2)]
        tables.append(club.table("mines", **RACE, open_boards=True))
        watchers = [club.watcher(guests[0]) for guests in tables]
        play(tables[0], "11-15 22-18 15x22")
        play(tables[1], "a1 b2 a1")
        club.wait(3)
        sweep(tables[2][0])
        watchers += [club.watcher(guests[0]) for guests in tables]
        tables[0][0].do(r.Offer("draw"))
        for _, bob in tables:
            bob.do(r.Say("well played"))
            bob.ask(r.Resign(1))
        for request in (r.Browse(), r.GetStandings(), r.GetHistory(), r.GetRecord(1)):
            watchers[0].do(request)
        return [guest.heard for guest in [*watchers, *(guests[0] for guests in tables)]]


def fuzz_decoders(folder, seed, inputs):
    """Bytes give messages or a ProtocolError, and nothing else."""
    rng, tally = Random(seed), Counter()
    requests = [r.Hello(1, "ann"), r.Move(1, 1, "a1"), r.Open("mines", RACE, new_secret())]
    replies = [reply for heard in transcripts(folder) for reply in heard]
    for _ in range(inputs):
        message = rng.choice(rng.choice([requests, replies]))
        body = bytearray(encode(message)[4:])
        for _ in range(rng.randrange(4)):
            at, size = rng.randrange(len(body) + 1), rng.randrange(3)
            header = rng.choice([b"\x91", b"\x81", b"\xdc\xff\xff", b"\xdb\xff\xff\xff\xff"])
            nested = header * rng.choice([1, 1, 1, 40, 1300])
            body[at : at + size] = nested if rng.random() < 0.1 else rng.randbytes(size)
        data = framed(body) if rng.random() < 0.95 else bytes(body)
        decoder = request_decoder(4096) if message in requests else reply_decoder()
        cut = rng.randrange(len(data) + 1)
        try:
            tally["read"] += len([*decoder.feed(data[:cut]), *decoder.feed(data[cut:])])
        except ProtocolError:
            tally["refused"] += 1
    return tally


def _likely_request(guest, guests, rng):
    """Something that a client in this guest's place might really say, so that games get far."""
    table, other = guest.seen, rng.choice(guests)
    if not guest.name:
        name, secret = rng.choice(["ann", "bob", "Zoë"]), rng.choice(["", "a" * 16, "b" * 16])
        return r.Hello(r.VERSION, name, "", False, secret, rng.randrange(4), 0, rng.random() < 0.7)
    if table and table.stage == "playing" and table.seats and rng.random() < 0.85:
        if table.kind.sides:
            return guest.moving(rng.choice(table.view.moves()))
        cell = table.view.grid.name(rng.choice(table.view.grid.cells))
        return guest.moving(rng.choice([cell] * 6 + [f"f{cell}", "pause", "resume", "finish"]))
    if table and table.seats and rng.random() < 0.8:
        offer = table.scene.offer.id if table.scene.offer else 0
        answer = r.Answer(offer, rng.random() < 0.8)
        offers = [r.Offer(kind) for kind in ("draw", "takeback", "rematch")]
        offers.append(r.Offer("rematch", game=rng.choice(list(GAMES)), options={}))
        return rng.choice([*offers, answer, answer, r.Start(), r.Claim(), r.Resign(table.round)])
    game, code = (
        rng.choice(["checkers", "colony", "mines"]),
        other.seen.code if other.seen else "X",
    )
    secret = rng.choice([guest.secret, other.secret, new_secret()])
    seats = rng.choice(["one", "one", "one", "all", "none"])
    action = rng.choice([*["start"] * 8, "pause", "resume", "end", "remove"])
    return rng.choice(
        [
            r.OpenTournament(game, {}, rng.randrange(4), rng.randrange(3)),
            *[r.Enter(secret, rng.choice([None, None, True, False]))] * 2,
            r.Organise(action, other.name),
            rng.choice([r.Correct(1, other.name, rng.randrange(4)), r.Announce("hi")]),
            rng.choice(
                [r.PlayAnyone(secret), r.Decline(code), r.Release(other.name), r.WatchAll()]
            ),
            r.Open(game, {}, secret, rival=other.name),
            r.Open(game, random_options(rng, game), secret, rng.random() < 0.2, seats),
            *[r.Sit(code, secret, rng.random() < 0.2)] * 6,
            *(r.Watch(code), r.Browse(), r.Say("hi"), r.Remove(other.name), r.Pong()),
            rng.choice([r.GetStandings(), r.GetHistory("a"), r.GetRecord(rng.randrange(99))]),
        ]
    )


def _check_record(record):
    times = [act.at for act in record.acts]
    assert times == sorted(times)
    [entry] = read_records(write_record(record))
    assert (entry.error, entry.record) == (None, record)


def fuzz_referee(folder, seed, inputs):
    """The referee hits no fault, and all that it says makes sense to a client."""
    rng, tally, guests = Random(seed), Counter(), []
    with closing(Club(folder, claim=20, tables=5)) as club, faults_are_fatal():
        for _ in range(inputs):
            while len(guests) < 8:
                guests.append(Guest(club, rng.choice([None, "127.0.0.1", "10.0.0.1", "10.0.0.2"])))
                guests[-1].secret = rng.choice(guests).secret
            movers = [each for each in guests if each.seen and each.seen.may_move(club.now)]
            guest = rng.choice(movers if movers and rng.random() < 0.4 else guests)
            request = _likely_request(guest, guests, rng)
            frame = mangled_frame(request, rng) if rng.random() < 0.3 else encode(request)
            with suppress(ProtocolError):
                for each in request_decoder(4096).feed(frame):
                    for reply in guest.ask(each):
                        tally[type(reply).__name__] += 1
                        if isinstance(reply, Snapshot) and isinstance(each, r.Open | r.Sit):
                            guest.secret = each.secret
                        elif isinstance(reply, Ended):
                            _check_record(reply.record)
            guest.heard, guest.received = [], b""
            if (luck := rng.random()) < 0.01:
                guest.leave()
            elif luck < 0.011:
                club.restart(downtime=5)
                guests = [e.back() for e in guests if e.table and e.table.match and e.seats]
            elif luck < 0.2:
                club.wait(rng.expovariate(1))
            guests = [each for each in guests if not each.goodbye]
    return tally


async def _babble(stream, rng, tally):
    """One link's requests, some mangled, and at times bytes that are no TLS record."""
    secret = new_secret()
    requests = [r.Open("colony", {"size": 2}, secret, False, "all"), r.PlayAnyone(secret)]
    requests += [r.Browse(), r.Say("hi"), r.Resign(1), r.GetStandings(), r.WatchAll()]
    said = [r.Hello(r.VERSION, "eve"), *rng.choices([*requests, r.Move(1, 1, "a1")], k=9)]
    frames = [mangled_frame(each, rng) if rng.random() < 0.1 else encode(each) for each in said]
    data, decoder = b"".join(frames), reply_decoder()
    cut = rng.randrange(len(data))
    with suppress(trio.BrokenResourceError):
        await stream.send_all(data[:cut])
        if rng.random() < 0.2:
            await stream.transport_stream.send_all(rng.randbytes(rng.randint(1, 40)))
            tally["corrupt records"] += 1
        await stream.send_all(data[cut:])
        await stream.transport_stream.send_eof()
        async for received in stream:
            tally.update(type(reply).__name__ for reply in decoder.feed(received))
    await trio.aclose_forcefully(stream)


async def fuzz_tls(folder, seed, links):
    """Nonsense on encrypted links causes no fault, and a game beside it goes on."""
    rng, tally = Random(seed), Counter()
    with faults_are_fatal():
        async with serving(folder) as service:
            dial = dial_from(service, "10.0.0.1", tls=True)
            async with pair(dial) as (ann, bob):
                for _ in range(links):
                    with trio.fail_after(PATIENCE):
                        await _babble(await dial(), rng, tally)
                ann.move("11-15")
                await bob.until(lambda: bob.table.moves == 1)
    return tally


def _draw(session):
    if table := session.table:
        model, canvas = model_for(table), Canvas.blank(80, 24, trio.current_time(), False)
        model.status(canvas.now), model.actions()
        draw_table(canvas, model)


def _look_at(session):
    """What a screen would ask of a session."""
    if table := session.table:
        now = trio.current_time()
        str(table.view), table.title, table.may_move(now), table.question, table.away
        table.view.summary(table.names, table.at(now)) if table.stage != "waiting" else None
        [table.words(line) for line in table.lines]
        assert table.kind in GAMES.values()
        assert not table.record or write_record(table.record)


async def _hear_out(data):
    """Gives the reason why the session ended."""
    ours, theirs = trio.testing.memory_stream_pair()
    await theirs.send_all(data)
    await theirs.send_eof()

    async def dial():
        return ours

    try:
        async with open_session(dial, "ann") as session:
            session.listeners.append(lambda reply: reply and _look_at(session))
            await session.until(lambda: session.trouble)
            _draw(session)
            return session.trouble.cause
    except LinkError as error:
        return error.cause


def fuzz_client(folder, seed, inputs):
    """A client takes in what a host says, or gives the host up. It never fails in another way."""
    rng, tally, heard = Random(seed), Counter(), transcripts(folder)

    async def main():
        while tally["messages"] < inputs:
            replies = rng.choice(heard)
            frames = [encode(reply) for reply in replies]
            at = rng.randrange(len(frames))
            stray = encode(rng.choice(rng.choice(heard)))
            frames[at] = mangled_frame(replies[at], rng) if rng.random() < 0.8 else stray
            tally[await _hear_out(b"".join(frames[: at + 4]))] += 1
            tally["messages"] += at + 1

    trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    return tally
