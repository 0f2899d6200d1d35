"""Swiss pairing: who plays whom next, and who moves first.

In order of importance: nobody meets again sooner than they must; nobody has one side three times
running, and whoever has had a point without playing gets no bye; the bye goes to the lowest who
took part in the last round; pairings that have been announced stay; and equal scores meet.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from random import Random

from linkcable.server.tournament.scoring import WIN, Pairing, Round, totals

Pair = tuple[int, int]
"""Two entrants, the first of whom moves first, or else an entrant and BYE."""

BYE = -1
USUAL_ROUNDS = 5
NEAREST = 10
"""How many opponents are tried for each entrant at first. Trying all of 200 is slow."""


def _as_pair(pairing: Pairing) -> Pair:
    first, *others = pairing.seats
    return first, others[0] if others else BYE


class _History:
    def __init__(self, rounds: Sequence[Round]) -> None:
        self.points = totals(rounds)
        self.began: Counter[Pair] = Counter()
        """How often each pair has met with these sides."""
        self.unearned: Counter[int] = Counter()
        """Each entrant's byes, and wins by forfeit."""
        self.sides = defaultdict[int, list[int]](list)
        """For each game that an entrant has played: 1 if they moved first, and else -1."""
        for pairings in rounds:
            for pairing in pairings:
                self._add(pairing)
        self._last_field = {n for each in rounds[-1] for n in each.seats} if rounds else set()

    def _add(self, pairing: Pairing) -> None:
        first, second = _as_pair(pairing)
        self.began[first, second] += 1
        if second == BYE or pairing.forfeit:
            earned = zip(pairing.seats, pairing.half_points or (), strict=False)
            self.unearned.update(entrant for entrant, points in earned if points)
        else:
            self.sides[first].append(1)
            self.sides[second].append(-1)

    def meetings(self, one: int, other: int) -> int:
        return self.began[one, other] + self.began[other, one]

    def breaches(self, first: int, second: int) -> int:
        """How many times a pair breaks the rules that may be bent."""
        if second == BYE:
            return self.unearned[first]
        return (self.sides[first][-2:] == [1, 1]) + (self.sides[second][-2:] == [-1, -1])

    def seated(self, one: int, other: int, *, as_scheduled: bool = False) -> Pair:
        """Those who meet again swap sides."""

        def cost(pair: Pair) -> tuple[int, ...]:
            rules = self.began[pair], self.breaches(*pair)
            return rules if as_scheduled else (*rules, *self._unevenness(*pair))

        return (one, BYE) if other == BYE else min((one, other), (other, one), key=cost)

    def _unevenness(self, first: int, second: int) -> tuple[int, int]:
        """Of the sides that the two would then have had: in all, and in their last two games."""
        ones, others = self.sides[first], self.sides[second]
        return sum(ones) - sum(others), sum(ones[-1:]) - sum(others[-1:])

    def costs(self, pair: Pair, announced: Collection[Pair]) -> tuple[int, ...]:
        """The most important first."""
        first, second = pair
        breaches, is_new = self.breaches(*pair), pair not in announced
        if second == BYE:
            is_late = first not in self._last_field
            return 0, breaches, is_late, self.points[first], 0, is_new, 0
        imbalance = max(sum(self.sides[first]) + 1, 1 - sum(self.sides[second]))
        gap = self.points[first] - self.points[second]
        lopsided, closeness = max(0, imbalance - 2), 2 * gap**2 + (imbalance > 1)
        return self.meetings(*pair) ** 2, breaches, 0, 0, lopsided, is_new, closeness


def usual_rounds(field: int, *, races: bool) -> int:
    """Five, or fewer if everyone has met by then, or as many as leave one perfect score."""
    if races:
        return USUAL_ROUNDS
    return max(1, min(_round_robin_length(field), max(USUAL_ROUNDS, (field - 1).bit_length())))


