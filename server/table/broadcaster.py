"""Tells the people at a table what happens there, and each only what they may know."""

from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from linkcable.engine.game import PROGRESS, Act, Fact, Game, News, Viewer
from linkcable.protocol.framing import encode, packed
from linkcable.protocol.replies import Changed, Event, Said, Scene, Snapshot
from linkcable.protocol.requests import Message
from linkcable.server.peer import Peer, tell_all
from linkcable.server.scheduler import Scheduler
from linkcable.server.table.match import Match
from linkcable.server.table.seating import Seating

CHAT_KEPT = 20
CROWD = 100
"""For more spectators than this, even queueing a frame takes time that players should not wait."""
FIELD = 8
PROGRESS_EVERY = 0.2
"""With more players than FIELD, each hears of the others' moves only this often, in seconds."""
SUMMARY_EVERY = 0.9
"""The same for a player who has asked for one summary in place of those moves."""
AT_A_TIME, STAGGER = 4, 0.01


class Broadcaster:
    def __init__(self, seating: Seating, scheduler: Scheduler) -> None:
        self._seating, self._scheduler = seating, scheduler
        self._chat: list[tuple[Said, bool]] = []
        """Recent lines, each with whether it is for spectators only."""
        self._last_scene: Scene | None = None
        """The scene that everyone last saw, without its time."""
        self._unsent = b""
        """Events that the spectators are still to get."""
        self._owed: list[Peer] = []
        """Players whom this round of progress has yet to reach."""
        self._progress: tuple[Game, int] | None = None
        """The game and its time, if there has been a move since the last summary."""
        self._summary_due = 0.0

    def publish(self, game: Game, news: News, act: Act, number: int, now: float) -> None:
        seating, mover = self._seating, act.seat if number else None
        hurry, watched = len(seating.players) <= FIELD, seating.watchers or seating.unseen
        for audience, facts in groupby(news, itemgetter(1)):
            frames = b"".join([encode(Event(fact, act.at, mover, number)) for fact, _ in facts])
            for player in self._hearers(audience, None if hurry else mover):
                player.send(frames, hurry or mover in (None, player.seats[0]))
            if watched and (audience is None or None in audience):
                self._unsent += frames
        if not hurry:
            self._progress = game, act.at
            self._scheduler.wake(self, now + PROGRESS_EVERY)
        elif len(seating.watchers) > CROWD:
            self._scheduler.wake(self, now)
        elif self._unsent:
            self.flush()

    def _hearers(self, audience: Container[Viewer] | None, racer: int | None) -> list[Peer]:
        """`racer` is whoever has caused the facts, in a big race."""
        players = self._seating.players
        if audience is PROGRESS and racer is not None:
            return [each for each in players if not each.wants_progress or racer in each.seats]
        return players if audience is None else [e for e in players if e.seats[0] in audience]

    def tick(self, now: float) -> None:
        """A few players at a time, since those in browsers take it in on the referee's loop."""
        if not self._owed:
            self.flush()
            self._owed = self._start_round(now) if self._progress else []
        for player in self._owed[:AT_A_TIME]:
            player.send(b"")
        del self._owed[:AT_A_TIME]
        if self._owed or self._progress:
            self._scheduler.wake(self, now + (STAGGER if self._owed else PROGRESS_EVERY))

    def _start_round(self, now: float) -> list[Peer]:
        """Returns the players to send to. A summary is due in only some rounds."""
        assert self._progress
        (game, at), players = self._progress, self._seating.players
        if now < self._summary_due:
            return [each for each in players if not each.wants_progress]
        self._progress, self._summary_due = None, now + SUMMARY_EVERY
        if not game.outcome:
            frame = encode(Event(game.progress(), at))
            for player in players:
                if player.wants_progress:
                    player.send(frame, hurry=False)
        return players.copy()

    def flush(self) -> None:
        """Must come before a spectator is added, or told anything else."""
        frames, self._unsent = self._unsent, b""
        for watcher in self._seating.spectators() if frames else ():
            watcher.send(frames)

    def tell(self, message: Message, but: Peer | None = None) -> None:
        self.flush()
        tell_all((peer for peer in self._seating.everyone() if peer is not but), message)

    def say(self, line: Said, *, spectators_only: bool = False) -> None:
        self._chat = [*self._chat[1 - CHAT_KEPT :], (line, spectators_only)]
        self.flush()
        seating = self._seating
        tell_all(seating.spectators() if spectators_only else seating.everyone(), line)

    def erase(self, name: str) -> None:
        self._chat = [(line, aside) for line, aside in self._chat if line.name != name]

    def rename(self, old: str, new: str) -> None:
        self._chat = [(replace(e, name=new) if e.name == old else e, a) for e, a in self._chat]

    def show(self, scene: Scene, but: Peer | None = None, *, if_changed: bool = False) -> None:
        before, self._last_scene = self._last_scene, _timeless(scene)
        if not (if_changed and before == self._last_scene):
            self.tell(Changed(scene), but)

    def send_snapshots(
        self, common: Snapshot, match: Match | None, only: Peer | None = None
    ) -> None:
        """`common` lacks what depends on the viewer. A long part is encoded once for all."""

        def recap(viewer: Viewer) -> Fact:
            return packed(match.game.recap(viewer) if match else [])

        self.flush()
        facts: Callable[[Viewer], Fact] = cache(recap)
        record = packed(common.record)
        peers: Iterable[Peer] = [only] if only else self._seating.everyone()
        for peer in peers:
            seats, secret = peer.seats, bool(peer.seats) and common.stage == "playing"
            peer.tell(
                replace(
                    common,
                    name=peer.table_name,
                    seats=seats,
                    number=max((match.accepted[seat] for seat in seats), default=0) if match else 0,
                    facts=facts(seats[0] if seats else None),
                    chat=[line for line, aside in self._chat if not (aside and secret)],
                    record=record,
                )
            )
        if not only:
            self._last_scene = _timeless(common.scene)


def _timeless(scene: Scene) -> Scene:
    """A copy to compare with later, when an offer's list of seats may have grown."""
    offer = scene.offer and replace(scene.offer, agreed=scene.offer.agreed.copy())
    return replace(scene, at=0, offer=offer, forfeits=())
