"""Whole tournaments with seeded results, held to the rules after every round."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from linkcable.server.tournament import pairing
from linkcable.server.tournament.pairing import pair_swiss, usual_rounds
from linkcable.server.tournament.scoring import Pairing, race_half_points, standings, totals


def games(rounds):
    return [each for pairings in rounds for each in pairings if len(each.seats) == 2]


def byes(rounds):
    return Counter(
        each.seats[0] for pairings in rounds for each in pairings if len(each.seats) == 1
    )


def meetings(rounds):
    return {frozenset(game.seats) for game in games(rounds)}


def imbalance(rounds):
    balance = Counter()
    for game in games(rounds):
        balance.update({game.seats[0]: 1, game.seats[1]: -1})
    return max(map(abs, balance.values()))


def play(present, rounds, rng, total_rounds):
    """Add a round with random results, and check what holds for every round."""
    pairings = pair_swiss(present, rounds, rng, total_rounds)
    met = meetings(rounds)
    if pairings is None:
        assert met >= set(map(frozenset, combinations(present, 2)))
        return
    assert sorted(entrant for each in pairings for entrant in each.seats) == sorted(present)
    assert games([pairings]) and not met & meetings([pairings])
    for game in games([pairings]):
        assert game.half_points is None
        game.half_points = rng.choice([[2, 0], [2, 0], [0, 2], [0, 2], [1, 1]])
    rounds.append(pairings)


def possible_byes(present, met):
    """By brute force, who is left out in each way of pairing some of those present."""
    if not present:
        yield []
        return
    first, *rest = present
    yield from ([first, *out] for out in possible_byes(rest, met))
    for other in rest:
        if frozenset((first, other)) not in met:
            yield from possible_byes([each for each in rest if each != other], met)


@pytest.mark.parametrize("field", [*range(2, 34), 64, 101, 200])
def test_an_evening_with_a_steady_field(field):
    rng, rounds, length = Random(field), [], usual_rounds(field, races=False)
    for _ in range(length):
        before = totals(rounds)
        play(range(field), rounds, rng, length)
        assert imbalance(rounds) <= 2
        if field >= 32:
            gaps = [abs(before[a] - before[b]) for a, b in meetings(rounds[-1:])]
            assert sum(gaps) <= len(gaps) / 2 and max(gaps) <= 3
    assert sorted(byes(rounds).values()) == [1] * length * (field % 2)
    table = standings(range(field), rounds, races=False)
    assert sum(row.half_points for row in table) == 2 * length * ((field + 1) // 2)


@pytest.mark.parametrize("field", [*range(2, 26), 51])
def test_with_enough_rounds_everyone_meets_everyone(field):
    rng, rounds, length = Random(field), [], field - 1 + field % 2
    entrants = rng.sample(range(1000), field)
    for _ in range(length):
        play(rng.sample(entrants, field), rounds, rng, length)
        assert imbalance(rounds) <= 2
    assert len(meetings(rounds)) == field * (field - 1) // 2
    assert sorted(byes(rounds).values()) == [1] * field * (field % 2)
    assert imbalance(rounds) == 1 - field % 2
    assert pair_swiss(entrants, rounds, rng, length + 1) is None


@pytest.mark.parametrize("nearest", [1, pairing.NEAREST])
@pytest.mark.parametrize("seed", range(40))
def test_as_people_come_and_go_the_most_play_and_byes_go_to_the_lowest(seed, nearest, monkeypatch):
    monkeypatch.setattr(pairing, "NEAREST", nearest)
    rng, rounds, entrants = Random(seed), [], list(range(2 + seed % 7))
    for _ in range(9):
        if rng.random() < 0.3 and len(entrants) < 9:
            entrants.append(len(entrants))
        present = [entrant for entrant in entrants if rng.random() < 0.85]
        before, had, points = len(rounds), byes(rounds), totals(rounds)
        records = {entrant: (had[entrant], points[entrant]) for entrant in present}
        ways = possible_byes(present, meetings(rounds))
        best = min((len(out), sorted(map(records.get, out))) for out in ways)[1]
        play(present, rounds, rng, 0)
        if len(rounds) > before:
            assert sorted(map(records.get, byes(rounds[-1:]))) == best
    table = standings(entrants, rounds, races=False)
    assert sum(row.half_points for row in table) == 2 * sum(map(len, rounds))


@pytest.mark.parametrize("field", [*range(2, 20), 120])
def test_late_entries_and_withdrawals_keep_the_rules_in_any_length_of_tournament(field):
    rng, rounds, present = Random(field), [], list(range(field))
    for late in range(field, field + 8):
        play(present, rounds, rng, 8)
        if rng.random() < 0.4:
            present.append(late)
        if present and rng.random() < 0.4:
            present.remove(rng.choice(present))
    assert field < 16 or max(byes(rounds).values(), default=0) <= 1


def test_a_forfeit_is_a_meeting_but_not_a_first_move():
    rounds = [
        [Pairing([0, 8], [2, 0], forfeit=True), Pairing([1, 9], [2, 0])],
        [Pairing([0, 7], [0, 0], forfeit=True)],
    ]
    assert pair_swiss([0, 1], rounds, Random(0)) == [Pairing([0, 1])]
    assert pair_swiss([0, 8], rounds, Random(0)) is None


def test_the_usual_number_of_rounds():
    fields = [1, 2, 3, 4, 6, 10, 32, 33, 200]
    assert [usual_rounds(field, races=False) for field in fields] == [1, 1, 3, 3, 5, 5, 5, 6, 8]
    assert usual_rounds(2, races=True) == 5


def test_sonneborn_berger_breaks_ties_and_a_bye_adds_nothing_to_it():
    rounds = [
        [Pairing([0, 1], [2, 0]), Pairing([2, 3], [1, 1]), Pairing([4], [2])],
        [Pairing([4, 0], [1, 1]), Pairing([1, 2], [2, 0]), Pairing([3], [2])],
        [Pairing([0, 3]), Pairing([5, 6], [0, 0], forfeit=True)],
    ]
    assert standings(range(7), rounds, races=False) == [
        (1, 0, 3, 1.75),
        (2, 4, 3, 0.75),
        (3, 3, 3, 0.25),
        (4, 1, 2, 0.5),
        (5, 2, 1, 0.75),
        (6, 5, 0, 0),
        (6, 6, 0, 0),
    ]
    assert standings([4], rounds, races=False) == [(1, 4, 3, 0.75)]


def test_better_places_break_ties_in_races():
    rounds = [
        [Pairing([0, 1, 2], race_half_points(places, 3))] for places in ([2, 1, 3], [2, 3, 1])
    ]
    table = standings(range(3), rounds, races=True)
    assert table == [(1, 1, 8, 4 / 3), (1, 2, 8, 4 / 3), (3, 0, 8, 1)]
    assert race_half_points([2, 1, 2, 4], 5) == [7, 10, 7, 4]


@pytest.mark.parametrize("racers", [1, 2, 3, 8, 64])
def test_race_points_fall_with_place_and_ties_do_not_change_their_sum(racers):
    rng = Random(racers)
    for _ in range(20):
        field, times = racers + rng.randrange(3), [rng.randrange(racers) for _ in range(racers)]
        places = [1 + sum(other < time for other in times) for time in times]
        points = race_half_points(places, field)
        assert min(points) > 0 and sum(points) == 2 * sum(range(field, field - racers, -1))
        for (place, won), (other_place, other_won) in combinations(
            zip(places, points, strict=True), 2
        ):
            assert (place < other_place, place > other_place) == (won > other_won, won < other_won)
