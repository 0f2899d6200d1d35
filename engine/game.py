"""The interface between a game and everything else.

The referee holds a `Game`, which knows everything, and applies `Act`s to it. Each act yields
`News`: facts, and who may hear them. A client holds a `View`, which knows only the facts that it
has heard. Seats count from 0, and the viewer `None` is a spectator. Time is handed in as `at`,
the milliseconds of play since the game began.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Generator, Iterator, Mapping, Sequence
from itertools import repeat
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from linkcable.engine.errors import Illegal
from linkcable.engine.options import Option, Options, Value, completed

Viewer = int | None
Fact = Any
"""Plain data or a Struct. Only the game and its view know what it means."""
News = list[tuple[Fact, Container[Viewer] | None]]
"""Facts in order, each with its audience; None is everyone."""


class _Everyone:
    def __contains__(self, viewer: object) -> bool:
        return True


PROGRESS = _Everyone()
"""The audience of a public fact that rivals may be told of later, by `Game.progress`."""
Line = tuple[int | None, str]
"""A fact in words, and the seat that it is about."""

DEPARTURES = {
    "resigned": "resigned",
    "time": "ran out of time",
    "absent": "left the game",
    "abandoned": "stayed away, as did everyone",
}
"""Why a seat retires. With "abandoned", all who are still in retire with it."""
LEVELS = range(1, 6)
LEVEL_NAMES = {1: "beginner", 2: "casual", 3: "steady", 4: "strong", 5: "its very best"}

TournamentFormat = Literal["swiss", "races"]

Termination = str
"""One of DEPARTURES, "agreed", "recorded" (a file says so), or a code of the game's own."""


class Act(Struct, array_like=True, frozen=True, gc=False):
    """One step in a game's history.

    move: `seat` plays `text`. retire: `seat` drops out, for a reason in DEPARTURES. draw: a draw
    is agreed. tick: time has passed. resume: the game goes on after an interruption.
    """

    kind: Literal["move", "retire", "draw", "tick", "resume"]
    seat: int = 0
    text: str = ""
    at: int = 0


class Outcome(Struct, array_like=True, frozen=True):
    reason: str
    """Follows "Ann wins:", "Drawn:" or "Game over:"."""
    winner: int | None = None
    drawn: bool = False
    times: tuple[tuple[int, int], ...] = ()
    """(seat, milliseconds) of each result that may enter the best times."""
    termination: Termination = ""
    """How the game ended, for programs. Empty in games stored in journal format 1."""
    places: tuple[int, ...] = ()
    """Each seat's place, from 1, where there is more to it than who won. Equals share one."""

    def place(self, seat: int) -> int:
        return self.places[seat] if self.places else 1 if self.drawn or seat == self.winner else 2

    def half_points(self, seat: int) -> int:
        """Two for a win, and one for a share of first place."""
        return 2 if seat == self.winner else int(self.drawn and self.place(seat) == 1)


ABANDONED = Outcome("nobody stayed to play", termination="abandoned")


class Choice(NamedTuple):
    move: str
    pause: float = 0.0
    """Seconds that a person would take over this move."""


Computer = Callable[["View", int, Callable[[], float]], Choice]
"""Chooses for (view, seat, spent), where `spent()` is the share of its thinking time now gone."""


class View(ABC):
    """What one viewer knows of a game. `str()` draws it as plain text."""

    turn: int | None = None
    """The seat that the game waits for, if any. `Game.has_turns` says whether there ever is one."""

    @abstractmethod
    def hear(self, fact: Fact, at: int) -> Line | None:
        """Take in a fact, and put it in words if it is worth telling."""

    @abstractmethod
    def may_move(self, seat: int, at: int) -> bool: ...

    @abstractmethod
    def takes_part(self, seat: int) -> bool:
        """False once a seat has finished or dropped out."""

    def rows(self) -> Sequence[Sequence[str]]:
        """The board for a program, as rows of cells."""
        return str(self).splitlines()

    @abstractmethod
    def moves(self) -> list[str]:
        """The legal moves of the seat whose turn it is or, with no turns, of the viewer."""

    def time_left(self, seat: int, at: int) -> int | None:
        """Milliseconds on a seat's clock, if there is one."""
        return None

    def as_start(self) -> Options | None:
        """The options that start a new game from this position, if the game can do that."""
        return None

    def summary(self, names: Sequence[str], at: int) -> list[str]:
        """Lines on how everyone stands, where the board does not show it."""
        return []


