"""From the text of a file to records. Every move is put to the rules on the way."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from linkcable.engine.errors import Illegal, Refusal, Unreadable, quoted
from linkcable.engine.game import Act, Game
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.notes import NOTE_KINDS, Notes
from linkcable.engine.records.sheets import Sheet, Step, sheets
from linkcable.engine.records.tags import other_tags, read_game, read_result, read_tags, seat_label
from linkcable.engine.turns import TurnGame


class Entry(NamedTuple):
    """One game of a file, as far as it is legal."""

    number: int
    record: Record | None
    """None if not even the start could be read."""
    notes: Notes
    error: str | None = None
    game: Game | None = None
    """`record.played()`, which the reader has in hand anyway."""


def read_records(text: str) -> Iterator[Entry]:
    """Each game in turn. An error in one never keeps the next from being read."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    line, counted = 1, 0
    for number, sheet in enumerate(sheets(text), 1):
        try:
            reading = _Reading(sheet)
        except Refusal as refusal:
            yield Entry(number, None, Notes(), f"Game {number}: {refusal}")
            continue
        error = None
        try:
            reading.play()
        except Refusal as refusal:
            step = sheet.steps[reading.index]
            line, counted = line + text.count("\n", counted, step.offset), step.offset
            error = f"Game {number}, line {line}{reading.place(step)}: {refusal}"
        yield Entry(number, reading.record, reading.notes, error, reading.game)


class _Reading:
    """A sheet being played out. After a Refusal, `index` is the step that caused it."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        kind = read_game(sheet.tags)
        self.dialect = dialect_of(kind)
        self.dialect.standardise(sheet)
        self.record = read_tags(kind, sheet.tags)
        self.game = self.record.opening()
        self.notes = Notes(other_tags(sheet, self.record))
        self.index = 0

    def play(self) -> None:
        time = moves = 0
        try:
            for index, step in enumerate(self.sheet.steps):
                self.index = index
                if step.at is not None:
                    if step.at < time:
                        raise Illegal("Its time is earlier than the time before it.")
                    time = step.at
                elif step.left is not None:
                    time = max(time, self._time_with(step.left))
                if step.kind == "move":
                    self._move(step, time)
                    moves += 1
                elif step.kind == "fault":
                    raise Unreadable(step.text)
                elif step.kind in NOTE_KINDS:
                    self.notes.add(moves, step.text, step.kind)
                else:
                    self._apply(Act(step.kind, self._seat(step), step.text, time))
        except Refusal:
            for step in self.sheet.steps[self.index :]:
                if step.kind in NOTE_KINDS:
                    self.notes.add(moves, step.text, step.kind)
            raise
        finally:
            self.record.outcome = self.game.outcome
        tags = self.sheet.tags
        for result in (tags.get("result", ""), self.sheet.result):
            if not self.record.outcome:
                reason = tags.get("termination", "")
                self.record.outcome = read_result(result, self.record, reason)

    def place(self, step: Step) -> str:
        """A move's number as the file has it, or else by counting, and its text."""
        if step.kind != "move":
            return ""
        number = step.number or 1 + sum(act.kind == "move" for act in self.record.acts)
        turn = self.game.turn
        side = "" if turn is None else f"{seat_label(type(self.game), turn)} "
        return f", move {number} ({side}{quoted(step.text)})"

    def _time_with(self, left: int) -> int:
        """When a move was made, if it left this much on the mover's clock."""
        game = self.game
        if not (isinstance(game, TurnGame) and game.clock and game.deadline):
            return 0
        return game.deadline - max(1, left - game.clock.increment)

    def _move(self, step: Step, time: int) -> None:
        if self.game.deadline is not None and time >= self.game.deadline:
            self._apply(Act("tick", at=self.game.deadline))
        if self.game.outcome:
            self._play_on()
        game = self.game
        if not (step.who or game.has_turns or game.seats == 1):
            raise Unreadable("Say whose move it is, with P1: or P2: before it.")
        seat = self._seat(step) if step.who else game.turn or 0
        try:
            move = self.dialect.read(game, seat, step.text)
        except Refusal:
            later = islice(self.sheet.steps, self.index + 1, None)
            following = (each.text for each in later if each.kind == "move")
            if not (move := self.dialect.clarify(game, step.text, following) or ""):
                raise
        self._apply(Act("move", seat, move, time))

    def _play_on(self) -> None:
        """People play past a draw that nobody claimed. Every other ending is final."""
        acts = self.record.acts
        options = self.dialect.playing_on(self.game)
        if not options or acts[-1].kind != "move":
            raise Illegal("The game is already over.")
        self.record.options |= options
        self.game = self.record.played()

    def _seat(self, step: Step) -> int:
        if not step.who:
            return 0
        for seat in range(self.game.seats):
            if step.who.lower() in (f"p{seat + 1}", seat_label(type(self.game), seat).lower()):
                return seat
        raise Illegal(f"This game has no player {quoted(step.who)}.")

    def _apply(self, act: Act) -> None:
        self.game.apply(act)
        self.record.acts.append(act)
