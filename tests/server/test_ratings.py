import pytest

from linkcable.protocol.requests import Answer, GetStandings, Offer, Open, Release, Resign, Sit
from tests.referees import RACE, hidden_cells, sweep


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


def test_a_win_moves_both_ratings_and_counts_today_and_for_all_time(club):
    seated(club, "checkers", owner("ann"), owner("bob"))[1].do(Resign(1))
    club.referee.journal.db.write("UPDATE results SET day = '2000-01-01'")
    assert [(e.points, e.today, e.rating) for e in standings(club).values()] == [
        (1, None, 1605),
        (0, None, 1395),
    ]
    seated(club, "checkers", owner("ann"), owner("bob"))[1].do(Resign(1))
    ann = standings(club)["ann"]
    assert (ann.points, ann.today) == (2, 1) and 1605 < ann.rating < 1710


def test_a_races_places_count(club):
    racers = map(owner, ("ann", "bob", "cy"))
    ann, bob, _ = seated(club, "mines", *racers, **RACE | {"players": 3, "mines": 20})
    club.wait(3)
    bob.move(hidden_cells(bob, mined=False)[0])
    sweep(ann)
    club.wait(60)
    rows = standings(club)
    assert [(name, each.points) for name, each in rows.items()] == [
        ("ann", 1),
        ("bob", 0.5),
        ("cy", 0),
    ]
    assert rows["ann"].rating > rows["bob"].rating > rows["cy"].rating


@pytest.mark.parametrize("rival", [owner("ann", terminal=1), ("ann", {})])
def test_a_second_terminal_or_a_client_with_no_secret_counts_apart_and_unrated(club, rival):
    seated(club, "checkers", owner("ann"), rival)[1].do(Resign(1))
    rows = [(e.name, e.won, e.lost, e.rating) for e in standings(club).values()]
    assert rows == [("ann", 1, 0, None), ("ann #2", 0, 1, None)]


def test_a_game_with_a_takeback_is_unrated_even_across_a_restart(club):
    ann, bob = seated(club, "checkers", owner("ann"), owner("bob"))
    ann.move("11-15")
    ann.do(Offer("takeback"))
    bob.do(Answer(bob.seen.question.id, True))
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
    assert (ann.owned_name, bob.owned_name, bob.name) == ("ann", "", "bob")
    assert "Only a host" in bob.refusal(Release("ann"))
