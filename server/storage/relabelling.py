"""Brings a player's finished games up to date with their new name, or with a merge.

A mark on the player says how far that has got, so a kill in between loses nothing.
"""

from collections.abc import Iterator
from contextlib import suppress

from linkcable.engine.errors import Refusal
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.storage.ratings import Ratings

RESULTS_A_STEP = 8


def relabel(db: Database) -> Iterator[None]:
    while marked := db.read(
        "SELECT id, ifnull(merged_into, id), relabel_from FROM players"
        " WHERE relabel_from IS NOT NULL LIMIT 1"
    ):
        [(player, target, first)] = marked
        ids = db.read(
            "SELECT id FROM results WHERE player = ? AND id >= ? ORDER BY id LIMIT ?",
            *(player, first, RESULTS_A_STEP),
        )
        for [result] in ids:
            game = db.value("SELECT game FROM results WHERE id = ?", result)
            if target != player:
                _move(db, result, game, target)
            with suppress(Refusal):  # an opening balance has no game, and a damaged one stays
                _rename(db, result, game, target)
        after = ids[-1][0] + 1 if len(ids) == RESULTS_A_STEP else None
        db.write("UPDATE players SET relabel_from = ? WHERE id = ?", after, player)
        yield


def _move(db: Database, result: int, game: int | None, target: int) -> None:
    """A game in which someone turns out to have met themselves is not rated.

    If they met nobody else in it, it is not counted at all.
    """
    was_rated = db.value("SELECT is_rated OR mu IS NOT NULL FROM results WHERE id = ?", result)
    has_met = db.value("SELECT 1 FROM results WHERE game = ? AND +player = ?", game, target)
    if has_met:
        db.write("UPDATE results SET is_rated = 0, mu = NULL, sigma = NULL WHERE game = ?", game)
    if was_rated or has_met:
        Ratings(db).invalidate(db.value("SELECT min(id) FROM results WHERE game = ?", game) or 0)
    db.write("UPDATE results SET player = ? WHERE id = ?", target, result)
    alone = "SELECT count(*) > 1 AND count(DISTINCT player) = 1 FROM results WHERE game = ?"
    if db.value(alone, game):
        db.write("UPDATE results SET public = NULL WHERE game = ?", game)


def _rename(db: Database, result: int, game: int, player: int) -> None:
    """The copy of a game from another host has that host's names."""
    seats = db.read("SELECT id, place FROM results WHERE game = ? ORDER BY id", game)
    if seats and db.value("SELECT station FROM games WHERE id = ?", game):
        ids, places = map(list, zip(*seats, strict=True))
        name = db.value("SELECT name FROM players WHERE id = ?", player)
        Archive(db, public=False).rename(game, ids.index(result), name, places)
