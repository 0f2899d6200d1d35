"""What every screen is: contents for a front end to draw, and the actions that it offers."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from sys import maxsize
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeVar

from linkcable.client.app.actions import Action, back
from linkcable.client.app.notices import Toned
from linkcable.client.app.signals import Signal
from linkcable.client.flows import Flow, Pending
from linkcable.engine.record import Record
from linkcable.protocol.replies import Reply

if TYPE_CHECKING:
    from linkcable.engine.review import Mark

T = TypeVar("T")


class Services(Protocol):
    """All that takes time, and the time itself."""

    on_progress: Callable[[], object]
    """The navigator sets this, to be called when some of that work has got further."""

    def now(self) -> float: ...

    def sleep(self, seconds: float) -> Pending[None]: ...

    def think(self, function: Callable[[], T]) -> Pending[T]:
        """Run a search, which must share nothing with the screens."""

    def review(self, record: Record, hear: Callable[["Mark"], None]) -> Pending[None]:
        """Hand over each of a record's marks as it is made."""

    def judge(self, record: Record) -> Pending["Mark"]:
        """The mark of a record's last move. It does not wait for any review."""


@dataclass
class Context:
    """What a front end gives a navigator and its screens."""

    services: Services
    can_quit: bool = True
    """A page cannot close itself."""
    can_nest: bool = False
    """Whether the front end can run a local game in the middle of something else."""
    is_first_time: Callable[[str], bool] = lambda game: False
    """Whether to teach a game unasked. It answers yes at most once."""
    replay_pace: int = maxsize
    """The most acts of a record to work through for one drawing."""
    signals: deque[Signal] = field(default_factory=deque)
    """For the front end to take away and carry out."""

    def now(self) -> float:
        return self.services.now()


class Screen:
    name: str
    """Tells it from other screens, in the same way after a restart of the host."""
    title = ""
    help = ""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.flows: list[Flow[object]] = []
        """For the navigator to take away, and run for as long as the screen is open."""

    def actions(self) -> list[Action]:
        """The most useful first. No two that are offered may share a key."""
        return [back()]

    def actions_on(self, subject: str) -> list[Action]:
        """Those of one of its rows. Choosing the row runs the first that is offered."""
        return []

    def gestures(self) -> list[Action]:
        """What a finger or the mouse can do on its board. Their text is a cell's number."""
        return []

    def commands(self) -> list[Action]:
        """Further actions, which can be typed but are not shown."""
        return []

    def status(self) -> Toned:
        return "", ""

    @property
    def position(self) -> str:
        """Changes whenever an action that is about the position would mean something else."""
        return ""

    @property
    def is_catching_up(self) -> bool:
        """Whether input that was typed ahead should wait a moment for what it was meant for."""
        return False

    def before_input(self) -> None:
        """The person is about to do something."""

    def hear(self, reply: Reply | None) -> None:
        """The session has taken in a reply or, with None, its link has come or gone."""

    def tick(self, now: float) -> None:
        """Do what the passing of time calls for. It comes before each drawing."""

    def next_change(self, now: float) -> float:
        """When the screen next looks different, if nothing else happens."""
        return inf


class Instead(NamedTuple):
    """A step that closes a screen, with any above it, and opens another in its place."""

    old: Screen
    new: Screen


class Row(NamedTuple):
    cells: tuple[str, ...]
    subject: str = ""
    """What choosing it is about, if it can be chosen."""
    kind: Literal["entry", "own", "first", "heading", "labels"] = "entry"


class ListScreen(Screen):
    """Rows to read or to choose from."""

    rows: list[Row]
    empty = ""
    """What to show while there are no rows."""
    search = ""
    """What the rows have been searched for."""

    def row_action(self, row: Row) -> Action:
        """What choosing a row that has a subject does."""
        return self.actions_on(row.subject)[0]
