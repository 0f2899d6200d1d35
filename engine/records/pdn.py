"""Other programs' and people's ways of writing a game of Checkers, turned into the standard one."""

import re

from linkcable.engine.records.syntax import Sheet, Step

_NAME = "(?:[aceg][1357]|[bdfh][2468])"
_SQUARE = re.compile(_NAME, re.IGNORECASE)
_FEN_SQUARE = re.compile(f"(?<=[BWK,]){_NAME}", re.IGNORECASE)  # in ":B2", B is a side
_ALGEBRAIC = re.compile(f"{_NAME}(?:[-x:\u2013\u00d7]?{_NAME})+", re.IGNORECASE)
_RED = re.compile(r"\br(?:ed)?\.? ?(?=w|resign)", re.IGNORECASE)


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
    sheet.steps = _joined_hops(sheet.steps)


def _number_squares(sheet: Sheet, first: str) -> None:
    """PlayStrategy starts Black on ranks 1 to 3, and calls it W in a FEN. Others put it on top."""
    fen = sheet.tags.get("fen", "")
    on_top = "p1" not in sheet.tags and bool(fen or first[1] > "4")

    def number(name: str) -> str:
        square = 4 * int(name[1]) - "abcdefgh".index(name[0].lower()) // 2
        return str(33 - square if on_top else square)

    if _FEN_SQUARE.search(fen):
        fen = _FEN_SQUARE.sub(lambda found: number(found[0]), fen).upper()
        sheet.tags["fen"] = fen if on_top else fen.translate(str.maketrans("BW", "WB"))
    for step in sheet.steps:
        if step.kind == "move" and _ALGEBRAIC.fullmatch(step.text):
            names = _SQUARE.findall(step.text)
            quiet = abs(int(names[0][1]) - int(names[1][1])) == 1
            step.text = ("-" if quiet else "x").join(map(number, names))


def _joined_hops(steps: list[Step]) -> list[Step]:
    """A capture from the square on which the last one ended is the same piece going on."""
    joined: list[Step] = []
    last = None
    for step in steps:
        if step.kind == "move":
            if "x" not in step.text:
                last = None
            elif last and step.text.startswith(last.text[last.text.rindex("x") + 1 :] + "x"):
                last.text += step.text[step.text.index("x") :]
                last.at, last.left = step.at, step.left
                continue
            else:
                last = step
        joined.append(step)
    return joined
