"""The tokens of a record file, as they are read and as they are written.

No pattern here goes back over what it has matched, so any text is read in linear time.
"""

import re
from collections.abc import Iterator
from typing import Literal

from linkcable.engine.text import harmless

Kind = Literal["move", "retire", "draw", "tick", "resume"]
EVENTS: dict[str, tuple[Kind, str]] = {
    "resigned": ("retire", "resigned"),
    "ran out of time": ("retire", "time"),
    "left the game": ("retire", "absent"),
    "abandoned": ("retire", "abandoned"),
    "draw agreed": ("draw", ""),
    "tick": ("tick", ""),
    "game resumed": ("resume", ""),
}
"""The file format's words for each act that is not a move, with that act's kind and text."""


_BLANK = r"\s\ufeff\u200b\x1a"  # joined files keep their byte-order marks and DOS end marks
_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_TAG_START = r'\[[ \t]*+\w++[ \t]*+"'
_LOOSE_VALUE = r"[^\[\]\n]++"
_SQUARES = r"\d++(?:\s*+[-x:\u2013\u00d7]\s*+\d++)++"
_RESULT = r"(?:[01](?:[-\u2013][01])++|2-0|0-2|1/2(?:[-\u2013]1/2)*+|½[-\u2013]½)(?![-\d])|\*"
VERDICT = r"""(?:etc[.,]*+[ ])?+(?:and[ ])?+
    (?: (?P<winner> [a-z]{1,20}+(?=\.?[ ]w[io]n) | (?:[bwr]|black|white)(?=\.?[ ]?w\b) )
        \.?[ ]?(?:wins?|won|w)
      | (?P<loser>[a-z]{1,20}+) \.?[ ]resign(?:s|ed)
      | (?:a[ ])?draw[ns]? )\b\.?"""
"""A result in words or initials."""
_SETUP = r'/[ ]*+FEN\s*+"(?P<fen>[^"/{}]*+)"\s*+/'
_MARKS = "!?+=#±∓∞"
_GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "*": 7, "=": 10, "∞": 13, "+=": 14,
    "=+": 15, "±": 16, "+/-": 16, "∓": 17, "+-": 18,
}  # fmt: skip
# A comment that lacks its brace stops at the next game, so that it spoils only its own.
_COMMENT = rf'(?:[^}}\n\[]++|(?!\n[ \t]*+\n{_TAG_START}|\[Event[ ]")[\n\[])*+'

_LIKE_A_MOVE = rf"(?: {_SQUARES} | P\d\d?: | (?!x)[a-z]{{1,2}}\d\d?(?:\b|x?[a-h]\d) )"
_SENTENCE_GOES_ON = r"(?<!\.) (?-i: [ ]++ (?!(?:by|on|with|easily)\b) [a-z] )"
"""As in "White wins a piece", which is no result."""

