"""A file's problems as a trainer: the computer defends, and says whether each was solved."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from linkcable.client.app.screen import Services
from linkcable.client.app.study.problems import Attempt
from linkcable.client.app.study.replay import Replay
from linkcable.client.app.wording import sentence
from linkcable.client.flows import Flow
from linkcable.client.timer import timer
from linkcable.engine.checkers.game import Checkers
from linkcable.engine.checkers.problems import best_play, failure, is_hopeless, lead
from linkcable.engine.game import Act
from linkcable.engine.records.reader import Entry

THINKING = 0.4
HOLD_FOR = 15
"""The moves for which a draw must be held, where the file has no solution."""
SOLUTION_SECONDS, LONGEST_SOLUTION = 0.25, 40


def problems_in(entries: Sequence[Entry]) -> list[Entry]:
    """The games of Checkers that start from a position with something to play."""
    return [
        each
        for each in entries
        if (record := each.record)
        and record.game == Checkers.name
        and Checkers.is_set_position(record.options)
        and not record.opening().outcome
    ]


class FileAttempt(Attempt):
    """One try at a problem. The solver has the side that the file says wins, or else moves first.

    It runs where there is no referee, so the search may have a thread.
    """

    def __init__(self, services: Services, entry: Entry) -> None:
        assert entry.record
        self._record = record = replace(entry.record, options=entry.record.options | {"clock": ""})
        self._notes, start = entry.notes, self._played([])
        outcome = record.outcome
        self._to_win = not (outcome and outcome.drawn)
        seat = outcome.winner if outcome and outcome.winner is not None else start.position[3]
        super().__init__(services, record.event or f"Problem {entry.number}", record, seat)
        self._book = [act.text for act in record.acts if act.kind == "move"]
        self._lead = lead(start, seat)
        goal = f"{start.sides[start.position[3]]} to move"
        goal += " and " if seat == start.turn else f", and {start.sides[seat]} to "
        self._goal = goal + ("win." if self._to_win else "draw.")
        self._explain()

    def reply(self) -> Flow[None]:
        think = self.services.think
        moves, game = self._moves, self._played(self._moves)
        if game.outcome:
            pass
        elif moves == self._book[: len(moves)] and self._book:
            if rest := self._book[len(moves) :]:
                yield from self.pause()
                self.make(rest[0])
            if len(rest) < 2:
                self.end(True, "That is the file's solution.")
        elif moves and (why := (yield from think(partial(self._failure, moves)))):
            self.end(False, f"{why}.")
        else:
            score, line = yield from think(partial(best_play, game, timer(THINKING)))
            if is_hopeless(game, score, self._lead):
                self.end(True, f"{game.sides[1 - self.seat]} resigns.")
            elif (
                not self._to_win
                and len(moves) >= 2 * HOLD_FOR - 1
                and lead(game, self.seat) >= min(self._lead, 0)
            ):
                self.end(True, f"You have held on for {HOLD_FOR} moves.")
            else:
                self.make(line[0])
        if not self.ending and (outcome := self._played(self._moves).outcome):
            solved = outcome.winner == self.seat or (outcome.drawn and not self._to_win)
            self.end(solved, sentence(outcome.reason))
        self._explain()

    def solution(self) -> Flow[Replay]:
        """The file's, or else the computer's play of both sides."""
        if self._book:
            return Replay(self.services.now, self._record, notes=self._notes, seat=self.seat)
        game, acts = self._played([]), list[Act]()
        while game.turn is not None and len(acts) < LONGEST_SOLUTION:
            think = partial(best_play, game, timer(SOLUTION_SECONDS))
            score, line = yield from self.services.think(think)
            if game.turn != self.seat and is_hopeless(game, score, self._lead):
                break
            acts.append(act := Act("move", game.turn, line[0]))
            game.apply(act)
        ending = "This is the computer's line: the file has none."
        return Replay(
            self.services.now,
            replace(self._record, acts=acts, outcome=game.outcome),
            ending,
            self._notes,
            self.seat,
        )

    @property
    def _moves(self) -> list[str]:
        return [move for move, _ in self.table.facts]

    def _played(self, moves: list[str]) -> Checkers:
        """A game of its own, which a thread may search while the board is drawn."""
        game = Checkers(Checkers.validate_options(self._record.options))
        for move in moves:
            game.apply(Act("move", game.position[3], move))
        return game

    def _failure(self, moves: list[str]) -> str:
        return failure(self._played(moves[:-1]), moves[-1], timer(THINKING), to_win=self._to_win)

    def _explain(self) -> None:
        """The file's comments are shown for as long as its solution is followed."""
        moves = self._moves
        self.text = [(self._goal, "strong")]
        if moves == self._book[: len(moves)]:
            self.text += [(self._notes.comment(n), "") for n in range(len(moves) + 1)[-2:]]
        elif self._book:
            self.text.append(("The file's solution goes another way.", "dim"))
        self.text = [each for each in self.text if each[0]]
