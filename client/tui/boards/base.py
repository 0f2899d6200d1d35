"""What the table screen needs of a game's board."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from linkcable.client.session.replica import Replica
from linkcable.client.tui.canvas import Canvas
from linkcable.client.tui.ui import Action
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Line

T = TypeVar("T")

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


Play = Callable[[str], None]


def only_looking(move: str) -> None:
    raise Illegal("This position is only being looked at.")


class Size(NamedTuple):
    width: int
    height: int


class Animation(Generic[T]):
    """Pictures to show in turn, each for a while, before the board as it really is."""

    LONGEST = 4.0
    """When more than this is waiting to be shown, the game is ahead of us, and we skip to it."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, T]] = deque()

    def add(self, frames: Iterable[tuple[T, float]], now: float) -> None:
        if self._frames and self._frames[-1][0] > now + self.LONGEST:
            self.skip()
        until = max(now, self._frames[-1][0]) if self._frames else now
        for frame, seconds in frames:
            until += seconds
            self._frames.append((until, frame))

    def running(self, now: float) -> bool:
        return bool(self._frames) and now < self._frames[-1][0]

    def current(self, canvas: Canvas) -> T | None:
        while self._frames and self._frames[0][0] <= canvas.now:
            self._frames.popleft()
        if not self._frames:
            return None
        canvas.again(self._frames[0][0])
        return self._frames[0][1]

    def skip(self) -> None:
        self._frames.clear()


class Board(ABC):
    """Draws a game's view, and turns keys and clicks into moves. It decides nothing."""

    panel_width = 22
    """The least that the panel beside the board needs."""
    panel_height = 16
    animation: Animation[Any]
    cursor: Any

    def __init__(self, table: Replica, play: Play = only_looking) -> None:
        self.table, self.play = table, play
        self.animation = Animation()
        self.hinted: str | None = None

    @abstractmethod
    def sizes(self) -> list[Size]:
        """The sizes at which the board can be drawn, smallest first."""

    @property
    def in_play(self) -> bool:
        """Whether this client has a seat that is still in a running game."""
        table = self.table
        return table.stage == "playing" and any(map(table.view.takes_part, table.seats))

    @property
    def sprawls(self) -> bool:
        """Whether the board wants all the room there is, and not just one of its sizes."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas, scale: int) -> None:
        """Draw at one of `sizes()`, given by its index."""

    @abstractmethod
    def step(self, dx: int, dy: int) -> None:
        """Move the cursor."""

    @abstractmethod
    def select(self) -> None:
        """Act on the cursor's place."""

    def actions(self) -> list[Action]:
        if not self.in_play:
            return []
        return [Action(" ", "select", self.select), Action("enter", "", self.select)]

    def heard(self, now: float) -> None:
        """The view has just taken in a fact."""
        self.hinted = None

    def carry_on(self, before: Self) -> None:
        """Take over from a board that showed the same table, as after a takeback."""
        self.cursor = before.cursor

    def hint(self, move: str) -> None:
        self.hinted = move

    def cancel(self) -> bool:
        """Let go of a move half made. Returns whether there was one."""
        return False

    def marker(self, seat: int) -> tuple[str, str]:
        """The glyph and the style by which a seat is known."""
        return "●", f"seat{seat}"

    def status(self, now: float) -> str:
        """What to tell the player, if the board knows better than "Your move"."""
        return ""

    def draw_players(self, canvas: Canvas) -> int | None:
        """Draw the top of the panel and return its height, or leave that to the panel."""
        return None

    def news(self) -> list[Line]:
        """The latest lines worth a place in the panel, in a game that has no list of moves."""
        return self.table.lines[-20:]

    def draw_result(self, canvas: Canvas) -> None:
        """Draw whatever goes over a finished board."""
        return

    def need_turn(self) -> None:
        table = self.table
        if table.stage != "playing":
            raise Illegal("The game is over." if table.record else "The game has not started yet.")
        if table.view.turn not in table.seats:
            raise Illegal("It is not your turn." if table.seats else "You are watching.")
