"""Sending a nuisance away: a host does it from the server, and a table's owner from that table."""

from collections.abc import Callable
from dataclasses import dataclass

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.protocol.replies import Said
from linkcable.server.access import AccessControl
from linkcable.server.peer import Peer
from linkcable.server.room.people import People
from linkcable.server.room.rights import Rights
from linkcable.server.table.registry import Tables
from linkcable.server.table.table import Table


@dataclass
class Moderation:
    people: People
    rights: Rights
    tables: Tables
    access: AccessControl
    to_lobby: Callable[[Peer, float], None]
    withdraw: Callable[[Peer, float], None]
    """Takes someone out of the tournament, if they are in it."""

    def remove(self, by: Peer, name: str, now: float) -> None:
        own_table = self.tables.of.get(by)
        from_server = "remove_from_server" in self.rights.of(by)
        named = [e for e in self.people if folded(e.table_name) == folded(name) and e is not by]
        # Names need be unique only at a table, so a host means someone there if anyone fits.
        at_table = [each for each in named if self.tables.of.get(each) is own_table]
        if not (found := at_table or (named if from_server else [])):
            raise Illegal(f"There is nobody called {quoted(name)} to remove.")
        if any(self.rights.rank(peer) > self.rights.rank(by) for peer in found):
            raise Illegal(f"You cannot remove {found[0].name}, who is a host.", "forbidden")
        for peer in found:
            if from_server:
                self._remove_from_server(by, peer, now)
            elif own_table:
                self._remove_from_table(by, peer, own_table, now)

    def _remove_from_server(self, by: Peer, peer: Peer, now: float) -> None:
        if (table := self.tables.of.get(peer)) and peer.seats:
            table.unseat(peer.seats, now)
        self.withdraw(peer, now)
        if not peer.is_local:  # everyone on this machine shares one address
            self.access.ban(peer.address)
        self.tables.part(peer, now)
        peer.dismiss("removed", f"{by.name} has removed you.")

    def _remove_from_table(self, by: Peer, peer: Peer, table: Table, now: float) -> None:
        if any(seat in table.playing for seat in peer.seats):
            raise Illegal("Only a host can remove a player during a game.", "forbidden")
        reason = f"{by.name} has removed you from the table."
        table.unseat(peer.seats, now)
        table.seating.bar(peer)
        self.to_lobby(peer, now)
        if peer.is_built_in:
            peer.dismiss("removed", reason)
        else:
            peer.tell(Said("", reason, announced=True))
