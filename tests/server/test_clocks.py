import pytest

from linkcable.protocol.requests import Answer, Offer, Remove, Sit
from tests.referees import play


@pytest.fixture
def players(club):
    """Five seconds into White's first move, with a minute each and two seconds a move."""
    ann, bob = club.table("checkers", clock="1+2")
    club.wait(500)
    ann.move("11-15")
    club.wait(5)
    return ann, bob


def test_the_clock_starts_with_the_first_move_and_each_move_earns_the_increment(club, players):
    ann, bob = players
    assert ann.clocks() == [60_000, 55_000]
    bob.move("22-18")
    club.wait(1)
    assert ann.clocks() == bob.clocks() == [59_000, 57_000]


def test_a_flag_falls_by_itself_at_the_exact_time(club, players):
    ann, _ = players
    club.wait(54.99)
    assert not ann.seen.record
    club.wait(0.02)
    assert ann.seen.record.result == "ann wins: White ran out of time"
    assert ann.seen.record.acts[-1].at == 560_000


def test_a_move_after_the_flag_loses_even_if_the_alarm_is_late(club, players):
    _, bob = players
    club.now += 56
    assert bob.ask(bob.moving("22-18"))[-1].reason == "The game is over."
    assert bob.seen.record.outcome.winner == 0


def test_a_removal_after_the_flag_does_not_put_time_out_of_order(club):
    ann, bob = club.table("colony", players=3, clock="1+0")
    host = club.guest("host", None)
    host.do(Sit(ann.seen.code, host.secret))
    ann.move("a1")
    club.now += 70
    host.do(Remove("ann"))
    acts = bob.seen.record.acts
    assert [(act.kind, act.at) for act in acts] == [
        ("move", 0),
        ("tick", 60_000),
        ("retire", 70_000),
    ]


def test_a_takeback_puts_the_clocks_back_too(club, players):
    ann, bob = players
    bob.move("22-18")
    club.wait(30)
    bob.do(Offer("takeback"))
    ann.do(Answer(ann.seen.question.id, True))
    assert ann.clocks() == [60_000, 60_000]
    club.wait(59)
    assert not ann.seen.record
    club.wait(1)
    assert ann.seen.record.outcome.winner == 0


def test_a_clock_runs_while_its_player_is_away(club, players):
    ann, bob = players
    bob.leave()
    club.wait(20)
    assert bob.back().clocks() == ann.clocks() == [60_000, 35_000]


def test_clocks_stop_while_both_are_away_but_time_spent_stays_spent(club, players):
    for each in players:
        each.leave()
    club.wait(9000)
    ann, _ = (each.back() for each in players)
    assert ann.clocks() == [60_000, 55_000]


def test_downtime_is_charged_to_nobody(club, players):
    play(players, "22-18")
    club.restart(downtime=9000)
    bob = players[1].back()
    club.wait(100)
    ann = players[0].back()
    assert ann.clocks() == bob.clocks() == [60_000, 57_000]
    club.wait(60)
    assert bob.seen.record.result == "bob wins: Black ran out of time"
