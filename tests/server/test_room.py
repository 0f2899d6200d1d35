"""Many people at one server: finding each other, large races, and walls."""

from linkcable.client.session.machine import SessionMachine
from linkcable.protocol.replies import Challenged, People, Said
from linkcable.protocol.requests import (
    Answer,
    Browse,
    Decline,
    Hello,
    Offer,
    Open,
    PlayAnyone,
    Resign,
    Say,
    Sit,
    Start,
    WatchAll,
)
from tests.referees import RACE, hidden_cells


def last(guest, kind):
    return next(each for each in reversed(guest.heard) if isinstance(each, kind))


def test_the_lobby_lists_who_is_here_and_what_they_are_doing(club):
    lou = club.guest("lou", news=True)
    lou.do(Browse())
    ann, bob = club.table("checkers")
    club.watcher(ann)
    club.table("colony", "cy")
    bob.leave()
    club.wait(1)
    people = {each.name: each.doing for each in last(lou, People).people}
    assert people == {"lou": "free", "ann": "playing", "eve": "watching", "cy": "waiting"}


def test_a_challenge_keeps_the_seat_until_it_is_declined(club):
    ann, bob, cy = (club.guest(name, news=True) for name in ("ann", "bob", "cy"))
    assert "Nobody else here" in ann.refusal(Open("colony", {}, ann.secret, rival="ann"))
    ann.do(Open("colony", {}, ann.secret, rival="BOB"))
    table = last(bob, Challenged).listing
    assert not table.has_room
    assert "kept for bob" in cy.refusal(Sit(table.table, cy.secret))
    bob.do(Decline(table.table))
    assert "bob declines" in last(ann, Said).text
    cy.do(Sit(table.table, cy.secret))
    assert "middle of a game" in bob.refusal(Open("colony", {}, bob.secret, rival="cy"))


def test_everyone_who_asks_to_play_anyone_gets_a_seat_and_may_ask_twice(club):
    club.table("checkers", "hermit", private=True)
    guests = [club.guest(name) for name in "abcde"]
    for guest in [*guests, guests[-1]]:
        guest.do(PlayAnyone(guest.secret))
    assert [each.seen.names for each in guests[::2]] == [["a", "b"], ["c", "d"], ["e"]]


def test_what_the_host_says_in_the_lobby_reaches_every_table(club):
    ann, _ = club.table("checkers")
    club.guest("host", None).do(Say("Pizza is here"))
    assert ann.heard[-1] == Said("host", "Pizza is here", announced=True)


def test_two_players_change_game_together_and_keep_their_spectator(club):
    ann, bob = club.table("checkers")
    eve = club.watcher(ann)
    bob.do(Resign(1))
    assert "not for the 2" in ann.refusal(Offer("rematch", "colony", {"players": 3}))
    ann.do(Offer("rematch", "colony", {"size": 3}))
    assert bob.seen.question.game == "Colony size 3"
    bob.do(Answer(bob.seen.question.id, True))
    club.restart()
    bob.back().move("a1")
    assert eve.seen.kind.name == "colony"


def finished_race(club):
    racers = club.table("mines", "ann bob cy di", **RACE | {"players": 4})
    for each in racers[1:]:
        each.do(Resign(1))
    racers[0].do(Offer("rematch"))
    return racers


def test_one_no_and_one_who_leaves_do_not_cancel_the_others_rematch(club):
    ann, bob, cy, di = finished_race(club)
    bob.do(Answer(offer := bob.seen.question.id, False))
    assert not bob.seen.question
    cy.do(Answer(offer, True))
    di.leave()
    club.wait(0)
    assert (sorted(ann.seen.names), bob.seen.stage, bob.seen.seats) == (
        ["ann", "cy"],
        "playing",
        [],
    )


def test_a_rematch_can_be_started_without_those_who_do_not_answer(club):
    ann, bob, *_ = finished_race(club)
    assert "needs 2 players" in ann.refusal(Start())
    bob.do(Answer(bob.seen.question.id, True))
    ann.do(Start())
    club.wait(0)
    assert (sorted(ann.seen.names), ann.seen.scene.watching) == (["ann", "bob"], 2)


def test_64_race_and_each_hears_of_every_other(club):
    racers = club.table(
        "mines", " ".join(f"r{n}" for n in range(64)), size="9x9", mines=25, players=64
    )
    club.wait(3)
    racers[63].move(hidden_cells(racers[63], mined=False)[0])
    club.wait(0.2)
    assert {each.seen.view.lanes()[0].seat for each in racers} == {63}


def test_a_wall_follows_every_public_table_and_is_no_spectator(club):
    ann, bob = club.table("checkers")
    ann.move("11-15")
    club.table("colony", private=True)
    wall = club.guest("wall")
    wall.do(WatchAll())
    racer, _ = club.table("mines", **RACE)
    club.wait(3)
    racer.move(hidden_cells(racer, mined=False)[0])
    bob.move("22-18")

    def boards():
        machine = SessionMachine(Hello(1, "wall"))
        machine.connected()
        machine.receive(wall.received, 0)
        return machine.room.boards

    checkers, race = boards().values()
    assert (str(checkers.view), ann.seen.scene.watching) == (str(ann.seen.view), 0)
    assert race.view.lanes() == racer.seen.view.lanes()
    assert set(race.view.sweepers[0].visible) == {-1}
    ann.leave()
    bob.leave()
    assert list(boards()) == [race.code]
