"""Whole tournaments, on a referee whose clock is turned by hand."""

from random import Random

import pytest

from linkcable.client.app.crosstable import crosstable
from linkcable.protocol.replies import Said, Tournament
from linkcable.protocol.requests import (
    Announce,
    Correct,
    Enter,
    Offer,
    OpenTournament,
    Organise,
    Resign,
    Sit,
)
from linkcable.server.tournament.director import LINGER, RESTART_BREAK
from tests.referees import hidden_cells, new_secret, sweep

BREAK = 20


class Evening:
    def __init__(self, club, names, game="checkers", rounds=0, **options):
        self.club, self.guests = club, {}
        self.host = club.guest("host", None, secret="host", news=True)
        self.host.do(OpenTournament(game, options, rounds, BREAK))
        for name in names:
            self.arrive(name)

    def arrive(self, name):
        self.guests[name] = guest = self.club.guest(name, secret=name, news=True)
        guest.do(Enter(new_secret()))
        return guest

    def start(self):
        self.host.do(Organise("start"))
        self.club.wait(5.5)
        return self

    def restart(self):
        self.club.restart(downtime=100)
        self.host = self.club.guest("host", None, secret="host", news=True)
        for name in self.guests:
            self.arrive(name)
        self.club.wait(0.5)

    @property
    def tournament(self):
        self.club.wait(0.3)
        return next(each for each in reversed(self.host.heard) if isinstance(each, Tournament))

    def points(self):
        return {each.name: each.half_points / 2 for each in self.tournament.entrants}

    def pairs(self, pairings=None):
        tournament = self.tournament
        pairings = tournament.rounds[-1] if pairings is None else pairings
        return sorted([tournament.entrants[seat].name for seat in each.seats] for each in pairings)

    def finish_round(self):
        """Whoever is later in the alphabet resigns."""
        for guest in self.guests.values():
            if guest.table and guest.table.playing and guest.name == max(guest.seen.names):
                guest.do(Resign(guest.seen.round))


def test_everyone_meets_everyone_and_is_taken_to_each_table_and_back(club):
    evening = Evening(club, "abcde").start()
    for number in range(1, 6):
        assert sum(bool(each.seen) for each in evening.guests.values()) == 4
        assert {e.seen.snapshot.event for e in evening.guests.values() if e.seen} == {
            f"Round {number} of 5"
        }
        evening.finish_round()
        club.wait(LINGER + 1)
        assert not any(each.seen for each in evening.guests.values())
        announced = evening.pairs(evening.tournament.upcoming)
        club.wait(BREAK - LINGER)
        assert number == 5 or evening.pairs() == announced
    assert evening.tournament.stage == "over"
    assert evening.points() == {"a": 5, "b": 4, "c": 3, "d": 2, "e": 1}
    assert sorted(crosstable(evening.tournament)[1][4:-2]) == ["W2", "W3", "W4", "W5", "bye"]


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_at_any_moment_keeps_the_pairings_and_the_points(club, seed):
    rng, evening = Random(seed), Evening(club, "abcdef", rounds=3).start()
    while (before := evening.tournament).stage != "over":
        evening.restart()
        after = evening.tournament
        assert (after.rounds, after.upcoming) == (before.rounds, before.upcoming)
        assert after.entrants == before.entrants
        if playing := [e for e in evening.guests.values() if e.table and e.table.playing]:
            (loser := rng.choice(playing)).do(Resign(loser.seen.round))
        else:
            club.wait(max(BREAK, RESTART_BREAK))
    assert sum(evening.points().values()) == 9


def test_a_kill_before_the_deal_still_gives_the_race(club):
    evening = Evening(club, "abc", "mines", size="26x50", mines=400)
    evening.host.do(Organise("start"))
    club.now += 5
    club.referee.work(club.now)
    club.settle()
    assert [table.stage for table in club.referee.tables.in_use.values()] == ["waiting"]
    evening.restart()
    assert {each.seen.stage for each in evening.guests.values()} == {"playing"}


