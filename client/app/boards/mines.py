"""Minesweeper's board: your own field or, for a spectator, as much as the rules allow."""

from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from linkcable.client.app.actions import Action
from linkcable.client.app.boards.board import BoardModel, Gestures, Play, next_second
from linkcable.client.app.boards.race import HOLD, REPLAY, Chart, LeadersReplay
from linkcable.client.app.notices import Tone, Toned
from linkcable.client.app.screen import Row
from linkcable.client.session.replica import Replica
from linkcable.engine.clock import seconds_until
from linkcable.engine.errors import Refusal
from linkcable.engine.game import Line
from linkcable.engine.mines.facts import Lane
from linkcable.engine.mines.grid import HIDDEN
from linkcable.engine.mines.sweeper import lane_places
from linkcable.engine.mines.view import MinesView, OwnMove

if TYPE_CHECKING:
    from linkcable.engine.review import Mark

T = TypeVar("T")

FLAG, WRONG_FLAG, MISSED, PRESSED = 9, 10, 11, 12
"""What a cell may show besides a number, HIDDEN or MINE. MISSED is a mine with no flag, and
PRESSED a cell that the referee has yet to open."""
REPLAY_FRAME = 0.15
CORRECTION = 2.0
"""The most seconds that correcting a lost board takes."""
MOST_LANES, NEAR = 8, 3
"""A racer is always shown among this many, with those just ahead and just behind."""
FACES: dict[str, Toned] = {"playing": (":-)", "strong"), "finished": ("B-)", "good")}
FACES |= {"out": ("X-(", "bad"), "left": (":-/", "dim"), "paused": ("-_-", "dim")}


class Counters(NamedTuple):
    """What is above a field."""

    flags: int | None
    face: str
    tone: Tone
    name: str
    seconds: int


