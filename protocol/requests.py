"""What a client may say. On the wire each is an array: its name in lower case, then its fields."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from linkcable.engine.options import Value

VERSION = 1
LONGEST_NAME = 20
"""Unless the host sets another limit."""
MOST_ROUNDS, USUAL_BREAK, LONGEST_BREAK = 200, 20, 3600

Count = Annotated[int, Meta(ge=0, lt=2**53)]
Secret = Annotated[str, Meta(min_length=16, max_length=128)]
OfferKind = Literal["draw", "takeback", "rematch"]
Seating = Literal["one", "all", "none"]
Moderating = Literal["mute", "unmute", "erase", "readmit", "chat_off", "chat_on"]
Day = Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?$")]


class Message(Struct, array_like=True, tag=str.lower, gc=False):
    pass


class Hello(Message):
    """The first message. Every version of the protocol starts it with the version."""

    version: int
    name: str
    password: str = ""
    computer: bool = False
    """A program that plays by itself says so, and sets no best times."""
    secret: Annotated[str, Meta(max_length=128)] = ""
    """Owns the name. Without one, the client plays under a name that nobody owns."""
    terminal: Count = 0
    """Tells apart one person's simultaneous clients, which are separate players."""
    level: Count = 0
    """For a built-in computer player, whose `secret` and `terminal` are of whoever brought it."""
    news: bool = False
    """Asks for the people in the lobby, challenges and tournaments."""
    rights: bool = False
    """Asks to be told who the client is and what it may do, and of renaming and erasing."""
    host_secret: Annotated[str, Meta(max_length=128)] = ""
    """Shows that the client can read the referee's data folder, which makes it a host."""
    asleep: bool = False
    """As in `Sleep`."""
    progress: bool = False
    """Asks for rivals' progress in a big race as one fact now and then, and not move by move."""


class Prove(Message):
    """In place of a hello: asks a host to show that it knows a seat that was saved with no key."""

    seat: str


class Pong(Message):
    pass


class Sleep(Message):
    """Nobody is looking at this client, as when a phone is locked, or else they are back."""

    asleep: bool


class Browse(Message):
    """Leave the table, if at one, and follow the lobby. A seat in a running game is kept."""


class Open(Message):
    """Open a table, and take one seat, all of them (one keyboard) or none. Safe to repeat."""

    game: str
    options: dict[str, Value]
    secret: Secret
    private: bool = False
    seats: Seating = "one"
    seat: Count | None = None
    """The number of the seat that is wanted."""
    rival: str = ""
    """Challenges someone: the table is kept for them until they answer."""


class PlayAnyone(Message):
    """Sit at the oldest public table with room, or else open one. With no `game`, any will do."""

    secret: Secret
    game: str = ""


class Decline(Message):
    """Turn down the challenge at a table."""

    table: str


class WatchAll(Message):
    """Follow every public table at once."""


class Sit(Message):
    """Take back the seat that `secret` holds, or else, unless `returning`, a free one."""

    table: str
    secret: Secret
    returning: bool = False
    seat: Count | None = None


class Watch(Message):
    table: str


class Start(Message):
    """Start without waiting for the table to fill."""


class Move(Message):
    """`number` must exceed that of the sender's last accepted move, so a repeat does nothing."""

    round: Count
    number: Count
    move: str


class Resign(Message):
    round: Count


class Claim(Message):
    """Retire the players who have been away too long."""


class Offer(Message):
    kind: OfferKind
    game: str = ""
    """For a rematch, another game to change to, with its `options`."""
    options: dict[str, Value] | None = None


class Answer(Message):
    offer: Count
    accept: bool


class Say(Message):
    text: str


class Announce(Message):
    """The host or the organiser speaks to every screen."""

    text: str


class OpenTournament(Message):
    game: str
    options: dict[str, Value]
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    """0 leaves it to the size of the field."""
    pause: Annotated[int, Meta(ge=0, le=LONGEST_BREAK)] = USUAL_BREAK
    """Seconds between rounds."""


class Enter(Message):
    """Enter the tournament or come back to it. `playing` sits out or comes back in."""

    secret: Secret
    playing: bool | None = None


class Organise(Message):
    """ "start" also starts the next round at once. Only "remove" takes a `name`."""

    action: Literal["start", "pause", "resume", "end", "remove", "take_over"]
    name: str = ""


class Correct(Message):
    """Set what an entrant earned in a round, counted from 1. An opponent gets the rest."""

    round: Count
    name: str
    half_points: Count


class Remove(Message):
    """A host sends someone off the server. A table's owner sends them back to the lobby."""

    name: str


class Appoint(Message):
    """A host makes someone a host for the evening, or a guest again."""

    name: str
    is_host: bool = True


class Release(Message):
    """The host frees a name for whoever next asks for it."""

    name: str


class Moderate(Message):
    """A host keeps order. Only the two that switch the room's chat take no `name`."""

    action: Moderating
    name: str = ""


class Rename(Message):
    """Give the sender another name. With `player`, a host gives it to them."""

    name: str
    player: str = ""


class Merge(Message):
    """A host makes two players one, who has the name of the second."""

    name: str
    into: str


class ClaimName(Message):
    """ "ann #2" says whether they are ann. With ann's `code`, no host need approve."""

    is_theirs: bool = True
    code: str = ""


class Settle(Message):
    """A host answers some of `Rights.claims`, by their ids."""

    claims: list[Count]
    approve: bool


class GetCode(Message):
    """Asks for a code with which another device can claim the sender's name."""


class GetStandings(Message):
    """Of all time, of the evenings that began from one day to another, or of tonight."""

    since: Day = ""
    until: Day = ""
    tonight: bool = False


class GetCareer(Message):
    name: str


class GetSummary(Message):
    """Of the game that has just ended at a public table, or at the sender's own."""

    table: str


class GetTournaments(Message):
    """A page of the tournaments that were played, newest first, with ids below `before`."""

    before: Count | None = None


class GetTournament(Message):
    id: Count


class GetHistory(Message):
    """A page of finished games, newest first, that mention `search` and precede `before`."""

    search: str = ""
    before: Count | None = None
    player: str = ""
    """Only the games of the player with exactly this name."""


class GetRecord(Message):
    id: Count


Request = (
    Move
    | Hello
    | Pong
    | Sleep
    | Browse
    | Open
    | Sit
    | Watch
    | Start
    | Resign
    | Claim
    | Offer
    | Answer
    | Say
    | Remove
    | PlayAnyone
    | Decline
    | WatchAll
    | Announce
    | OpenTournament
    | Enter
    | Organise
    | Correct
    | Release
    | Appoint
    | Moderate
    | Rename
    | Merge
    | ClaimName
    | Settle
    | GetCode
    | Prove
    | GetCareer
    | GetSummary
    | GetTournaments
    | GetTournament
    | GetStandings
    | GetHistory
    | GetRecord
)
