"""A game's mistakes as problems: in each, any move that the review would pass solves it."""

from collections.abc import Sequence

from msgspec.structs import replace

from linkcable.client.app.screen import Services
from linkcable.client.app.study.problems import Attempt, Problems
from linkcable.client.app.study.replay import Replay
from linkcable.client.flows import Flow
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes
from linkcable.engine.records.reader import Entry
from linkcable.engine.review import LINE_SHOWN, Mark
from linkcable.engine.turns import TurnGame

PLAYED = "Played"
"""The tag that has the mistake itself."""


def as_problems(record: Record, mistakes: Sequence[Mark]) -> Problems:
    game, by_act, entries = record.opening(), {mark.act: mark for mark in mistakes}, list[Entry]()
    assert isinstance(game, TurnGame)
    first = game.turn or 0
    for index, act in enumerate(record.acts):
        if (mark := by_act.get(index)) and (start := game.as_start()):
            title = f"Move {(mark.ply + first + 1) // 2}, {mark.verdict}"
            problem = Record(record.game, start, record.players, event=title)
            solved = problem.opening()
            for move in mark.line[:LINE_SHOWN]:
                if solved.turn is not None:
                    problem.acts.append(Act("move", solved.turn, move))
                    solved.apply(problem.acts[-1])
            entries.append(Entry(len(entries) + 1, problem, Notes({PLAYED: mark.move})))
        game.apply(act)
    return Problems(entries, MistakeAttempt)


class MistakeAttempt(Attempt):
    def __init__(self, services: Services, entry: Entry) -> None:
        assert entry.record
        self._record, self._mistake = entry.record, entry.notes.tags[PLAYED]
        self._best = best = entry.record.acts[0]
        super().__init__(services, entry.record.event, entry.record, best.seat)
        side = self.table.kind.sides[best.seat]
        self.text = [
            (f"{side} played {self._mistake} here.", ""),
            ("Find a better move.", "strong"),
        ]

    def reply(self) -> Flow[None]:
        move, self.text = self.table.lines[0][1], self.text[:1]
        if move in (self._best.text, self._mistake):
            is_best = move == self._best.text
            self.end(is_best, f"{move} is the {'best move' if is_best else 'mistake again'}.")
            return
        try:
            tried = replace(self._record, acts=[Act("move", self.seat, move)])
            mark = yield from self.services.judge(tried)
        except Refusal as refusal:
            self.end(False, str(refusal))
            return
        is_good = mark.verdict == "ok"
        self.end(is_good, f"{move} is {'good too' if is_good else 'not good enough'}.")

    def solution(self) -> Flow[Replay]:
        yield from ()
        replay = Replay(self.services.now, self._record, "That is the better line.", seat=self.seat)
        replay.step(1)
        return replay
