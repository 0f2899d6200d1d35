"""Other programs' and people's ways of writing a game of Checkers, turned into the standard one."""

import re
from collections.abc import Sequence
from itertools import pairwise

from linkcable.engine.checkers.board import place
from linkcable.engine.checkers.notation import read_path
from linkcable.engine.errors import Refusal
from linkcable.engine.records.sheets import Sheet, Step
from linkcable.engine.records.syntax import braced

_NAME = "(?:[aceg][1357]|[bdfh][2468])"
_SQUARE = re.compile(_NAME, re.IGNORECASE)
_FEN_SQUARE = re.compile(f"(?<=[BWK,]){_NAME}", re.IGNORECASE)  # in ":B2", B is a side
_ALGEBRAIC = re.compile(f"{_NAME}(?:[-x:\u2013\u00d7]?{_NAME})+", re.IGNORECASE)
_RED = re.compile(r"\br(?:ed)?\.? ?(?=w|resign)", re.IGNORECASE)
_PIECE = re.compile(r'\{[^}]*+\}|/FEN "[^"]*+"/|\$\d++|(\d++\.++ )?([^ (){!?]++)([!?]*+)')
"""In a variation: a comment, a setup, a mark, or a move with its number and strength."""


def standardise(sheet: Sheet) -> None:
    tags = sheet.tags
    # Red is the first side, except against Black.
    red = "white" if "red" in tags and "black" in tags and "white" not in tags else "black"
    if "red" in tags:
        tags.setdefault(red, tags.pop("red"))
    sheet.result = _RED.sub(f"{red} ", sheet.result)
    tags["result"] = _RED.sub(f"{red} ", tags.get("result", ""))
    if "fen" in tags:
        # Lidraughts and PlayStrategy add counts of half moves and full moves.
        tags["fen"] = re.sub(r":[HF]\d+|^\?$", "", tags["fen"])
    first = next((step.text for step in sheet.steps if step.kind == "move"), "")
    if _ALGEBRAIC.fullmatch(first) or _FEN_SQUARE.search(tags.get("fen", "")):
        _number_squares(sheet, first)
    _join_hops(sheet.steps)
    for step in sheet.steps:
        if step.kind == "variation":
            step.text = _PIECE.sub(_standard_piece, step.text)


def _standard_piece(piece: re.Match[str]) -> str:
    """A variation's move in the standard's spelling, and any other word as a comment."""
    number, word, strength = piece.groups("")
    if not word:
        return piece[0]
    try:
        return number + _written(read_path(word)) + strength
    except Refusal:
        return braced(piece[0])


def _written(path: Sequence[int]) -> str:
    quiet = len(path) == 2 and abs(place(path[0])[0] - place(path[1])[0]) == 1
    return ("-" if quiet else "x").join(map(str, path))


def _number_squares(sheet: Sheet, first: str) -> None:
    """PlayStrategy starts Black on ranks 1 to 3, and calls it W in a FEN. Others put it on top."""
    fen = sheet.tags.get("fen", "")
    on_top = "p1" not in sheet.tags and bool(fen or first[1] > "4")

    def number(name: str) -> int:
        square = 4 * int(name[1]) - "abcdefgh".index(name[0].lower()) // 2
        return 33 - square if on_top else square

    def move(found: re.Match[str]) -> str:
        if found[0].startswith("{"):
            return found[0]
        return _written([number(name) for name in _SQUARE.findall(found[0])])

    if _FEN_SQUARE.search(fen):
        fen = _FEN_SQUARE.sub(lambda found: str(number(found[0])), fen).upper()
        sheet.tags["fen"] = fen if on_top else fen.translate(str.maketrans("BW", "WB"))
    for step in sheet.steps:
        if step.kind in ("move", "variation"):
            step.text = re.sub(rf"(?i)\{{[^}}]*+\}}?|{_ALGEBRAIC.pattern}", move, step.text)


def _join_hops(steps: list[Step]) -> None:
    """A capture from the square on which the last one ended is the same piece going on."""
    moves = [step for step in steps if step.kind == "move"]
    for hop, first in pairwise(reversed(moves)):
        if "x" in hop.text and "x" in first.text:
            origin, _, rest = hop.text.partition("x")
            if first.text.endswith(f"x{origin}"):
                first.text, first.at, first.left = f"{first.text}x{rest}", hop.at, hop.left
                hop.kind, hop.text = "comment", ""  # an empty comment is dropped