def test_a_correction_in_the_break_is_told_and_paired_for(club):
    evening = Evening(club, "abcd", rounds=3).start()
    evening.finish_round()
    evening.host.do(Correct(1, "a", 0))
    assert "corrected a result of round 1" in evening.guests["a"].heard[-1].text
    points = evening.points()
    assert all(
        points[one] == points[other] for one, other in evening.pairs(evening.tournament.upcoming)
    )


def test_a_player_who_returns_to_the_last_game_after_a_kill_is_taken_to_the_podium(club):
    evening = Evening(club, "ab", rounds=1).start()
    code = evening.guests["a"].seen.code
    evening.finish_round()
    evening.guests.clear()
    evening.restart()
    again = club.guest("a", secret="a", news=True)
    again.do(Sit(code, new_secret()))
    assert again.seen.record
    club.wait(LINGER + 1)
    assert again.seen is None


def test_the_organiser_pauses_hurries_corrects_removes_and_ends(club):
    evening = Evening(club, "abcd", rounds=3).start()
    host, guests = evening.host, evening.guests
    assert "Only the organiser" in guests["a"].refusal(Organise("end"))
    assert "Only the organiser or a host" in guests["a"].refusal(Announce("hello"))
    assert "no takebacks" in guests["a"].refusal(Offer("takeback"))
    assert "no result in round 1" in host.refusal(Correct(1, "a", 0))
    host.do(Organise("pause"))
    evening.finish_round()
    club.wait(600)
    assert (evening.tournament.stage, evening.tournament.wait) == ("break", None)
    host.do(Correct(1, "A", 1))
    assert sorted(evening.points().values()) == [0, 0.5, 0.5, 1]
    host.do(Organise("start"))
    club.wait(0.5)
    host.do(Organise("remove", "d"))
    assert guests["d"].seen.record.outcome.termination == "absent"
    assert "has removed you" in guests["d"].refusal(Enter(new_secret()))
    host.do(Organise("end"))
    evening.finish_round()
    assert (evening.tournament.stage, sum(evening.points().values())) == ("over", 3)
    evening.guests.clear()
    final = evening.tournament
    evening.restart()
    assert evening.tournament == final


def test_races_give_points_by_place_and_none_to_whoever_stays_idle(club):
    evening = Evening(club, "abc", "mines", rounds=1, size="9x9", mines=20).start()
    a, b, _ = evening.guests.values()
    club.wait(3)
    a.move(hidden_cells(a, mined=False)[0])
    sweep(b)
    club.wait(62)
    assert evening.points() == {"b": 3, "a": 2, "c": 0}


def test_a_field_too_large_for_one_race_is_split_evenly(club):
    evening = Evening(club, "abcdefg", "mines", players=3).start()
    assert sorted(map(len, evening.pairs())) == [2, 2, 3]


def test_on_a_server_whoever_opens_it_organises_until_they_are_long_gone(club):
    ann, bob = (club.guest(name, secret=name, news=True) for name in ("ann", "bob"))
    assert "two players at a table" in ann.refusal(OpenTournament("colony", {"players": 3}))
    assert ann.do(OpenTournament("colony", {}))[0].options["clock"] == "5+3"
    assert "already on" in bob.refusal(OpenTournament("checkers", {}))
    assert "needs two players" in ann.refusal(Organise("start"))
    ann.leave()
    assert "Only the organiser" in bob.refusal(Organise("end"))
    bob.do(Enter(new_secret()))
    club.wait(119)
    assert "Only an entrant can take over" in bob.refusal(Organise("take_over"))
    club.wait(2)
    assert "Only the organiser" in bob.refusal(Organise("end"))
    assert Said("", "bob runs the tournament until ann is back.", True) in bob.do(
        Organise("take_over")
    )
    assert "Only the organiser" in bob.refusal(Organise("remove", "bob"))
    ann = club.guest("ann", secret="ann")
    assert "Only the organiser" in bob.refusal(Organise("end"))
    ann.do(Organise("end"))
    assert "Only the organiser" in ann.refusal(Announce("Same again tomorrow"))


def test_a_client_that_asked_for_no_news_hears_of_no_tournament(club):
    old = club.guest("old")
    Evening(club, "ab").start()
    assert len(old.heard) == 1
