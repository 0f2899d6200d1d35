"""The referee's side of Minesweeper: the mines, the timer, and who may hear of which cell."""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from linkcable.engine.clock import seconds_until
from linkcable.engine.errors import Illegal, Unreadable, quoted
from linkcable.engine.game import (
    ABANDONED,
    PROGRESS,
    Act,
    Computer,
    Fact,
    Game,
    News,
    Outcome,
    View,
    Viewer,
)
from linkcable.engine.mines.facts import Lane, Opened, Progress, Score, Solution, State, Timer
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.mines.noguess import lay_mines
from linkcable.engine.mines.options import DECLARED, MOST_RACERS, grid_for, normalised
from linkcable.engine.mines.sweeper import Sweeper, lane_places, standing
from linkcable.engine.mines.view import MinesView
from linkcable.engine.options import Options, Value

COUNTDOWN = 3_000
FIRST_FREEZE = 10_000
MOST_DOUBLINGS = 7
"""Only a program waits out more, and its game's time would outgrow a record's numbers."""
PLAY_ON = 60_000
"""How long the rest may race after the winner has finished."""
WORDS = ("finish", "hint", "pause", "resume")
_ASSISTS = {"hint": "you had a hint", "pause": "the game was paused"}


def _freeze(sweeper: Sweeper) -> int:
    return FIRST_FREEZE << min(sweeper.mistakes, MOST_DOUBLINGS)


def _assistance(act: Act) -> str:
    return "the game was interrupted" if act.kind == "resume" else _ASSISTS.get(act.text, "")


