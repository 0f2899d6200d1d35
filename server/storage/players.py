"""Names and their owners. A name belongs to whoever first used it here with a secret."""

from itertools import chain, count

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.server.storage.database import Database


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    def name_of(self, key: str) -> str:
        """The name that a key owns, or ""."""
        found = self._db.read("SELECT name FROM players WHERE key = ?", key)
        return str(found[0][0]) if found else ""

    def claim(self, wanted: str, key: str) -> str:
        name = self.unowned(wanted)
        self._db.write("INSERT INTO players VALUES (?, ?, ?)", folded(name), name, key)
        return name

    def is_owned(self, name: str) -> bool:
        return bool(self._db.read("SELECT 1 FROM players WHERE folded = ?", folded(name)))

    def unowned(self, wanted: str) -> str:
        """`wanted`, or else the first of "ann #2", "ann #3"... that belongs to nobody."""
        stem = folded(wanted)
        rows = self._db.read(
            "SELECT folded FROM players WHERE folded BETWEEN ?1 AND ?1 || ' $'", stem
        )
        owned = {each for [each] in rows}
        suffixes = chain([""], (f" #{number}" for number in count(2)))
        return wanted + next(suffix for suffix in suffixes if stem + suffix not in owned)

    def release(self, name: str) -> None:
        """The next to ask for the name gets it, with its results and its unfinished games."""
        if not self.is_owned(name):
            raise Illegal(f"Nobody owns the name {quoted(name)}.")
        self._db.write("DELETE FROM players WHERE folded = ?", folded(name))
