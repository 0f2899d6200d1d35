"""A race for those who watch it: a chart while it runs, and then a fast replay of the leaders."""

from itertools import count, pairwise
from typing import NamedTuple, cast

from msgspec.structs import replace

from linkcable.client.app.crosstable import ordinal
from linkcable.client.app.notices import Toned
from linkcable.client.session.replica import Replica
from linkcable.engine.mines.facts import Lane, Solution
from linkcable.engine.mines.view import MinesView
from linkcable.engine.record import Record

NAMED, DRAWN, MOST_SAMPLES = 6, 20, 80
PODIUM = 3
REPLAY, HOLD = 8.0, 4.0
"""The seconds that the replay takes, and that its last picture stays."""


class Point(NamedTuple):
    time: float
    """From 0 at the chart's start to 1 now."""
    percent: int
    frozen: bool


class Curve(NamedTuple):
    lane: Lane
    colour: int | None
    """Only the leaders have one, which they keep for as long as they lead."""
    points: list[Point]


class Chart:
    """It is made from the lanes alone, so it gives no cell away."""

    def __init__(self, table: Replica) -> None:
        self.table = table
        self.news: list[Toned] = []
        self._samples: list[tuple[int, list[Lane]]] = []
        self._gap = 500
        self._order: list[int] = []
        self._colours: dict[int, int] = {}

    def sample(self, at: int) -> None:
        view = cast(MinesView, self.table.view)
        if self._samples and at < self._samples[-1][0] + self._gap:
            return
        if not all(each.lane.opened or each.lane.state != "playing" for each in view.sweepers):
            return
        order = view.lanes()
        if self._samples:
            self._report(order, self._samples[-1][1])
        self._order = [lane.seat for lane in order]
        self._samples.append((at, [each.lane for each in view.sweepers]))
        if len(self._samples) > MOST_SAMPLES:
            self._samples, self._gap = self._samples[::2], 2 * self._gap

    def tick(self, at: int) -> None:
        self.sample(at)
        leaders = [lane.seat for lane in self._drawn()[:NAMED]]
        colours = self._colours = {s: c for s, c in self._colours.items() if s in leaders}
        for seat in leaders:
            colours.setdefault(seat, next(n for n in count() if n not in colours.values()))

    def _drawn(self) -> list[Lane]:
        return cast(MinesView, self.table.view).lanes()[: min(len(self.table.names), DRAWN)]

    def curves(self, at: int) -> list[Curve]:
        """In order of standing."""
        view, order, colours = cast(MinesView, self.table.view), self._drawn(), self._colours
        samples = [*self._samples, (at, [each.lane for each in view.sweepers])]
        start = samples[0][0]

        def point(when: int, lane: Lane) -> Point:
            return Point((when - start) / max(at - start, 1), view.percent(lane), when < lane.thaw)

        return [
            Curve(e, colours.get(e.seat), [point(when, lanes[e.seat]) for when, lanes in samples])
            for e in order
        ]

    def _report(self, order: list[Lane], before: list[Lane]) -> None:
        names = self.table.names
        for place, (lane, behind) in enumerate(pairwise(order[: PODIUM + 1]), 1):
            passed = self._order.index(lane.seat) > self._order.index(behind.seat)
            if passed and lane.state == "playing":
                prize = "the lead" if place == 1 else ordinal(place)
                text = f"{names[lane.seat]} overtakes {names[behind.seat]} for {prize}"
                self.news.append((text, "accent"))
        for lane in order:
            name, was = names[lane.seat], before[lane.seat]
            if lane.thaw > was.thaw:
                self.news.append((f"{name} is frozen", "ice"))
            elif lane.state == "finished" != was.state:
                self.news.append((f"{name} finishes in {lane.time / 1000:.2f} s", "good"))
        del self.news[:-PODIUM]


def label_heights(curves: list[Curve], gap: float) -> list[float]:
    """Where the leaders' names go, in percent: each by its curve's end, and `gap` from the next."""
    ends = [each.points[-1].percent for each in curves[:NAMED]]
    heights: list[float] = []
    for place, end in enumerate(ends, 1):
        below_last = min(end, heights[-1] - gap) if heights else end
        heights.append(max(below_last, (len(ends) - place) * gap))
    return heights


class LeadersReplay:
    """Plays only the leaders' moves, and only as they fall due, so that no drawing takes long."""

    def __init__(self, record: Record, leaders: list[int], now: float) -> None:
        acts = [
            replace(act, seat=leaders.index(act.seat)) if act.seat in leaders else act
            for act in record.acts
            if act.seat in leaders or act.kind == "tick"
        ]
        names = [record.players[seat] for seat in leaders]
        record = Record(record.game, record.options, names, record.setup, acts).unveiled()
        self.table, self._facts = Replica.before(record), record.facts()
        self._next = next(self._facts, None)
        self._length = max((act.at for act in acts if act.kind == "move"), default=0)
        self.began, self.speed = now, max(1, self._length / 1000 / REPLAY)

    def advance(self, now: float) -> None:
        at = self.table.scene.at = min(int((now - self.began) * 1000 * self.speed), self._length)
        while self._next and self._next[1] <= at and not isinstance(self._next[0], Solution):
            self.table.hear(*self._next)
            self._next = next(self._facts, None)