class Minesweeper(Game):
    """A move is a cell to open ("c4"), a cell to flag or unflag ("fc4"), or one of WORDS.

    The set-up names a safe cell and then the mines. On a no-guess board that cell is the opening.
    On any other, it is where a mine under the first pick is moved to.
    """

    name = "mines"
    title = "Minesweeper"
    rules = (
        "Open every cell that is not a mine. A number counts the mines in the eight cells around "
        "it. Your first pick is safe, unless an opening is given to start from. Select a number "
        "with all its flags placed to open the rest around it. You can also win by flagging every "
        "mine and finishing. In a race all get the same board, which needs no guess; a mistake "
        "freezes you for 10 s, then 20, 40..."
    )
    credit = "After Mine Sweeper 83 by Chris Hamilton, for the TI-83."
    example = "c4, flag c4 or finish"
    declared = DECLARED
    has_review = True
    hint_move = "hint"

    def __init__(self, options: Options, seats: int, setup: str = "") -> None:
        super().__init__(options, seats)
        self.grid = grid_for(options)
        cells = [self.grid.find(name) for name in setup.lower().split()]
        if not len(set(cells)) == len(cells) == options["mines"] + 1:
            raise Illegal(f"The layout must name a safe cell and then {options['mines']} mines.")
        self.spare, self.mines = cells[0], set(cells[1:])
        self.numbers = self.grid.numbers(self.mines)
        self.sweepers = [Sweeper(seat, self.grid, len(self.mines)) for seat in range(seats)]
        self.racing = seats > 1
        self.timer = Timer(COUNTDOWN if self.racing else None)
        self.deadline = self.timer.start
        self.shared: set[int] = set()
        """The cells that spectators have been told."""
        self.counts = True
        """Whether a time set in this game may enter the best times."""
        self.head_start = [HIDDEN] * len(self.grid.cells)
        if options["no_guess"]:
            self.grid.uncover(self.numbers, self.head_start, self.spare)
            if not self.racing:
                self._open(self.sweepers[0], [self.spare], 0)

    @classmethod
    def validate_options(cls, given: Mapping[str, Value]) -> Options:
        return normalised(super().validate_options(given))

    @classmethod
    def tournament_options(cls, given: Mapping[str, Value]) -> Options:
        options = cls.choose_options({"players": MOST_RACERS, **given})
        if options["players"] < 3:  # an odd field would leave someone a heat of their own
            raise Illegal("In a tournament, a race must have room for three or more.")
        return options

    @classmethod
    def seating(cls, options: Options) -> range:
        return range(min(2, options["players"]), options["players"] + 1)

    @classmethod
    def describe(cls, options: Options) -> str:
        board = f"{options['size']}/{options['mines']}"
        if options["players"] == 1:
            return f"{board}, no guess" if options["no_guess"] else board
        extras = [n.replace("_", " ") for n in ("sudden_death", "open_boards") if options[n]]
        return ", ".join([f"{board} race", *extras])

    @classmethod
    def deal(cls, options: Options, rng: Random) -> Generator[None, None, str]:
        grid = grid_for(options)
        if options["no_guess"]:
            spare, mines = yield from lay_mines(grid, options["mines"], rng)
        else:
            spare, *mines = rng.sample(grid.cells, options["mines"] + 1)
        return " ".join(map(grid.name, [spare, *sorted(mines)]))

    @classmethod
    def computer(cls, level: int, rng: Random) -> Computer:
        from linkcable.engine.mines.computer import MinesComputer

        return MinesComputer(level, rng)

    @classmethod
    def advise(cls, view: View, seat: int, spent: Callable[[], float]) -> str:
        """The safest cell. The computer player would not do, for it errs as people do."""
        from linkcable.engine.mines.solver import safest

        assert isinstance(view, MinesView)
        return view.grid.name(safest(view.grid, view.sweepers[seat].visible, view.mines)[0])

    @classmethod
    def view(cls, options: Options, seats: int, viewer: Viewer) -> MinesView:
        return MinesView(options, seats, viewer)

    @classmethod
    def unveiled(cls, options: Options) -> Options:
        return options | {"open_boards": True}

    @classmethod
    def why_untimed(cls, acts: Sequence[Act]) -> str:
        is_instant = len(acts) == 1 and acts[0].kind == "move"
        return next(filter(None, map(_assistance, acts)), "one pick won it" if is_instant else "")

    def free_at(self, seat: int) -> int:
        return max(COUNTDOWN if self.racing else 0, self.sweepers[seat].lane.thaw)

    def progress(self) -> Progress:
        return Progress([sweeper.lane.opened for sweeper in self.sweepers])

    def is_knocked_out(self, seat: int) -> bool:
        return self.sweepers[seat].lane.state == "out"

    def parse_move(self, seat: int, text: str) -> str:
        word = "".join(text.lower().split())
        if word in WORDS:
            return word
        if found := re.fullmatch(r"(?:(f|flag)|o|open)?([a-z]\d\d?)", word):
            return ("f" if found[1] else "") + self.grid.name(self.grid.find(found[2]))
        raise Unreadable(f"Cannot read {quoted(text)} as a move. Try {self.example}.")

    def apply(self, act: Act) -> News:
        if self.outcome:
            raise Illegal("The game is over.")
        news: News = []
        if act.kind == "tick":
            news = self._tick(act.at)
        elif act.kind == "resume":
            pass
        elif act.kind == "draw":
            raise Illegal("There are no draws in Minesweeper.")
        elif act.seat not in self.playing:
            raise Illegal("Your race is over.")
        elif act.kind == "retire":
            for seat in [*self.playing] if act.text == "abandoned" else [act.seat]:
                news += self._stop(self.sweepers[seat], "left", act.at)
        else:
            news = self._move(self.sweepers[act.seat], act.text, act.at)
        self.counts &= not _assistance(act)
        if self._is_over(act.at):
            news += self._end(act.at)
        return news

    def recap(self, viewer: Viewer) -> list[tuple[Fact, int]]:
        facts: list[Fact] = [self.timer, *(sweeper.lane for sweeper in self.sweepers)]
        for sweeper in self.sweepers:
            if self.outcome or viewer in self._audience(sweeper):
                facts += sweeper.recap()
        if viewer is None:
            facts.append(self._common(self.shared))
        if self.outcome:
            facts.append(self._solution())
        return [(fact, 0) for fact in facts]

    def _move(self, sweeper: Sweeper, move: str, at: int) -> News:
        if move in ("hint", "pause", "resume"):
            return self._assist(sweeper, move, at)
        if self.racing and not sweeper.lane.opened:
            raise Illegal("The race has not started yet.")
        if at < sweeper.lane.thaw:
            raise Illegal(f"You are frozen for {seconds_until(sweeper.lane.thaw, at)} s more.")
        if sweeper.lane.state == "paused":
            raise Illegal("The game is paused.")
        if move == "finish":
            if left := sweeper.flags_left:
                raise Illegal(f"Place every flag before you finish: {left} left.")
            if sweeper.flags <= self.mines:
                return self._stop(sweeper, "finished", at)
            return self._punish(sweeper, at)
        if move[1:2].isalpha():
            flagged = sweeper.flag(self.grid.find(move[1:]))
            sweeper.clicks += 1
            return [*self._start(at), (flagged, self._audience(sweeper))]
        cells = sweeper.targets(self.grid.find(move))
        sweeper.clicks += 1
        if not sweeper.lane.opened and cells[0] in self.mines:
            self.mines ^= {cells[0], self.spare}
            self.numbers = self.grid.numbers(self.mines)
        return self._start(at) + self._open(sweeper, cells, at)

    def _start(self, at: int) -> News:
        """The solo timer starts with the first move."""
        if self.timer.start is not None:
            return []
        self.timer = Timer(at)
        return [(self.timer, None)]

    def _assist(self, sweeper: Sweeper, move: str, at: int) -> News:
        """A hint or a pause. The client works a hint out; the referee only notes that it did."""
        if self.racing:
            raise Illegal("A race has no hints and no pauses.")
        paused = sweeper.lane.state == "paused"
        if paused != (move == "resume"):
            raise Illegal("The game is paused." if paused else "The game is not paused.")
        if move == "pause":
            sweeper.lane = replace(sweeper.lane, state="paused", time=self._elapsed(sweeper, at))
        elif move == "resume":
            if self.timer.start is not None:
                self.timer = Timer(at - sweeper.lane.time)
            sweeper.lane = replace(sweeper.lane, state="playing", time=0)
        return [(self.timer, None), (sweeper.lane, None)]

    def _open(self, sweeper: Sweeper, cells: list[int], at: int) -> News:
        opened = sweeper.open(cells, self.numbers)
        hit = opened.values.count(MINE)
        sweeper.lane = replace(sweeper.lane, opened=sweeper.lane.opened + len(opened.cells) - hit)
        news: News = [(opened, self._audience(sweeper)), *self._share(opened.cells)]
        cleared = sweeper.lane.opened + len(self.mines) == len(self.grid.cells)
        if hit and not (cleared and self.racing and not self.options["sudden_death"]):
            return news + self._punish(sweeper, at)
        if cleared:
            # A chord can open the last safe cell and a mine together: the freeze is then added on.
            penalty = _freeze(sweeper) if hit else 0
            return news + self._stop(sweeper, "finished", at + penalty)
        return [*news, (sweeper.lane, PROGRESS)]

    def _punish(self, sweeper: Sweeper, at: int) -> News:
        if not self.racing or self.options["sudden_death"]:
            return self._stop(sweeper, "out", at)
        sweeper.lane = replace(sweeper.lane, thaw=at + _freeze(sweeper))
        sweeper.mistakes += 1
        return [(sweeper.lane, None)]

    def _stop(self, sweeper: Sweeper, state: State, at: int) -> News:
        sweeper.lane = replace(sweeper.lane, state=state, time=self._elapsed(sweeper, at))
        self.playing.remove(sweeper.seat)
        news: News = [(sweeper.lane, None), *self._share(list(self.grid.cells))]
        if state == "finished" and self.playing and self.timer.close is None:
            self.timer = Timer(self.timer.start, at + PLAY_ON)
            self.deadline = self.timer.close
            news.append((self.timer, None))
        return news

    def _tick(self, at: int) -> News:
        if self.deadline != COUNTDOWN or at < COUNTDOWN:
            return []
        self.deadline = None
        racers = [self.sweepers[seat] for seat in self.playing]
        return [item for racer in racers for item in self._open(racer, [self.spare], COUNTDOWN)]

    def _elapsed(self, sweeper: Sweeper, at: int) -> int:
        if sweeper.lane.state == "paused" or self.timer.start is None:
            return sweeper.lane.time
        return max(0, at - self.timer.start)

    def _audience(self, sweeper: Sweeper) -> tuple[Viewer, ...]:
        is_open = self.options["open_boards"] or not self.racing
        return (sweeper.seat, None) if is_open else (sweeper.seat,)

    def _share(self, cells: list[int]) -> News:
        """Tell spectators those of `cells` that everyone still racing has now opened."""
        common = set(cells) - self.shared if self.playing else set()
        for seat in self.playing:
            board = self.sweepers[seat].visible
            if not (common := {cell for cell in common if board[cell] != HIDDEN}):
                break
        self.shared |= common
        return [(self._common(common), (None,))] if common else []

    def _common(self, cells: set[int]) -> Opened:
        return Opened(None, sorted(cells), [self.numbers[cell] for cell in sorted(cells)])

    def _is_over(self, at: int) -> bool:
        closed = self.timer.close is not None and at >= self.timer.close
        staying = (each for each in self.sweepers if each.lane.state != "left")
        deserted = self.racing and len(self.playing) < 2 and len([*staying]) < 2
        return closed or deserted or not self.playing

    def _end(self, at: int) -> News:
        for seat in self.playing:
            sweeper = self.sweepers[seat]
            sweeper.lane = replace(sweeper.lane, time=self._elapsed(sweeper, at))
        self.outcome = self._outcome([sweeper.lane for sweeper in self.sweepers])
        self.deadline = None
        self.playing = []
        return [(fact, None) for fact, _ in self.recap(0)]

    def _outcome(self, lanes: list[Lane]) -> Outcome:
        ranks, best = lane_places(lanes), min(lanes, key=standing)
        if best.state == "finished":
            termination, reason = "cleared", f"cleared in {best.time / 1000:.2f} s"
        elif self.racing and best.state == "left":
            return ABANDONED
        elif self.racing and sum(lane.state != "left" for lane in lanes) > 1:
            termination, reason = "progress", "the most cells opened"
        elif self.racing:
            termination, reason = "absent", "everyone else left"
        elif best.state == "left":
            return Outcome("resigned", termination="resigned")
        elif MINE in self.sweepers[0].visible:
            return Outcome("a mine went off", termination="mine")
        else:
            return Outcome("a flag was wrong", termination="flag")
        finishers = sorted((e for e in lanes if e.state == "finished" and e.time), key=standing)
        times = tuple((lane.seat, lane.time) for lane in finishers if self.counts)
        tied = ranks.count(1) > 1
        return Outcome(reason, None if tied else best.seat, tied, times, termination, ranks)

    def _solution(self) -> Solution:
        three_bv = self.grid.clicks_needed(self.numbers, self.head_start)
        ranking = []
        for sweeper in sorted(self.sweepers, key=lambda each: standing(each.lane)):
            done = sweeper.lane.state == "finished"
            undone = 0 if done else self.grid.clicks_needed(self.numbers, sweeper.visible)
            ranking.append(Score(sweeper.seat, max(0, three_bv - undone), sweeper.clicks))
        return Solution(sorted(self.mines), three_bv, ranking)
