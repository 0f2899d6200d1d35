"""Finished games: the list of them, and their records."""

from collections.abc import Generator

from msgspec import json

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record
from linkcable.protocol.replies import History, PastGame
from linkcable.server.storage.database import Database, one_game
from linkcable.server.storage.journal import as_text

PAGE = 100
GAMES_A_STEP = 1000


class Archive:
    """A local referee sees all of the folder's games; one on the network, only public ones."""

    def __init__(self, db: Database, *, public: bool) -> None:
        self._db, self._public = db, public

    def add(self, game: int, record: Record, *, public: bool) -> None:
        listed = (record.date, GAMES[record.game].title, "\n".join(record.players), record.result)
        row = (game, public, *listed, " ".join(listed).casefold())
        self._db.write("REPLACE INTO past VALUES (?, ?, ?, ?, ?, ?, ?)", *row)

    def note_correction(self, game: int, places: list[int]) -> None:
        """The list says how the game now counts. Its record stays as it was played."""
        date, title, players = self._db.read(
            "SELECT date, title, players FROM past WHERE game = ?", game
        )[0]
        first = [
            name for name, place in zip(players.split("\n"), places, strict=True) if place == 1
        ]
        verdict = f"{first[0]} wins" if len(first) == 1 else "Drawn" if first else "Game over"
        result = f"{verdict}: as corrected by the organiser"
        words = " ".join((date, title, players, result)).casefold()
        self._db.write("UPDATE past SET result = ?, words = ? WHERE game = ?", result, words, game)

    def rename(self, game: int, seat: int, name: str, places: list[int]) -> None:
        """In the record and in the list, unless another seat has that name."""
        record = self.record(game)
        if name not in record.players:
            [(public, result)] = self._db.read(
                "SELECT public, result FROM past WHERE game = ?", game
            )
            was_corrected = result != record.result
            record.players[seat] = name
            self._db.write("UPDATE games SET record = ? WHERE id = ?", as_text(record), game)
            self.add(game, record, public=public)
            if was_corrected:
                self.note_correction(game, places)

    def add_copy(self, record: Record, name: str) -> int | None:
        """Keep a game that was refereed elsewhere, under a name unique to it. None for a repeat."""
        if self._db.read("SELECT 1 FROM games WHERE station = '' AND code = ?", name):
            return None
        row = (name, as_text(record))
        game = self._db.write("INSERT INTO games VALUES (NULL, '', ?, 1, 0, '[]', ?, 0)", *row)
        self.add(game, record, public=False)
        return game

    def at_table(self, station: str, code: str) -> PastGame | None:
        rows = self._db.read(
            "SELECT game, date, title, players, result FROM games JOIN past ON game = id"
            " WHERE station = ? AND code = ? AND public >= ? ORDER BY id DESC LIMIT 1",
            *(station, code, self._public),
        )
        return _listed(*rows[0]) if rows else None

    def history(
        self, search: str, before: int | None, player: str = ""
    ) -> Generator[None, None, History]:
        """In steps, a page of the games that mention `search`, newest first."""
        [[last]] = self._db.read("SELECT ifnull(max(game), 0) FROM past")
        top = last if before is None else min(last, before - 1)
        games: list[PastGame] = []
        while True:
            rows = self._db.read(
                "SELECT game, date, title, players, result FROM past WHERE game > ? AND game <= ?"
                " AND public >= ? AND instr(words, ?) AND instr(char(10) || players || char(10), ?)"
                " ORDER BY game DESC LIMIT ?",
                *(top - GAMES_A_STEP, top, self._public, search.casefold()),
                *(player and f"\n{player}\n", PAGE + 1 - len(games)),
            )
            games += [_listed(*row) for row in rows]
            if len(games) > PAGE or (top := top - GAMES_A_STEP) <= 0:
                return History(games[:PAGE], len(games) > PAGE)
            yield

    def ids(self) -> list[int]:
        rows = self._db.read("SELECT game FROM past WHERE public >= ? ORDER BY game", self._public)
        return [game for [game] in rows]

    def record(self, game: int) -> Record:
        for [text] in self._db.read(
            "SELECT record FROM past JOIN games ON id = game WHERE game = ? AND public >= ?",
            *(game, self._public),
        ):
            with one_game():
                return json.decode(text, type=Record)
        raise Illegal("There is no such finished game.")


def _listed(game: int, date: str, title: str, players: str, result: str) -> PastGame:
    return PastGame(game, date, title, players.split("\n"), result)
