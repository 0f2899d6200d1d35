"""Sending a nuisance away: the host from the server, and whoever opened a table from that table."""

from typing import TYPE_CHECKING

from linkcable.engine.errors import Illegal, quoted
from linkcable.server.access import is_this_machine
from linkcable.server.peer import Peer
from linkcable.server.table.table import Table

if TYPE_CHECKING:
    from linkcable.server.referee import Referee


def remove(referee: "Referee", member: Peer, name: str, now: float) -> None:
    table = member.table
    for other in _called(name, referee, member):
        if table and other.seats:
            _unseat(table, other.seats, member, now)
        # Everyone on this machine shares one address, which therefore is never barred.
        if other.address and not is_this_machine(other.address):
            if member.is_host:
                referee.access.ban(other.address)
            elif table:
                table.roster.barred.add(other.address)
        referee.part(other, now)
        other.dismiss("removed", f"{member.name} has removed you.")


def _called(name: str, referee: "Referee", member: Peer) -> list[Peer]:
    """Those of that name whom `member` may remove. In the lobby, names need not be unique."""
    table = member.table
    if not (table.in_charge(member) if table else member.is_host):
        raise Illegal("Only the host, or whoever opened the table, can remove someone.")
    here = table.roster.everyone() if table else referee.lobby.members
    found = [other for other in here if other.name == name and other is not member]
    if found := [other for other in found if member.is_host or not other.is_host]:
        return found
    raise Illegal(f"There is nobody called {quoted(name)} to remove.")


def _unseat(table: Table, seats: list[int], member: Peer, now: float) -> None:
    table.tick(now)
    if not member.is_host and any(seat in table.playing for seat in seats):
        raise Illegal("Only the host can remove a player during a game.")
    for seat in seats:
        table.roster.seats[seat].key += " revoked"
    table.retire(seats, "absent", now)
