"""What the tags mean, in both directions: the game, its options, its players and its result."""

import re

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Unreadable, quoted
from linkcable.engine.game import Game, Outcome
from linkcable.engine.options import Option, Value
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of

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
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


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
        if (value := game.options[option.name]) or option.default:
            tags[_option_tag(option)] = str(value).lower() if type(value) is bool else str(value)
    return tags | ({"Layout": record.setup} if record.setup else {})


def read_tags(tags: dict[str, str]) -> Record:
    """The game before its first move. The names in `tags` are in lower case."""
    kind = _read_game(tags)
    options = kind.validate_options(
        {
            option.name: _read_value(option, tags[name])
            for option in kind.declared
            if (name := _option_tag(option).lower()) in tags
        }
    )
    seating = kind.seating(options)
    names = [
        tags.get(_player_tag(kind, seat).lower()) or tags.get(f"player{seat + 1}")
        for seat in range(seating[-1])
    ]
    while len(names) > seating[0] and not names[-1]:
        names.pop()
    return Record(
        kind.name,
        options,
        [name or seat_label(kind, seat) for seat, name in enumerate(names)],
        tags.get("layout", ""),
        date=_read_date(tags.get("date", "")),
        event=tags.get("event", ""),
    )


def seat_label(kind: type[Game], seat: int) -> str:
    return kind.sides[seat] if kind.sides else f"P{seat + 1}"


def write_result(outcome: Outcome | None, seats: int) -> str:
    """A score for each seat. A solo game gets two, so that it does not look like a move."""
    if outcome is None:
        return "*"
    rest = "1/2" if outcome.drawn else "0"
    return "-".join("1" if seat == outcome.winner else rest for seat in range(max(2, seats)))


def read_result(result: str, seats: int, reason: str) -> Outcome | None:
    """The outcome that a result claims. A win may count 1 or, as in most of draughts, 2."""
    scores = re.split("[-\u2013]", "".join(result.split()).replace("½", "1/2"))
    reason = reason or "as recorded"
    if set(scores) == {"1/2"} or scores == ["1", "1"]:
        return Outcome(reason, drawn=True)
    scorers = [seat for seat, score in enumerate(scores) if score != "0"]
    if len(scores) != max(2, seats) or not set(scores) <= {"0", "1", "2"} or len(scorers) > 1:
        return None
    return Outcome(reason, next((seat for seat in scorers if seat < seats), None))


def _player_tag(kind: type[Game], seat: int) -> str:
    return kind.sides[seat] if kind.sides else f"Player{seat + 1}"


def _option_tag(option: Option) -> str:
    return "FEN" if option.name == "fen" else option.name.title().replace("_", "")


def _read_game(tags: dict[str, str]) -> type[Game]:
    game_type = tags.get("gametype", "").partition(",")[0].strip()
    if game_type not in ("", "21"):
        name = OTHER_GAME_TYPES.get(game_type, "an unknown game")
        raise Unreadable(f"GameType {quoted(game_type)} is {name}, not English draughts (21).")
    # PDN files sometimes number a match's games with this tag.
    title = tags.get("game", "")
    return find_game("checkers" if game_type or not title or title.isdecimal() else title)


def _read_value(option: Option, text: str) -> Value:
    """As the option's type if it can be. Otherwise the option itself says what is wrong."""
    if type(option.default) is bool:
        return _TRUTH.get(text.strip().lower(), text)
    if type(option.default) is int and re.fullmatch(r"\s*-?\d{1,18}\s*", text):
        return int(text)
    return text


def _read_date(text: str) -> str:
    """Only the year-first order is beyond doubt."""
    found = re.fullmatch(r"(\d{4})[-./](0?[1-9]|1[0-2])[-./](0?[1-9]|[12]\d|3[01])", text.strip())
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}" if found else ""
