"""Faults that other game servers have shipped."""

import sqlite3
from contextlib import closing

import trio

from linkcable.client.session.session import open_session
from linkcable.engine.mines.grid import HIDDEN
from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Event, Refused, Snapshot
from linkcable.protocol.requests import VERSION, Answer, Claim, Hello, Offer, Open, Sit
from tests.referees import (
    ALL_ACTS,
    RACE,
    Link,
    dial_from,
    link_to,
    new_secret,
    next_reply,
    pair,
    play,
    serving,
    serving_tcp,
    stored_record,
)


def test_no_mine_is_sent_to_a_client_not_even_in_the_first_state(club):
    one, other = (club.table("mines", "ann", players=1)[0] for _ in range(2))
    assert one.table.match.game.mines != other.table.match.game.mines
    assert one.received.replace(one.seen.code.encode(), other.seen.code.encode()) == other.received
    assert set(one.seen.view.sweepers[0].visible) == {HIDDEN}


async def test_simultaneous_moves_are_all_kept(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, pair(service.dial, game="mines", **RACE) as racers:
        await trio.sleep(4)
        view = racers[0].table.view
        flag = "f" + view.grid.name(view.sweepers[0].visible.index(HIDDEN))
        for racer in racers * 25:
            racer.move(flag)
        await trio.sleep(1)
        acts = stored_record(service.referee.journal, racers[0].table.code).acts
        assert sorted(act.seat for act in acts if act.kind == "move") == [0] * 25 + [1] * 25


async def test_simultaneous_joins_do_not_overwrite_each_other(tmp_path):
    async with (
        serving_tcp(tmp_path) as (service, address),
        open_session(service.dial, "ann") as ann,
    ):
        await ann.go(Open("colony", {"players": 4}, new_secret()))
        links = [await link_to(address) for _ in range(6)]
        async with trio.open_nursery() as nursery:
            for link in links:
                nursery.start_soon(link.send, Sit(ann.table.code, new_secret()))
        answers = [await next_reply(link, Snapshot | Refused) for link in links]
        assert sorted(e.seats for e in answers if isinstance(e, Snapshot)) == [[1], [2], [3]]
        for link in links:
            await link.close()


def test_nothing_public_or_stored_takes_a_seat(club):
    ann, bob = club.table("checkers")
    bob.leave()
    eve = club.watcher(ann, "bob")
    stored = ann.table.seating.seats[1].stored.key
    for guess in ("bob".ljust(16), ann.seen.code * 3, club.referee.journal.id, stored):
        assert "no free seat" in eve.refusal(Sit(ann.seen.code, guess))


def test_a_wrong_secret_does_not_cancel_the_real_players_grace(club):
    ann, bob = club.table("checkers")
    bob.leave()
    club.wait(100)
    for _ in range(20):
        club.guest("bob").refusal(Sit(ann.seen.code, new_secret(), returning=True))
    assert "Nobody has been away" in ann.refusal(Claim())
    assert bob.back().seen.seats == [1]


def test_a_player_is_back_before_the_dead_socket_is_noticed(club):
    ann, bob = club.table("checkers")
    ann.back().move("11-15")
    assert "taken up from another terminal" in ann.goodbye.reason
    assert bob.seen.away == []


async def test_a_drop_at_any_byte_of_the_handshake_leaves_no_ghost(tmp_path, autojump_clock):
    async with (
        serving(tmp_path, per_address=1) as service,
        open_session(service.dial, "ann") as ann,
    ):
        await ann.go(Open("colony", {"players": 3}, new_secret()))
        data = encode(Hello(VERSION, "eve")) + encode(Sit(ann.table.code, new_secret()))
        for cut in range(len(data) + 1):
            async with await dial_from(service, "10.0.0.9")() as stream:
                await stream.send_all(data[:cut])
            await trio.sleep(0.01)
            assert (ann.table.names, len(service.connections)) == (["ann"], 1)
        await (await Link.open(dial_from(service, "10.0.0.9"), "eve")).close()


def test_one_player_cannot_sit_twice_in_one_match(club):
    [ann] = club.table("colony", "ann", players=3)
    ann.do(Sit(ann.seen.code, ann.secret))
    assert "already have a seat" in ann.refusal(Sit(ann.seen.code, new_secret()))
    twin = club.guest("ann")
    twin.do(Sit(ann.seen.code, ann.secret))
    assert twin.seen.names == ["ann"]


async def test_a_move_that_anyone_has_seen_is_already_on_disk(tmp_path, autojump_clock):
    def look(reply):
        if isinstance(reply, Event):
            with closing(sqlite3.connect(tmp_path / "games.db")) as db:
                on_disk.extend(db.execute(f"SELECT text FROM {ALL_ACTS}"))

    on_disk = []
    async with serving(tmp_path) as service, pair(service.dial) as (ann, bob):
        bob.listeners.append(look)
        ann.move("11-15")
        await bob.until(lambda: bob.table.facts)
    assert on_disk == [("11-15",)]


def test_a_queued_move_does_not_land_on_a_later_turn_after_a_reconnect(club):
    ann, bob = club.table("colony")
    ann.do(queued := ann.moving("a1"))
    play([ann, bob], "c3")
    club.restart()
    assert "stale" in ann.back().refusal(queued)


def test_an_answer_to_a_takeback_cannot_accept_a_draw_put_in_its_place(club):
    ann, bob = club.table("checkers")
    ann.move("11-15")
    ann.do(Offer("takeback"))
    accept = Answer(bob.seen.question.id, True)
    ann.do(Offer("draw"))
    assert "no longer open" in bob.refusal(accept)
    assert (bob.seen.stage, len(bob.seen.facts)) == ("playing", 1)