def pair_swiss(
    field: Sequence[int],
    rounds: Sequence[Round],
    rng: Random,
    total_rounds: int = 0,
    announced: Sequence[Pairing] = (),
) -> Round:
    """The next round for two or more, with the leaders first and any bye last."""
    history = _History(rounds)
    ranked = sorted(rng.sample(field, len(field)), key=lambda each: -history.points[each])
    # When nearly everyone is to meet, free pairing often leaves a late round with no solution.
    nearly_all = total_rounds >= max(4, _round_robin_length(len(field)) - 1)
    pairs = _scheduled(sorted(field), history) if nearly_all else []
    pairs = pairs or _matched(ranked, history, {_as_pair(each) for each in announced})
    games = [pair for pair in pairs if BYE not in pair]
    games.sort(key=lambda pair: min(map(ranked.index, pair)))
    byes = [Pairing([entrant], [WIN]) for entrant, other in pairs if other == BYE]
    return [Pairing(list(pair)) for pair in games] + byes


def _matched(ranked: list[int], history: _History, announced: Collection[Pair]) -> list[Pair]:
    """Far opponents are tried only if the near ones lead to a repeat or a breach."""
    nearest = NEAREST
    while True:
        candidates = [pair for pair in announced if {*pair} <= {*ranked}]
        for place, entrant in enumerate(ranked, 1):
            others = sorted(ranked[place:], key=lambda other: history.meetings(entrant, other))
            candidates += [history.seated(entrant, other) for other in others[:nearest]]
            candidates += [(entrant, BYE)] * (len(ranked) % 2)
        costs = {pair: history.costs(pair, announced) for pair in candidates}
        pairs = _cheapest_matching(costs, len(ranked))
        is_clean = not any(any(costs[pair][:2]) for pair in pairs)
        if (is_clean and 2 * len(pairs) >= len(ranked)) or nearest >= len(ranked):
            return pairs
        nearest *= 3


def _cheapest_matching(costs: dict[Pair, tuple[int, ...]], field: int) -> list[Pair]:
    """Of those with the most pairs. No sum of later costs outweighs one unit of an earlier one."""
    import networkx

    bases = [field * max(column) + 1 for column in zip(*costs.values(), strict=True)]
    graph = networkx.Graph()
    for pair, parts in sorted(costs.items(), key=lambda item: item[1], reverse=True):
        weight = 1
        for part, base in zip(parts, bases, strict=True):
            weight = weight * base - part
        graph.add_edge(*pair, weight=weight, pair=pair)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted(graph.edges[edge]["pair"] for edge in matching)


def _scheduled(entrants: list[int], history: _History) -> list[Pair]:
    """A round of a round robin. Nothing, if the earlier rounds were not its own.

    Every second cycle runs backwards, or swapping sides would give someone one side three times.
    """
    schedule = list(_round_robin(entrants))
    played = [{history.meetings(*pair) for pair in pairs} for pairs in schedule]
    if any(len(counts) > 1 for counts in played):
        return []
    cycle = min(min(counts) for counts in played)
    due = [pairs for pairs, counts in zip(schedule, played, strict=True) if cycle in counts]
    rounds = (
        [history.seated(*pair, as_scheduled=True) for pair in pairs]
        for pairs in (reversed(due) if cycle % 2 else due)
    )
    return min(rounds, key=lambda pairs: sum(history.breaches(*pair) for pair in pairs))


def _round_robin_length(field: int) -> int:
    return field if field % 2 else field - 1


def _round_robin(entrants: list[int]) -> Iterator[list[Pair]]:
    """The circle method, in which first and second moves alternate as far as they can."""
    size = _round_robin_length(len(entrants))
    for turn in range(size):
        circle = entrants[turn:size] + entrants[:turn]
        pairs = [(circle[step], circle[-step]) for step in range(1, size // 2 + 1)]
        pairs = [(a, b) if index % 2 else (b, a) for index, (a, b) in enumerate(pairs)]
        fixed = entrants[size] if entrants[size:] else BYE
        pairs.append((fixed, circle[0]) if turn % 2 and fixed != BYE else (circle[0], fixed))
        yield pairs
