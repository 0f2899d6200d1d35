"""From a record to the text of a file."""

from collections.abc import Iterable, Iterator

from linkcable.engine.catalog import find_game
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.syntax import EVENTS, stamp, string
from linkcable.engine.records.tags import seat_label, write_tags

WIDTH = 79
_WORDS = {event: words for words, event in EVENTS.items()}


def suffix(record: Record) -> str:
    return dialect_of(find_game(record.game)).suffix


def write_record(record: Record) -> str:
    """Records can be joined, with or without a blank line, into one file."""
    tags = write_tags(record, record.opening())
    heading = [f"[{name} {string(value)}]" for name, value in tags.items()]
    return "\n".join([*heading, "", *_wrapped([*_phrases(record), "*"]), ""])


def _phrases(record: Record) -> Iterator[str]:
    """Each act, with its number, seat and time where those do not go without saying."""
    game = record.opening()
    dialect = dialect_of(type(game))
    leader = game.turn or 0  # also when it is White: pydraughts misreads "1..."
    number, last_place, time = 0, game.seats, 0
    for act in record.acts:
        if act.kind == "move":
            phrase = dialect.spell(game, act.text)
            if act.seat == game.turn:
                place = (act.seat - leader) % game.seats
                if place <= last_place:
                    number += 1
                    phrase = f"{number}. {phrase}"
                last_place = place
            elif game.seats > 1:
                phrase = f"P{act.seat + 1}:{phrase}"
            yield phrase if act.at == time else f"{phrase} {stamp(act.at)}"
        else:
            named = act.seat or act.kind == "retire"
            who = f"{seat_label(type(game), act.seat)}: " if named else ""
            yield stamp(act.at, who + _WORDS[act.kind, act.text if act.kind == "retire" else ""])
        time = act.at
        game.apply(act)


def _wrapped(phrases: Iterable[str]) -> Iterator[str]:
    line = ""
    for phrase in phrases:
        if line and len(line) + 1 + len(phrase) > WIDTH:
            yield line
            line = ""
        line = f"{line} {phrase}" if line else phrase
    yield line
