"""The `export` command. The command line imports this on every start, so its imports come late."""

import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from io import StringIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkcable.engine.errors import Illegal, Refusal

if TYPE_CHECKING:
    from linkcable.server.storage.database import Database


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--results", is_flag=True, help="The latest tournament's table, as CSV.")
def export(file: Path | None, results: bool) -> None:
    """Write all your finished games as one record file.

    It goes to standard output, or to FILE if there is no such file yet.
    """
    from linkcable.client.profile import data_folder
    from linkcable.hosting import as_refusal
    from linkcable.server.storage.database import Database

    with as_refusal(), closing(Database(data_folder())) as db:
        # A spreadsheet takes a file for UTF-8 only if it starts with a byte-order mark.
        parts = iter([("\ufeff" if file else "") + _results(db)]) if results else _games(db)
        if not (first := next(parts, "")):
            raise Illegal("You have no finished games yet.")
        try:
            out = file.open("xb") if file else sys.stdout.buffer
        except OSError as error:
            raise Refusal(f"Cannot write {file}: {error.strerror}.", "storage") from error
        with out if file else nullcontext():
            out.write(first.encode())
            out.writelines(part.encode() for part in parts)


def _games(db: "Database") -> Iterator[str]:
    from linkcable.engine.records.writer import write_record
    from linkcable.server.storage.archive import Archive

    archive = Archive(db, public=False)
    for game in archive.ids():
        try:
            yield write_record(archive.record(game)) + "\n"
        except Refusal as refusal:
            click.echo(f"Game {game} is left out. {refusal}", err=True)


def _results(db: "Database") -> str:
    import csv

    from linkcable.client.model.crosstable import crosstable
    from linkcable.server.storage.tournaments import TournamentStore

    if not (tournament := TournamentStore(db, "").latest_shown()):
        raise Illegal("No tournament has been played yet.")
    writer = csv.writer(text := StringIO())
    for row, place, name, *rest in crosstable(tournament):
        # Anything else could be taken for a formula, a number or a date.
        is_text = name[0].isalpha() and name.upper() not in ("TRUE", "FALSE")
        writer.writerow([place, name if is_text else f"'{name}", *rest, row])
    return text.getvalue()
