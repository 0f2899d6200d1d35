"""A tournament among people who sleep, vanish and come back, under a host that is killed."""

import re

import pytest

from linkcable.client.app.goals import JoinGoal
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from tests.app.evenings import Evening, standings
from tests.referees import stored_record


def test_those_who_are_asleep_are_counted_named_and_paired_as_shown(world):
    evening = Evening(world, "abcdef")
    for name in "cd":
        evening[name].sleep_or_wake(True)
    for name in "ef":
        evening[name].close()
    world.wait(45)
    assert "c, d, e and f are asleep." in evening["a"].terminal()
    evening.host.press("start")
    world.wait(1)
    shown = evening.pairs(evening.tournament.upcoming)
    world.wait(5)
    assert (evening.tournament.total_rounds, len(shown), evening.pairs()) == (5, 3, shown)


def test_a_phone_that_locks_in_a_break_has_the_time_of_a_first_move_to_wake(world):
    evening = Evening(world, "ab", "checkers rounds=2 break=20").start()
    black, white = evening.players()
    black.press("resign", "yes")
    white.close()
    world.wait(20 + 25)
    assert f"{white.name} has 5 s to come back." in black.terminal()
    assert evening.returns(white.name).perform("move", "11-15").screen.table.moves == 1


def test_a_first_move_has_a_visible_clock_that_runs_only_on_ones_turn(world):
    black, white = Evening(world, "ab").start().players()
    world.wait(27)
    assert "Your move: 2 s, or you forfeit." in black.terminal() and "0:02" in white.html()
    black.perform("move", "11-15")
    assert "Your move: 30 s, or you forfeit." in white.lines()
    world.wait(29)
    assert white.perform("move", "22-18").screen.table.moves == 2
    world.wait(200)
    assert black.screen.table.in_play and "forfeit" not in black.terminal()


def test_whoever_forfeits_without_moving_sits_out_is_told_why_and_is_one_tap_from_playing(world):
    evening = Evening(world, "ab", "checkers rounds=2").start()
    black, white = evening.players()
    world.wait(500)
    assert evening.points() == {white.name: 1, black.name: 0}
    assert "You sit out, since you forfeited without moving." in black.html()
    assert "Paused before round 2 of 2: it needs two players who are in." in white.terminal()
    black.press("enter")
    world.wait(6)
    assert evening.players() == [white, black]


def test_a_frozen_tab_wins_nothing(world):
    evening = Evening(world, "ab", "checkers rounds=1")
    evening["a"].sleep_or_wake(True)
    evening["b"].close()
    evening.start()
    world.wait(61)
    assert evening.points() == {"a": 0, "b": 0}
    assert "It ended with no winner." in evening.host.terminal()
    assert "place1" not in evening.host.html()


def test_whoever_waited_for_an_absent_opponent_wins_even_if_their_phone_has_locked(world):
    evening = Evening(world, "ab").start()
    black, white = evening.players()
    black.close()
    world.wait(20)
    white.sleep_or_wake(True)
    world.wait(11)
    assert evening.points() == {white.name: 1, black.name: 0}


def test_time_away_in_mid_game_counts_only_on_ones_own_turn(world):
    evening = Evening(world, "ab").start()
    black, white = evening.players()
    black.perform("move", "11-15")
    white.perform("move", "22-18").close()
    world.wait(200)
    black.perform("move", "15x22")
    world.wait(119)
    assert black.screen.table.in_play
    world.wait(2)
    assert evening.points() == {black.name: 1, white.name: 0}
    assert [each.status for each in evening.tournament.entrants] == ["in", "in"]