_TOKEN = re.compile(
    rf"""
    [{_BLANK}.,…]*+ (?: \*\*(?=\d) | \((?=\d++\)\s++{_LIKE_A_MOVE}) )?+
    (?: (?P<number>\d{{1,6}}+) (?: [ ]?[.…][\s.…]*+ | \)?\s++(?={_LIKE_A_MOVE}) ) )?+
    (?: \*\*(?=\d) )?+
    (?: (?P<result> {_RESULT} | (?=[a-z])(?>{VERDICT})(?!{_SENTENCE_GOES_ON}) )
      | {_SETUP}
      | (?P<fence> ```.*+ | ~~~.*+ )
      | \( (?! [\s\d.…]*+ [{{(/$)%;{_MARKS}] | \s*+ (?:\d++[\s.…]++)? {_LIKE_A_MOVE} )
        (?P<aside> (?: [^()]++ | \([^()]*+\) )*+ ) \)
      | (?: (?P<who>P\d\d?): )?+
        (?P<move> {_SQUARES} | {_STRING} | (?!%)[^{_BLANK}{_MARKS}.,…;*$(){{}}\[]++ )
        (?:\*\*)?+ (?P<strength>[!?*]++)?+ [!?*;]*+
      | \{{ (?P<comment>{_COMMENT}) (?P<closed>\}})?
      | (?P<tag> \[[ \t]*+ (?P<name>\w++) [ \t]*+ (?P<value>{_STRING}) [ \t]*+ \]
               | (?<!\S)(?<!\S[ ]) \[ (?P<loose_name>\w++) [ \t]++ (?P<loose>{_LOOSE_VALUE}) \] )
      | (?P<mark> [{_MARKS}][-/{_MARKS}]*+ | \([!?]++\) | \$\d++ )
      | (?P<bracket>[()])
      | [%;] (?P<remark>.*+) | \Z
      | (?P<stray> \[[^\]\n]*+\]? | . )
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_GAME_START = rf"""
    {_TAG_START} | \[\w++[ \t]++{_LOOSE_VALUE}\] | 1\.[\s.]*+[{{\d] | /[ ]*+FEN
    | (?:\d++\.[\s.]*+)?+ [a-h][1-8][-x:]?[a-h][1-8]
    | (?:\*\*)?+ (?: \d++[ ]?[.…][\s.…]*+ | \(?1\)?[ \t]++(?=\d) )?+
      (?:\*\*)?+ \d\d?[ ]?[-x:\u2013]\s?\d"""
BETWEEN_GAMES = re.compile(
    rf"""(?: [{_BLANK}]++ | \{{{_COMMENT}\}} | [%;#].*+
           | (?!{_GAME_START}|\{{) (?:[^\n\[]++|(?!{_TAG_START})\[)++ )*+""",
    re.VERBOSE | re.IGNORECASE,
)
_WORDS = re.compile(
    rf"""(?: (?! (?<=[.!?][ ]){_RESULT} ) (?: (?={_RESULT}) | (?!{_LIKE_A_MOVE}) )
             [^\s(){{}}\[*]++ [ \t]*+ )++""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_PROSE = re.compile(rf"$|\{{|(?<=\s)\(|{_RESULT}", re.MULTILINE)
_NUMBERED_MOVE = re.compile(rf"\b\d++\.[ .]*+{_LIKE_A_MOVE}", re.VERBOSE)
_WORD, _SENTENCE = re.compile(r"[^\W\d]++(?![-\w])"), re.compile(r"[A-Z][a-z]*+,? [a-z]++\b")
"""How prose begins: in Checkers, where no move is a word, and in any other game."""
REMARK = re.compile(rf"\{{(?P<braced>{_COMMENT})\}}|^[ \t]*+[%;](?P<line>.*+)", re.MULTILINE)


class Tokens:
    """The tokens of one game."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self._at = text, start
        self._not_prose_until = 0
        self._follows_lone_move = False
        """Whether the last token was a move with no number, at the start of its line."""

    def __iter__(self) -> Iterator[re.Match[str]]:
        while self._at < len(self._text) and (token := _TOKEN.match(self._text, self._at)):
            self._at = token.end()
            yield token
            self._follows_lone_move = (
                bool(token["move"] and not token["number"]) and "\n" in token[0]
            )

    def prose(self, token: re.Match[str], *, is_checkers: bool, in_variation: bool) -> str:
        """Take the words that a move's token turns out to begin, if it does.

        Words around a move are mostly no prose, since that move may have been played or may only
        be talked of. A paragraph that begins with words is, unless it has a numbered move.
        """
        text, start = self._text, token.start("move")
        begins = _WORD if is_checkers or in_variation else _SENTENCE
        if start < self._not_prose_until or not begins.match(text, start):
            return ""
        words = _WORDS.match(text, start)
        end = words.end() if words else start
        has_several, line_ends = " " in text[start:end].strip(), token[0].count("\n")
        if in_variation:
            is_prose = True
        elif has_several and line_ends > 1:
            end = _line_end(text, end)
            is_prose = not _NUMBERED_MOVE.search(text, start, end)
        else:
            is_apart = line_ends or (has_several and not self._follows_lone_move)
            is_prose = bool(is_apart and _AFTER_PROSE.match(text, end))
        if not is_prose:
            self._not_prose_until = end
            return ""
        self._at = max(end, start + 1)
        return text[start : self._at]


def _line_end(text: str, at: int) -> int:
    return len(text) if (end := text.find("\n", at)) < 0 else end


def string(text: str) -> str:
    escaped = harmless(text).replace("\\", "\\\\").replace('"', '\\"')
    # PDN takes any backslash before a quote for an escape. Reading drops the zero-width space.
    return f'"{escaped}\u200b"' if escaped.endswith("\\") else f'"{escaped}"'


def word(move: str) -> str:
    """A move as it is, or in quotes if it would otherwise be read as something else."""
    token = _TOKEN.match(move)
    return move if token and token["move"] == move and move[0] != '"' else string(move)


def braced(comment: str) -> str:
    """A comment that will not be read as a time, as its own end or as the start of a game."""
    text = " ".join(harmless(comment).split()).replace("}", ")")
    return "{" + re.sub(r'^(?=@)|(?<=\[)(?=event ")', " ", text, flags=re.IGNORECASE) + "}"


def glyph(mark: str) -> str:
    """A mark in the one form that may stand apart from a move."""
    if re.fullmatch(r"\$[0-9]+", mark):
        return mark
    return f"${_GLYPHS[mark]}" if mark in _GLYPHS else braced(mark)


def stamp(at: int, words: str = "") -> str:
    seconds = f"{at // 1000}.{at % 1000:03}".rstrip("0").rstrip(".")
    return f"{{@{seconds} {words}}}" if words else f"{{@{seconds}}}"
