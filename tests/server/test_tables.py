"""Sitting down, moving, leaving and coming back."""

import pytest

from linkcable.protocol.replies import Listed, Unlisted
from linkcable.protocol.requests import Browse, Claim, Move, Open, Resign, Sit, Start, Watch
from linkcable.protocol.trust import key_of
from linkcable.server.storage.journal import StoredSeat
from tests.referees import RACE, new_secret, play, stored_record


def test_two_terminals_of_one_user_are_two_players_and_a_third_watches(club):
    first, second = club.table("checkers", "ann ann")
    third = club.watcher(first, "ann")
    assert (first.seen.seats, second.seen.seats) == ([0], [1])
    assert (third.seen.names, first.seen.scene.watchers) == (["ann", "ann #2"], ["ann #3"])


@pytest.mark.parametrize(
    ("who", "move", "reason"),
    [
        ("ann", Move(1, 2, "9-13"), "must"),
        ("ann", Move(1, 2, "\x1b[2J"), "Cannot read"),
        ("ann", Move(1, 1, "15x22"), "stale"),
        ("ann", Move(0, 2, "15x22"), "stale"),
        ("bob", Move(1, 2, "18x11"), "not your turn"),
        ("eve", Move(1, 1, "15x22"), "watching"),
    ],
)
def test_a_bad_move_gets_its_reason_and_changes_nothing(club, who, move, reason):
    ann, bob = club.table("checkers")
    guests = {"ann": ann, "bob": bob, "eve": club.watcher(ann)}
    play([ann, bob], "11-15 22-18")
    saved = stored_record(club.referee.journal, ann.seen.code)
    heard = sum(len(guest.heard) for guest in guests.values())
    [refused] = guests[who].ask(move)
    assert reason in refused.reason
    assert (refused.request, refused.number) == ("move", move.number)
    assert sum(len(guest.heard) for guest in guests.values()) == heard + 1
    assert stored_record(club.referee.journal, ann.seen.code) == saved
    ann.move("15x22")


def test_a_late_spectator_sees_the_board_and_the_moves_so_far(club):
    ann, bob = club.table("checkers")
    play([ann, bob], "11-15 22-18 15x22")
    eve = club.watcher(ann)
    assert eve.seen.move_rows == [{0: "11-15", 1: "22-18"}, {0: "15x22"}]
    bob.move("25x18")
    assert str(eve.seen.view) == str(ann.seen.view)


def test_a_player_may_resign_out_of_turn_but_only_once(club):
    ann, bob = club.table("checkers")
    eve = club.watcher(ann)
    assert "watching" in eve.refusal(Resign(1))
    bob.do(Resign(1))
    assert {each.seen.record.result for each in (ann, bob, eve)} == {"ann wins: White resigned"}
    assert ann.refusal(Resign(1)) == "The game is over."


def test_a_colony_player_who_resigns_does_not_end_the_others_game(club):
    ann, bob, cy, di = guests = club.table("colony", "ann bob cy di", size=4, players=4)
    ann.move("a1")
    bob.do(Resign(1))
    play(guests, "d4 a4 a1")
    assert bob.seen.move_rows == [{0: "a1", 2: "d4", 3: "a4"}, {0: "a1"}]
    cy.do(Resign(1))
    di.do(Resign(1))
    assert bob.seen.record.outcome.winner == 0


def test_a_wiped_out_colony_player_stays_to_watch_and_holds_nobody_up(club):
    ann, bob, cy = guests = club.table("colony", "ann bob cy", size=3, players=3)
    play(guests, "a1 a2 c3 a1")
    assert bob.refusal(bob.moving("b2")) == bob.refusal(Claim()) == "You are out."
    cy.move("b2")
    assert str(bob.seen.view) == str(cy.seen.view)
    club.restart()
    ann, cy = ann.back(), cy.back()
    assert not ann.seen.scene.paused


def test_the_lobby_follows_tables_as_they_open_fill_and_close(club):
    eve = club.guest("eve")
    eve.do(Browse())
    ann, bob = club.table("checkers")
    last = [reply for reply in eve.heard if isinstance(reply, Listed)][-1].listing
    assert (last.players, last.stage, last.has_room) == (["ann", "bob"], "playing", False)
    assert "no free seat" in eve.refusal(Sit(last.table, eve.secret))
    ann.leave()
    bob.leave()
    assert eve.heard[-1] == Unlisted(last.table)


def test_only_whoever_opened_a_table_starts_it_and_not_alone(club):
    [ann] = club.table("mines", "ann", players=4)
    assert "needs 2 players" in ann.refusal(Start())
    bob = club.guest("bob")
    bob.do(Sit(ann.seen.code, bob.secret))
    assert "Only the player who opened" in bob.refusal(Start())
    ann.do(Start())
    club.wait(0)
    assert bob.seen.stage == "playing"


@pytest.mark.parametrize("game", ["checkers", "mines"])
def test_repeating_an_open_for_every_seat_cannot_overfill_a_table(club, game):
    ann, bob = club.guest("ann"), club.guest("bob")
    ann.do(Open(game, {}, ann.secret, seats="none"))
    bob.do(Sit(ann.seen.code, bob.secret))
    ann.do(Open(game, {}, ann.secret, seats="all"))
    assert bob.seen.names == ["bob", "ann"]