def test_a_racer_is_not_forfeited_while_frozen(world):
    evening = Evening(world, "ab", "mines size=16x30 mines=99").start()
    world.wait(3)
    racer, other = evening.players()
    for freeze in (10, 20, 40, 80, 160):
        racer.perform("move", evening.mine(racer))
        for _ in range(freeze // 10):
            other.perform("move", f"flag {evening.mine(other)}")
            world.wait(10.1)
    assert racer.screen.table.in_play
    world.wait(100)
    assert "or you forfeit" in racer.terminal()


@pytest.mark.parametrize("game", ["checkers", "mines size=9x9"])
def test_after_a_restart_nothing_is_forfeited_until_the_organiser_goes_on(world, game):
    evening = Evening(world, "ab", f"{game} rounds=1").start()
    evening.restart()
    world.wait(1000)
    assert evening.tournament.stage == "round"
    assert re.search("interrupted: [ab] and [ab]", evening.host.screen.progress())
    evening.host.press("resume_rounds")
    world.wait(70)
    record = stored_record(world.referee.journal, evening.tournament.rounds[0][0].table)
    assert evening.points() == {"a": 0, "b": 0}
    assert (record.outcome.winner, record.outcome.drawn) == (None, False)
    assert next(read_records(write_record(record))).record.outcome == record.outcome
    assert standings(evening.host) == dict.fromkeys("ab", (0, 0, 1, 0, None))


def test_after_a_restart_each_game_goes_on_once_its_own_players_are_back(world):
    evening = Evening(world, "abcd").start()
    [black, white], [stays_away, waits] = evening.pairs()
    evening.restart()
    for name in (black, white, waits):
        evening.returns(name)
    world.wait(300)
    assert evening.points() == {black: 0, white: 1, stays_away: 0, waits: 0}
    assert f"This game waits for {stays_away}." in evening[waits].terminal()
    assert "0:30" not in evening[waits].terminal()


def test_a_race_waits_after_a_restart_and_offers_no_move_meanwhile(world):
    evening = Evening(world, "ab", "mines size=9x9").start()
    world.wait(4)
    evening.restart()
    racer = evening.returns("a")
    world.wait(60)
    assert not racer.screen.table.may_move(world.now)
    assert "waits for its players" in racer.perform("move", "a1").notice
    evening.returns("b")
    world.wait(1)
    assert racer.screen.table.may_move(world.now)


def test_a_hosts_next_tournament_has_those_who_played_the_last(world):
    evening = Evening(world, "abc", "checkers rounds=1").start()
    evening.players()[0].press("resign", "yes")
    evening["a"].close()
    world.wait(10)
    evening.host.perform("open_tournament", "colony")
    world.wait(2)
    assert {e.name: e.status for e in evening.tournament.entrants} == {
        "a": "away", "b": "in", "c": "in", "host": "in",
    }  # fmt: skip


def test_a_guests_tournament_only_invites(world):
    idle = world.person("idle")
    eve = world.person("eve").perform("open_tournament", "checkers")
    world.wait(1)
    assert [each.name for each in eve.screen.entrants()] == ["eve"]
    assert "You are not entered." in idle.terminal() and idle.action("enter")


def test_someone_who_gives_up_their_name_leaves_no_entrant_behind(world):
    evening = Evening(world, "abc")
    evening["a"].navigator.take(evening["a"].client.entry.withdraw())
    world.wait(1)
    assert list(evening.points()) == ["b", "c"]


def test_a_waiting_table_survives_a_restart_with_its_seats(world):
    ann = world.person("ann").press("new").perform("set:game", "Minesweeper")
    code = ann.perform("set:private", "on").press("submit").screen.table.code
    bob = world.person("bob", JoinGoal(table=code))
    world.kill()
    for each in (ann, bob):
        each.close()
    world.wait(600)
    world.start()
    bob = world.person("bob", JoinGoal(table=code))
    assert bob.screen.table.snapshot.private and bob.screen.table.names == ["ann", "bob"]
    assert world.person("ann").press("start").screen.table.code == code


def test_phones_behind_one_address_are_never_locked_out_by_old_codes(world):
    for number in range(30):
        phone = world.person(f"p{number}", JoinGoal(table=f"OLD{number}"), address="10.9.9.9")
        assert phone.link and phone.screen.name == "lobby"


def test_an_appointment_outlasts_a_restart(world):
    bob = world.person("bob")
    world.person("hal", address="").perform("appoint", "bob")
    world.kill()
    world.start()
    world.wait(2)
    assert bob.client.may("appoint")


def test_a_wall_gets_its_boards_as_soon_as_another_is_asleep(open_world):
    world = open_world(walls=2)
    world.person("ann").perform("new", "checkers")
    world.person("bob")
    first, _, last = (world.person(name, JoinGoal(watch=True, wall=True)) for name in "xyz")
    assert not last.screen.boards()
    assert world.person("own", JoinGoal(watch=True, wall=True), address="127.0.0.1").screen.boards()
    first.sleep_or_wake(True)
    assert last.screen.boards()


def test_a_playing_organiser_goes_on_from_their_own_game_or_is_taken_back_to_it(world):
    evening = Evening(world, "a", "colony")
    evening.host.press("enter")
    evening.start().restart()
    assert "o go on" in evening.host.terminal()
    evening.host.press("lobby", "to_lobby", "resume_rounds")
    assert evening.host.screen.table.in_play
    evening.host.press("lobby", "to_lobby")
    world.wait(1)
    assert "If you stay away from it, you forfeit." in evening.host.html()
