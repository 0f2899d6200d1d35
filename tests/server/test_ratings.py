from itertools import combinations
from random import Random

import pytest

from linkcable.engine.places import places
from linkcable.engine.steps import finished
from linkcable.protocol.requests import Answer, GetStandings, Offer, Open, Release, Resign, Sit
from linkcable.server.storage.evenings import GAP
from linkcable.server.storage.ratings import Skill, rate
from tests.referees import RACE, hidden_cells, play, sweep


def seated(club, game, *hellos, private=False, **options):
    first, *others = guests = [club.guest(name, **hello) for name, hello in hellos]
    first.do(Open(game, options, first.secret, private))
    for guest in others:
        guest.do(Sit(first.seen.code, guest.secret))
    club.wait(0)
    return guests


def owner(name, terminal=0):
    return name, {"secret": f"{name}'s secret", "terminal": terminal}


def standings(club):
    return {each.name: each for each in club.guest("lou").do(GetStandings())[0].results}


def win(club, winner="ann", loser="bob"):
    players = seated(club, "checkers", owner(winner), owner(loser))
    play(players, "11-15 22-18")
    players[1].do(Resign(1))


def test_tonight_runs_until_play_has_stopped_for_hours(club):
    win(club)
    assert [(e.points, e.today, e.rating) for e in standings(club).values()] == [
        (1, 1, 1605),
        (0, 0, 1395),
    ]
    for _ in range(4):  # which crosses a midnight, or ends just before one
        club.wait(GAP - 600)
        win(club)
    assert standings(club)["ann"].today == 5
    club.wait(GAP)
    assert standings(club)["ann"].today is None
    win(club)
    assert (standings(club)["ann"].points, standings(club)["ann"].today) == (6, 1)


def test_tonights_leader_has_a_row_among_any_number_of_older_ones(club, monkeypatch):
    monkeypatch.setattr("linkcable.server.storage.standings.MOST_PLAYERS", 1)
    win(club)
    win(club)
    club.wait(GAP)
    win(club, "cy", "di")
    assert [(name, e.today) for name, e in standings(club).items()] == [
        ("ann", None),
        ("cy", 1),
        ("di", 0),
    ]


def test_a_game_is_rated_only_once_each_side_has_moved(club):
    ann, bob = seated(club, "checkers", owner("ann"), owner("bob"))
    ann.move("11-15")
    bob.do(Resign(1))
    assert [(e.points, e.rating) for e in standings(club).values()] == [(1, None), (0, None)]


def test_a_races_places_count_and_rate_those_who_moved(club):
    racers = map(owner, ("ann", "bob", "cy"))
    ann, bob, _ = seated(club, "mines", *racers, **RACE | {"players": 3, "mines": 20})
    club.wait(3)
    bob.move(hidden_cells(bob, mined=False)[0])
    sweep(ann)
    club.wait(60)
    assert [(name, each.points, each.rating) for name, each in standings(club).items()] == [
        ("ann", 1, 1605),
        ("bob", 0.5, 1395),
        ("cy", 0, None),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_among_equals_a_better_place_gets_a_better_rating_and_a_shared_one_the_same(seed):
    rng = Random(seed)
    ranks = (
        places([rng.randrange(5) for _ in range(rng.randrange(2, 13))]) if seed else [1, 2, 2, 4]
    )
    rated = zip(ranks, finished(rate([(place, Skill()) for place in ranks])), strict=True)
    for (place, skill), (other_place, other) in combinations(sorted(rated), 2):
        assert skill.mu > other.mu if place < other_place else skill == pytest.approx(other)


def test_a_draw_lifts_the_weaker_player_and_lowers_the_stronger():
    weak, strong = finished(rate([(1, Skill(20, 5)), (1, Skill(30, 5))]))
    assert 20 < weak.mu < strong.mu < 30


@pytest.mark.parametrize("rival", [owner("ann", terminal=1), ("ann", {})])
def test_a_second_terminal_or_a_client_with_no_secret_counts_apart_and_unrated(club, rival):
    play(players := seated(club, "checkers", owner("ann"), rival), "11-15 22-18")
    players[1].do(Resign(1))
    rows = [(e.name, e.won, e.lost, e.rating) for e in standings(club).values()]
    assert rows == [("ann", 1, 0, None), ("ann #2", 0, 1, None)]


def test_a_game_with_a_takeback_is_unrated_even_across_a_restart(club):
    ann, bob = seated(club, "checkers", owner("ann"), owner("bob"))
    ann.move("11-15")
    ann.do(Offer("takeback"))
    bob.do(Answer(bob.seen.question.id, True))
    play([ann, bob], "11-15 22-18")
    club.restart()
    bob.back().do(Resign(2))
    assert [(e.points, e.rating) for e in standings(club).values()] == [(1, None), (0, None)]


def test_a_result_never_goes_to_someone_who_claimed_the_name_during_the_game(club):
    unowned, _ = club.table("checkers")
    club.guest("ann", secret="hers")
    unowned.do(Resign(1))
    assert sorted(standings(club)) == ["ann #2", "bob"]


def test_only_the_host_releases_a_name_and_one_address_owns_only_so_many(open_club):
    club = open_club(names=1)
    ann, bob = club.guest("ann", secret="a"), club.guest("bob", secret="b")
    assert (ann.player, bob.player, bob.name) == (1, 0, "bob")
    assert "Only a host" in bob.refusal(Release("ann"))
