"""Challenges: tables that are kept for one person, who is told of each until it is settled."""

from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Challenged, Unlisted
from linkcable.protocol.requests import Message
from linkcable.server.peer import Peer, tell_all
from linkcable.server.room.people import People
from linkcable.server.table.table import Table


class Challenges:
    def __init__(self, people: People) -> None:
        self._people = people
        self._rivals: dict[Table, str] = {}

    def rival_for(self, peer: Peer, name: str, table_of: dict[Peer, Table]) -> str:
        """The exact name of someone whom a peer may challenge."""
        rival = self._people.named(name, but=peer)
        if (table := table_of.get(rival)) and set(rival.seats) & set(table.playing):
            raise Illegal(f"{rival.name} is in the middle of a game.")
        return rival.name

    def greet(self, peer: Peer) -> None:
        """A challenge belongs to a person, so it is told again on each new link."""
        for table, rival in self._rivals.items():
            if rival == peer.name and peer.wants_news:
                peer.tell(Challenged(table.listing()))

    def rename(self, old: str, new: str) -> None:
        self._rivals |= {table: new for table, rival in self._rivals.items() if rival == old}

    def listed(self, table: Table) -> None:
        rival = table.seating.rival if table.seating.seats else ""
        if rival and table not in self._rivals:
            self._rivals[table] = rival
            self._tell(rival, Challenged(table.listing()))
        elif not rival:
            self.closed(table)

    def closed(self, table: Table) -> None:
        if rival := self._rivals.pop(table, None):
            self._tell(rival, Unlisted(table.code))

    def _tell(self, rival: str, message: Message) -> None:
        tell_all((each for each in self._people if each.name == rival and each.wants_news), message)
