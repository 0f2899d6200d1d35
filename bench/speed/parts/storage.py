"""A data folder that holds a great deal."""

from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from timeit import repeat

from msgspec.structs import replace

from bench.speed import games, report
from bench.speed.report import duration
from bench.speed.rig import Rig
from linkcable.client.endpoint import Local
from linkcable.client.profile.profile import Profile
from linkcable.client.profile.seats import SavedSeat
from linkcable.engine.game import Act
from linkcable.engine.record import Record
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.journal import Journal, StoredSeat
from linkcable.server.storage.results import Results

MOVES_MADE = 40
PAST_GAMES, PLAYERS, SEATS = 100_000, 1000, 1000
DATE = "2000-01-01"


def restart(rig: Rig) -> str:
    plan = games.checkers() | {"tables": 1000, "moves": MOVES_MADE}
    plan["games"] = [game for game in plan["games"] if len(game) > MOVES_MADE]
    with rig.referee() as first, rig.load(first, "leaveUnfinished", **plan) as left:
        pass
    with (
        rig.referee(first.home, first.port) as second,
        rig.load(second, "comeBack", moves=MOVES_MADE, **left) as figures,
    ):
        pass
    return report.listing(
        f"A restart with 1,000 unfinished games of {MOVES_MADE} moves",
        {
            "Launch to listening, with no games": duration(first.start_ms),
            "Launch to listening, with them": duration(second.start_ms),
            "All 2,000 players return at once": duration(figures["ms"]),
            "Server CPU for that": duration(figures["cpuMs"]),
        },
    )


def stored(rig: Rig) -> str:
    home = rig.new_home()
    _store_games(home)
    with rig.referee(home) as server, rig.load(server, "archive", **games.checkers()) as figures:
        pass
    profile = _profile_with_seats(home)
    assert len(profile.seats.free()) == SEATS
    continue_ms = 1000 * median(repeat(profile.seats.free, number=1, repeat=rig.repeats))
    return report.listing(
        f"{PAST_GAMES:,} past games among {PLAYERS:,} players",
        {
            "Launch to listening": duration(server.start_ms),
            "Standings": duration(figures["standingsMs"]),
            "Past games, first page": duration(figures["firstPageMs"]),
            "Past games, a search that misses": duration(figures["missMs"]),
            "Another table's moves during such searches": report.spread(figures["during"]),
            f"Continue, with {SEATS:,} seats": duration(continue_ms),
        },
    )


def _store_games(home: Path) -> None:
    """Straight into the journal: to play them all would take minutes."""
    plan, rng = games.checkers(), Random(0)
    acts = [Act("move", ply % 2, move, 1000 * ply) for ply, move in enumerate(plan["games"][0])]
    model = Record("checkers", plan["options"], ["", ""], acts=acts, date=DATE)
    model.outcome = model.played().outcome
    with closing(Journal(home, "earlier", public=True)) as journal:
        for number in range(PAST_GAMES):
            names = [f"player {each}" for each in rng.sample(range(PLAYERS), 2)]
            record, stakes = replace(model, players=names), [StoredSeat(name) for name in names]
            game = journal.begin(f"{number:06}", False, 1, stakes, record)
            journal.finish(game, stakes, record)
            Archive(journal.db, public=True).add(game, record, public=True)
            Results(journal.db, public=True).add(
                game, record, stakes, public=True, taken_back=False
            )
            if number % 1000 == 0:
                journal.commit()
        journal.commit()


def _profile_with_seats(home: Path) -> Profile:
    profile = Profile(home)
    for number in range(SEATS):
        seat = SavedSeat(
            endpoint=Local(),
            server="",
            table=f"{number:06}",
            secret=f"{number:032}",
            name="Ann",
            game="checkers",
            options={},
            players=["Ann", "Bob"],
            started=True,
            computers={},
            date=DATE,
        )
        profile.seats.save(seat)
        profile.seats.release(seat)
    return profile
