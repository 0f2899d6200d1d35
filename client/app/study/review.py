"""A game's review as it fills in: its marks by the replay's steps, and what to say of them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import Services
from linkcable.client.flows import Flow
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Refusal
from linkcable.engine.record import Record
from linkcable.engine.review import Mark, Verdict

SIGNS: dict[Verdict, str] = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
LEGEND = "?? is a blunder, ? a mistake, and ?! an inaccuracy."
PICKS = ("certain", "forced", "needless")


class Review:
    def __init__(self, record: Record, steps: Sequence[int], seat: int | None) -> None:
        """`steps` has the step at which each act's mark is shown. A `seat` is reviewed alone."""
        acts = record.acts
        kept = [n for n, e in enumerate(acts) if seat in (None, e.seat) or e.kind != "move"]
        self._record = replace(record, acts=[acts[n] for n in kept])
        self._steps = [steps[n] for n in kept]
        self._moves = sum(act.kind == "move" for act in self._record.acts)
        self.seat, self.has_graph = seat, find_game(record.game).has_turns
        self.marks: dict[int, Mark] = {}
        self.done, self.trouble, self._final = False, "", 0

    def fill(self, services: Services) -> Flow[None]:
        def hear(mark: Mark) -> None:
            self._final += mark.final
            if mark.comment:
                self.marks[self._steps[mark.act]] = mark

        try:
            yield from services.review(self._record, hear)
        except Refusal as refusal:
            self.trouble = str(refusal)
        self.done = True

    @property
    def title(self) -> str:
        return "Review" if self.done else f"Review {self._final / (self._moves or 1):.0%}"

    @property
    def faults(self) -> list[int]:
        """The steps of the mistakes and the guesses."""
        return sorted(step for step, mark in self.marks.items() if mark.notable)

    def graph(self) -> list[tuple[float | None, str]]:
        """After each move, the first seat's chances from 0 to 1 if known yet, and any sign."""
        marks = map(self.marks.get, range(1, self._moves + 1) if self.has_graph else ())
        return [(e.chances, SIGNS.get(e.verdict, "")) if e else (None, "") for e in marks]

    def tally(self) -> list[tuple[str, ...]]:
        """Rows of cells: each player's faults by their signs, or one player's kinds of pick."""
        marks, players = self.marks.values(), self._record.players
        if not self.has_graph:
            picks = Counter[str](mark.pick.kind for mark in marks if mark.pick)
            return [(f"{picks[kind]} {kind}",) for kind in PICKS]
        rows: list[tuple[str, ...]] = []
        for seat, name in enumerate(players):
            faults = Counter(mark.verdict for mark in marks if mark.seat == seat)
            counts = [f"{sign} {faults[each]}" for each, sign in SIGNS.items() if faults[each]]
            rows.append((name, "  ".join(counts) or ("no faults" if self.done else "")))
        return rows

    def mistakes(self, seat: int | None) -> list[Mark]:
        """A seat's, or everyone's, in order. Inaccuracies count only if there is nothing worse."""
        own = [mark for _, mark in sorted(self.marks.items()) if seat in (None, mark.seat)]
        faults = [mark for mark in own if mark.verdict != "ok" and not mark.pick]
        return [mark for mark in faults if mark.verdict != "inaccuracy"] or faults

    def comment(self, step: int) -> Toned:
        if not (mark := self.marks.get(step)):
            shows_legend = self.has_graph and not (step or self.trouble)
            return (LEGEND, "dim") if shows_legend else (self.trouble, "bad")
        return comment_on(mark)


def comment_on(mark: Mark) -> Toned:
    move = mark.move + (":" if mark.pick else SIGNS.get(mark.verdict, ":"))
    if mark.verdict in ("blunder", "mistake"):
        return f"{move} {mark.comment}", "bad"
    return f"{move} {mark.comment}", "accent" if mark.notable else ""
