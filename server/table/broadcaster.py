"""All that a table tells the people at it. Whatever must stay hidden is kept back here."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from linkcable.engine.game import Act, News
from linkcable.protocol.framing import encode
from linkcable.protocol.replies import Changed, Event, Said, Scene, Snapshot
from linkcable.server.peer import Peer, tell_all

if TYPE_CHECKING:
    from linkcable.server.table.table import Table

CHAT_KEPT = 20
CROWD = 100


class Broadcaster:
    def __init__(self, table: "Table") -> None:
        self._table, self._roster = table, table.roster
        self._chat: list[tuple[Said, bool]] = []
        """Recent lines, each with whether it is for spectators only."""
        self._shown: Scene | None = None
        """The scene that everyone last saw, without its time."""

    def publish(self, news: News, act: Act, number: int) -> None:
        roster, mover = self._roster, act.seat if number else None
        for fact, audience in news:
            frame = encode(Event(fact, act.at, mover, number))
            for player in roster.players:
                if audience is None or player.seats[0] in audience:
                    player.send(frame)
            if roster.watchers and (audience is None or None in audience):
                self._show_crowd(frame)

    def say(self, member: Peer, text: str) -> None:
        aside = not member.seats and self._table.stage == "playing"
        line = Said(member.name, text)
        self._chat = [*self._chat[1 - CHAT_KEPT :], (line, aside)]
        tell_all(self._roster.watchers.values() if aside else self._roster.everyone(), line)

    def show_scene(self, now: float, but: Peer | None = None) -> None:
        scene = self._scene(now)
        self._shown = replace(scene, at=0)
        tell_all((each for each in self._roster.everyone() if each is not but), Changed(scene))

    def show_any_change(self, now: float) -> None:
        if replace(self._scene(now), at=0) != self._shown:
            self.show_scene(now)

    def update(self, member: Peer, now: float) -> None:
        member.tell(self._snapshot(member, now))

    def update_all(self, now: float) -> None:
        onlookers: Snapshot | None = None
        for member in self._roster.everyone():  # the spectators come last, and all see the same
            snapshot = onlookers or self._snapshot(member, now)
            if not member.seats:
                onlookers, snapshot.name = snapshot, member.name
            member.tell(snapshot)
        self._shown = replace(self._scene(now), at=0)

    def _show_crowd(self, frame: bytes) -> None:
        """Even queueing for a large crowd takes a while, which the players need not wait out.

        The last act of a game waits all the same, to be committed with the game's result.
        """
        if len(self._roster.watchers) > CROWD and self._table.stage == "playing":
            for player in self._roster.players:
                player.hurry()
        for watcher in self._roster.watchers.values():
            watcher.send(frame)

    def _scene(self, now: float) -> Scene:
        table = self._table
        at = table.match.at(now) if table.match else 0
        return Scene(*self._roster.shown(), table.offer, bool(table.overdue(now)), table.paused, at)

    def _snapshot(self, member: Peer, now: float) -> Snapshot:
        table, seats = self._table, member.seats
        match, stage = table.match, table.stage
        return Snapshot(
            table.code,
            table.kind.name,
            table.options,
            table.private,
            stage,
            self._scene(now),
            member.name,
            seats,
            table.round,
            max((match.accepted[seat] for seat in seats), default=0) if match else 0,
            match.game.recap(seats[0] if seats else None) if match else [],
            [line for line, aside in self._chat if not (aside and seats and stage == "playing")],
            match.record if match and stage == "over" else None,
        )
