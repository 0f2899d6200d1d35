"""What the tags mean, in both directions: the game, its options, its players and its result."""

import re
from functools import cache

from linkcable.engine.catalog import find_game
from linkcable.engine.clock import CLOCK, Clock
from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.game import Game, Outcome
from linkcable.engine.options import Option
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of
from linkcable.engine.records.sheets import Sheet
from linkcable.engine.records.syntax import VERDICT

OTHER_GAME_TYPES = {
    "0": "chess",
    "20": "International draughts",
    "22": "Italian draughts",
    "23": "American pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti",
}
_OTHER_VARIANTS = re.compile(
    "anti|brazil|breakthr|brkthru|canad|chess|czech|dameo|fris|frysk|giveaway|international|italian"
    "|pool|portug|russian|spanish|suicide|thai|turkish"
)
_VERDICT = re.compile(VERDICT, re.VERBOSE | re.IGNORECASE)
_NO_REASON = ("", "?", "normal", "unknown", "unterminated")
"""Values of the Termination tag that say nothing."""


def write_tags(record: Record, game: Game) -> dict[str, str]:
    kind = type(game)
    tags = {
        "Event": record.event,
        "Date": record.date.replace("-", "."),
        **{_player_tag(kind, seat): name for seat, name in enumerate(record.players)},
        "Result": write_result(record.outcome, game.seats),
        "Termination": record.outcome.reason if record.outcome else "",
        **dialect_of(kind).heading(game),
    }
    tags = {name: value for name, value in tags.items() if value}
    for option in kind.declared:
        if (value := game.options.get(option.name)) or option.default:
            tags[_option_tag(option)] = str(value).lower() if type(value) is bool else str(value)
    if clock := game.options.get("clock"):
        tags["TimeControl"] = _write_time_control(clock)
        if _read_time_control(tags["TimeControl"]) == clock:
            del tags["Clock"]
    return tags | ({"Layout": record.setup} if record.setup else {})


def read_tags(kind: type[Game], tags: dict[str, str]) -> Record:
    """The game before its first move. The names in `tags` are in lower case."""
    given = {
        option.name: option.read(tags[name])
        for option in kind.declared
        if (name := _option_tag(option).lower()) in tags and option.kept != "never"
    }
    if CLOCK in kind.declared and "timecontrol" in tags:
        given.setdefault("clock", _read_time_control(tags["timecontrol"]))
    options = kind.validate_options(given)
    seating = kind.seating(options)
    names = [
        next(filter(None, map(tags.get, _name_tags(kind, seat))), "") for seat in range(seating[-1])
    ]
    while len(names) > seating[0] and not names[-1]:
        names.pop()
    return Record(
        kind.name,
        options,
        [name or seat_label(kind, seat) for seat, name in enumerate(names)],
        tags.get("layout", ""),
        date=_read_date(tags.get("date") or tags.get("utcdate", "")),
        event=tags.get("event", ""),
    )


def other_tags(sheet: Sheet, record: Record) -> dict[str, str]:
    """The tags that say what `record` does not."""
    known = _known_tags(record.game, len(record.players))
    return {
        sheet.names[name]: value
        for name, value in sheet.tags.items()
        if value
        and name not in known
        and not (name == "date" and record.date)
        and not (name == "game" and not value.isdecimal())
        and not (name == "timecontrol" and record.options.get("clock"))
    }


@cache
def _known_tags(game: str, seats: int) -> set[str]:
    kind = find_game(game)
    known = {"event", "result", "termination", "gametype", "setup", "layout"}
    known.update(_option_tag(option).lower() for option in kind.declared if option.kept != "never")
    return known.union(*(_name_tags(kind, seat) for seat in range(seats)))


def seat_label(kind: type[Game], seat: int) -> str:
    return kind.sides[seat] if kind.sides else f"P{seat + 1}"


