"""Walls: clients that watch every public table at once, without being counted as spectators."""

from collections.abc import Mapping
from itertools import product

from linkcable.protocol.replies import Cause, Relayed, Said
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job, Scheduler
from linkcable.server.table.table import Table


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
    """Only so many are shown boards. The others wait, and one that is asleep gives way."""

    def __init__(self, scheduler: Scheduler, most: int) -> None:
        self._scheduler, self._most = scheduler, most
        self._asked: dict[Peer, None] = {}
        self._relays: dict[Peer, dict[Table, _Relay]] = {}

    def add(self, wall: Peer, tables: Mapping[str, Table]) -> Job:
        self._asked[wall] = None
        yield from self.share(tables)
        if not (wall in self._relays or wall.is_asleep):
            limit = f"This host is at its limit of {self._most} walls."
            wall.tell(Said("", f"{limit} Boards will show once one is closed.", announced=True))

    def remove(self, wall: Peer) -> None:
        self._asked.pop(wall, None)
        self._stop_relaying(wall)

    def share(self, tables: Mapping[str, Table]) -> Job:
        """Give the places to the walls that are awake. The referee's own machine needs none."""
        for wall in [each for each in self._relays if each.is_asleep]:
            self._stop_relaying(wall)
        free = self._most - sum(not wall.is_local for wall in self._relays)
        waiting = [each for each in self._asked if not (each in self._relays or each.is_asleep)]
        admitted = [each for each in waiting if each.is_local]
        admitted += [each for each in waiting if not each.is_local][:free]
        self._relays |= {wall: {} for wall in admitted}
        for wall, code in product(admitted, list(tables)):
            if wall in self._relays and (table := tables.get(code)):
                self._relay(wall, table)
                yield

    def _stop_relaying(self, wall: Peer) -> None:
        for table, relay in self._relays.pop(wall, {}).items():
            table.seating.unseen.remove(relay)
            relay.dismiss("closing", "")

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
