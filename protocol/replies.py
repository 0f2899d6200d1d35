"""What a referee may say. On the wire each is an array, like a request."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from linkcable.engine.game import Fact, TournamentFormat
from linkcable.engine.options import Value
from linkcable.engine.record import Record
from linkcable.protocol.requests import Count, Message, OfferKind

Stage = Literal["waiting", "playing", "over"]
Activity = Literal["free", "waiting", "playing", "watching"]
TournamentStage = Literal["entry", "break", "round", "over"]
EntrantStatus = Literal["in", "sitting out", "away", "removed"]
Right = Literal[
    "open_tournament", "run_rounds", "pause_rounds", "correct", "withdraw", "enter_computer",
    "take_over", "announce", "start_table", "add_computer", "remove_from_table",
    "remove_from_server", "release", "appoint", "keep_order", "rename_self", "move_device",
]  # fmt: skip
Cause = Literal["version", "password", "removed", "broken", "busy", "closing"]


class Part(Struct, array_like=True, gc=False):
    """A piece of a message: an array of its fields, with no name."""


class Listing(Part):
    """A table as the lobby shows it."""

    table: str
    game: str
    details: str
    players: list[str]
    seats: int
    stage: Stage

    @property
    def has_room(self) -> bool:
        return self.stage == "waiting" and len(self.players) < self.seats


class Held(Part):
    """An unfinished game in which the viewer has a seat."""

    listing: Listing
    options: dict[str, Value]
    private: bool
    computers: list[Count]
    """The levels of the computer players that the viewer brought, and that it lacks."""


class Player(Part):
    name: str
    present: bool
    half_points: Count
    """The running score over rematches."""
    seat: Count | None = None
    """Before the game starts, the seat that this player has asked for."""
    brought_by: tuple[str, Count] | None = None
    """For a built-in computer: who runs it, and its level."""
    asleep: bool = False


class Proposal(Part):
    id: Count
    kind: OfferKind
    agreed: list[Count]
    """The seats in favour, starting with the one that offered."""
    declined: Sequence[Count] = ()
    """The seats that will sit a rematch out."""
    game: str = ""
    """What a rematch is to be of, in words, if that is another game."""


class Scene(Part):
    """All that changes at a table, apart from the game itself."""

    players: list[Player]
    watchers: list[str]
    """The first few spectators."""
    watching: Count
    owner: str
    offer: Proposal | None
    claimable: bool
    paused: bool
    at: Count
    rival: str = ""
    """Who has yet to answer a challenge."""
    declined: Sequence[tuple[OfferKind, Count, Count]] = ()
    """Each offer that was declined: its kind, its seat, and the moves that had been made."""
    forfeits: Sequence[tuple[Count, Count]] = ()
    """In a tournament: each seat that must soon move or wake, and its milliseconds for that."""
    held: bool = False
    """Whether a tournament's game waits for its players since the referee was interrupted."""


class Standing(Part):
    name: str
    game: str
    won: int
    drawn: int
    lost: int
    points: float = 0
    today: float | None = None
    """The points of today's games, if there were any."""
    rating: int | None = None


class BestTime(Part):
    board: str
    name: str
    milliseconds: Count
    date: str
    category: str = ""
    """`Game.category` of the games that could enter this list."""


class SoloRun(Part):
    """One person's solo games on one kind of board."""

    board: str
    category: str
    name: str
    played: Count
    won: Count
    streak: Count
    best_streak: Count
    average: Count | None
    """Milliseconds, over the wins that could enter the best times."""


class PastGame(Part):
    id: Count
    date: str
    game: str
    players: list[str]
    result: str


class Person(Part):
    name: str
    doing: Activity
    asleep: bool = False


class NameClaim(Part):
    id: Count
    claimant: str
    name: str


class Namesake(Part):
    """The player whose name a client asked for, and did not get."""

    name: str
    is_absent: bool
    """Whether a host could approve a claim. Otherwise only the owner's code will do."""
    claim: Literal["unasked", "waiting", "none"]


class Opponent(Part):
    name: str
    won: Count
    drawn: Count
    lost: Count


class PastTournament(Part):
    id: Count
    date: str
    game: str
    entrants: Count
    winners: list[str]


class Entrant(Part):
    name: str
    place: Count
    half_points: Count
    tiebreak: float
    status: EntrantStatus
    forfeited: bool = False
    """Whether they sit out because they forfeited a game without moving."""
    is_person: bool = False
    """Whether the entry belongs to someone who owns their name."""


class Pairing(Part):
    table: str
    seats: list[Count]
    """Indexes of `Tournament.entrants`. One alone has a bye."""
    half_points: list[Count] | None
    forfeit: bool

    def earned(self, entrant: int) -> int:
        """In half points."""
        return self.half_points[self.seats.index(entrant)] if self.half_points else 0


class Welcome(Message):
    version: int
    server: str
    """Stays the same across restarts, so that a client can tell where it holds a seat."""
    name: str = ""
    """The client's name here, which is not the one asked for if that is someone else's."""
    address: str = ""
    """Where others can join, for a client that came by loopback and so cannot tell."""


class Proof(Message):
    proof: str


class Goodbye(Message):
    """The last message. It is worth connecting again after "busy" and "closing"."""

    cause: Cause
    reason: str
    server: str = ""