def write_result(outcome: Outcome | None, seats: int) -> str:
    """A score for each seat. A solo game gets two, so that it does not look like a move."""
    if outcome is None:
        return "*"
    halves = [outcome.half_points(seat) for seat in range(seats)] + [0] * (2 - seats)
    return "-".join(("0", "1/2", "1")[each] for each in halves)


def read_result(result: str, record: Record, reason: str) -> Outcome | None:
    """The outcome that a result claims. A win may count 1 or, as in most of draughts, 2."""
    seats = len(record.players)
    reason = "as recorded" if reason.lower() in _NO_REASON else reason
    result = "".join(_in_figures(result, record).split())
    scores = re.split("[-\u2013:]", result.replace("½", "1/2").replace("0.5", "1/2"))
    if set(scores) == {"1/2"} or scores == ["1", "1"]:
        return Outcome(reason, drawn=True, termination="recorded")
    scorers = [seat for seat, score in enumerate(scores) if score != "0"]
    if len(scores) != max(2, seats):
        return None
    if set(scores) == {"0", "1/2"} and len(scorers) > 1:
        places = tuple(1 if seat in scorers else len(scorers) + 1 for seat in range(seats))
        return Outcome(reason, drawn=True, termination="recorded", places=places)
    if not set(scores) <= {"0", "1", "2"} or len(scorers) > 1:
        return None
    return Outcome(reason, next((s for s in scorers if s < seats), None), termination="recorded")


def _in_figures(result: str, record: Record) -> str:
    """Words may name a side, its initial, or a player."""
    if not (found := _VERDICT.fullmatch(result.strip())):
        return result
    if not (who := (found["winner"] or found["loser"] or "").lower()):
        return "1/2"
    labels = [seat_label(find_game(record.game), s).lower() for s in range(len(record.players))]
    named = [who in (label, label[0]) for label in labels]
    if not any(named):
        named = [who in re.findall(r"\w+", player.lower()) for player in record.players]
    if sum(named) != 1:
        return ""
    return "-".join("1" if each == bool(found["winner"]) else "0" for each in named)


def _write_time_control(control: str) -> str:
    clock = Clock(control, 1)
    seconds = str(max(1, round(clock.left[0] / 1000)))
    return f"{seconds}+{clock.increment // 1000}" if "+" in control else seconds


def _read_time_control(text: str) -> str:
    """Seconds as a clock's minutes, or "" for what no clock of ours can be set to."""
    found = re.fullmatch(r"(\d{1,5})(\+\d{1,3})?", text.strip())
    if not found or int(found[1]) % 3 or not 0 < int(found[1]) < 60_000:
        return ""
    return f"{int(found[1]) / 60:g}{found[2] or ''}"


def _player_tag(kind: type[Game], seat: int) -> str:
    return kind.sides[seat] if kind.sides else f"Player{seat + 1}"


def _name_tags(kind: type[Game], seat: int) -> tuple[str, ...]:
    return _player_tag(kind, seat).lower(), f"player{seat + 1}", f"p{seat + 1}"


def _option_tag(option: Option) -> str:
    return "FEN" if option.name == "fen" else option.name.title().replace("_", "")


def read_game(tags: dict[str, str]) -> type[Game]:
    game_type = tags.get("gametype", "").partition(",")[0].strip()
    if game_type not in ("", "21"):
        name = OTHER_GAME_TYPES.get(game_type, "an unknown game")
        raise Unreadable(f"GameType {quoted(game_type)} is {name}, not English draughts (21).")
    if _OTHER_VARIANTS.search(tags.get("variant", "").lower()):
        raise Unreadable(f"The variant {quoted(tags['variant'])} is not English draughts.")
    # PDN files sometimes number a match's games with this tag.
    title = tags.get("game", "")
    return find_game("checkers" if game_type or not title or title.isdecimal() else title)


def _read_date(text: str) -> str:
    """Only the year-first order is beyond doubt."""
    found = re.fullmatch(r"(\d{4})[-./](0?[1-9]|1[0-2])[-./](0?[1-9]|[12]\d|3[01])", text.strip())
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}" if found else ""
