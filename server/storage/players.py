"""Players: each has an id, a name, and the keys that own it.

A name belongs to whoever first used it here with a secret. A player with no key is a name that has
results and no owner, as a computer's has. Whoever next claims that name becomes that player.
"""

from itertools import chain, count

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.server.storage.database import Database


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    def with_key(self, key: str) -> int:
        """The player that a key owns, or 0."""
        return self._db.value("SELECT player FROM keys WHERE key = ?", key) or 0

    def name_of(self, player: int) -> str:
        return self._db.value("SELECT name FROM players WHERE id = ?", player) or ""

    def called(self, name: str) -> int:
        """The player with exactly this name, who is added if there is none."""
        found = self._db.value("SELECT id FROM players WHERE name = ?", name)
        return found or self._db.write(
            "INSERT INTO players (name, folded) VALUES (?, ?)", name, folded(name)
        )

    def claim(self, wanted: str, key: str) -> int:
        name = self.unowned(wanted)
        player = self._db.value(
            "SELECT id FROM players WHERE folded = ? ORDER BY name = ? DESC", folded(name), name
        ) or self.called(name)
        self._db.write("UPDATE players SET name = ? WHERE id = ?", name, player)
        self._db.write("INSERT INTO keys VALUES (?, ?)", key, player)
        return player

    def owner_of(self, name: str) -> int:
        """The player who owns a name, however it is spelled, or 0."""
        query = "SELECT id FROM players JOIN keys ON player = id WHERE folded = ?"
        return self._db.value(query, folded(name)) or 0

    def unowned(self, wanted: str) -> str:
        """`wanted`, or else the first of "ann #2", "ann #3"... that belongs to nobody."""
        stem = folded(wanted)
        rows = self._db.read(
            "SELECT folded FROM players JOIN keys ON player = id"
            " WHERE folded BETWEEN ?1 AND ?1 || ' $'",
            stem,
        )
        owned = {each for [each] in rows}
        suffixes = chain([""], (f" #{number}" for number in count(2)))
        return wanted + next(suffix for suffix in suffixes if stem + suffix not in owned)

    def release(self, name: str) -> None:
        """The next to ask for the name gets it, with its results and its unfinished games."""
        if not (player := self.owner_of(name)):
            raise Illegal(f"Nobody owns the name {quoted(name)}.")
        self._db.write("DELETE FROM keys WHERE player = ?", player)
        self.appoint(player, until=0)

    def appoint(self, player: int, until: float) -> None:
        """Make a player a host until a time of day."""
        self._db.write("UPDATE players SET host_until = ? WHERE id = ?", until, player)

    def appointed(self) -> dict[int, float]:
        """The seconds for which each appointed host stays one."""
        query = "SELECT id, host_until - ?1 FROM players WHERE host_until > ?1"
        return dict(self._db.read(query, self._db.clock()))
