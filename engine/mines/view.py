"""What a racer or a spectator knows of a game of Minesweeper."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct, convert
from msgspec.structs import replace

from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import Fact, Line, View, Viewer
from linkcable.engine.mines.facts import (
    Flagged,
    Lane,
    MinesFact,
    Opened,
    Progress,
    Score,
    Solution,
    Timer,
)
from linkcable.engine.mines.grid import HIDDEN, MINE
from linkcable.engine.mines.options import grid_for
from linkcable.engine.mines.sweeper import Sweeper, lane_places, standing
from linkcable.engine.options import Options

_VALUES = frozenset(range(MINE, 9))
_MARKS = {HIDDEN: "#", MINE: "*"} | {number: str(number) for number in range(9)}


class _Heard(Struct, array_like=True):
    """msgspec checks a union ten times faster inside a Struct."""

    fact: MinesFact


class OwnMove(NamedTuple):
    """A line about the viewer's own pick or flag, as opposed to news of the race."""

    seat: int | None
    text: str


class MinesView(View):
    def __init__(self, options: Options, seats: int, viewer: Viewer) -> None:
        self.options, self.viewer = options, viewer
        self.grid = grid_for(options)
        self.mines: int = options["mines"]
        self.safe_cells = len(self.grid.cells) - self.mines
        self.racing = seats > 1
        self.sweepers = [
            Sweeper(seat, self.grid, self.mines, compact=viewer not in (None, seat))
            for seat in range(seats)
        ]
        self.common = Sweeper(0, self.grid, self.mines)
        """The cells that everyone still racing has opened."""
        self.timer = Timer(None)
        self.leader: int | None = None
        self.solution: Solution | None = None
        self.before_mine: list[int] | None = None
        """The viewer's board just before a mine went off, to judge whether that was a guess."""

    def hear(self, fact: Fact, at: int) -> Line | None:
        match heard := convert([fact], _Heard).fact:
            case Opened(seat, cells, values):
                self._check(cells, _VALUES.issuperset(values))
                sweeper = self.common if seat is None else self.sweepers[seat]
                news = seat == self.viewer and any(sweeper.visible[e] == HIDDEN for e in cells)
                if news and MINE in values and sweeper.lane.opened and at:
                    self.before_mine = list(sweeper.visible)
                for cell, value in zip(cells, values, strict=True):
                    sweeper.visible[cell] = value
                sweeper.flags.difference_update(cells)
                if news and at:
                    more = f" and {len(cells) - 1} more" if len(cells) > 1 else ""
                    return OwnMove(seat, f"opened {self.grid.name(cells[0])}{more}")
            case Flagged(seat, cells, on):
                self._check(cells)
                flags = self.sweepers[seat].flags
                changed = [cell for cell in cells if (cell in flags) != on]
                flags.symmetric_difference_update(changed)
                if changed and seat == self.viewer and at:
                    verb = "flagged" if on else "unflagged"
                    return OwnMove(seat, f"{verb} {self.grid.name(changed[0])}")
            case Lane():
                return self._follow(heard, at)
            case Progress(opened):
                return self._catch_up(opened)
            case Timer():
                self.timer = heard
            case Solution(mines, _, ranking):
                self._check(mines, sorted(e.seat for e in ranking) == [*range(len(self.sweepers))])
                self.solution = heard
                return None, "The mines are shown"
        return None

    def rows(self) -> list[str]:
        """# is covered, F a flag and * a mine that went off."""
        sweeper, columns = self.sweepers[self.viewer or 0], self.grid.columns
        marks = [_MARKS[value] for value in sweeper.visible]
        for cell in sweeper.flags:
            marks[cell] = "F"
        return ["".join(marks[start : start + columns]) for start in self.grid.cells[::columns]]

    def moves(self) -> list[str]:
        """The covered cells to open, and then the flags to take off."""
        sweeper, name = self.sweepers[self.viewer or 0], self.grid.name
        covered = (cell for cell, value in enumerate(sweeper.visible) if value == HIDDEN)
        to_open = [name(cell) for cell in covered if cell not in sweeper.flags]
        return to_open + [f"f{name(cell)}" for cell in sorted(sweeper.flags)]

    def may_move(self, seat: int, at: int) -> bool:
        lane = self.sweepers[seat].lane
        started = lane.opened > 0 or not self.racing
        return started and self.takes_part(seat) and not self.solution and at >= lane.thaw

    def takes_part(self, seat: int) -> bool:
        return self.sweepers[seat].lane.state in ("playing", "paused")

    def lanes(self) -> list[Lane]:
        """In order of standing."""
        return sorted((sweeper.lane for sweeper in self.sweepers), key=standing)

    def ranking(self) -> list[tuple[int, Score]]:
        """Once the game is over, each racer's place and score, best first."""
        ranks = lane_places([sweeper.lane for sweeper in self.sweepers])
        return [(ranks[e.seat], e) for e in self.solution.ranking] if self.solution else []

    def elapsed(self, seat: int, at: int) -> int:
        lane = self.sweepers[seat].lane
        if lane.state != "playing" or self.solution or self.timer.start is None:
            return lane.time
        return max(0, at - self.timer.start)

    def percent(self, lane: Lane) -> int:
        return 100 if lane.state == "finished" else min(99, 100 * lane.opened // self.safe_cells)

    def figures(self, score: Score) -> tuple[str, str, str]:
        """A player's time or progress, 3BV a second, and efficiency."""
        lane = self.sweepers[score.seat].lane
        finished = lane.state == "finished"
        return (
            f"{lane.time / 1000:.2f} s" if finished else f"{self.percent(lane)}%",
            f"{1000 * score.solved / lane.time:.2f}" if lane.time else "-",
            f"{100 * score.solved // score.clicks}%" if score.clicks else "-",
        )

    def verdict(self) -> str:
        """After a mine in the solo game: whether a safe cell could have been deduced."""
        if self.racing or not self.before_mine:
            return ""
        from linkcable.engine.mines.solver import certain

        try:
            safe, _ = certain(self.grid, self.before_mine, self.mines)
        except Refusal:
            return ""
        if safe:
            return f"{self.grid.name(min(safe))} was certain to be safe."
        return "No cell was certain: you had to guess."

    def summary(self, names: Sequence[str], at: int) -> list[str]:
        if self.solution:
            lines = [f"3BV {self.solution.three_bv}. {self.verdict()}".strip()]
            for place, score in self.ranking():
                figures = "{}, {} 3BV/s, efficiency {}".format(*self.figures(score))
                lines.append(f"{place}. {names[score.seat]}: {figures}")
            return lines
        lanes = [lane for lane in self.lanes() if self.racing and lane.seat < len(names)]
        return [", ".join(f"{names[e.seat]} {self.percent(e)}%" for e in lanes)] if lanes else []

    def _check(self, cells: list[int], sound: bool = True) -> None:
        if not sound or (cells and (min(cells) < 0 or max(cells) not in self.grid.cells)):
            raise Illegal("That does not fit the board.")

    def _catch_up(self, opened: list[int]) -> Line | None:
        for sweeper, count in zip(self.sweepers, opened, strict=True):
            if count != sweeper.lane.opened:
                sweeper.lane = replace(sweeper.lane, opened=count)
        before, most = self.leader, max(opened)
        if opened.count(most) == 1 and most < self.safe_cells:
            self.leader = opened.index(most)
        return (self.leader, "takes the lead") if self.leader != before else None

    def _follow(self, lane: Lane, at: int) -> Line | None:
        sweeper = self.sweepers[lane.seat]
        was, sweeper.lane = sweeper.lane, lane
        before = self.leader
        # A big race has thousands of these a second, so sort only if the lead may have changed.
        if (
            before is None
            or lane.state != was.state
            or lane.opened > self.sweepers[before].lane.opened
        ):
            leader, second = [*self.lanes(), lane][:2]
            self.leader = leader.seat if leader.opened > second.opened > 0 else before
        if lane.state != was.state:
            words = {
                "finished": f"finished in {lane.time / 1000:.2f} s",
                "out": "out" if self.racing else "lost",
                "playing": "resumed",
            }
            return lane.seat, words.get(lane.state, lane.state)
        if lane.thaw > was.thaw and at:
            return lane.seat, f"frozen for {round((lane.thaw - at) / 1000)} s"
        return (self.leader, "takes the lead") if self.leader != before and at else None

    def __str__(self) -> str:
        """# is hidden, F a flag, * a mine, X a wrong flag and . a zero."""
        is_common = self.viewer is None and self.racing
        sweeper = self.common if is_common else self.sweepers[self.viewer or 0]
        mines = set(self.solution.mines if self.solution else ())

        if sweeper.lane.state == "paused":
            return "Paused."

        def mark(cell: int) -> str:
            if cell in sweeper.flags:
                return "X" if self.solution and cell not in mines else "F"
            shown = MINE if cell in mines else sweeper.visible[cell]
            return {HIDDEN: "#", MINE: "*", 0: "."}.get(shown, str(shown))

        columns = range(self.grid.columns)
        width = 2 if len(columns) < 10 else 3
        lines = [" " + "".join(f"{column + 1:>{width}}" for column in columns)]
        for start in self.grid.cells[:: len(columns)]:
            marks = "".join(f"{mark(start + column):>{width}}" for column in columns)
            lines.append(self.grid.name(start)[0] + marks)
        if self.viewer is not None:
            lines.append(f"Flags left: {sweeper.flags_left}")
        return "\n".join(lines)
