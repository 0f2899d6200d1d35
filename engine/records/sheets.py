"""Divides a file into its games, each as tags, steps and a result. It knows no game's rules."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from linkcable.engine.errors import quoted
from linkcable.engine.records.notes import NoteKind
from linkcable.engine.records.syntax import (
    BETWEEN_GAMES,
    EVENTS,
    REMARK,
    Kind,
    Tokens,
    braced,
    glyph,
)
from linkcable.engine.text import harmless

MOST_STEPS = 100_000

_STAMP = re.compile(r"@(\d{1,9})(?:\.(\d{1,3}))?(?: (?:(\w+): )?(.+))?")
_CLOCK = re.compile(r"\[%clk\s+(\d{1,3}):(\d\d):(\d\d(?:\.\d+)?)\s*\]")


class Step(Struct, gc=False):
    """An act or a note as it is written. A fault is a flaw in the file, and its text says which."""

    kind: Kind | NoteKind | Literal["fault"]
    text: str
    offset: int
    number: str | None = None
    """The latest move number."""
    who: str | None = None
    at: int | None = None
    left: int | None = None
    """Milliseconds on the mover's clock afterwards, which is how other programs give times."""


class Sheet(Struct):
    """One game as it is written. The names of its tags are in lower case."""

    tags: dict[str, str] = {}
    steps: list[Step] = []
    result: str = ""
    names: dict[str, str] = {}
    """Each tag's name as it is written."""


def sheets(text: str) -> Iterator[Sheet]:
    """The games in a text whose lines end in "\\n". Titles and prose between games are skipped.

    A comment between games goes with the one before, unless a blank line parts them.
    """
    offset, previous, sheet = 0, None, Sheet()
    while gap := BETWEEN_GAMES.match(text, offset):
        at_end = gap.end() == len(text)
        blank = text.find("\n\n", offset, gap.end())
        for found in REMARK.finditer(text, offset, gap.end()):
            owner = previous if previous and (at_end or not 0 <= blank < found.start()) else sheet
            owner.steps.append(Step("comment", found["braced"] or found["line"] or "", offset))
        if at_end:
            break
        leading = len(sheet.steps)
        offset, following = _fill(sheet, text, gap.end())
        if sheet.tags or any(step.kind != "comment" for step in sheet.steps[leading:]):
            if previous:
                yield previous
            previous, sheet = sheet, following
        else:
            sheet.result = ""
    if previous:
        yield previous


