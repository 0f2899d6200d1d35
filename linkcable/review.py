"""The `review` command."""

import json
from collections.abc import Iterable

import click

from linkcable.client.timer import timer
from linkcable.engine.errors import Refusal
from linkcable.engine.records.reader import Entry
from linkcable.engine.records.writer import write_record
from linkcable.engine.review import Mark, review


def print_reviews(entries: Iterable[Entry], seconds: float, as_json: bool) -> bool:
    """Returns whether every game was legal and could be reviewed."""
    sound = True
    for entry in entries:
        errors = [entry.error] if entry.error else []
        try:
            found = review(entry.record, timer, [seconds]) if entry.record else ()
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
            sound = False
    return sound


def _json(game: int, mark: Mark) -> str:
    found = {name: getattr(mark, name) for name in ("ply", "move", "best", "verdict")}
    if mark.pick:
        found |= {"pick": mark.pick.kind, "risk": mark.pick.risk}
    return json.dumps({"game": game} | found)
