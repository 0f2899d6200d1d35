"""One player's record: their totals, their ratings over time, and how they do against others."""

from collections import defaultdict
from collections.abc import Generator

from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal, quoted
from linkcable.protocol.replies import Career, Opponent
from linkcable.server.storage.database import Database
from linkcable.server.storage.evenings import NO_RESULT
from linkcable.server.storage.players import Players
from linkcable.server.storage.ratings import Skill
from linkcable.server.storage.standings import title_of, totals_of

RESULTS_A_STEP = 100
MOST_RATINGS = 120
MOST_OPPONENTS = 500


def career(db: Database, name: str, *, public: bool) -> Generator[None, None, Career]:
    """In steps."""
    players = Players(db)
    player = players.find(name)
    totals = totals_of(db, range(player, player + 1), range(NO_RESULT), public=public)
    if not (totals or players.is_owned(player)):
        raise Illegal(f"Nobody called {quoted(name)} has a result here.")
    ratings = defaultdict[str, list[int]](list)
    scores = defaultdict[int, list[int]](lambda: [0, 0, 0])
    for kind in GAMES:
        after = 0
        while rows := db.read(
            "SELECT id, mu FROM results WHERE player = ? AND kind = ? AND id > ? AND public >= ?"
            " ORDER BY id LIMIT ?",
            *(player, kind, after, public, RESULTS_A_STEP),
        ):
            ratings[title_of(kind)] += [Skill(mu).rating for _, mu in rows if mu is not None]
            for opponent, place, their_place in db.read(
                "SELECT other.player, own.place, other.place FROM results own"
                " CROSS JOIN results other ON other.game = own.game AND other.player != own.player"
                " WHERE own.player = ? AND own.kind = ? AND own.id > ? AND own.id <= ?"
                " AND own.public >= ?",
                *(player, kind, after, rows[-1][0], public),
            ):
                scores[opponent][1 + (place > their_place) - (place < their_place)] += 1
            after = rows[-1][0]
            yield
    met = sorted(scores, key=lambda each: -sum(scores[each]))[:MOST_OPPONENTS]
    return Career(
        name=players.name_of(players.current(player)),
        results=totals,
        ratings={title: _thinned(each) for title, each in ratings.items() if each},
        opponents=[Opponent(players.name_of(players.current(e)), *scores[e]) for e in met],
    )


def _thinned(ratings: list[int]) -> list[int]:
    """From the rating that everyone starts with."""
    ratings = [Skill().rating, *ratings]
    count = min(len(ratings), MOST_RATINGS)
    return [ratings[step * (len(ratings) - 1) // (count - 1)] for step in range(count)]