class Ping(Message):
    pass


class Refused(Message):
    """A request changed nothing. `request` is its name, and `number` is a refused move's."""

    request: str
    reason: str
    number: int = 0
    code: str = ""
    """One of `engine.errors.Code`."""


class Lobby(Message):
    tables: list[Listing]
    mine: Sequence[Held] = ()
    computers: Sequence[Count] = ()
    """The levels of the viewer's computers that the tournament is missing."""


class Listed(Message):
    listing: Listing


class Unlisted(Message):
    table: str


class Said(Message):
    name: str
    text: str
    announced: bool = False
    """Whether it must be seen at once: an announcement, or with no name the referee's warning."""


class People(Message):
    people: list[Person]


class Rights(Message):
    """What the client may do, besides what anyone may."""

    rights: list[str]
    """Each is a `Right`."""
    protected: list[str]
    """The names of the hosts whom the client may not remove."""
    hosts: list[str]
    """For a host: the names of the hosts who are here."""
    appointed: list[str]
    """Those of them whom a host has made one, and can make a guest again."""
    namesake: Namesake | None = None
    is_muted: bool = False
    has_chat: bool = True
    """Whether the room's chat is on."""
    muted: Sequence[str] = ()
    """For a host: the names of those who are muted."""
    claims: Sequence[NameClaim] = ()
    """For a host: those that wait for an answer."""


class Renamed(Message):
    old: str
    new: str
    is_merge: bool


class Erased(Message):
    """Every line of chat by this name is to be forgotten."""

    name: str


class Code(Message):
    code: str
    seconds: Count
    """For which it works, once."""


class Challenged(Message):
    listing: Listing


class Tournament(Message):
    id: Count
    game: str
    options: dict[str, Value]
    organiser: str
    stage: TournamentStage
    paused: bool
    wait: Count | None
    """Milliseconds until the next round, while that is being counted down."""
    total_rounds: Count
    entrants: list[Entrant]
    """In order of standing."""
    rounds: list[list[Pairing]]
    upcoming: list[Pairing]
    format: TournamentFormat = "swiss"
    stand_in: str = ""
    """The entrant who has taken over while the organiser is away."""
    enters_all: bool = False
    """Whether whoever comes to play should enter unasked, as in a host's tournament."""
    awaited: Sequence[Count] = ()
    """The entrants whose games wait for them since the referee was interrupted."""
    is_past: bool = False
    """Whether it ended on an earlier evening."""


class Entered(Message):
    tournament: Count
    name: str


class Relayed(Message):
    """Frames from one of the tables that a wall follows. With none, that table has closed."""

    table: str
    frames: bytes


class Snapshot(Message):
    """The whole table, as one viewer may see it: on arrival, and whenever `round` changes."""

    table: str
    game: str
    options: dict[str, Value]
    private: bool
    stage: Stage
    scene: Scene
    name: str = ""
    seats: list[Count] = field(default_factory=list)
    """The viewer's own."""
    round: Count = 0
    """Rises with each new game and each takeback, which makes moves from before it stale."""
    number: Count = 0
    """That of the viewer's last accepted move."""
    facts: list[tuple[Fact, Count]] = field(default_factory=list)
    chat: list[Said] = field(default_factory=list)
    record: Record | None = None
    event: str = ""
    """What the game is part of, in words."""
    in_tournament: bool = False
    """A tournament's tables have no owner, no takebacks and no rematches."""


class Changed(Message):
    scene: Scene


class Event(Message):
    """A fact. If a move caused it, the mover's seat and the move's number come too."""

    fact: Fact
    at: Count
    seat: int | None = None
    number: int = 0


class Ended(Message):
    record: Record


class Summary(Message):
    """What a finished game has changed. Its lists are by seat, and empty if there is no news."""

    table: str
    round: Count = 0
    ratings: Sequence[tuple[int, int] | None] = ()
    """Before and after."""
    time_places: Sequence[Count] = ()
    """The place that each player's time has among the best times, or 0."""
    half_points: Sequence[Count] = ()
    """What two players have scored against each other in this kind of game tonight."""


class Standings(Message):
    results: list[Standing]
    times: list[BestTime]
    runs: list[SoloRun] = field(default_factory=list)


class History(Message):
    games: list[PastGame]
    more: bool


class Found(Message):
    record: Record


class Career(Message):
    name: str
    results: list[Standing]
    ratings: dict[str, list[int]]
    """By the title of each game: ratings at even steps, from the first to the latest."""
    opponents: list[Opponent]
    """Most often met first. In a race, each rival counts as beaten or not."""


class PastTournaments(Message):
    tournaments: list[PastTournament]
    more: bool


class FoundTournament(Message):
    tournament: Tournament
    games: list[PastGame]


Reply = (
    Event
    | Welcome
    | Proof
    | People
    | Rights
    | Challenged
    | Tournament
    | Entered
    | Relayed
    | Goodbye
    | Ping
    | Refused
    | Lobby
    | Listed
    | Unlisted
    | Said
    | Snapshot
    | Changed
    | Ended
    | Standings
    | History
    | Found
    | Renamed
    | Erased
    | Code
    | Career
    | Summary
    | PastTournaments
    | FoundTournament
)
