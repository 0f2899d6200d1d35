"""The `export` command."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from io import StringIO
from itertools import islice
from pathlib import Path

import click

from linkcable.client.app.crosstable import crosstable
from linkcable.client.app.standings import combined, read_days
from linkcable.client.profile.profile import data_folder
from linkcable.engine.catalog import GAMES
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.records.writer import write_record
from linkcable.engine.steps import finished
from linkcable.engine.text import printable
from linkcable.hosting import database
from linkcable.protocol.replies import Standing
from linkcable.protocol.requests import GetStandings
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.storage.standings import totals
from linkcable.server.tournament.store import TournamentStore

FIGURES = ("won", "drawn", "lost", "points", "rating")


def export(
    file: Path | None,
    *,
    results: bool,
    tournament: int | None,
    standings: bool,
    since: str,
    until: str,
) -> None:
    if results and standings:
        raise Illegal("Give either --results or --standings.")
    if tournament and not results:
        raise Illegal("--tournament chooses whose table to write: add --results.")
    if (since or until) and not standings:
        raise Illegal("--since and --until are for the standings: add --standings.")
    period = read_days(since, until)
    with database(data_folder()) as db:
        parts = _games(db)
        if results or standings:
            table = results_csv(db, tournament or 1) if results else standings_csv(db, period)
            # A spreadsheet takes a file for UTF-8 only if it starts with a byte-order mark.
            parts = iter([("\ufeff" if file else "") + table])
        if not (first := next(parts, "")):
            raise Illegal("You have no finished games yet.")
        try:
            out = file.open("xb") if file else sys.stdout.buffer
        except OSError as error:
            raise Refusal(f"Cannot write {file}: {error.strerror}.", "storage") from error
        with out if file else nullcontext():
            out.write(first.encode())
            out.writelines(part.encode() for part in parts)
    if file:
        click.echo(printable(f"Saved as {file}."), err=True)


def _games(db: Database) -> Iterator[str]:
    archive = Archive(db, public=False)
    for game in archive.ids():
        try:
            yield write_record(archive.record(game)) + "\n"
        except Refusal as refusal:
            click.echo(f"Game {game} is left out. {refusal}", err=True)


def results_csv(db: Database, number: int = 1) -> str:
    played = list(islice(TournamentStore(db, "").played(), number))
    if not played:
        raise Illegal("No tournament has been played yet.")
    if len(played) < number:
        raise Illegal(f"There is no tournament {number}: only {len(played)} can be exported.")
    id, state = played[-1]
    return _csv(crosstable(state.message(id)))


def standings_csv(db: Database, period: GetStandings) -> str:
    found = finished(totals(db, period, public=True))
    by_game = {(each.name, each.game): each for each in found}
    rows = [["place", "name", "points", *(f"{game} {e}" for game in GAMES for e in FIGURES)]]
    for place, total in combined(found):
        rows.append([str(place), total.name, _figure(total.points)])
        for kind in GAMES.values():
            own = by_game.get((total.name, kind.title), Standing("", "", 0, 0, 0))
            rows[-1] += [_figure(getattr(own, figure)) for figure in FIGURES]
    return _csv(rows)


def _figure(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2):.10g}"


def _csv(rows: Iterable[Sequence[str]]) -> str:
    """Each row's second cell is a name."""
    csv.writer(text := StringIO()).writerows([a, _as_text(b), *rest] for a, b, *rest in rows)
    return text.getvalue()


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number or a date.

    Where cells are separated by semicolons, what follows one in a name begins a cell too.
    """
    is_text = name[0].isalpha() and name.upper() not in ("TRUE", "FALSE")
    return re.sub(r';(?=[\s"]*[-+=@])', ";'", name if is_text else f"'{name}")
