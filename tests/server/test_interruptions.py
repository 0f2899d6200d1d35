"""A referee that stops, is killed or sleeps gives nobody an advantage, and loses nothing."""

import pytest
import trio

from linkcable.client.session.session import open_session
from linkcable.protocol.replies import Snapshot
from linkcable.protocol.requests import Answer, Claim, Move, Offer, Open, Remove, Sit
from tests.referees import (
    RACE,
    Link,
    dial_from,
    hidden_cells,
    new_secret,
    next_reply,
    serving,
)


@pytest.mark.parametrize("restarts", [1, 3])
def test_a_kill_gives_back_only_the_time_since_the_last_heartbeat(club, restarts):
    ann, bob = club.table("checkers", clock="1+0")
    ann.move("11-15")
    for _ in range(restarts):
        club.wait(15)
        club.now += 0.9
        club.restart(downtime=500)
        ann, bob = ann.back(), bob.back()
    assert bob.clocks() == [60_000, 60_000 - 15_000 * restarts]


async def test_a_clean_stop_gives_back_nothing(tmp_path, autojump_clock):
    async with serving(tmp_path) as service:
        links = []
        for name in ("ann", "bob"):
            links.append(await Link.open(service.dial, name))
        await links[0].send(Open("checkers", {"clock": "1+0"}, secret := new_secret()))
        code = (await next_reply(links[0], Snapshot)).table
        await links[1].send(Sit(code, new_secret()))
        await next_reply(links[1], Snapshot)
        await links[0].send(Move(1, 1, "11-15"))
        await trio.sleep(2.75)
    async with serving(tmp_path) as service, open_session(service.dial, "ann") as ann:
        await ann.go(Sit(code, secret, returning=True))
        assert ann.table.view.time_left(1, ann.table.at(trio.current_time())) == 57_250
    for link in links:
        await link.close()


def test_nobody_can_be_claimed_against_for_being_cut_off_by_a_stop(club):
    ann, _ = club.table("checkers")
    club.restart()
    ann = ann.back()
    club.wait(3600)
    assert not ann.seen.scene.claimable
    assert "Nobody has been away" in ann.refusal(Claim())


def test_a_link_that_a_sleeping_referee_lost_costs_no_claim_and_no_time(club):
    ann, bob = club.table("checkers", clock="1+0")
    ann.move("11-15")
    club.referee.interrupted(club.now)
    bob.leave()
    club.wait(3600)
    assert "Nobody has been away" in ann.refusal(Claim())
    bob = bob.back()
    assert bob.clocks() == [60_000, 60_000]
    bob.leave()
    club.wait(20)
    assert ann.clocks() == [60_000, 40_000]


async def test_a_game_whose_referee_was_suspended_sets_no_best_time(tmp_path, autojump_clock):
    async with serving(tmp_path) as service, open_session(service.dial, "ann") as ann:
        await ann.go(Open("mines", {"players": 1}, new_secret()))
        await ann.until(lambda: ann.table.stage == "playing")
        game = service.referee.tables.in_use[ann.table.code].match.game
        for mine in game.mines:
            ann.move("f" + game.grid.name(mine))
        await trio.sleep(1.5)
        autojump_clock.jump(5)
        ann.move("finish")
        await ann.until(lambda: ann.table.record)
        assert (ann.table.record.outcome.winner, ann.table.record.outcome.times) == (0, ())


async def test_racers_keep_their_waiting_table_while_the_host_sleeps(tmp_path, autojump_clock):
    async with (
        serving(tmp_path) as service,
        open_session(dial_from(service, "10.0.0.1"), "ann") as ann,
        open_session(dial_from(service, "10.0.0.2"), "bob") as bob,
    ):
        await ann.go(Open("mines", {}, new_secret()))
        await bob.go(Sit(ann.table.code, new_secret()))
        opener = ann.dial

        async def slowly():
            await trio.sleep(3)
            return await opener()

        ann.dial = slowly
        autojump_clock.jump(30)
        await bob.until(lambda: bob.trouble)
        await trio.sleep(20)
        assert ann.table.names == bob.table.names == ["ann", "bob"]
        assert bob.table.away == []


def test_a_seat_kept_for_someone_cut_off_is_freed_if_they_stay_away(club):
    ann, bob = club.table("mines")
    club.referee.interrupted(club.now)
    bob.leave()
    assert ann.seen.names == ["ann", "bob"]
    club.wait(121)
    assert ann.seen.names == ["ann"]
    club.referee.interrupted(club.now)
    ann.leave()
    club.wait(121)
    assert not club.referee.tables.in_use


def test_an_answer_from_before_a_restart_accepts_no_offer_made_after_it(club):
    ann, bob = club.table("checkers")
    ann.move("11-15")
    ann.do(Offer("draw"))
    accept = Answer(bob.seen.question.id, True)
    club.restart()
    ann, bob = ann.back(), bob.back()
    ann.do(Offer("takeback"))
    assert bob.ask(accept)[-1].code == "stale"


def test_a_removed_player_stays_removed_after_a_restart(club):
    ann, bob = club.table("colony", players=3)
    host = club.guest("host", None)
    host.do(Sit(code := ann.seen.code, host.secret))
    host.do(Remove("bob"))
    club.restart()
    assert club.guest("bob").ask(Sit(code, bob.secret, returning=True))[0].code == "no_seat"


def test_a_refused_move_leaves_a_race_paused_and_a_good_one_starts_it(club):
    ann, _ = club.table("mines", **RACE)
    club.wait(4)
    club.restart()
    ann = ann.back()
    assert "already open" in ann.refusal(
        ann.moving(ann.seen.view.grid.name(ann.table.match.game.spare))
    )
    assert ann.table.match.paused
    ann.move(hidden_cells(ann, mined=False)[0])
    assert not ann.seen.scene.paused
