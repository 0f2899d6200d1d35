"""The shape of a record file: tags, moves, comments and results. It knows no game's rules.

No pattern here goes back over what it has matched, so any text is read in linear time.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from linkcable.engine.errors import quoted
from linkcable.engine.game import DEPARTURES
from linkcable.engine.text import printable

MOST_STEPS = 100_000

Kind = Literal["move", "retire", "draw", "tick", "resume"]
EVENTS: dict[str, tuple[Kind, str]] = {
    **{words: ("retire", why) for why, words in DEPARTURES.items()},
    "draw agreed": ("draw", ""),
    "tick": ("tick", ""),
    "game resumed": ("resume", ""),
}
"""How a comment words each act that is not a move, with that act's kind and text."""


class Step(Struct, gc=False):
    """An act as it is written. A fault is a flaw in the file, and its text says which."""

    kind: Kind | Literal["fault"]
    text: str
    offset: int
    number: str | None = None
    """The latest move number."""
    who: str | None = None
    at: int | None = None


class Sheet(Struct):
    """One game as it is written. The names of its tags are in lower case."""

    tags: dict[str, str] = {}
    steps: list[Step] = []
    result: str = ""


_BLANK = r"\s\ufeff\u200b\x1a"  # joined files keep their byte-order marks and DOS end marks
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_TAG_START = r'\[[ \t]*+\w++[ \t]*+"'
_LOOSE_VALUE = r"[^\[\]\n]++"
_SQUARES = r"\d++(?:\s*+[-x:\u2013\u00d7]\s*+\d++)++"
_RESULT = r"(?:[01](?:[-\u2013][01])++|2-0|0-2|1/2(?:[-\u2013]1/2)*+|½[-\u2013]½)(?![-\d])|\*"
_MARKS = "!?+=#±∓∞"
# A comment that lacks its brace stops at the next game, so that it spoils only its own.
_COMMENT = rf'(?:[^}}\n\[]++|(?!\n[ \t]*+\n{_TAG_START}|\[Event[ ]")[\n\[])*+'

_TOKEN = re.compile(
    rf"""
    [{_BLANK}.,…]*+
    (?: (?P<number>\d{{1,6}}+) [ ]?[.…][\s.…]*+ )?+
    (?: (?P<result>{_RESULT})
      | (?: (?P<who>P\d\d?): )?+
        (?P<move> {_SQUARES} | {_STRING} | (?!%)[^{_BLANK}{_MARKS}.,…;*$(){{}}\[]++ ) [!?*;]*+
      | \{{ (?P<comment>{_COMMENT}) (?P<closed>\}})?
      | (?P<tag> \[[ \t]*+ (?P<name>\w++) [ \t]*+ (?P<value>{_STRING}) [ \t]*+ \]
               | (?<!\S)(?<!\S[ ]) \[ (?P<loose_name>\w++) [ \t]++ (?P<loose>{_LOOSE_VALUE}) \] )
      | (?P<bracket>[()])
      | [{_MARKS}][-/{_MARKS}]*+ | \$\d++ | [%;].*+ | \Z
      | (?P<stray> \[[^\]\n]*+\]? | . )
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_GAME_START = rf"""
    {_TAG_START} | \[\w++[ \t]++{_LOOSE_VALUE}\] | 1\.[\s.]*+[{{\d]
    | (?:\d++[ ]?[.…][\s.…]*+)?+ \d\d?[ ]?[-x:\u2013]\s?\d"""
_BETWEEN_GAMES = re.compile(
    rf"""(?: [{_BLANK}]++ | \{{{_COMMENT}\}} | [%;#].*+
           | (?!{_GAME_START}|\{{) (?:[^\n\[]++|(?!{_TAG_START})\[)++ )*+""",
    re.VERBOSE | re.IGNORECASE,
)
_STAMP = re.compile(r"@(\d{1,9})(?:\.(\d{1,3}))?(?: (?:(\w+): )?(.+))?")


def sheets(text: str) -> Iterator[Sheet]:
    """The games in a text whose lines end in "\\n". Titles and prose between games are skipped."""
    offset = 0
    while (skipped := _BETWEEN_GAMES.match(text, offset)) and skipped.end() < len(text):
        sheet, offset = _sheet(text, skipped.end())
        if sheet.tags or sheet.steps:
            yield sheet


def _sheet(text: str, start: int) -> tuple[Sheet, int]:
    """The game that begins at `start`, and where it ends."""
    sheet = Sheet()
    steps, end = sheet.steps, len(text)
    number = None
    moved = False
    depth = opened = 0
    for token in _TOKEN.finditer(text, start):
        kind = token.lastgroup
        if kind == "tag":
            name = (token["name"] or token["loose_name"]).lower()
            if moved or (name in sheet.tags and _begins_again(name, token[0])):
                end = token.start(kind)
                break
            value = _unquoted(token["value"] or token["loose"])
            sheet.tags.setdefault(name, printable(value))
        elif kind == "bracket" and (depth or token[kind] == "("):
            opened = opened if depth else token.start(kind)
            depth += 1 if token[kind] == "(" else -1
            moved = True
        elif depth:
            continue
        elif kind == "result":
            sheet.result, end = token[kind], token.end()
            break
        elif len(steps) > MOST_STEPS:
            continue
        elif kind == "move":
            moved, number, move = True, token["number"] or number, token[kind]
            move = _unquoted(move) if move[0] == '"' else move
            steps.append(Step("move", move, token.start(kind), number, token["who"]))
        elif kind == "closed":
            number = token["number"] or number
            _note(token["comment"], token.start("comment"), steps)
        elif kind == "comment":
            moved = True
            steps.append(
                Step("fault", "A comment opens with { and never closes.", token.start(kind))
            )
        elif kind in ("stray", "bracket"):
            steps.append(Step("fault", f"Cannot read {quoted(token[kind])}.", token.start(kind)))
    if depth:
        steps.append(Step("fault", "A variation opens with ( and never closes.", opened))
    if len(steps) > MOST_STEPS:
        excess = f"A game may have at most {MOST_STEPS:,} moves."
        steps[MOST_STEPS:] = [Step("fault", excess, steps[MOST_STEPS].offset)]
    return sheet, end


def _begins_again(name: str, written: str) -> bool:
    """Whether a repeated tag starts the next of two problems, which have no moves between them."""
    return name in ("fen", "game") or written.count("\n") > 1


def _note(comment: str, offset: int, steps: list[Step]) -> None:
    """Take in a comment if it gives the last move's time, or an act that is not a move."""
    if comment[:1] == "@" and (found := _STAMP.fullmatch(" ".join(comment.lower().split()))):
        seconds, fraction, who, words = found.groups("")
        at = int(seconds + fraction.ljust(3, "0"))
        if words in EVENTS:
            steps.append(Step(*EVENTS[words], offset, who=who, at=at))
        elif not words and steps:
            steps[-1].at = at


def _unquoted(written: str) -> str:
    written = written.strip()
    if len(written) > 1 and written[0] in "\"'“„\u2018" and written[-1] in "\"'”“\u2019":
        written = written[1:-1]
    return re.sub(r'\\(["\\])', r"\1", written) if "\\" in written else written


def string(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def word(move: str) -> str:
    """A move as it is, or in quotes if it would otherwise be read as something else."""
    token = _TOKEN.match(move)
    return move if token and token["move"] == move and move[0] != '"' else string(move)


def stamp(at: int, words: str = "") -> str:
    seconds = f"{at // 1000}.{at % 1000:03}".rstrip("0").rstrip(".")
    return f"{{@{seconds} {words}}}" if words else f"{{@{seconds}}}"
