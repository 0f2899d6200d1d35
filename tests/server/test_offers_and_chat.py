"""Offers, rematches, chat and removal."""

import pytest

from linkcable.protocol.replies import Said
from linkcable.protocol.requests import Answer, Browse, Offer, Open, Remove, Resign, Say, Sit, Watch
from linkcable.server.access import TurnedAway
from tests.referees import RACE, play


def agree(asker, kind, *others):
    asker.do(Offer(kind))
    for other in others:
        other.do(Answer(other.seen.question.id, True))


def chat(guest):
    return [reply.text for reply in guest.heard if isinstance(reply, Said)]


def test_a_draw_needs_the_opponent_and_not_the_offerer_or_a_spectator(club):
    ann, bob = club.table("checkers")
    ann.do(Offer("draw"))
    accept = Answer(bob.seen.question.id, True)
    ann.do(accept)
    assert "not yours" in club.watcher(ann).refusal(accept)
    assert not ann.seen.record
    bob.do(accept)
    assert ann.seen.record.result == "Drawn: by agreement"


def test_an_offer_is_declined_in_words_or_by_moving(club):
    ann, bob = club.table("checkers")
    ann.do(Offer("draw"))
    bob.do(Answer(bob.seen.question.id, False))
    assert (ann.seen.scene.offer, chat(ann)) == (None, ["bob declines the draw."])
    assert "after the next move" in ann.refusal(Offer("draw"))
    ann.move("11-15")
    ann.do(Offer("draw"))
    offer = bob.seen.question
    bob.move("22-18")
    assert "no longer open" in bob.refusal(Answer(offer.id, True))


def test_an_offer_that_makes_no_sense_is_refused(club):
    ann, _ = club.table("colony")
    assert ann.refusal(Offer("draw")) == "Colony has no draws."
    assert "no move to take back" in ann.refusal(Offer("takeback"))
    assert "finished game" in ann.refusal(Offer("rematch"))


def test_a_takeback_undoes_the_askers_last_move_for_good(club):
    ann, bob = club.table("checkers")
    play([ann, bob], "11-15 22-18 15x22 25x18")
    late = ann.moving("8-11")
    agree(ann, "takeback", bob)
    assert "stale" in ann.refusal(late)
    club.restart()
    assert "stale" in ann.back().refusal(late)
    assert bob.back().seen.move_rows == [{0: "11-15", 1: "22-18"}]


def test_a_takeback_among_three_needs_them_all(club):
    ann, bob, cy = club.table("colony", "ann bob cy", players=3)
    ann.move("a1")
    agree(ann, "takeback", bob)
    assert ann.seen.facts
    cy.do(Answer(cy.seen.question.id, True))
    assert not ann.seen.facts


def test_a_rematch_swaps_sides_and_keeps_the_score_across_a_restart(club):
    ann, bob = club.table("checkers")
    bob.do(Resign(1))
    agree(bob, "rematch", ann)
    assert (ann.seen.names, ann.seen.seats) == (["bob", "ann"], [1])
    assert "stale" in bob.refusal(Resign(1))
    club.restart()
    ann, bob = ann.back(), bob.back()
    agree(ann, "draw", bob)
    assert [(e.name, e.half_points) for e in bob.seen.scene.players] == [("bob", 1), ("ann", 3)]


def test_at_one_keyboard_black_is_still_black_in_a_rematch(club):
    ann = club.guest("ann")
    ann.do(Open("checkers", {}, ann.secret, seats="all"))
    ann.do(Resign(1))
    ann.do(Offer("rematch"))
    assert (ann.seen.round, ann.seen.names) == (2, ["Black", "White"])


def test_a_race_is_rerun_on_a_new_board_without_those_who_left(club):
    ann, bob, cy = club.table("mines", "ann bob cy", **RACE | {"players": 3})
    for each in (bob, cy):
        each.do(Resign(1))
    first = ann.seen.record.setup
    bob.leave()
    agree(ann, "rematch", cy)
    club.wait(0)
    cy.do(Resign(2))
    assert ann.seen.names == ["cy", "ann"]
    assert ann.seen.record.setup != first


def test_spectators_talk_is_kept_from_the_players_until_the_game_is_over(club):
    ann, bob = club.table("checkers")
    eve, lou = club.watcher(ann), club.guest("lou")
    lou.do(Browse())
    eve.do(Say("play 11-15"))
    ann.do(Say("hello"))
    lou.do(Say("anyone?"))
    assert (chat(bob), chat(eve), chat(lou)) == (["hello"], ["play 11-15", "hello"], ["anyone?"])
    bob = bob.back()
    assert [line.text for line in bob.seen.chat] == ["hello"]
    ann.do(Resign(1))
    eve.do(Say("pity"))
    assert chat(bob) == ["pity"]


def test_names_and_chat_cannot_steer_a_terminal(club):
    nasty = "\x1b[2Ja\x9b\u202e\r\nb" + "\u0301" * 50
    ann, bob = club.guest(nasty), club.guest("bob")
    for each in (ann, bob):
        each.do(Browse())
    ann.do(Say(nasty))
    assert bob.heard[-1] == Said(*["[2Ja b" + "\u0301" * 8] * 2)
    assert "1 to 200 characters" in ann.refusal(Say("\x1b\x07"))


def test_whoever_opened_a_table_removes_a_spectator_for_good_but_not_an_opponent(club):
    ann, bob = club.table("checkers")
    eve = club.watcher(ann, address="10.0.0.9")
    assert "Only a host, or whoever opened" in bob.refusal(Remove("eve"))
    assert "Only a host can remove a player" in ann.refusal(Remove("bob"))
    assert "nobody called" in ann.refusal(Remove("ann"))
    ann.do(Remove("eve"))
    assert (eve.goodbye, eve.table, bob.seen.scene.watchers) == (None, None, [])
    assert eve.heard[-1] == Said("", "ann has removed you from the table.", announced=True)
    assert "been removed" in club.guest("eva", "10.0.0.9").refusal(Watch(ann.seen.code))


def test_a_player_removed_by_the_host_loses_the_game_and_the_seat_and_is_banned(club):
    host, bob = club.guest("host", None), club.guest("bob", "10.0.0.9")
    host.do(Open("checkers", {}, host.secret))
    bob.do(Sit(host.seen.code, bob.secret))
    host.do(Remove("bob"))
    assert host.seen.record.outcome.winner == 0
    assert club.guest("bob").ask(Sit(host.seen.code, bob.secret, True))[0].code == "no_seat"
    with pytest.raises(TurnedAway, match="removed"):
        club.referee.access.enter("10.0.0.9")


def test_removing_someone_on_this_machine_shuts_no_other_terminal_out(club):
    host, eve = club.guest("host", None), club.guest("eve")
    eve.do(Browse())
    host.do(Remove("eve"))
    assert eve.goodbye
    club.referee.access.enter(eve.address)


def test_the_host_can_remove_its_own_computer_and_nobody_can_remove_the_host(club):
    [ann] = club.table("colony", "ann", players=4)
    host, computer = club.guest("host", None), club.guest("CPU 3", None)
    for each in (host, computer):
        each.do(Sit(ann.seen.code, each.secret))
    assert "who is a host" in ann.refusal(Remove("host"))
    host.do(Remove("CPU 3"))
    assert ann.seen.names == ["ann", "host"]
