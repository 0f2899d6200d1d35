"""From a record to the text of a file."""

import re
from collections.abc import Iterable, Iterator

from linkcable.engine.catalog import find_game
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.notes import COMMAND, Note, Notes
from linkcable.engine.records.syntax import EVENTS, braced, glyph, stamp, string
from linkcable.engine.records.tags import seat_label, write_tags

WIDTH = 79
_WORDS = {event: words for words, event in EVENTS.items()}


def suffix(record: Record) -> str:
    return dialect_of(find_game(record.game)).suffix


def write_record(record: Record, notes: Notes | None = None) -> str:
    """Records can be joined, with or without a blank line, into one file."""
    notes = notes or Notes()
    tags = write_tags(record, record.opening())
    taken = {name.lower() for name in tags}
    tags |= {_identifier(name): v for name, v in notes.tags.items() if name.lower() not in taken}
    heading = [f"[{name} {string(value)}]" for name, value in tags.items()]
    return "\n".join([*heading, "", *_wrapped([*_phrases(record, notes), "*"]), ""])


def _identifier(name: str) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    return name[0].upper() + name[1:] if name[:1].isalpha() else f"X{name}"


def _phrases(record: Record, notes: Notes) -> Iterator[str]:
    """Each act, with its number, seat and time where those do not go without saying."""
    game = record.opening()
    dialect = dialect_of(type(game))
    leader = game.turn or 0  # also when it is White: pydraughts misreads "1..."
    number, last_place, time = 0, game.seats, 0
    moves = 0
    yield from _note_words(notes.after.get(0, []))
    for act in record.acts:
        if act.kind == "move":
            moves += 1
            here = list(notes.after.get(moves, []))
            phrase = dialect.spell(game, act.text)
            if strength := next(
                (n for n in here if n.kind == "mark" and not n.text.strip("!?")), None
            ):
                phrase += strength.text
                here.remove(strength)
            if act.seat == game.turn:
                place = (act.seat - leader) % game.seats
                if place <= last_place:
                    number += 1
                    phrase = f"{number}. {phrase}"
                last_place = place
            elif game.seats > 1:
                phrase = f"P{act.seat + 1}:{phrase}"
            # Without a time of its own, a move would take one from a clock's comment.
            timed = act.at != time or any("[%clk" in note.text for note in here)
            yield f"{phrase} {stamp(act.at)}" if timed else phrase
            yield from _note_words(here)
        else:
            named = act.seat or act.kind == "retire"
            who = f"{seat_label(type(game), act.seat)}: " if named else ""
            yield stamp(act.at, who + _WORDS[act.kind, act.text if act.kind == "retire" else ""])
        time = act.at
        game.apply(act)


def _note_words(notes: list[Note]) -> Iterator[str]:
    for kind, text in notes:
        written = (
            braced(text) if kind == "comment" else glyph(text) if kind == "mark" else f"({text})"
        )
        yield from re.findall(rf"(?:{COMMAND}|\S)++", written)


def _wrapped(phrases: Iterable[str]) -> Iterator[str]:
    line = ""
    for phrase in phrases:
        if line and len(line) + 1 + len(phrase) > WIDTH:
            yield line
            line = ""
        line = f"{line} {phrase}" if line else phrase
    yield line
