"""The lobby: the people who are choosing a table, and the list that they choose from."""

from collections.abc import Iterable

from linkcable.protocol import replies
from linkcable.protocol.requests import Message
from linkcable.server.peer import Peer, tell_all
from linkcable.server.table.table import Table


class Lobby:
    def __init__(self) -> None:
        self.peers: dict[Peer, None] = {}

    def enter(self, peer: Peer, tables: Iterable[Table], mine: list[replies.Held]) -> None:
        self.peers[peer] = None
        peer.name = peer.given_name
        peer.tell(replies.Lobby([table.listing() for table in tables if not table.private], mine))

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
