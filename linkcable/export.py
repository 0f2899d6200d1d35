"""The `export` command."""

import csv
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import StringIO
from pathlib import Path

import click

from linkcable.client.app.crosstable import crosstable
from linkcable.client.profile.profile import data_folder
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.records.writer import write_record
from linkcable.engine.text import printable
from linkcable.hosting import database
from linkcable.server.storage.archive import Archive
from linkcable.server.storage.database import Database
from linkcable.server.tournament.store import TournamentStore


def export(file: Path | None, results: bool) -> None:
    with database(data_folder()) as db:
        # A spreadsheet takes a file for UTF-8 only if it starts with a byte-order mark.
        parts = iter([("\ufeff" if file else "") + results_csv(db)]) if results else _games(db)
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


def results_csv(db: Database) -> str:
    if not (latest := next(TournamentStore(db, "").played(), None)):
        raise Illegal("No tournament has been played yet.")
    id, state = latest
    writer = csv.writer(text := StringIO())
    for place, name, *rest in crosstable(state.message(id)):
        # Anything else could be taken for a formula, a number or a date.
        is_text = name[0].isalpha() and name.upper() not in ("TRUE", "FALSE")
        writer.writerow([place, name if is_text else f"'{name}", *rest])
    return text.getvalue()
