"""Players: each has an id, a name, and the keys that own it.

A name belongs to whoever first used it here with a secret. A player with no key is a name that has
results and no owner, as a computer's has. Whoever next claims that name becomes that player.
A player who has been merged into another keeps only an id, which leads to that other.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Literal

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.server.storage import solo
from linkcable.server.storage.database import Database
from linkcable.server.storage.journal import StoredSeat

Mark = Literal["host", "muted", "barred", "renamed"]
"""What a host has done to a player. Each lasts for an evening."""
EVENING = 12 * 3600
NOT_CLAIMED = 0
"""As a player's claim: they have said that the name is not theirs, or a host has."""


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

    def find(self, name: str) -> int:
        """The player with a name, however it is spelled, or 0."""
        query = "SELECT id FROM players WHERE folded = ? ORDER BY name = ? DESC"
        return self._db.value(query, folded(name), name) or 0

    def named(self, name: str) -> int:
        if not (player := self.find(name)):
            raise Illegal(f"No player here is called {quoted(name)}.")
        return player

    def namesake_of(self, name: str) -> int:
        """For "ann #2", the player who is ann. Otherwise 0."""
        numbered = re.fullmatch(r"(.+) #\d+", name)
        return self.find(numbered[1]) if numbered else 0

    def register(self, wanted: str, key: str) -> int:
        name = self.unowned(wanted)
        player = self.find(name) or self.called(name)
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
        self.set_mark(player, "host", is_on=False)

    def is_owned(self, player: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM keys WHERE player = ?", player))

    def has_public_results(self, player: int) -> bool:
        return bool(self._db.value("SELECT 1 FROM results WHERE player = ? AND public", player))

    # Marks

    def set_mark(self, player: int, mark: Mark, *, is_on: bool = True) -> None:
        until = self._db.clock() + EVENING if is_on else 0
        self._db.write("REPLACE INTO marks VALUES (?, ?, ?)", mark, player, until)

    def marked(self, mark: Mark) -> dict[int, float]:
        """The seconds for which each player who has the mark keeps it."""
        query = "SELECT player, until - ?1 FROM marks WHERE mark = ?2 AND until > ?1"
        return dict(self._db.read(query, self._db.clock(), mark))

    # Claims to be another player

    def claim_of(self, player: int) -> int | None:
        """None until they have been asked."""
        claim: int | None = self._db.value("SELECT claim FROM players WHERE id = ?", player)
        return claim

    def set_claim(self, player: int, owner: int) -> None:
        self._db.write("UPDATE players SET claim = ? WHERE id = ?", owner, player)

    def claims(self) -> dict[int, int]:
        """Each claimant, with whom they claim to be."""
        return dict(self._db.read("SELECT id, claim FROM players WHERE claim > 0"))

    # Changes of name. Finished games follow later, in steps: see `relabelling`.

    def rename(self, player: int, name: str) -> None:
        old, db = self.name_of(player), self._db
        db.write(
            "UPDATE players SET name = ?, folded = ?, claim = ?, relabel_from = 0 WHERE id = ?",
            *(name, folded(name), NOT_CLAIMED, player),
        )
        solo.rename(db, old, name)

    def merge(self, source: int, target: int) -> None:
        db, both = self._db, (source, target)
        solo.rename(db, self.name_of(source), self.name_of(target))
        db.write(
            "UPDATE players SET name = NULL, folded = NULL, claim = NULL, merged_into = ?2,"
            " relabel_from = 0 WHERE id = ?1",
            *both,
        )
        db.write("UPDATE players SET merged_into = ?2 WHERE merged_into = ?1", *both)
        db.write("UPDATE players SET claim = NULL WHERE claim > 0 AND claim IN (?1, ?2)", *both)
        db.write("UPDATE keys SET player = ?2 WHERE player = ?1", *both)
        db.write("UPDATE OR REPLACE holders SET player = ?2 WHERE player = ?1", *both)
        db.write("DELETE FROM marks WHERE until <= ?", db.clock())
        db.write("UPDATE OR REPLACE marks SET player = ?2 WHERE player = ?1", *both)

    def current(self, player: int) -> int:
        """The id that a player has now."""
        query = "SELECT merged_into FROM players WHERE id = ?"
        return (player and self._db.value(query, player)) or player

    def follow_merges(self, seats: Iterable[StoredSeat]) -> None:
        for seat in seats:
            seat.player = self.current(seat.player)
            if seat.brought_by:
                seat.brought_by = self.current(seat.brought_by[0]), seat.brought_by[1]

    def follow_names(self, seats: Sequence[StoredSeat], names: Sequence[str]) -> list[str]:
        """What some seats are called now. No two get one name, and sides at one keyboard stay."""
        self.follow_merges(seats)
        names, holders = list(names), Counter(seat.key for seat in seats)
        for number, seat in enumerate(seats):
            name = seat.player and holders[seat.key] == 1 and self.name_of(seat.player)
            if name and name not in names:
                names[number] = name
        return names
