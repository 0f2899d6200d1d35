"""The `match` command."""

import json
import os
import signal
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import randrange
from typing import BinaryIO

import click

from linkcable.client.player import Player
from linkcable.client.players.match import Match, Played, named_apart, options_for, play
from linkcable.client.players.runner import log_of
from linkcable.client.players.scores import Score, elo
from linkcable.client.profile.profile import data_folder
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.options import Options
from linkcable.engine.places import places
from linkcable.engine.text import printable

TOLD_IN_FULL = 3
"""Of each player's faults of one kind. Later ones get a line each."""
COLUMNS = ("Points", "Won", "Drawn", "Lost", "Elo", "95% interval", "ms a move")


def run_match(
    game: tuple[str, Options],
    players: list[Player],
    *,
    games: int,
    seconds: float,
    jobs: int | None,
    seed: int | None,
    save: Path | None,
    as_json: bool,
) -> None:
    if len(players) < 2:
        raise Illegal("A match needs two players or more, as in: linkcable match checkers 2 3")
    match = Match(
        game=game[0],
        options=options_for(game[0], dict(game[1])),
        players=named_apart(players),
        games=games,
        seconds=seconds,
        seed=randrange(10**6) if seed is None else seed,
        wants_records=save is not None,
        folder=(folder := data_folder()),
    )
    logs, scores = [log_of(folder, e.name) for e in match.players], [Score() for _ in players]
    for log in logs:
        with suppress(OSError):
            log.unlink()
    for name in {"SIGTERM", "SIGHUP"} & {*dir(signal)}:
        if signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        file = stack.enter_context(_create(save)) if save else None
        results = stack.enter_context(closing(play(match, jobs or _cores())))
        bar = click.progressbar(
            results, match.size, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        )
        for played in stack.enter_context(bar):
            _take(match, played, scores, file, as_json=as_json)
    done = sum(score.games for score in scores) // 2
    for line in _table(match, scores):
        click.echo(printable(line), err=as_json)
    click.echo(f"{done} of {match.size} games, with --seed {match.seed}.", err=as_json)
    for player, log in zip(match.players, logs, strict=True):
        if log.is_file():
            click.echo(printable(f"The standard error of {player.name} is in {log}"), err=True)
    sys.exit(0 if done == match.size else 128 + signal.SIGINT)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _create(path: Path) -> BinaryIO:
    try:
        return path.open("xb", buffering=0)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.", "storage") from error


def _take(
    match: Match, played: Played, scores: list[Score], file: BinaryIO | None, *, as_json: bool
) -> None:
    fault, numbers = played.fault, played.fixture.players
    names = [match.players[number].name for number in numbers]
    if file:
        file.write(f"{played.record}\n".encode())
    for seat, number in enumerate(numbers):
        scores[number].add(played, seat)
    if as_json:
        termination = fault.kind if fault else played.outcome.termination
        line = {"players": names, "winner": played.outcome.winner, "termination": termination}
        click.echo(json.dumps(line | {"moves": played.moves}))
    if fault:
        lines = [f"Game {played.fixture.number}, {fault.kind}: {names[fault.seat]} {fault.text}"]
        if scores[numbers[fault.seat]].faults[fault.kind] <= TOLD_IN_FULL:
            sides = GAMES[match.game].sides
            side = f" ({sides[fault.seat]})" if sides else ""
            details = [
                f"As seat {fault.seat}{side}, in:",
                *fault.position.splitlines(),
                *fault.errors,
            ]
            lines += [f"    {each}" for each in details]
        over_the_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
        click.echo(over_the_bar + "\n".join(map(printable, lines)), err=True)


def _table(match: Match, scores: list[Score]) -> list[str]:
    named = ((each.name, score) for each, score in zip(match.players, scores, strict=True))
    ranked = sorted((each for each in named if each[1].games), key=lambda each: -each[1].points)
    rows: list[tuple[str, ...]] = [("", "Player", *COLUMNS, "Faults")]
    for place, (name, score) in zip(places([-e.points for _, e in ranked]), ranked, strict=True):
        low, high = map(elo, score.interval)
        counts = map(str, (score.won, score.drawn, score.lost))
        figures = f"{elo(score.share):+.0f}", f"{low:+.0f} to {high:+.0f}"
        faults = ", ".join(f"{number} {kind}" for kind, number in score.faults.most_common())
        points, pace = f"{score.points:.10g}", f"{score.milliseconds:.2f}"
        rows.append((f"{place}.", name, points, *counts, *figures, pace, faults or "0"))
    widths, words = (
        [max(map(len, column)) for column in zip(*rows, strict=True)],
        (1, len(rows[0]) - 1),
    )
    return [
        "  ".join(
            cell.ljust(widths[n]) if n in words else cell.rjust(widths[n])
            for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]
