"""A client's copy of a table, kept up to date from the referee's messages."""

from collections import deque

from msgspec.structs import replace

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Fact, Line
from linkcable.engine.record import Record
from linkcable.protocol.replies import (
    Changed,
    Ended,
    Event,
    Player,
    Proposal,
    Said,
    Scene,
    Snapshot,
    Summary,
)

CHAT_KEPT = 200
BIG_RACE = 8
"""With more racers, the facts are too many to keep, or to tell listeners of one by one."""


class Replica:
    def __init__(self, snapshot: Snapshot, now: float, *, trusted: bool = False) -> None:
        """A `trusted` referee's record is not played through to check it."""
        self.snapshot, self._trusted = snapshot, trusted
        self.code, self.seats, self.round = snapshot.table, snapshot.seats, snapshot.round
        self.stage = snapshot.stage
        self.kind = find_game(snapshot.game)
        self.options = self.kind.validate_options(snapshot.options)
        self.seating = self.kind.seating(self.options)
        self._size = max(len(snapshot.scene.players), self.seating[0])
        self.viewer = self.seats[0] if self.seats else None
        self.show(snapshot.scene, now)
        self.view = self.kind.view(self.options, self._size, self.viewer)
        self.facts: list[tuple[Fact, int]] = []
        self.heard = 0
        self.lines: list[Line] = []
        """The game so far, in words."""
        self.move_rows: list[dict[int, str]] = []
        """In a game of turns, each seat's move under each move number."""
        self.chat: deque[Said] = deque(snapshot.chat, CHAT_KEPT)
        self.record: Record | None = None
        self.summary = Summary(self.code)
        """What the finished game has changed, once the referee has been asked and has said."""
        for fact, at in snapshot.facts:
            self.hear(fact, at)
        if snapshot.record or self.stage == "over":
            self.end(snapshot.record)

    @classmethod
    def before(cls, record: Record) -> "Replica":
        """A spectator's view of a recorded game before anything has happened."""
        players = [Player(name, True, 0) for name in record.players]
        scene = Scene(
            players,
            watchers=[],
            watching=0,
            owner="",
            offer=None,
            claimable=False,
            paused=True,
            at=0,
        )
        return cls(
            Snapshot(
                table="",
                game=record.game,
                options=record.options,
                private=False,
                stage="playing",
                scene=scene,
            ),
            0,
        )

    def rewound(self, facts: int, now: float) -> "Replica":
        """The table as it was after its first so many facts."""
        earlier = self.facts[:facts]
        scene = replace(self.scene, paused=True, forfeits=(), at=earlier[-1][1] if earlier else 0)
        past = replace(self.snapshot, stage="playing", scene=scene, facts=earlier, record=None)
        return Replica(past, now)

    # What the referee says. It is not trusted to make sense.

    def take(self, reply: Event | Changed | Ended, now: float) -> None:
        if isinstance(reply, Event):
            self.follow(reply, now)
        elif isinstance(reply, Changed):
            self.show(reply.scene, now)
        else:
            self.end(reply.record)

    def show(self, scene: Scene, now: float) -> None:
        seats = range(len(scene.players))
        self._forfeits = dict(scene.forfeits)
        named = [*self.seats, *self._forfeits, *(scene.offer.agreed if scene.offer else ())]
        if (
            len(seats) > self.seating[-1]
            or (self.stage != "waiting" and len(seats) != self._size)
            or (scene.offer and not scene.offer.agreed)
            or any(seat not in seats for seat in named)
        ):
            raise Illegal("Those players do not fit the table.")
        self.scene, self._scene_time = scene, now
        self._lag = 0
        self.names = [player.name for player in scene.players]

    def follow(self, event: Event, now: float) -> Line | None:
        """The game's time stands still for a mover's lag, so each turn sets it afresh."""
        if event.seat is not None:
            self._forfeits.pop(event.seat, None)
            if self.kind.has_turns and not self.scene.paused:
                self._lag += self.at(now) - event.at
        return self.hear(event.fact, event.at)

    def hear(self, fact: Fact, at: int) -> Line | None:
        if self.stage == "waiting":
            raise Illegal("The game has not started.")
        mover, line = self.view.turn, self.view.hear(fact, at)
        if mover is not None and isinstance(fact, str):
            if not self.move_rows or mover <= max(self.move_rows[-1]):
                self.move_rows.append({})
            self.move_rows[-1][mover] = fact
        self.heard += 1
        if self.kind.has_turns or self._size == 1 or (self._size <= BIG_RACE and not self.seats):
            self.facts.append((fact, at))  # only these games are looked back through
        if line:
            self.words(line)  # so that a bad seat fails here, and not while drawing
            self.lines.append(line)
        return line

    def end(self, record: Record | None) -> None:
        if not record or (record.game, len(record.players)) != (self.kind.name, self._size):
            raise Illegal("That record is not of this game.")
        winners = (None, *range(self._size))
        decided = record.outcome and record.outcome.winner in winners
        if not (decided and (self._trusted or record.played().outcome)):
            raise Illegal("That record is not of a finished game.")
        self.stage, self.record = "over", record

    def take_summary(self, summary: Summary) -> None:
        lists = summary.ratings, summary.time_places, summary.half_points
        fits = all(len(each) in (0, self._size) for each in lists)
        if fits and (summary.table, summary.round) == (self.code, self.round):
            self.summary = summary

    # What it means

    def at(self, now: float) -> int:
        """The game's time."""
        if self.record and self.record.acts:
            return self.record.acts[-1].at
        running = self.stage == "playing" and not self.scene.paused
        return self.scene.at + (int((now - self._scene_time) * 1000) - self._lag if running else 0)

    @property
    def seat(self) -> int | None:
        """The seat that this client speaks for now."""
        return self.view.turn if self.view.turn in self.seats else self.viewer

    def may_move(self, now: float) -> bool:
        seat = self.seat
        is_on = self.stage == "playing" and (self.kind.has_turns or not self.scene.held)
        return is_on and seat is not None and self.view.may_move(seat, self.at(now))

    def forfeits(self, now: float) -> dict[int, int]:
        """In a tournament: the seats that must soon move or wake, with their milliseconds."""
        passed = int((now - self._scene_time) * 1000)
        running = self._forfeits.items() if self.stage == "playing" else ()
        return {seat: max(0, left - passed) for seat, left in running}

    @property
    def in_play(self) -> bool:
        """Whether this client has a seat that is still in a running game."""
        return self.stage == "playing" and any(map(self.view.takes_part, self.seats))

    @property
    def is_big_race(self) -> bool:
        return len(self.names) > BIG_RACE

    @property
    def has_room(self) -> bool:
        return self.stage == "waiting" and len(self.names) < self.seating[-1]

    @property
    def moves(self) -> int:
        return sum(map(len, self.move_rows))

    @property
    def untouched(self) -> bool:
        """A solo game in which nothing has been done, and so nothing could be lost."""
        moved = self.snapshot.number or len(self.facts) > len(self.snapshot.facts)
        return len(self.names) == 1 and not moved

    @property
    def question(self) -> Proposal | None:
        """An offer that awaits this client's answer."""
        offer = self.scene.offer
        answered = (*offer.agreed, *offer.declined) if offer else ()
        has_say = self.in_play or (self.stage == "over" and self.seats)
        return offer if has_say and self.seats[0] not in answered else None

    @property
    def has_move_to_undo(self) -> bool:
        """No takeback goes back past someone's leaving the game."""
        for line, (fact, _) in zip(reversed(self.lines), reversed(self.facts), strict=False):
            if not isinstance(fact, str) or line[0] in self.seats:
                return isinstance(fact, str)
        return False

    def was_declined(self, kind: str) -> bool:
        """Whether we have offered this in vain since the last move."""
        return any((kind, seat, self.moves) in self.scene.declined for seat in self.seats)

    @property
    def away(self) -> list[str]:
        """Those who are missed, which someone who is out of a running game is not."""
        return [
            player.name
            for seat, player in enumerate(self.scene.players)
            if not player.present and (self.stage != "playing" or self.view.takes_part(seat))
        ]

    @property
    def title(self) -> str:
        details = self.kind.describe(self.options)
        return ", ".join(filter(None, (self.kind.title, self.snapshot.event or details)))

    def words(self, line: Line) -> str:
        seat, text = line
        return text if seat is None else f"{self.names[seat]}: {text}"
