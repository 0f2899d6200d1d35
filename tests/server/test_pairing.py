"""Whole tournaments with seeded results, held to the rules after every round."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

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


def sides(rounds, entrant):
    """In the games that were played, as a string of 0 for the first move and 1 for the second."""
    played = (game.seats for game in games(rounds) if not game.forfeit)
    return "".join(str(seats.index(entrant)) for seats in played if entrant in seats)


def has_a_run(rounds, field):
    return any(run in sides(rounds, each) for each in field for run in ("000", "111"))


def play(present, rounds, rng, total_rounds, forfeits=0):
    """Add a round with random results, and check what holds for every round."""
    pairings = pair_swiss(present, rounds, rng, total_rounds)
    assert sorted(entrant for each in pairings for entrant in each.seats) == sorted(present)
    assert len(games([pairings])) == len(present) // 2
    for game in games([pairings]):
        assert game.half_points is None
        game.half_points = rng.choice([[2, 0], [2, 0], [0, 2], [0, 2], [1, 1]])
        game.forfeit = game.half_points != [1, 1] and rng.random() < forfeits
    rounds.append(pairings)


def all_rounds(present):
    """By brute force, every way to pair them and to give out the sides."""
    if len(present) < 2:
        yield [present] if present else []
        return
    first, *rest = present
    if len(present) % 2:
        yield from ([[first], *others] for others in all_rounds(rest))
    for other in rest:
        for others in all_rounds([each for each in rest if each != other]):
            yield from ([pair, *others] for pair in ([first, other], [other, first]))


def faults(seating, rounds):
    """Repeats, sides that are not swapped, breaches, and then how little the bye is deserved."""
    met = Counter(tuple(game.seats) for game in games(rounds))
    pairs = [tuple(seats) for seats in seating if len(seats) == 2]
    repeats = sum((met[pair] + met[pair[::-1]]) ** 2 for pair in pairs)
    unswapped = sum(met[pair] > met[pair[::-1]] for pair in pairs)
    breaches = sum(
        sides(rounds, entrant).endswith(str(side) * 2)
        for pair in pairs
        for side, entrant in enumerate(pair)
    )
    for [bye] in (seats for seats in seating if len(seats) == 1):
        forfeits = (game for game in games(rounds) if game.forfeit and bye in game.seats)
        breaches += byes(rounds)[bye] + sum(
            bool(e.half_points[e.seats.index(bye)]) for e in forfeits
        )
        is_late = bool(rounds) and not any(bye in each.seats for each in rounds[-1])
        return repeats, unswapped, breaches, is_late, totals(rounds)[bye]
    return repeats, unswapped, breaches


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
    assert len(meetings(rounds)) == len(games(rounds)) and not has_a_run(rounds, range(field))
    table = standings(range(field), rounds, races=False)
    assert sum(row.half_points for row in table) == 2 * length * ((field + 1) // 2)


@pytest.mark.parametrize("field", [*range(2, 14), 24, 25])
def test_with_enough_rounds_everyone_meets_everyone(field):
    rng, rounds, length = Random(field), [], field - 1 + field % 2
    entrants = rng.sample(range(1000), field)
    for _ in range(length):
        play(rng.sample(entrants, field), rounds, rng, length)
        assert imbalance(rounds) <= 2
    assert len(meetings(rounds)) == field * (field - 1) // 2
    assert sorted(byes(rounds).values()) == [1] * field * (field % 2)
    assert imbalance(rounds) == 1 - field % 2
    for cycles in (2, 3):
        for _ in range(length):
            play(entrants, rounds, rng, 3 * length)
        began = Counter(tuple(game.seats) for game in games(rounds))
        assert {(began[pair], began[pair[::-1]]) for pair in began} <= {
            (1, cycles - 1),
            (cycles - 1, 1),
        }
    assert not has_a_run(rounds, entrants)


@pytest.mark.parametrize("seed", range(60))
def test_as_people_come_go_and_forfeit_no_other_pairing_keeps_the_rules_better(seed):
    rng, rounds, entrants = Random(seed), [], list(range(2 + seed % 6))
    for _ in range(7):
        if rng.random() < 0.3 and len(entrants) < 7:
            entrants.append(len(entrants))
        if len(present := [entrant for entrant in entrants if rng.random() < 0.85]) > 1:
            best = min(faults(seating, rounds) for seating in all_rounds(present))
            play(present, rounds, rng, 0, forfeits=0.2)
            assert faults([each.seats for each in rounds[-1]], rounds[:-1]) == best


def test_a_field_of_eight_never_gives_anyone_one_side_three_times_running():
    for seed in range(100):
        rng, rounds = Random(seed), []
        for _ in range(5):
            play(range(8), rounds, rng, 5)
        assert not has_a_run(rounds, range(8))


def test_a_late_entry_changes_as_few_announced_pairings_as_it_can():
    rng, rounds = Random(0), []
    play(range(13), rounds, rng, 5)
    announced = pair_swiss(range(13), rounds, rng, 5)
    again = pair_swiss(range(14), rounds, rng, 5, announced)
    assert [each for each in announced if each not in again] == announced[-1:]


@pytest.mark.parametrize("field", [*range(2, 20), 120])
def test_late_entries_and_withdrawals_keep_the_rules_in_any_length_of_tournament(field):
    rng, rounds, present = Random(field), [], list(range(field))
    for late in range(field, field + 8):
        if len(present) > 1:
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
    assert pair_swiss([0, 8], rounds, Random(0)) == [Pairing([8, 0])]


def test_the_usual_number_of_rounds():
    fields = [1, 2, 3, 4, 6, 10, 32, 33, 200]
    assert [usual_rounds(field, races=False) for field in fields] == [1, 1, 3, 3, 5, 5, 5, 6, 8]
    assert usual_rounds(2, races=True) == 5


def test_sonneborn_berger_breaks_ties_and_a_bye_or_forfeit_is_a_game_against_ones_own_score():
    rounds = [
        [Pairing([0, 1], [2, 0]), Pairing([2, 3], [1, 1]), Pairing([4], [2])],
        [Pairing([4, 0], [1, 1]), Pairing([1, 2], [2, 0]), Pairing([3], [2])],
        [Pairing([0, 3]), Pairing([5, 6], [2, 0], forfeit=True)],
    ]
    assert standings(range(7), rounds, races=False) == [
        (1, 4, 3, 2.25),
        (2, 0, 3, 1.75),
        (2, 3, 3, 1.75),
        (4, 5, 2, 1),
        (5, 1, 2, 0.5),
        (6, 2, 1, 0.75),
        (7, 6, 0, 0),
    ]
    assert standings([4], rounds, races=False) == [(1, 4, 3, 2.25)]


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
