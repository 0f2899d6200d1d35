"""The `review` command. Like `check`, it imports anything slow where it is used."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from linkcable.check import file_argument, read_file, seconds_option
from linkcable.engine.errors import Refusal

if TYPE_CHECKING:
    from linkcable.engine.review import Mark


@click.command()
@file_argument
@seconds_option(0.12, "move")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per move instead.")
def review(file: Path, seconds: float, as_json: bool) -> None:
    """Find the mistakes in a record file's games.

    Prints the games with comments added, and leaves the file as it is. An illegal game is printed
    as far as it is legal. The exit status is 1 if any game is illegal or cannot be reviewed.
    """
    from linkcable.client.tasks import timer
    from linkcable.engine.records.writer import write_record
    from linkcable.engine.review import review as marks

    failed = False
    for entry in read_file(file):
        errors = [entry.error] if entry.error else []
        try:
            found = marks(entry.record, timer, [seconds]) if entry.record else ()
            for mark in sorted(found, key=lambda mark: mark.ply):
                if as_json:
                    click.echo(_json(entry.number, mark))
                elif mark.notable and mark.comment not in entry.notes.comment(mark.ply):
                    entry.notes.add(mark.ply, mark.comment)
        except Refusal as refusal:
            errors.append(f"Game {entry.number}: {refusal}")
        if entry.record and not as_json:
            click.echo(write_record(entry.record, entry.notes).encode())  # A record file is UTF-8.
        for error in errors:
            click.echo(error, err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _json(game: int, mark: Mark) -> str:
    import json

    found = {name: getattr(mark, name) for name in ("ply", "move", "best", "verdict")}
    if mark.pick:
        found |= {"pick": mark.pick.kind, "risk": mark.pick.risk}
    return json.dumps({"game": game} | found)