def _fill(sheet: Sheet, text: str, start: int) -> tuple[int, Sheet]:
    """Read the game that begins at `start`. Gives where it ends, and the next game's sheet."""
    following, tokens = Sheet(), Tokens(text, start)
    steps, end = sheet.steps, len(text)
    number = last = None
    moved = False
    depth = opened = 0
    variation: list[str] = []
    caption: int | None = None
    """Where among the steps some prose begins that no move has followed yet."""
    for token in tokens:
        kind = token.lastgroup
        is_move = kind in ("move", "strength")
        if is_move and moved and not token["move"][0].isdigit():
            is_checkers = "game" not in sheet.tags
            if prose := tokens.prose(token, is_checkers=is_checkers, in_variation=depth > 0):
                if depth:
                    variation.append(f" {braced(prose)}")
                    continue
                if caption is None and "\n" in token[0]:
                    caption = len(steps)
                steps.append(Step("comment", prose, token.start("move")))
                continue
        if is_move and caption is not None and token["number"] == "1" and not depth:
            del steps[caption:]  # It was the next game's title.
            end = token.start("number")
            break
        if is_move and not depth and len(steps) <= MOST_STEPS:
            number, move, caption = token["number"] or number, token["move"], None
            moved = moved or any(map(str.isdigit, move))  # a stray word among tags ends no game
            move = _unquoted(move) if move[0] == '"' else move
            steps.append(last := Step("move", move, token.start("move"), number, token["who"]))
            if kind == "strength":
                steps.append(Step("mark", token[kind], token.start(kind)))
        elif kind == "tag":
            written = token["name"] or token["loose_name"]
            name = written.lower()
            if moved or (name in sheet.tags and _begins_again(name, token[0])):
                end = token.start(kind)
                break
            value = harmless(_unquoted(token["value"] or token["loose"])).strip("\u200b\ufeff")
            sheet.names.setdefault(name, written)
            if sheet.tags.setdefault(name, value) != value:
                steps.append(Step("comment", f"{written}: {value}", token.start(kind)))
        elif kind == "fence":
            if moved:
                end = token.end()
                break
        elif depth or (kind == "bracket" and token[kind] == "("):
            moved, opened = True, opened if depth else token.start("bracket")
            depth += {"(": 1, ")": -1}.get(token["bracket"], 0)
            _extend(variation, token)
            if not depth:
                steps.append(Step("variation", "".join(variation[1:-1]).strip(), opened))
                variation.clear()
        elif kind == "result":
            sheet.result, end = token[kind], token.end()
            break
        elif kind == "fen":
            if moved:  # a record has one start, so the rest becomes a game of its own
                end = text.rindex("/", 0, token.start(kind))
                following = Sheet(dict(sheet.tags), names=sheet.names)
                sheet.tags.pop("result", None)
                break
            sheet.tags["fen"] = harmless(token[kind])
        elif len(steps) > MOST_STEPS:
            continue
        elif kind == "closed":
            number = token["number"] or number
            if step := _read_comment(token["comment"], token.start("comment"), last):
                steps.append(step)
                last = last if step.kind == "comment" else step
        elif kind == "mark":
            steps.append(Step("mark", token[kind].strip("()"), token.start(kind)))
        elif kind in ("remark", "aside"):
            steps.append(Step("comment", token[kind], token.start(kind)))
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
        excess = f"A game may have at most {MOST_STEPS:,} moves and notes."
        steps[MOST_STEPS:] = [Step("fault", excess, steps[MOST_STEPS].offset)]
    return end, following


def _extend(variation: list[str], token: re.Match[str]) -> None:
    """Add a token in the standard's spelling. What a variation may not hold becomes a comment."""
    kind, bracket = token.lastgroup, token["bracket"]
    if bracket == ")" and variation[-1].strip() == "(":
        variation.pop()
        return
    if token["move"] and not token["move"].startswith('"'):
        written = token.string[token.start("number" if token["number"] else "move") : token.end()]
        number = token["number"] and token["number"] + ("... " if ".." in written else ". ")
        mark = token["strength"] or ""
        text = f"{number or ''}{''.join(token['move'].split())}"
        text += f" {glyph(mark)}" if "*" in mark else mark
    elif kind == "mark":
        text = glyph(token[kind].strip("()"))
    elif kind == "fen":
        text = f'/FEN "{token[kind]}"/'
    elif kind in (None, "number"):
        return
    else:
        text = bracket or braced(
            token["comment" if kind == "closed" else "move" if token["move"] else kind]
        )
    tight = bracket == ")" or not variation or variation[-1].strip() == "("
    variation.append(text if tight else f" {text}")


def _begins_again(name: str, written: str) -> bool:
    """Whether a repeated tag starts the next of two problems, which have no moves between them."""
    return name in ("fen", "game") or written.count("\n") > 1


def _read_comment(comment: str, offset: int, last: Step | None) -> Step | None:
    """It may give the last act's time, or be an act that is not a move."""
    if comment[:1] == "@" and (found := _STAMP.fullmatch(" ".join(comment.lower().split()))):
        seconds, fraction, who, words = found.groups("")
        at = int(seconds + fraction.ljust(3, "0"))
        if words in EVENTS:
            return Step(*EVENTS[words], offset, who=who, at=at)
        if not words and last:
            last.at = at
            return None
    elif last and (found := _CLOCK.search(comment)):
        hours, minutes, seconds = found.groups()
        last.left = round(1000 * (3600 * int(hours) + 60 * int(minutes) + float(seconds)))
    return Step("comment", comment, offset)


def _unquoted(written: str) -> str:
    written = written.strip()
    if len(written) > 1 and written[0] in "\"'“„\u2018" and written[-1] in "\"'”“\u2019":
        written = written[1:-1]
    return re.sub(r'\\(["\\])', r"\1", written) if "\\" in written else written
