"""How a game has ended for one viewer: who won and why, and what that has changed."""

from typing import NamedTuple

from linkcable.client.app.crosstable import ordinal
from linkcable.client.app.notices import Tone
from linkcable.client.app.wording import score, sentence
from linkcable.client.session.replica import Replica
from linkcable.engine.catalog import find_game
from linkcable.engine.game import Outcome
from linkcable.engine.record import Record

MOST_RATINGS_TOLD = 4
SOLO_HEADLINES = {"mine": "Boom!", "flag": "Not quite", "resigned": "Given up"}


class Ending(NamedTuple):
    headline: str
    tone: Tone
    """Good for a win, and bad for a loss."""
    reason: str
    details: tuple[str, ...] = ()


def ending_of(table: Replica) -> Ending | None:
    """None while the game goes on for this viewer."""
    seat = table.seats[0] if len(table.seats) == 1 else None
    if record := table.record:
        return _result(record, seat)._replace(details=_details(table, record, seat))
    if seat is not None and table.kind.has_turns and table.stage == "playing" and not table.in_play:
        return Ending("You are out", "bad", "The others play on, and you can watch.")
    return None


def _result(record: Record, seat: int | None) -> Ending:
    outcome = record.outcome
    assert outcome
    reason = sentence(outcome.reason)
    if seat is not None and seat == outcome.winner:
        return Ending("You win!", "good", reason)
    if len(record.players) == 1 and outcome.winner is None:
        tone: Tone = "strong" if seat is None else "bad"
        return Ending(SOLO_HEADLINES.get(outcome.termination, "Game over"), tone, reason)
    if seat is not None and len(outcome.places) > 2:
        return Ending(_place(outcome, seat), "accent", f"{record.result}.")
    if outcome.winner is None:
        return Ending("Draw" if outcome.drawn else "Game over", "accent", reason)
    if seat is None:
        return Ending(f"{record.players[outcome.winner]} wins", "strong", reason)
    has_resigned = outcome.termination == "resigned" and len(record.players) == 2
    return Ending("You lose", "bad", "You resigned." if has_resigned else f"{record.result}.")


def _place(outcome: Outcome, seat: int) -> str:
    is_shared = outcome.places.count(place := outcome.places[seat]) > 1
    return f"Joint {ordinal(place)}" if is_shared else f"{ordinal(place)} of {len(outcome.places)}"


def _details(table: Replica, record: Record, seat: int | None) -> tuple[str, ...]:
    lines = _best_time(table, record, seat), *_ratings(table, seat), _score(table, seat)
    return tuple(filter(None, lines))


def _ratings(table: Replica, seat: int | None) -> list[str]:
    changes = {
        number: f"{rating[1]} ({rating[1] - rating[0]:+})"
        for number, rating in enumerate(table.summary.ratings)
        if rating
    }
    if seat is not None:
        return [f"Rating {changes[seat]}."] if seat in changes else []
    told = changes if len(changes) <= MOST_RATINGS_TOLD else {}
    return [f"{table.names[number]} {text}" for number, text in told.items()]


def _score(table: Replica, seat: int | None) -> str:
    """It says nothing new after the first game between the two."""
    if sum(halves := table.summary.half_points) <= 2 or len(halves) != 2:
        return ""
    figures = f"{score(max(halves))}-{score(min(halves))}"
    if halves[0] == halves[1]:
        return f"Tonight it is level at {figures}."
    leader = halves.index(max(halves))
    return f"Tonight {'you lead' if leader == seat else f'{table.names[leader]} leads'} {figures}."


def _best_time(table: Replica, record: Record, seat: int | None) -> str:
    assert record.outcome
    places = table.summary.time_places
    if seat is None:
        return f"A new best time for {table.names[places.index(1)]}!" if 1 in places else ""
    if milliseconds := dict(record.outcome.times).get(seat):
        time = f"{milliseconds / 1000:.2f} s" if len(record.players) > 1 else "That"
        return _time_place(time, places[seat]) if places else ""
    why = seat == record.outcome.winner and find_game(record.game).why_untimed(record.acts)
    return f"No best time, since {why}." if why else ""


def _time_place(time: str, place: int) -> str:
    if place == 1:
        return f"{time} is a new best time!"
    if place:
        return f"{time} is the {ordinal(place)} best time."
    return f"{time} is not among the best times."