class MinesModel(BoardModel):
    view: MinesView

    def __init__(self, table: Replica, play: Play) -> None:
        super().__init__(table, play)
        self.grid = self.view.grid
        self.cells = self.grid.cells
        self.focus = self.grid.rows // 2 * self.grid.columns + self.grid.columns // 2
        self.flagging = False
        """Whether a plain click places a flag, for a finger or a mouse with one button."""
        self.odds: dict[int, int] = {}
        """In a review, each covered cell's chance of being a mine, in percent."""
        self.remote: set[int] = set()
        """Those of them that touch no open cell, and so all have the same chance."""
        self.picked: int | None = None
        """In a review, the cell that is about to be picked."""
        self.page_number, self._over = 0, bool(self.view.solution)
        self.chart = Chart(table)
        self._replay: tuple[LeadersReplay, MinesModel] | None = None
        self._at_opening = not self.view.options["no_guess"]
        self._find_opening()

    def pick(self, cell: int, *, flag: bool = False) -> None:
        """A click. When flagging, one on a number still opens the cells around it."""
        covered = self.seat is not None and self.view.sweepers[self.seat].visible[cell] == HIDDEN
        self.focus = cell
        self._play_focus("f" if flag or (self.flagging and covered) else "")

    def chord(self, cell: int) -> None:
        """A middle click: opens the cells around a number, and never a covered cell itself."""
        if self.seat is not None and self.view.sweepers[self.seat].visible[cell] != HIDDEN:
            self.pick(cell)

    def gestures(self) -> Gestures:
        flag = partial(self.pick, flag=True)
        return {"tap": self.pick, "hold": flag, "middle": self.chord} if self.table.in_play else {}

    def actions(self) -> list[Action]:
        if self.table.viewer is None or not self.table.in_play:
            turn = Action(
                "view", "next view", self._turn_page, key="tab", usage="show the next view"
            )
            return [turn] if len(self.pages) > 1 else []
        if self.view.sweepers[self.table.viewer].lane.state == "paused":
            return [Action("resume", "resume", partial(self.play, "resume"), key="p")]
        return [
            Action(
                "open",
                "open",
                self._play_focus,
                key="space",
                group="cursor",
                usage="open a cell, or those around a number",
            ),
            Action(
                "flag",
                "flag",
                partial(self._play_focus, "f"),
                key="f",
                group="cursor",
                usage="place a flag, or take it off",
            ),
            Action(
                "finish",
                "finish",
                partial(self.play, "finish"),
                key="enter",
                about="position",
                usage="finish, once every flag is placed",
            ),
            self.mode_switch(),
            Action(
                "pause",
                "pause",
                partial(self.play, "pause"),
                key="p",
                offered=not self.view.racing,
                usage="stop the timer, and give up any best time",
            ),
        ]

    def carry_on(self, before: Self) -> None:
        self.flagging = before.flagging
        if before.table.round == self.table.round:
            self.chart, before.chart.table = before.chart, self.table
        if before.table.round == self.table.round or not self.view.options["no_guess"]:
            self.focus = before.focus
        self.page_number = 0 if before.view.solution else before.page_number

    def hint(self, move: str) -> None:
        self.hinted, self.focus = move, self.grid.find(move)

    def shown_seat(self) -> int | None:
        return self.page if isinstance(self.page, int) else None

    def show_seat(self, seat: int) -> None:
        self.page_number = self.pages.index(seat) if seat in self.pages else 0

    def show_mark(self, mark: "Mark | None") -> None:
        """Only a certainty is 0 or 100."""
        super().show_mark(mark)
        odds = mark.pick.odds if mark and mark.pick else {}
        self.picked = self.grid.find(mark.move) if mark and mark.pick else None
        self.odds = {
            cell: round(100 * (risk if risk in (0, 1) else min(max(risk, 0.01), 0.99)))
            for cell, risk in odds.items()
        }
        self.remote = {e for e in odds if all(c in odds for c in self.grid.neighbours[e])}

    def heard(self, now: float) -> None:
        super().heard(now)
        self._find_opening()
        if self.view.racing and self._is_watched:
            self.chart.sample(self.table.at(now))
        if self.view.solution and not self._over:
            self._over, self.page_number = True, 0
            if not self.view.racing and self.view.lanes()[0].state == "out":
                wrong = self._wrong(0)
                pace = min(0.12, CORRECTION / max(len(wrong), 1))
                self.animation.add([(wrong[: n + 1], pace) for n in range(len(wrong))], now)

    @property
    def pages(self) -> list[str | int]:
        """What can be looked at: a racer's board by seat, or one of the views that have a name."""
        view, seats = self.view, range(len(self.view.sweepers))
        if not view.racing:
            return [0]
        if view.solution:
            replay = ["replay"] if self._is_watched and self.table.record else []
            return [*replay, "ranking", "all", *seats]
        if self.table.viewer is not None:
            return [self.table.viewer]
        chart = ["chart"] if self._is_watched else []
        return ["all", *chart, *seats] if view.options["open_boards"] else ["common", *chart]

    def tick(self, now: float) -> None:
        if self.page == "chart":
            self.chart.tick(self.table.at(now))
        elif self.page == "replay":
            self._advance_replay(now)

    @property
    def leaders(self) -> "MinesModel | None":
        """The leaders' boards, as far as their replay has come."""
        return self._replay[1] if self._replay else None

    def _advance_replay(self, now: float) -> None:
        """It starts again when it ends."""
        assert self.table.record
        if not self._replay or now > self._replay[0].began + REPLAY + HOLD:
            leaders = self.view.lanes()[: 4 if self.grid.columns > self.grid.rows else 3]
            replay = LeadersReplay(self.table.record, [lane.seat for lane in leaders], now)
            self._replay = replay, MinesModel(replay.table, self.play)
        self._replay[0].advance(now)

    @property
    def page(self) -> str | int:
        return self.pages[self.page_number % len(self.pages)]

    @property
    def seat(self) -> int | None:
        """Whose field the page shows. None is the cells that all racers have opened."""
        seat = self.page if isinstance(self.page, int) else self.table.viewer
        return self.view.lanes()[0].seat if seat is None and self.page == "ranking" else seat

    def field(self, seat: int | None, now: float) -> list[int]:
        """What each cell shows. Once the game is lost, the mistakes appear one by one."""
        if seat is None:
            return list(self.view.common.visible)
        sweeper = self.view.sweepers[seat]
        if sweeper.lane.state == "paused":
            return [HIDDEN] * len(sweeper.visible)
        values, won = list(sweeper.visible), sweeper.lane.state == "finished"
        for cell in sweeper.flags:
            values[cell] = FLAG
        if self.sent and seat == self.table.viewer:
            self._show_sent(values)
        for cell in self.animation.at(now)[0] or self._wrong(seat):
            values[cell] = FLAG if won else WRONG_FLAG if cell in sweeper.flags else MISSED
        return values

    def _show_sent(self, values: list[int]) -> None:
        for move in self.sent:
            with suppress(Refusal):
                is_flag = move[1:2].isalpha()
                cell = self.grid.find(move[1:] if is_flag else move)
                changes = {HIDDEN: FLAG, FLAG: HIDDEN} if is_flag else {HIDDEN: PRESSED}
                values[cell] = changes.get(values[cell], values[cell])

    def counters(self, seat: int | None, at: int) -> Counters:
        view, names = self.view, self.table.names
        if seat is None:
            return Counters(None, "", "", "", self.time_shown(at) // 1000)
        sweeper, seconds = view.sweepers[seat], view.elapsed(seat, at) // 1000
        name = (
            names[seat] if view.racing and seat != self.table.viewer and seat < len(names) else ""
        )
        flags = 0 if sweeper.lane.state == "finished" else sweeper.flags_left
        return Counters(flags, *self.face(sweeper.lane, at), name, seconds)

    def time_shown(self, at: int) -> int:
        seats = range(len(self.view.sweepers)) if self.seat is None else [self.seat]
        return max(self.view.elapsed(seat, at) for seat in seats)

    def next_change(self, now: float) -> float:
        view, at, changes = self.view, self.table.at(now), [self.animation.at(now)[1]]
        if self.page == "replay":
            changes.append(now + REPLAY_FRAME)
        elif view.timer.start is not None and not (self.table.scene.paused or view.solution):
            changes.append(next_second(view.timer.start - at, now))
            if self.seat is not None and at < (thaw := view.sweepers[self.seat].lane.thaw):
                changes.append(next_second(thaw - at, now))
        return min(changes)

    def lanes_near(self, room: int | None = None) -> list[tuple[int, Lane]]:
        """With their places. In a big race, only the leaders and the viewer's neighbours."""
        in_order = self.view.lanes()[: len(self.table.names)]
        lanes = list(zip(lane_places(in_order), in_order, strict=True))
        usual = len(lanes) if len(lanes) <= MOST_LANES else 2 * NEAR
        return self._near(lanes, [lane.seat for _, lane in lanes], room or usual)

    def is_frozen(self, lane: Lane, at: int) -> bool:
        return at < lane.thaw and not self.view.solution

    def face(self, lane: Lane, at: int) -> Toned:
        return (":-O", "ice") if lane.state == "playing" and at < lane.thaw else FACES[lane.state]

    def lane_note(self, lane: Lane, at: int) -> Toned:
        tone = self.face(lane, at)[1]
        if lane.state != "playing":
            return f"{lane.time / 1000:.2f}s" if lane.state == "finished" else lane.state, tone
        player = self.table.scene.players[lane.seat]
        if (player.asleep or not player.present) and not self.table.record:
            return "asleep" if player.present else "away", "dim"
        if self.is_frozen(lane, at):
            return f"ice {seconds_until(lane.thaw, at)}", tone
        return f"{self.view.percent(lane)}%", tone

    def figures(self) -> dict[str, str]:
        """A solo game's once it is finished, and the player's run of such games, by label."""
        if not (solution := self.view.solution):
            return {"Elsewhere": f"{self.odds[min(self.remote)]}%"} if self.remote else self.run
        result, speed, efficiency = self.view.figures(solution.ranking[0])
        figures = {"Result": result, "3BV": str(solution.three_bv)}
        return figures | {"3BV/s": speed, "Efficiency": efficiency} | self.run

    def ranking(self, room: int | None = None) -> list[Row]:
        """The labels, and then a row for each player, or for the leaders and the neighbours."""
        view, names = self.view, self.table.names
        rows = [
            Row(
                (f"{place}.", names[e.seat], *view.figures(e)),
                kind="first" if place == 1 else "entry",
            )
            for place, e in view.ranking()
        ]
        rows = self._near(rows, [e.seat for _, e in view.ranking()], room or len(rows))
        return [Row(("", "", "Result", "3BV/s", "Efficiency"), kind="labels"), *rows]

    def countdown(self, at: int) -> int:
        """The seconds until a race starts, or 0."""
        start = self.view.timer.start
        return seconds_until(start, at) if self.view.racing and start and at < start else 0

    def status(self, now: float) -> str:
        view, at = self.view, self.table.at(now)
        if self.page == "replay":
            return "The leaders, replayed fast."
        if self.table.stage != "playing":
            return self._verdict if view.solution else ""
        if seconds := self.countdown(at):
            return f"The race starts in {seconds}..."
        if self.page == "common":
            text = "Only cells that all racers have opened are shown."
        elif self.table.viewer is None:
            text = ""
        elif (lane := view.sweepers[self.table.viewer].lane).state != "playing":
            texts = {"paused": "Paused.", "finished": "You finished!"}
            text = texts.get(lane.state, "You are out.")
        elif at < lane.thaw:
            text = f"Frozen for {seconds_until(lane.thaw, at)} s."
        elif view.racing and not lane.opened:  # The countdown can end before the opening arrives.
            text = "Get ready..."
        elif view.racing or view.timer.start is not None:
            text = "Go!" if view.racing else ""
        else:
            text = "This board needs no guess." if lane.opened else "The first pick is safe."
        if view.timer.close:
            text += f" The race closes in {seconds_until(view.timer.close, at)} s."
        return text.strip()

    def news(self) -> list[Line]:
        """What happened in the race, and of one's own moves only the last."""
        lines = self.table.lines[-300:]
        race = [line for line in lines[:-1] if not isinstance(line, OwnMove)]
        return [line for line in race[-20:] + lines[-1:] if line[0] is not None]

    @property
    def _is_watched(self) -> bool:
        """Whether this is a spectator's view of a real table, as opposed to a record's."""
        return self.table.viewer is None and bool(self.table.code)

    def _near(self, rows: list[T], seats: list[int], room: int) -> list[T]:
        own = seats.index(self.table.viewer) if self.table.viewer in seats else 0
        leaders = max(room - NEAR, 0)
        first = max(leaders, min(own - 1, len(rows) - NEAR))
        return rows[:leaders] + rows[first : first + min(NEAR, room)]

    @cached_property
    def _verdict(self) -> str:
        return self.view.verdict()

    def _find_opening(self) -> None:
        """Once, put the focus in the middle of an opening that was given."""
        if not self._at_opening and self.table.viewer is not None:
            visible = self.view.sweepers[self.table.viewer].visible
            if zeros := [cell for cell, value in enumerate(visible) if value == 0]:
                self.focus, self._at_opening = zeros[len(zeros) // 2], True

    def _play_focus(self, prefix: str = "") -> None:
        self.play(prefix + self.grid.name(self.focus))

    def _turn_page(self) -> None:
        self.page_number += 1

    def mode_switch(self) -> Action:
        """A second press on the same label is a repeat, and does not switch back."""
        verb = "flags" if self.flagging else "opens"
        return Action(
            "flagging",
            f"click {verb}",
            self._switch_mode,
            key="m",
            subject=verb,
            usage="choose whether a click opens or flags",
        )

    def _switch_mode(self) -> None:
        self.flagging = not self.flagging

    def _wrong(self, seat: int) -> list[int]:
        sweeper, solution = self.view.sweepers[seat], self.view.solution
        wrong = sweeper.flags.symmetric_difference(solution.mines) if solution else ()
        return sorted(cell for cell in wrong if sweeper.visible[cell] == HIDDEN)
