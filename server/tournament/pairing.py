"""Swiss pairing: who plays whom next, and who moves first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from linkcable.server.tournament.scoring import WIN, Pairing, Round, totals

Pair = tuple[int, int]

USUAL_ROUNDS = 5
NEAREST = 10
"""How many opponents are tried for each entrant at first. Trying all of 200 is slow."""
LOPSIDED = 1000
"""The cost of moving first, or second, three times too often. It outweighs a gap in points."""


class _History:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self.points = totals(rounds)
        self.met = defaultdict[int, set[int]](set)
        self.byes: Counter[int] = Counter()
        self.balance: Counter[int] = Counter()
        """Games begun as first mover, less those begun as second."""
        self.last_first: Counter[int] = Counter()
        for number, pairings in enumerate(rounds, 1):
            for pairing in pairings:
                if len(pairing.seats) == 1:
                    self.byes.update(pairing.seats)
                    continue
                first, second = pairing.seats
                self.met[first].add(second)
                self.met[second].add(first)
                if not pairing.forfeit:
                    self.balance.update({first: 1, second: -1})
                    self.last_first[first] = number

    def seated(self, pair: Pair) -> Pair:
        first, second = sorted(pair, key=lambda each: (self.balance[each], self.last_first[each]))
        return first, second

    def cost(self, first: int, second: int) -> int:
        imbalance = max(self.balance[first] + 1, 1 - self.balance[second])
        gap = self.points[first] - self.points[second]
        return 2 * gap**2 + (imbalance > 1) + LOPSIDED * max(0, imbalance - 2)


def usual_rounds(field: int, *, races: bool) -> int:
    """Five, or fewer if everyone has met by then, or as many as leave one perfect score."""
    if races:
        return USUAL_ROUNDS
    return max(1, min(_round_robin_length(field), max(USUAL_ROUNDS, (field - 1).bit_length())))


def pair_swiss(
    present: Sequence[int], rounds: Sequence[Round], rng: Random, total_rounds: int = 0
) -> Round | None:
    """The next round, with the leaders first and byes last. None if all who are present have met.

    As many play as can. Any others are not to blame for having no opponent, so each gets a bye.
    """
    history = _History(rounds)
    ranked = sorted(rng.sample(present, len(present)), key=lambda each: -history.points[each])
    # When nearly everyone is to meet, free pairing often leaves a late round with no solution.
    nearly_all = total_rounds >= max(4, _round_robin_length(len(present)) - 1)
    pairs = _scheduled(sorted(present), history, len(rounds)) if nearly_all else []
    if not (pairs := pairs or _matched(ranked, history)):
        return None
    pairs.sort(key=lambda pair: min(map(ranked.index, pair)))
    byes = [Pairing([entrant], [WIN]) for entrant in _left_out(ranked, pairs)]
    return [Pairing(list(pair)) for pair in pairs] + byes


def _left_out(ranked: list[int], pairs: list[Pair]) -> list[int]:
    paired = {entrant for pair in pairs for entrant in pair}
    return [entrant for entrant in ranked if entrant not in paired]


def _matched(ranked: list[int], history: _History) -> list[Pair]:
    """Most games, then byes for those who have had fewest and stand lowest, then least cost."""
    import networkx

    records = {entrant: (history.byes[entrant], history.points[entrant]) for entrant in ranked}
    in_order = sorted(set(records.values()))
    priority = {entrant: in_order.index(record) for entrant, record in records.items()}
    nearest = NEAREST
    while True:
        costs = {}
        for place, entrant in enumerate(ranked, 1):
            unmet = (other for other in ranked[place:] if other not in history.met[entrant])
            for other in islice(unmet, nearest):
                costs[entrant, other] = history.cost(*history.seated((entrant, other)))
        graph, above_costs = networkx.Graph(), sum(costs.values()) + 1
        for (one, other), cost in costs.items():
            weight = above_costs * (1 + priority[one] + priority[other]) - cost
            graph.add_edge(one, other, weight=weight)
        pairs = sorted(networkx.max_weight_matching(graph, maxcardinality=True))
        ideal = [priority[entrant] for entrant in _left_out(ranked, pairs)] in ([], [0])
        if ideal or nearest >= len(ranked):
            return [history.seated(pair) for pair in pairs]
        nearest *= 3


def _scheduled(entrants: list[int], history: _History, played: int) -> list[Pair]:
    """The next round of a round robin. Nothing, if the earlier rounds were not its own."""
    schedule = list(islice(_round_robin(entrants), played + 1))
    if len(schedule) <= played:
        return []
    *earlier, pairs = schedule
    kept_to = all(a in history.met[b] for each in earlier for a, b in each)
    repeats = any(a in history.met[b] for a, b in pairs)
    second_bye = any(history.byes[entrant] for entrant in _left_out(entrants, pairs))
    return pairs if kept_to and not (repeats or second_bye) else []


def _round_robin_length(field: int) -> int:
    return field if field % 2 else field - 1


def _round_robin(entrants: list[int]) -> Iterator[list[Pair]]:
    """The circle method, in which first and second moves alternate as far as they can."""
    size = _round_robin_length(len(entrants))
    for turn in range(size):
        circle = entrants[turn:size] + entrants[:turn]
        pairs = [(circle[step], circle[-step]) for step in range(1, size // 2 + 1)]
        pairs = [(a, b) if index % 2 else (b, a) for index, (a, b) in enumerate(pairs)]
        for fixed in entrants[size:]:
            pairs.append((fixed, circle[0]) if turn % 2 else (circle[0], fixed))
        yield pairs
