"""Ratings. Each rated result carries its player's rating after it, which is only a cache.

One stored mark says from which result on that cache is out of date. A new result, a correction and
a merge all just move the mark, and `catch_up` rates the games from there.
"""

from collections.abc import Generator
from itertools import count, groupby
from statistics import fmean
from typing import NamedTuple

from linkcable.server.storage.database import Database

QUICK_FIELD = 8
"""Rating more players than this at once takes long enough to be a step of its own."""
GAMES_A_STEP = 40
"""Each step is a commit. With fewer, rating years again would outrun the log's checkpoints."""


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(500 + 40 * self.mu)


class _Seat(NamedTuple):
    result: int
    player: int
    place: int
    before: Skill


class Ratings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def skill(self, player: int, kind: str, before: float = float("inf")) -> Skill | None:
        """As it was before the result with that id."""
        found = self._db.read(
            "SELECT mu, sigma FROM results WHERE player = ? AND kind = ? AND id < ?"
            " AND (is_rated OR game IS NULL) AND mu IS NOT NULL ORDER BY id DESC LIMIT 1",
            *(player, kind, before),
        )
        return Skill(*found[0]) if found else None

    def invalidate(self, result: int) -> None:
        self._db.write("UPDATE folder SET rate_from = min(ifnull(rate_from, ?1), ?1)", result)

    def has_reached(self, result: int) -> bool:
        mark = self._mark()
        return mark is None or mark > result

    def catch_up(self) -> Generator[None, None, None]:
        """In steps. A kill in between leaves the mark where the next start finds it."""
        mark, games = self._mark(), count(1)
        while mark is not None:
            seats = self._first_game_from(mark)
            after = yield from rate([(seat.place, seat.before) for seat in seats])
            if len(seats) <= QUICK_FIELD or seats == self._first_game_from(mark):
                self._store(mark, seats, after)
            if (mark := self._mark()) is not None and next(games) % GAMES_A_STEP == 0:
                yield
                mark = self._mark()

    def _mark(self) -> int | None:
        mark: int | None = self._db.value("SELECT rate_from FROM folder")
        return mark

    def _first_game_from(self, result: int) -> list[_Seat]:
        rows = self._db.read(
            "SELECT id, player, kind, place FROM results WHERE is_rated AND game ="
            " (SELECT game FROM results WHERE id >= ? AND is_rated ORDER BY id LIMIT 1)"
            " ORDER BY id",
            result,
        )
        return [
            _Seat(id, player, place, self.skill(player, kind, rows[0][0]) or Skill())
            for id, player, kind, place in rows
        ]

    def _store(self, mark: int, seats: list[_Seat], after: list[Skill]) -> None:
        for seat, skill in zip(seats, after, strict=True):
            self._db.write("UPDATE results SET mu = ?, sigma = ? WHERE id = ?", *skill, seat.result)
        self._db.write(
            "UPDATE folder SET rate_from = (SELECT id FROM results WHERE id > ? AND is_rated"
            " ORDER BY id LIMIT 1) WHERE rate_from = ?",
            *(seats[-1].result if seats else mark, mark),
        )


def rate(field: list[tuple[int, Skill]]) -> Generator[None, None, list[Skill]]:
    """Each player's skill after a game, from their place in it and their skill before.

    Plackett-Luce divides a gain by the size of a tie, which can put a shared second below fourth.
    So those who share a place take each of its ranks in turn, and get the mean of the results.
    """
    from openskill.models import PlackettLuce

    model, samples = PlackettLuce(), [list[Skill]() for _ in field]
    in_order = sorted(range(len(field)), key=field.__getitem__)
    ties = [list(tie) for _, tie in groupby(in_order, key=lambda seat: field[seat][0])]
    for turn in range(max(map(len, ties), default=0)):
        order = [tie[(turn + step) % len(tie)] for tie in ties for step in range(len(tie))]
        rated = model.rate([[model.rating(*field[seat][1])] for seat in order])
        for seat, [new] in zip(order, rated, strict=True):
            samples[seat].append(Skill(new.mu, new.sigma))
        if len(field) > QUICK_FIELD:
            yield
    sizes = {seat: len(tie) for tie in ties for seat in tie}
    taken = (each[: sizes[seat]] for seat, each in enumerate(samples))
    return [Skill(fmean(e.mu for e in each), fmean(e.sigma for e in each)) for each in taken]
