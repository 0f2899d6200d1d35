"""Walls: clients that watch every public table at once, without being counted as spectators."""

from collections.abc import Mapping

from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Cause, Relayed
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job, Scheduler
from linkcable.server.table.table import Table

MOST_WALLS = 16


class _Relay(Peer):
    """Stands at one table for a wall, and passes on what a spectator would get."""

    def __init__(self, wall: Peer, code: str) -> None:
        super().__init__()
        self._wall, self._code = wall, code

    def send(self, frame: bytes, hurry: bool = True) -> None:
        if frame:
            self._wall.tell(Relayed(self._code, frame))

    def dismiss(self, cause: Cause, reason: str) -> None:
        self._wall.tell(Relayed(self._code, b""))


class Walls:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._relays: dict[Peer, dict[Table, _Relay]] = {}

    def add(self, wall: Peer, tables: Mapping[str, Table]) -> Job:
        if wall not in self._relays and len(self._relays) >= MOST_WALLS:
            raise Illegal(f"This host is at its limit of {MOST_WALLS} walls.", "limit")
        self._relays.setdefault(wall, {})
        for code in list(tables):
            if table := tables.get(code):
                self._relay(wall, table)
                yield

    def remove(self, wall: Peer) -> None:
        for table, relay in self._relays.pop(wall, {}).items():
            table.seating.unseen.remove(relay)

    def opened(self, table: Table) -> None:
        for wall in self._relays:
            self._relay(wall, table)

    def closed(self, table: Table) -> None:
        for relays in self._relays.values():
            if relay := relays.pop(table, None):
                relay.dismiss("closing", "")

    def _relay(self, wall: Peer, table: Table) -> None:
        if not table.private and table not in self._relays[wall]:
            self._relays[wall][table] = relay = _Relay(wall, table.code)
            table.watch(relay, self._scheduler.now, unseen=True)
