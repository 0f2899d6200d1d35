"""`check` and `hint`. Each prints a line for a game, and returns whether all games were legal."""

import json
from collections.abc import Iterable
from time import monotonic

import click
from msgspec.structs import replace

from linkcable.engine.game import Act, Game
from linkcable.engine.record import Record
from linkcable.engine.records.dialects import dialect_of, view_of
from linkcable.engine.records.reader import Entry
from linkcable.engine.turns import TurnGame

NO_MOVE = "-"


def check(entries: Iterable[Entry], as_json: bool) -> bool:
    legal = True
    for entry in entries:
        click.echo(json.dumps(verdict(entry)) if as_json else _summary(entry))
        legal &= entry.error is None
    return legal


def hint(entries: Iterable[Entry], seconds: float) -> bool:
    legal = True
    for entry in entries:
        if entry.error:
            click.echo(entry.error, err=True)
            legal = False
        game = None if entry.error else _last_position(entry)
        click.echo(_best_move(game, seconds) if game and not game.outcome else NO_MOVE)
    return legal


def verdict(entry: Entry) -> dict[str, object]:
    """What `check --json` prints for a game."""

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

    record, game = entry.record, entry.game
    ended = record and isinstance(game, TurnGame) and game.outcome
    if record and ended and record.acts and record.acts[-1].kind != "move":
        return replace(record, acts=record.acts[:-1]).played()
    return game


def _best_move(game: Game, seconds: float) -> str:
    """For the seat to move or, where there are no turns, the first that is still playing."""

    seat = (game.turn or 0) if game.has_turns else game.playing[0]
    if game.deadline is not None and not view_of(game, seat).may_move(seat, game.deadline):
        game.apply(Act("tick", at=game.deadline))  # a race shows nothing until its countdown ends
    if game.outcome:
        return NO_MOVE
    started = monotonic()
    return game.advise(view_of(game, seat), seat, lambda: (monotonic() - started) / seconds)
