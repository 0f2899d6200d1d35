"""What was good and bad in a game: a mark for each move.

`review` is a generator, so a worker can send each mark on as it is made and stop at any move.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import tanh
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from linkcable.engine.checkers.computer import CheckersSearch
from linkcable.engine.colony.computer import ColonySearch
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Game
from linkcable.engine.mines.game import Minesweeper
from linkcable.engine.mines.review import Pick, assess
from linkcable.engine.record import Record
from linkcable.engine.search import DECIDED, Analysis, Level, Search, Spent

Verdict = Literal["ok", "inaccuracy", "mistake", "blunder"]

PASSES = (0.008, 0.12)
"""Seconds for each move: a quick pass to show something at once, and then a deeper one."""
LOSSES: dict[Verdict, float] = {"blunder": 0.25, "mistake": 0.15, "inaccuracy": 0.08}
"""The least share of a point that a move gives up to earn each verdict."""
LINE_SHOWN = 6

_SEARCHES: dict[str, type[Search[Any, Any]]] = {"checkers": CheckersSearch, "colony": ColonySearch}


class Mark(Struct, frozen=True):
    ply: int
    """The move's number among all seats' moves, from 1."""
    act: int
    """Its index in the record's acts."""
    seat: int
    move: str
    line: list[str]
    """The best move, and the play expected to follow it."""
    verdict: Verdict = "ok"
    comment: str = ""
    """The verdict in words. Empty for a Minesweeper move that opens nothing."""
    final: bool = True
    """False if a deeper pass will mark this move again."""
    score: int | None = None
    """After the move, for the first seat. Beyond DECIDED either way, it is a forced win."""
    chances: float | None = None
    """The score as the first seat's expected share of the point, from 0 to 1, for a graph."""
    pick: Pick | None = None
    """For a Minesweeper move that opens cells."""

    @property
    def best(self) -> str:
        return self.line[0]

    @property
    def notable(self) -> bool:
        """Whether a reader would stop at it: any fault, and any guess."""
        return self.verdict != "ok" or (self.pick is not None and self.pick.kind != "certain")


def review(
    record: Record, timer: Callable[[float], Spent], passes: Sequence[float] = PASSES
) -> Iterator[Mark]:
    """Each move's mark, once for each pass. Minesweeper is exact, so it takes one pass.

    A pass of search runs from the last move to the first, so that a win proven at one move is
    known at the move before. `timer(seconds)` starts a move's time, and returns its `spent`.
    """
    if not record.can_review:
        raise Illegal(f"A review of {record.opening().title} needs a game of two players.")
    if record.game == Minesweeper.name:
        for game, mark in _moves(record):
            assert isinstance(game, Minesweeper)
            pick = assess(game, mark.seat, mark.move)
            yield _mark_pick(mark, pick) if pick else mark
        return
    for number, seconds in enumerate(passes, 1):
        waiting = [(_SEARCHES[game.name](game, Level()), mark) for game, mark in _moves(record)]
        reply = 0
        while waiting:
            search, mark = waiting.pop()
            best, score = search.compare(mark.move, timer(seconds), reply)
            reply = best.score
            yield _mark_move(replace(mark, final=number == len(passes)), search, best, score)


def judge_last(record: Record, spent: Spent) -> Mark:
    """The mark of the last move of a game of Checkers or Colony, which must be its last act."""
    *earlier, last = record.acts
    game = replace(record, acts=earlier).played()
    search = _SEARCHES[game.name](game, Level())
    mark = Mark(len(record.acts), len(earlier), last.seat, last.text, [last.text])
    return _mark_move(mark, search, *search.compare(last.text, spent))


def _moves(record: Record) -> Iterator[tuple[Game, Mark]]:
    """The game just before each move, and a mark for that move with nothing judged yet."""
    game, plies = record.opening(), count(1)
    for index, act in enumerate(record.acts):
        if act.kind == "move":
            move = game.parse_move(act.seat, act.text)
            yield game, Mark(next(plies), index, act.seat, move, [move])
        game.apply(act)


def _mark_move(mark: Mark, search: Search[Any, Any], best: Analysis, score: int) -> Mark:
    def chances(score: int) -> float:
        return (1 + tanh(score / search.scale)) / 2

    loss = chances(best.score) - chances(score)
    verdict: Verdict = next((name for name, least in LOSSES.items() if loss >= least), "ok")
    reason = ""
    if score < DECIDED < best.score:
        thrown = score < search.winning
        verdict = "blunder" if thrown else "inaccuracy"
        reason = ": it throws away a forced win" if thrown else ": it puts off a forced win"
    elif score < -DECIDED:
        reason = ": it loses by force"
    better, *rest = best.line[:LINE_SHOWN]
    if verdict == "ok":
        comment = "No move was better." if better == mark.move else f"Nearly as good as {better}."
    else:
        sequel = f", then {' '.join(rest)}" if rest else ""
        comment = f"{verdict.capitalize()}{reason}. Better was {better}{sequel}."
    score = -score if mark.seat else score
    mark = replace(mark, line=best.line, verdict=verdict, comment=comment)
    return replace(mark, score=score, chances=chances(score))


def _mark_pick(mark: Mark, pick: Pick) -> Mark:
    verdict: Verdict = "ok"
    if pick.risk is None:
        comment = "This board is too tangled to work out exactly."
    elif pick.kind == "certain":
        comment = "Certain to be safe."
    elif pick.kind == "needless":
        verdict = "blunder" if pick.risk == 1 else "mistake"
        comment = f"A needless guess, with {_risk(pick.risk)}: {pick.safest} was safe."
    else:
        comment = f"A forced guess, with {_risk(pick.risk)}."
        least = min(pick.odds.values())
        if pick.risk - least >= LOSSES["inaccuracy"]:
            verdict = "blunder" if pick.risk == 1 else "inaccuracy"
            comment += f" Better was {pick.safest}, with {_risk(least)}."
    return replace(mark, line=[pick.safest], verdict=verdict, comment=comment, pick=pick)


def _risk(risk: float) -> str:
    """A guess is never rounded to a certainty."""
    return "a mine for certain" if risk == 1 else f"a risk of {min(max(risk, 0.01), 0.99):.0%}"
