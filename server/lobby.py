"""The tables in use, and the people who are choosing among them.

Only tables with someone at them are in memory. The rest wait in the journal until a player comes
back, so neither start-up nor memory grows with the games stored.
"""

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.protocol import replies
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.requests import Open
from linkcable.server.peer import Peer, tell_all
from linkcable.server.storage.database import one_game
from linkcable.server.table.table import House, Table


class Lobby:
    def __init__(self, house: House) -> None:
        self.house = house
        self.tables: dict[str, Table] = {}
        self.members: dict[Peer, None] = {}

    def enter(self, member: Peer) -> None:
        self.members[member] = None
        member.name = member.given_name
        listings = [table.listing() for table in self.tables.values() if not table.private]
        member.tell(replies.Lobby(listings))

    def find(self, code: str, now: float) -> Table | None:
        """A table in use or in the journal. One from the journal is not in use until `add`."""
        code = read_code(code)
        if code in self.tables:
            return self.tables[code]
        with one_game():
            if not (saved := self.house.journal.latest(code)):
                return None
            record = saved.record
            table = Table(self.house, code, find_game(record.game), record.options, saved.private)
            table.restore(saved, now)
        return table

    def new(self, request: Open) -> Table:
        kind = find_game(request.game)
        options = kind.validate_options(request.options)
        if request.seats == "all" and not kind.sides:
            raise Illegal(f"{kind.title} cannot be shared at one keyboard.")
        return Table(self.house, code_of(request.secret), kind, options, request.private)

    def check_room(self, table: Table) -> None:
        if table.code not in self.tables and len(self.tables) >= (most := self.house.limits.tables):
            raise Illegal(f"This host is at its limit of {most} tables. Try again later.")

    def add(self, table: Table) -> None:
        if table.code not in self.tables:
            self.tables[table.code] = table
            self.relist(table)

    def relist(self, table: Table) -> None:
        if self.members and not table.private:
            tell_all(self.members, replies.Listed(table.listing()))

    def drop(self, table: Table) -> None:
        if self.tables.get(table.code) is table:
            del self.tables[table.code]
            if self.members and not table.private:
                tell_all(self.members, replies.Unlisted(table.code))
