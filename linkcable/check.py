"""The commands that take a record file and need no referee: `check` and `hint`.

The command line imports this module on every start, so anything slow is imported where it is used.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkcable.engine.errors import Refusal
from linkcable.engine.text import printable

if TYPE_CHECKING:
    from linkcable.engine.game import Game
    from linkcable.engine.record import Record
    from linkcable.engine.records.reader import Entry

MOST_BYTES = 64 << 20
NO_MOVE = "-"

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


def seconds_option(
    default: float, each: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def checked(context: click.Context, option: click.Parameter, seconds: float) -> float:
        if not seconds > 0:  # NaN is inside every range
            raise click.BadParameter("Give a number of seconds.", param_hint="--seconds")
        return seconds

    return click.option(
        "--seconds",
        type=click.FloatRange(0, 3600, min_open=True),
        default=default,
        show_default=True,
        callback=checked,
        help=f"Thinking time for each {each}.",
    )


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text. `name` says where the bytes came from."""
    from ftfy import guess_bytes

    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError as error:
        reason = f"{name} cannot be read as {error.encoding.upper()}. Save it as UTF-8."
        raise Refusal(reason, "storage") from error


def read_file(path: Path) -> Iterator[Entry]:
    """The games in a file. If there are none, the call itself raises a Refusal."""
    from itertools import chain

    from linkcable.engine.records.reader import read_records

    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.", "storage") from error
    if len(data) > MOST_BYTES:
        raise Refusal(
            f"{name} is over the limit of {MOST_BYTES >> 20} MB for a record file.", "storage"
        )
    text = decode(data, name)
    entries = read_records(text)
    if first := next(entries, None):
        return chain([first], entries)
    if not text or text.isspace():
        raise Refusal(f"{name} is empty.", "storage")
    raise Refusal(
        f"{name} holds no game, or is not text. Records are UTF-8 text, and a game starts with "
        '1. 11-15 or a tag like [Game "Colony"].',
        "storage",
    )


@click.command()
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per game.")
def check(file: Path, as_json: bool) -> None:
    """Referee a record file.

    Prints a line per game. The exit status is 1 if any game is illegal.
    """
    import json

    legal = True
    for entry in read_file(file):
        click.echo(json.dumps(verdict(entry)) if as_json else _summary(entry))
        legal &= entry.error is None
    if not legal:
        raise SystemExit(1)


@click.command()
@file_argument
@seconds_option(1.0, "game")
def hint(file: Path, seconds: float) -> None:
    """Suggest a move in each game's last position.

    Prints a line per game: the move, or "-" if the game is finished or illegal. The exit status is
    1 if any game is illegal.
    """
    legal = True
    for entry in read_file(file):
        if entry.error:
            click.echo(entry.error, err=True)
            legal = False
        game = None if entry.error else _last_position(entry)
        click.echo(_best_move(game, seconds) if game and not game.outcome else NO_MOVE)
    if not legal:
        raise SystemExit(1)


def verdict(entry: Entry) -> dict[str, object]:
    """What `check --json` prints for a game."""
    from linkcable.engine.records.dialects import dialect_of

    game = _last_position(entry)
    winner = game.outcome.winner if game and game.outcome else None
    return {
        "number": entry.number,
        "moves": _count_moves(entry.record) if entry.record else 0,
        "position": dialect_of(type(game)).position(game) if game else None,
        "winner": None if winner is None else winner + 1,
        "error": entry.error,
    }


def _summary(entry: Entry) -> str:
    if entry.error or not entry.record:
        return str(entry.error)
    players, moves = entry.record.players, _count_moves(entry.record)
    length = "1 legal move" if moves == 1 else f"{moves} legal moves"
    return f"Game {entry.number}: {' v '.join(players)}, {length}. {entry.record.result}."


def _count_moves(record: Record) -> int:
    return sum(act.kind == "move" for act in record.acts)


def _last_position(entry: Entry) -> Game | None:
    """The game as the board has it: a resignation, a fallen flag or an agreed draw is left out."""
    from msgspec.structs import replace

    from linkcable.engine.turns import TurnGame

    record, game = entry.record, entry.game
    ended = record and isinstance(game, TurnGame) and game.outcome
    if record and ended and record.acts and record.acts[-1].kind != "move":
        return replace(record, acts=record.acts[:-1]).played()
    return game


def _best_move(game: Game, seconds: float) -> str:
    """For the seat to move or, where there are no turns, the first that is still playing."""
    from time import monotonic

    from linkcable.engine.game import Act
    from linkcable.engine.records.dialects import view_of

    seat = (game.turn or 0) if game.has_turns else game.playing[0]
    if game.deadline is not None and not view_of(game, seat).may_move(seat, game.deadline):
        game.apply(Act("tick", at=game.deadline))  # a race shows nothing until its countdown ends
    if game.outcome:
        return NO_MOVE
    started = monotonic()
    return game.advise(view_of(game, seat), seat, lambda: (monotonic() - started) / seconds)
