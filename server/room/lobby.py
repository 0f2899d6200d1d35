"""The lobby: the people who are choosing a table, and the lists that they choose from."""

from collections.abc import Callable, Iterable

from linkcable.protocol import replies
from linkcable.protocol.requests import Message
from linkcable.server.peer import Peer, tell_all
from linkcable.server.scheduler import Scheduler
from linkcable.server.table.table import Table

PEOPLE_EVERY = 0.5


class Lobby:
    def __init__(self, scheduler: Scheduler, people: Callable[[], replies.People]) -> None:
        self._scheduler, self._people = scheduler, people
        self.peers: dict[Peer, None] = {}
        self._last_people: replies.People | None = None

    def enter(
        self, peer: Peer, tables: Iterable[Table], mine: list[replies.Held], computers: list[int]
    ) -> None:
        self.peers[peer] = None
        self._last_people = None
        peer.table_name = peer.name
        if peer.wants_news:
            peer.tell(self._people())
        listed = [table.listing() for table in tables if not table.private]
        peer.tell(replies.Lobby(listed, mine, computers))
        self._scheduler.wake(self, self._scheduler.now + PEOPLE_EVERY)

    def leave(self, peer: Peer) -> None:
        self.peers.pop(peer, None)

    def tell(self, message: Message) -> None:
        tell_all(self.peers, message)

    def list_table(self, table: Table) -> None:
        if self.peers and not table.private:
            self.tell(replies.Listed(table.listing()))

    def unlist_table(self, table: Table) -> None:
        if self.peers and not table.private:
            self.tell(replies.Unlisted(table.code))

    def tick(self, now: float) -> None:
        """Who is here is sent twice a second at most, however fast people come and go."""
        if readers := [peer for peer in self.peers if peer.wants_news]:
            if (people := self._people()) != self._last_people:
                tell_all(readers, people)
                self._last_people = people
            self._scheduler.wake(self, now + PEOPLE_EVERY)