def test_a_code_is_used_again_only_once_its_table_is_finished_with(club, monkeypatch):
    monkeypatch.setattr("linkcable.server.table.registry.code_of", lambda _: "AAAAAA")
    players, cy = club.table("checkers"), club.guest("cy")
    club.restart()
    assert "code is taken" in cy.refusal(Open("colony", {}, cy.secret))
    ann = players[0].back()
    ann.do(Resign(1))
    assert "code is taken" in cy.refusal(Open("colony", {}, cy.secret))
    ann.leave()
    cy.do(Open("colony", {}, cy.secret))
    assert (cy.seen.kind.name, cy.seen.stage) == ("colony", "waiting")


def test_a_seat_comes_back_by_its_secret_and_never_by_name(club):
    ann, bob = club.table("checkers")
    ann.move("11-15")
    bob.leave()
    assert ann.seen.away == ["bob"]
    impostor = club.guest("bob")
    assert "no free seat" in impostor.refusal(Sit(ann.seen.code, new_secret()))
    assert impostor.ask(Sit(ann.seen.code, new_secret(), returning=True))[0].code == "no_seat"
    bob.back().move("22-18")
    assert ann.seen.away == []


def test_a_game_may_be_claimed_only_after_the_wait(club):
    ann, bob = club.table("checkers")
    bob.leave()
    club.wait(119)
    assert not ann.seen.scene.claimable
    assert "120 s" in ann.refusal(Claim())
    club.wait(1)
    assert ann.seen.scene.claimable
    ann.do(Claim())
    assert bob.back().seen.record.result == "ann wins: White left the game"


def test_coming_back_ends_the_right_to_claim(club):
    ann, bob = club.table("checkers")
    bob.leave()
    club.wait(500)
    bob.back()
    assert not ann.seen.scene.claimable
    assert "Nobody has been away" in ann.refusal(Claim())


def test_after_a_restart_the_wait_starts_afresh_and_its_end_is_announced(club):
    ann, bob = club.table("checkers")
    bob.leave()
    club.restart(downtime=3600)
    ann = ann.back()
    club.wait(119)
    assert not ann.seen.scene.claimable
    club.wait(1)
    assert ann.seen.scene.claimable


def test_a_paused_game_goes_on_once_the_missing_player_has_been_claimed_against(club):
    ann, bob, cy = club.table("colony", "ann bob cy", players=3, clock="1+0")
    ann.move("a1")
    cy.leave()
    club.restart()
    ann, bob = ann.back(), bob.back()
    club.wait(120)
    ann.do(Claim())
    club.wait(60)
    assert bob.seen.record.result == "ann wins: Blue ran out of time"


def test_a_game_that_everyone_left_is_out_of_memory_but_can_be_continued(club):
    ann, bob = club.table("checkers")
    play([ann, bob], "11-15 22-18")
    ann.do(Browse())
    bob.leave()
    assert not club.referee.tables.in_use
    ann.do(Sit(bob.seen.code, ann.secret, returning=True))
    ann.move("15x22")


def test_a_large_crowd_is_counted_without_a_frame_for_each_arrival(club):
    ann, _ = club.table("checkers")
    for _ in range(50):
        club.watcher(ann)
    club.wait(1)
    assert ann.seen.scene.watching == 50
    assert len(ann.heard) < 20


def test_a_fault_at_one_table_touches_no_other_and_its_players_come_back(club, caplog):
    (ann, bob), (cy, _) = club.table("checkers"), club.table("mines", **RACE)
    ann.move("11-15")
    bob.table.match.game.make = None
    assert "fault" in bob.refusal(bob.moving("22-18"))
    assert ann.goodbye.cause == bob.goodbye.cause == "closing"
    assert "A fault at table" in caplog.text
    club.wait(3)
    assert cy.seen.may_move(club.now)
    bob.back().move("22-18")
    assert ann.back().seen.move_rows == [{0: "11-15", 1: "22-18"}]


def test_a_game_that_cannot_be_restored_is_refused_and_harms_nobody(club):
    ann, _ = club.table("checkers")
    club.referee.journal.db._db.execute("UPDATE games SET record = 'garbled'")
    club.restart()
    eve = club.guest("eve")
    assert "is damaged" in eve.refusal(Watch(ann.seen.code))
    eve.do(Browse())


def test_alarms_of_tables_that_have_closed_do_not_pile_up(club):
    kept, _ = club.table("checkers", clock="1+0")
    kept.move("11-15")
    for _ in range(150):
        ann, bob = club.table("colony", clock="999+0")
        ann.move("a1")
        ann.leave()
        bob.leave()
    assert len(club.referee.scheduler._heap) < 100
    club.wait(60)
    assert kept.seen.record


def test_a_seat_can_be_asked_for_by_number_once(club):
    ann, bob, cy = (club.guest(name) for name in ("ann", "bob", "cy"))
    ann.do(Open("colony", {"players": 3}, ann.secret, seat=2))
    for taken in (2, 3):
        assert "is not free" in bob.refusal(Sit(ann.seen.code, bob.secret, seat=taken))
    bob.do(Sit(ann.seen.code, bob.secret))
    cy.do(Sit(ann.seen.code, cy.secret, seat=0))
    assert (ann.seen.names, ann.seen.seats) == (["cy", "bob", "ann"], [2])


def test_a_table_with_reserved_seats_starts_without_its_players_and_admits_only_them(club):
    ann, eve = club.guest("ann"), club.guest("eve")
    seats = [("bob", StoredSeat(key_of(new_secret()))), ("ann", StoredSeat(key_of(ann.secret)))]
    table = club.referee.tables.reserve("AAAAAA", "checkers", {}, seats)
    assert "no free seat" in eve.refusal(Sit(table.code, eve.secret))
    ann.do(Sit(table.code, ann.secret))
    assert (ann.seen.stage, ann.seen.seats, ann.seen.away) == ("playing", [1], ["bob"])