class Game(ABC):
    """The whole truth of one game."""

    name: ClassVar[str]
    title: ClassVar[str]
    rules: ClassVar[str]
    """The rules in brief, for a player."""
    credit: ClassVar[str] = ""
    """The program that it is after."""
    example: ClassVar[str]
    """How moves are typed."""
    declared: ClassVar[Sequence[Option]]
    has_turns: ClassVar[bool] = False
    tournament_format: ClassVar[TournamentFormat] = "races"
    has_review: ClassVar[bool] = False
    sides: ClassVar[Sequence[str]] = ()
    """What each seat is called, where seats differ."""
    offers: ClassVar[Collection[str]] = ()
    """Which of "draw" and "takeback" the players may agree to."""
    position_option: ClassVar[str] = ""
    """The option that starts a game from a given position, if it has one."""
    hint_move: ClassVar[str | None] = None
    """The move by which a player owns up to a hint, in a game where that is for solo only."""

    outcome: Outcome | None = None
    turn: int | None = None
    deadline: int | None = None
    """When something next happens by itself. A tick is due then, before any other act."""

    clock_length = 0
    """With a clock, the milliseconds that one player is likely to have in all."""

    def __init__(self, options: Options, seats: int, setup: str = "") -> None:
        self.options = options
        self.seats = seats
        self.playing = list(range(seats))
        """The seats that still have a part in the game."""

    @classmethod
    def validate_options(cls, given: Mapping[str, Value]) -> Options:
        """Check options, and complete them."""
        return completed(cls.declared, given)

    @classmethod
    def choose_options(cls, given: Mapping[str, Value]) -> Options:
        """Like `validate_options`, for what a person asks of a new game: nothing is overruled."""
        options = cls.validate_options(given)
        solo = cls.seating(options)[-1] == 1
        for option in cls.declared:
            value, name = given.get(option.name), option.name.replace("_", " ")
            if isinstance(value, int) and value != options.get(option.name, option.default):
                shown = "off" if value is False else value
                raise Illegal(f"This game of {cls.title} cannot have {name} set to {shown}.")
            if value and solo and option.solo is False:
                raise Illegal(f"The option {name} needs more than one player.")
        cls.check_playable(options)
        return options

    @classmethod
    def draw_lots(cls, options: Options, rng: Random) -> Options:
        """Settle what the options leave to chance, once for a table and all its rematches."""
        return options

    @classmethod
    def openings(cls, options: Options, rng: Random) -> Iterator[Sequence[str]]:
        """Varied first moves, without end, for a match between programs."""
        return repeat(())

    @classmethod
    def tournament_options(cls, given: Mapping[str, Value]) -> Options:
        """For a race, `players` is the most in one heat."""
        return cls.choose_options(given)

    @classmethod
    def check_playable(cls, options: Options) -> None:
        """Refuse options under which a game would be over before it began."""
        return

    @classmethod
    def is_set_position(cls, options: Options) -> bool:
        return False

    @classmethod
    def category(cls, options: Options) -> str:
        """The same for games whose times can be compared. Best times are stored under it."""
        kept = options | {"players": min(cls.seating(options)[-1], 2)}
        return " ".join([cls.name, *(f"{k}={v}" for k, v in sorted(kept.items()) if v)])

    @classmethod
    def seating(cls, options: Options) -> range:
        """The numbers of players with which the game may start."""
        players = options.get("players", 2)
        return range(players, players + 1)

    @classmethod
    def describe(cls, options: Options) -> str:
        """The options that matter, in a few words."""
        return ""

    @classmethod
    def caption(cls, options: Options) -> str:
        """The game and those options."""
        return f"{cls.title} {cls.describe(options)}".strip()

    @classmethod
    def deal(cls, options: Options, rng: Random) -> Generator[None, None, str]:
        """Make the secret set-up. Yields every millisecond or so, to let other work run."""
        yield from ()
        return ""

    @classmethod
    def computer(cls, level: int, rng: Random) -> Computer:
        raise Illegal(f"{cls.title} has no computer player.")

    @classmethod
    def allows_hints(cls, seats: int) -> bool:
        return seats == 1 or cls.hint_move is None

    @classmethod
    def advise(cls, view: View, seat: int, spent: Callable[[], float]) -> str:
        """The best move that can be found from a view."""
        return cls.computer(LEVELS[-1], Random(0))(view, seat, spent).move

    @classmethod
    @abstractmethod
    def view(cls, options: Options, seats: int, viewer: Viewer) -> View:
        """A view that has heard nothing yet."""

    @classmethod
    def unveiled(cls, options: Options) -> Options:
        """The options under which a spectator sees everything, for a replay."""
        return options

    @classmethod
    def why_untimed(cls, acts: Sequence[Act]) -> str:
        """What keeps a game with these acts out of the best times, if it has any."""
        return ""

    def free_at(self, seat: int) -> int | None:
        """The time from which a seat that is still in may move, or None if it must await a turn."""
        return 0 if self.turn in (seat, None) else None

    def progress(self) -> Fact:
        """One fact that does for all those so far whose audience was PROGRESS."""
        raise NotImplementedError

    def is_knocked_out(self, seat: int) -> bool:
        """Whether a seat's last move has put it out."""
        return False

    @abstractmethod
    def parse_move(self, seat: int, text: str) -> str:
        """The standard spelling of a move as a person typed it, or a Refusal."""

    @abstractmethod
    def apply(self, act: Act) -> News:
        """Carry out an act, or raise a Refusal and change nothing.

        A move must be as `parse_move` gives it, and always makes news for its own seat.
        """

    @abstractmethod
    def recap(self, viewer: Viewer) -> list[tuple[Fact, int]]:
        """The facts, with their times, that bring a new view up to date."""
