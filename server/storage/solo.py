"""Each person's run of solo games on each kind of board."""

from collections.abc import Callable

from linkcable.engine.catalog import GAMES
from linkcable.engine.record import Record


def count_solo(write: Callable[..., object], record: Record, name: str, *, public: bool) -> None:
    """A board that was given up before its first move is no game."""
    kind, outcome = GAMES[record.game], record.outcome
    if outcome and any(act.kind == "move" for act in record.acts):
        write(
            "INSERT INTO solo VALUES (?1, ?2, ?3, ?4, 1, ?5, ?5, ?5, ?6, ?7)"
            " ON CONFLICT (name, category, public) DO UPDATE SET played = played + 1,"
            " won = won + ?5, streak = iif(?5, streak + 1, 0),"
            " best_streak = max(best_streak, iif(?5, streak + 1, 0)),"
            " timed = timed + ?6, milliseconds = milliseconds + ?7",
            *(name, kind.category(record.options), public, kind.caption(record.options)),
            *(outcome.winner == 0, len(outcome.times), sum(time for _, time in outcome.times)),
        )
