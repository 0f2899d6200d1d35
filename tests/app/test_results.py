"""Standings, ratings, a tournament's table, the wall and exports all tell of the same results."""

import pytest

from linkcable.client.app.crosstable import crosstable
from linkcable.server.storage.evenings import GAP
from tests.app.evenings import Evening, standings

WINNER, LOSER = (1, 0, 0, 1, 1605), (0, 0, 1, 0, 1395)


def black_wins(evening):
    black, white = evening.players()
    black.perform("move", "11-15")
    white.perform("move", "22-18").press("resign", "yes")
    return black.name, white.name


def test_removing_an_opponent_wins_no_rating_and_the_table_says_who_was_removed(world):
    evening = Evening(world, "ab").start()
    black, white = evening.players()
    black.perform("move", "11-15")
    white.perform("move", "22-18")
    evening.host.perform("withdraw:1", white.name)
    world.wait(1)
    assert [figures[-1] for figures in standings(black).values()] == [None, None]
    assert [row[-1] for row in crosstable(evening.tournament)] == ["status", "", "removed"]
    assert f"{white.name} (removed)" in evening.host.html()


@pytest.mark.parametrize("restart", [False, True])
def test_a_correction_reaches_the_standings_later_ratings_and_the_past_games(world, restart):
    evening = Evening(world, "ab", "checkers rounds=2 break=0").start()
    first, second = black_wins(evening)
    world.wait(1)
    assert standings(evening.host) == {first: WINNER, second: LOSER}
    black_wins(evening)
    if restart:
        evening.restart()
    evening.host.perform("correct:1", f"1 {first} 0")
    assert evening.points() == {second: 2, first: 0}
    assert standings(evening.host) == {second: (2, 0, 0, 2, 1686), first: (0, 0, 2, 0, 1314)}
    assert f"{second} wins: as corrected" in evening.host.perform("past").html()
    evening.restart()
    assert evening.points() == {second: 2, first: 0}


def test_equal_racers_share_a_place_in_their_lanes(table, world):
    ann, *_ = table("mines size=9x9 players=3", "ann bob cy")
    world.wait(4)
    assert [place for place, _ in ann.screen.board.lanes_near()] == [1, 1, 1]


def test_champions_who_share_first_place_are_both_numbered_one(world):
    evening = Evening(world, "ab", "checkers rounds=1").start()
    evening["a"].press("draw")
    evening["b"].press("accept")
    world.wait(7)
    assert [row.cells[0] for row in evening.host.screen.crosstable()] == ["", "1.", "1."]


def test_ending_before_any_game_has_crowns_nobody_not_even_the_bye(world):
    evening = Evening(world, "abc").start()
    wall = evening.wall()
    evening.host.press("end", "yes")
    world.wait(1)
    assert "It was called off." in evening.host.terminal() and not wall.screen.podium()


def test_two_entrants_play_all_the_rounds_that_were_asked_for_and_swap_sides(world):
    evening = Evening(world, "ab", "checkers rounds=5 break=0").start()
    winners = []
    for _ in range(5):
        winners.append(black_wins(evening)[0])
        world.wait(1)
    assert evening.tournament.stage == "over" and winners in (list("ababa"), list("babab"))


@pytest.mark.parametrize("restart", [False, True])
def test_the_wall_shows_no_podium_of_an_earlier_evening(world, restart):
    evening = Evening(world, "ab", "checkers rounds=1").start()
    black_wins(evening)
    wall = evening.wall()
    assert wall.screen.podium()
    world.wait(GAP + 120)
    if restart:
        evening.restart()
        wall = evening.wall()
    assert not wall.screen.podium() and wall.screen.table() == ("Tonight", [])


def test_the_wall_shows_no_game_of_an_earlier_tournament(world):
    evening = Evening(world, "ab", "mines size=9x9").start()
    wall = evening.wall()
    assert wall.screen.boards()
    evening.host.press("end", "yes")
    world.wait(1)
    evening.host.perform("open_tournament", "checkers")
    world.wait(1)
    assert not wall.screen.boards()
