"""Finished games: the list of them, the standings and the best times."""

from collections.abc import Callable
from typing import Any

from msgspec import json

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record
from linkcable.protocol.replies import BestTime, History, PastGame, Standing, Standings
from linkcable.server.storage.database import one_game

PAGE = 100
BEST_TIMES = 8
MOST_ROWS = 500


class Archive:
    """A local referee sees all of the folder's games; one on the network, only public ones."""

    def __init__(
        self,
        read: Callable[[str, tuple[Any, ...]], list[Any]],
        write: Callable[[str, tuple[Any, ...]], int],
        public: bool,
    ) -> None:
        self._read, self._write, self._public = read, write, public

    def file(self, game: int, record: Record, *, listed: bool) -> None:
        shown = (record.date, GAMES[record.game].title, "\n".join(record.players), record.result)
        row = (game, listed and self._public, *shown, " ".join(shown).casefold())
        self._write("INSERT INTO past VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def score(self, record: Record) -> None:
        kind, outcome = GAMES[record.game], record.outcome
        assert outcome
        for seat, name in enumerate(record.players):
            won, drawn = seat == outcome.winner, outcome.drawn
            self._write(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name, game, public)"
                " DO UPDATE SET won = won + excluded.won, drawn = drawn + excluded.drawn,"
                " lost = lost + excluded.lost",
                (name, kind.title, self._public, won, drawn, not (won or drawn)),
            )
        board = (kind.caption(record.options), self._public)
        for seat, milliseconds in outcome.times:
            row = (*board, milliseconds, record.players[seat], record.date)
            self._write("INSERT INTO times VALUES (?, ?, ?, ?, ?)", row)
            self._write(
                "DELETE FROM times WHERE rowid IN (SELECT rowid FROM times"
                " WHERE board = ? AND public = ? ORDER BY milliseconds LIMIT -1 OFFSET ?)",
                (*board, BEST_TIMES),
            )

    def standings(self) -> Standings:
        results = self._read(
            "SELECT name, game, sum(won), sum(drawn), sum(lost) FROM results WHERE public >= ?"
            " GROUP BY name, game ORDER BY 3 DESC, 4 DESC, 5, 1 LIMIT ?",
            (self._public, MOST_ROWS),
        )
        times = self._read(
            "SELECT board, name, milliseconds, date FROM (SELECT *, row_number() OVER"
            " (PARTITION BY board ORDER BY milliseconds) AS place FROM times WHERE public >= ?)"
            " WHERE place <= ? ORDER BY board, place LIMIT ?",
            (self._public, BEST_TIMES, MOST_ROWS * BEST_TIMES),
        )
        return Standings([Standing(*row) for row in results], [BestTime(*row) for row in times])

    def history(self, search: str, before: int | None) -> History:
        rows = self._read(
            "SELECT game, date, title, players, result FROM past"
            " WHERE game < ? AND public >= ? AND instr(words, ?) ORDER BY game DESC LIMIT ?",
            (1 << 62 if before is None else before, self._public, search.casefold(), PAGE + 1),
        )
        games = [PastGame(n, d, t, names.split("\n"), r) for n, d, t, names, r in rows]
        return History(games[:PAGE], len(games) > PAGE)

    def record(self, game: int) -> Record:
        for [text] in self._read(
            "SELECT record FROM past JOIN games ON id = game WHERE game = ? AND public >= ?",
            (game, self._public),
        ):
            with one_game():
                return json.decode(text, type=Record)
        raise Illegal("There is no such finished game.")
