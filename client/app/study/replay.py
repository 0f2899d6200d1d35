"""Steps through a recorded game or plays it back, with its comments and its review."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from sys import maxsize

from linkcable.client.app import wording
from linkcable.client.app.actions import Action
from linkcable.client.app.boards.board import BoardModel
from linkcable.client.app.boards.catalog import model_for
from linkcable.client.app.goals import NewGame
from linkcable.client.app.notices import Toned
from linkcable.client.app.study.review import Review
from linkcable.client.session.replica import Replica
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes
from linkcable.engine.review import LINE_SHOWN, Mark

TURN = 1000
"""Milliseconds that a turn takes in playback, however long it took in the game."""
FASTEST = 16
FACTS_PER_ACT = 5
"""How many facts can be heard in the time that it takes to play an act."""


class Replay:
    def __init__(
        self,
        now: Callable[[], float],
        record: Record,
        ending: str = "",
        notes: Notes | None = None,
        seat: int | None = None,
        pace: int = maxsize,
    ) -> None:
        """`ending` is shown in place of the result. The game is shown as `seat` saw it.

        No call does more than `pace` acts' worth of work. `advance` does the rest, until `ready`.
        """
        self._now = now
        self.record, self._ending = record, ending or f"{record.result}."
        self.notes, self.seat = notes or Notes(), seat
        self.title = ", ".join(filter(None, (Replica.before(record).title, record.event)))
        self._unveiled = record.unveiled()
        self.board = self._board = model_for(Replica.before(self._unveiled))
        self._turns = self.board.table.kind.has_turns
        self._game, self._pace = self._unveiled.opening(), pace
        self._facts = self._game.recap(None)
        self.steps, self._heard, self._moves = [0], [len(self._facts)], [0]
        self._mark_steps: list[int] = []
        self._find_steps()
        self.place = 0
        """The index in `steps` of the position shown."""
        self.review: Review | None = None
        self._reviews: dict[int | None, Review] = {}
        self.unfilled: list[Review] = []
        """The reviews that have been asked for, for a screen to take away and fill."""
        self._line: list[str] = []
        """A better line while it is on the board, as far as it has been shown."""
        self._time, self._speed = 0.0, 1
        self._running_since: float | None = None
        self._seek(0)
        if seat is not None and self._turns:
            self.board.show_seat(seat)

    @property
    def ready(self) -> bool:
        is_read = len(self._mark_steps) == len(self.record.acts)
        return is_read and self._board.table.heard == self._heard[self.place]

    @property
    def mark(self) -> Mark | None:
        return self.review.marks.get(self.place) if self.review else None

    def status(self) -> Toned:
        if self._line:
            instead = wording.last_move(self._board.table)
            return f"Instead of {instead}: {' '.join(self._line)}", "accent"
        place = f"{self.board.time_shown(int(self._time)) / 1000:.2f} s"
        if self._turns:
            place = wording.sentence(wording.last_move(self.board.table))
        at_end = self.place == len(self.steps) - 1
        return (f"{place.rstrip('.')}. {self._ending}", "strong") if at_end else (place, "")

    def comments(self) -> list[Toned]:
        """What the review and the file say of the position shown."""
        moves = self._moves[self.place]
        found: list[Toned] = [self.review.comment(self.place)] if self.review else []
        found.append((self.notes.comment(moves), ""))
        variations = (e.text for e in self.notes.after.get(moves, ()) if e.kind == "variation")
        found += [(f"Or: {text}", "dim") for text in variations]
        return [each for each in found if each[0]]

    def practice_game(self) -> NewGame | None:
        """A game to play on from here. At a mistake of one's own, it starts just before that."""
        view, seat, mark = self.board.view, self.seat, self.mark
        if self._turns and mark and self._line:
            seat = mark.seat
        elif self._turns and mark and mark.verdict != "ok" and seat in (None, mark.seat):
            view = self._board.table.rewound(self._heard[self.place - 1], self._now()).view
            seat = mark.seat
        if not (start := view.as_start()):
            return None
        return NewGame(self.record.game, start, seat=seat if seat in view.playing else view.turn)

    def actions(self) -> list[Action]:
        review, mark = self.review, self.mark
        is_running = self.is_running
        has_better = bool(self._turns and mark and mark.best != mark.move)
        may_review = self.record.can_review and any(self._moves) and not review
        return [
            Action(
                "mistake",
                "next mistake" if self._turns else "next guess",
                self._next_fault,
                key="n",
                usage=f"go to the next {'mistake' if self._turns else 'guess'}",
                offered=bool(review and review.faults),
                keeps_place=bool(review),
                refusal=f"The review has found no {'mistake' if self._turns else 'guess'}.",
            ),
            Action(
                "better",
                "better line",
                self._show_better,
                key="b",
                usage="play the better line on the board",
                offered=has_better,
                keeps_place=bool(review and review.has_graph),
            ),
            Action(
                "run",
                "run",
                self._toggle,
                key="space",
                offered=not (review or is_running),
                usage="play the game back",
            ),
            Action("pause", "pause", self._toggle, key="space", offered=is_running),
            Action("previous", "back", partial(self.step, -1), key="left ,", usage="step back"),
            Action("next", "on", partial(self.step, 1), key="right .", usage="step on"),
            Action(
                "review",
                "review",
                self.toggle_review,
                key="e",
                offered=may_review,
                usage="find the mistakes",
            ),
        ]

    def view_actions(self) -> list[Action]:
        review = self.review
        return [
            Action(
                "last",
                "last",
                partial(self.step, len(self.steps)),
                key="end",
                group="cursor" if review else "main",
            ),
            Action(
                "faster",
                f"{self._speed}x",
                self._faster,
                key="+",
                offered=not review,
                usage="change the speed",
            ),
            *(() if review else (each for each in self.board.actions() if each.group == "main")),
            *(e._replace(group="tool") if review else e for e in self.board.view_actions()),
            Action(
                "end_review",
                "end review",
                self.toggle_review,
                key="e",
                group="tool",
                offered=bool(review),
                usage="go back to the plain replay",
            ),
        ]

    def toggle_review(self) -> None:
        """In a race, the review is of the racer whose board is shown."""
        self._running_since = None
        self._seek(self.place)
        if self.review:
            self.review = None
            return
        seat = None
        if not self._turns:
            winner = self.record.outcome.winner if self.record.outcome else None
            choices = (self.board.shown_seat(), self.seat, winner, 0)
            seat = next(each for each in choices if each is not None)
            if len(self.record.players) > 1 and not self.place:
                self.step(1)  # past the countdown
            if self._game.is_knocked_out(seat):
                self._seek(self._step_of_last_move(seat))
            self.board.show_seat(seat)
        if seat not in self._reviews or self._reviews[seat].trouble:
            self._reviews[seat] = Review(self.record, self._mark_steps, seat)
            self.unfilled.append(self._reviews[seat])
        self.review = self._reviews[seat]

    def step(self, by: int) -> None:
        """A single step follows a better line that is shown, and goes from pick to pick."""
        self._running_since, place = None, self.place + by
        self.board.animation.skip()
        if self._line and abs(by) == 1:
            self._show_better(by)
            return
        if self.review and self.review.marks and not self._turns and abs(by) == 1:
            stops = sorted([0, *self.review.marks, len(self.steps) - 1])[::by]
            place = next((each for each in stops if (each - self.place) * by > 0), place)
        self._seek(max(0, min(place, len(self.steps) - 1)))
        if by != 1:
            self.board.animation.skip()

    @property
    def is_running(self) -> bool:
        return self._running_since is not None

    def advance(self, now: float) -> None:
        if not self.ready:
            self._find_steps()
            self._seek(self.place, self._time)
        self._board.show_mark(self.mark)
        if self._running_since is None:
            return
        if not (self._turns and self.board.animation.running(now)):
            passed = (now - self._running_since) * 1000 * self._speed
            time = min(self._time + passed, self.steps[-1])
            self._seek(bisect_right(self.steps, time) - 1, time)
        self._running_since = now if self._time < self.steps[-1] else None

    def _find_steps(self) -> None:
        """A step for each move. A resignation is no move, so it shows with the move before it."""
        game, done = self._game, len(self._mark_steps)
        for act in self.record.acts[done : done + self._pace]:
            # A pick is judged by the odds before it, and a turn by the position after it.
            self._mark_steps.append(len(self.steps) - (0 if self._turns else 1))
            news = [(e, act.at) for e, who in game.apply(act) if who is None or None in who]
            self._facts += news
            if act.kind == "move" or (news and not self._turns):
                self.steps.append(len(self.steps) * TURN if self._turns else act.at)
                self._moves.append(self._moves[-1] + (act.kind == "move"))
                self._heard.append(0)
            self._heard[-1] = len(self._facts)

    def _step_of_last_move(self, seat: int) -> int:
        steps = zip(self.record.acts, self._mark_steps, strict=False)
        return max(step for act, step in steps if (act.kind, act.seat) == ("move", seat))

    def _next_fault(self) -> None:
        faults = self.review.faults if self.review else []
        self._seek(next((step for step in faults if step > self.place), faults[0]))
        self.board.animation.skip()

    def _show_better(self, by: int = 1) -> None:
        """Past either end of the line, the game itself is shown again."""
        line, count = self.mark.line[:LINE_SHOWN] if self.mark else [], len(self._line) + by
        if not 0 < count <= len(line):
            self._seek(self.place)
            return
        self._line, self.board = line[:count], self._new_board()
        before = self._facts[: self._heard[self.place - 1]]
        for fact, at in [*before, *((move, before[-1][1] if before else 0) for move in self._line)]:
            self.board.animation.skip()
            self.board.table.hear(fact, at)
            self.board.heard(self._now())

    def _toggle(self) -> None:
        if self.place == len(self.steps) - 1:
            self._seek(0)
        if not self.place and len(self.steps) > 1:  # The wait for the first move is left out.
            self._time = max(self._time, self.steps[1] - TURN)
        self._running_since = self._now() if self._running_since is None else None

    def _faster(self) -> None:
        self._speed = self._speed * 2 if self._speed < FASTEST else 1

    def _new_board(self) -> BoardModel:
        board = model_for(Replica.before(self._unveiled))
        board.carry_on(self.board)
        return board

    def _seek(self, place: int, time: float = 0) -> None:
        self.place, self._time, self._line = place, max(time, self.steps[place]), []
        if self._heard[place] < self._board.table.heard:
            self._board = self._new_board()
        self.board, table = self._board, self._board.table
        last = min(self._heard[place], table.heard + FACTS_PER_ACT * self._pace)
        for fact, at in self._facts[table.heard : last]:
            table.hear(fact, at)
            self.board.heard(self._now())
        table.scene.at = table.facts[-1][1] if self._turns and table.facts else int(self._time)
        if self.review and self.review.seat is not None:
            self.board.show_seat(self.review.seat)
