"""Sending a nuisance away: the host from the server, and whoever opened a table from that table."""

from collections.abc import Iterable

from linkcable.engine.errors import Illegal, quoted
from linkcable.server.access import AccessControl
from linkcable.server.peer import Peer
from linkcable.server.tables import Tables


def remove(
    by: Peer, name: str, everyone: Iterable[Peer], tables: Tables, access: AccessControl, now: float
) -> None:
    own_table = tables.of.get(by)
    if not (own_table.in_charge(by) if own_table else by.is_host):
        raise Illegal(
            "Only the host, or whoever opened the table, can remove someone.", "forbidden"
        )
    named = [
        e for e in everyone if e.name == name and e is not by and (by.is_host or not e.is_host)
    ]
    # Names need be unique only at a table, so the host means someone there if anyone fits.
    found = [e for e in named if tables.of.get(e) is own_table] or (named if by.is_host else [])
    if not found:
        raise Illegal(f"There is nobody called {quoted(name)} to remove.")
    for peer in found:
        if (table := tables.of.get(peer)) and peer.seats:
            if not by.is_host and any(seat in table.playing for seat in peer.seats):
                raise Illegal("Only the host can remove a player during a game.", "forbidden")
            table.unseat(peer, now)
        # Everyone on this machine shares one address, which therefore is never barred.
        if not peer.is_local:
            if by.is_host:
                access.ban(peer.address)
            elif table:
                table.seating.bar(peer.address)
        tables.part(peer, now)
        peer.dismiss("removed", f"{by.name} has removed you.")
