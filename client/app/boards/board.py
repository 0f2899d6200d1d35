"""A game's board as one person works it. This much serves a game with no model of its own."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from linkcable.client.app import wording
from linkcable.client.app.actions import Action
from linkcable.client.app.notices import Tone, Toned
from linkcable.client.session.replica import Replica
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import Line

if TYPE_CHECKING:
    from linkcable.engine.review import Mark

Play = Callable[[str], None]
Gestures = dict[str, Callable[[int], object]]
"""By name: tap, hold (or a right click), middle, lift and drop (of a drag), and escape."""

LOW_TIME = 20_000


def next_second(milliseconds: float, now: float) -> float:
    """When a countdown with this much left shows another second."""
    return now + (milliseconds % 1000 + 2) / 1000


class Animation:
    """Frames to show in turn, each for a while, before the board as it really is."""

    LONGEST = 4.0
    """Seconds of frames that may be waiting. Beyond that we skip them, to keep up with the game."""

    def __init__(self) -> None:
        self._frames: list[tuple[Any, float]] = []

    def add(self, frames: Iterable[tuple[Any, float]], now: float) -> None:
        if not self._frames or not now < self._frames[-1][1] <= now + self.LONGEST:
            self.skip()
        until = self._frames[-1][1] if self._frames else now
        self._frames += [(frame, until := until + seconds) for frame, seconds in frames]

    def at(self, now: float) -> tuple[Any, float]:
        """The frame to show, if any, and until when."""
        return next((each for each in self._frames if each[1] > now), (None, inf))

    @property
    def end(self) -> float:
        return self._frames[-1][1] if self._frames else -inf

    def running(self, now: float) -> bool:
        return self.at(now)[1] < inf

    def skip(self) -> None:
        self._frames.clear()


class PlayerLine(NamedTuple):
    seat: int
    name: str
    note: str
    to_move: bool
    clock: Toned | None
    tally: str


class BoardModel:
    """Turns picks into moves. Cells are numbered from 0, row by row."""

    legend = ""
    """What the marks on the board mean, for help."""
    cells = range(0)
    """Those that can be picked. With none, moves are typed."""
    letters = ""
    """The letters with which the names of its cells begin."""

    def __init__(self, table: Replica, play: Play) -> None:
        self.table, self.play = table, play
        self.view: Any = table.view
        self.animation = Animation()
        self.hinted: str | None = None
        self.sent: Sequence[str] = ()
        """Our moves that are on their way to the referee. They are shown as made."""
        self.focus = 0
        """The cell last picked or pointed out. A front end with a cursor moves it too."""
        self.near_seat = table.viewer or 0
        """Whose name goes below the board."""
        self.has_cursor = True
        """False where the keys that move a cursor do something else."""
        self.can_restart = False
        """Whether a solo player can be dealt a new board at once."""
        self.run: dict[str, str] = {}
        """A solo player's win rate, streak and average on such boards, by label."""

    def position(self, now: float) -> str:
        """Changes whenever a pick would mean something else."""
        return f"{self.table.round} {self.table.moves} {self.table.may_move(now)}"

    def sent_turn(self) -> str | None:
        """In a game of turns, the legal move that is on its way, in its standard spelling."""
        with suppress(Refusal):
            if self.sent and self.view.turn in self.table.seats:
                return str(self.view.read(self.sent[0]))
        return None

    def pick(self, cell: int) -> None:
        raise Illegal(f"Type your move, such as {self.table.kind.example}.")

    def actions(self) -> list[Action]:
        return [
            Action(
                "select",
                "select",
                lambda: self.pick(self.focus),
                key="space enter",
                group="cursor",
                usage="pick what is under the cursor",
                offered=self.table.in_play and bool(self.cells),
            )
        ]

    def typing(self, play: Play) -> Action:
        """A move as text, for a board that has no referee."""
        return Action(
            "move",
            "type",
            key="t :",
            group="cursor",
            offered=self.table.in_play,
            typed=play,
            asks=f"Move ({self.table.kind.example})",
            usage="MOVE: make a move by typing it",
        )

    def gestures(self) -> Gestures:
        return {"tap": self.pick} if self.cells else {}

    def gesture_actions(self) -> list[Action]:
        return [
            Action(id, "", group="cell", about="position", typed=partial(self._touch, gesture))
            for id, gesture in self.gestures().items()
        ]

    def view_actions(self) -> list[Action]:
        """Those that only change how the board is shown. They come last."""
        return []

    def heard(self, now: float) -> None:
        """The view has just taken in a fact."""
        self.hinted = None

    def carry_on(self, before: Self) -> None:
        """Take over from a board of the same game and options, as after a takeback."""
        self.focus = before.focus
        if self.table.viewer is None:
            self.near_seat = before.near_seat

    def hint(self, move: str) -> None:
        self.hinted = move

    def side(self, player: int) -> int:
        """The seat that a player has or, before the start, will get."""
        asked = [each.seat for each in self.table.scene.players]
        if self.table.stage != "waiting" or player >= len(asked):
            return player
        free = [seat for seat in range(self.table.seating[-1]) if seat not in asked]
        return free[asked[:player].count(None)] if (seat := asked[player]) is None else seat

    def shown_seat(self) -> int | None:
        """Whose board is shown, in a game where each player has their own."""
        return None

    def show_seat(self, seat: int) -> None:
        """Show the game as this seat saw it."""
        self.near_seat = seat

    def show_mark(self, mark: "Mark | None") -> None:
        """Point out what a review found here."""
        self.hinted = mark.best if mark and mark.verdict != "ok" else None

    @property
    def has_half_move(self) -> bool:
        return False

    def cancel(self) -> None:
        """Let go of a move half made."""

    def tick(self, now: float) -> None:
        """Do what the passing of time calls for."""

    def status(self, now: float) -> str:
        """What to tell the player, if the board knows better than "Your move"."""
        return ""

    def news(self) -> list[Line]:
        """The latest lines worth showing, in a game that has no list of moves."""
        return self.table.lines[-20:]

    def player(self, seat: int, now: float) -> PlayerLine:
        table, clock = self.table, None
        to_move = table.stage == "playing" and table.view.turn == seat
        if (left := table.view.time_left(seat, table.at(now))) is not None:
            tone: Tone = "dim" if not to_move else "bad" if left < LOW_TIME else ""
            clock = wording.clock(left + 999), tone
        if (limit := table.forfeits(now).get(seat)) is not None and (left is None or limit < left):
            clock = wording.clock(limit + 999), "bad"
        note = wording.player_note(table, seat)
        return PlayerLine(seat, table.names[seat], note, to_move, clock, self.tally(seat))

    def tally(self, seat: int) -> str:
        return ", ".join(filter(None, (self.material(seat), wording.points_at(self.table, seat))))

    def material(self, seat: int) -> str:
        """What a player has left, in a game where that is counted."""
        return ""

    def time_shown(self, at: int) -> int:
        """What the game's own timer reads."""
        return at

    def next_change(self, now: float) -> float:
        """When the picture next changes by itself, and so must be drawn again."""
        table, change = self.table, self.animation.at(now)[1]
        running = table.stage == "playing" and table.facts and not table.scene.paused
        if running and (left := table.view.time_left(table.view.turn or 0, table.at(now))):
            return min(change, next_second(left, now))
        return change

    def _touch(self, gesture: Callable[[int], object], cell: str) -> None:
        if cell.isdecimal() and len(cell) < 9 and int(cell) in self.cells:
            gesture(int(cell))

    def need_turn(self) -> None:
        table = self.table
        if table.stage != "playing":
            raise Illegal("The game is over." if table.record else "The game has not started yet.")
        if table.view.turn not in table.seats:
            raise Illegal("It is not your turn." if table.seats else "You are watching.")
