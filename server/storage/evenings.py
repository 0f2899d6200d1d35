"""Evenings: runs of results with no long gap in them, which can cross midnight."""

from datetime import date

from linkcable.server.storage.database import Database

GAP = 6 * 3600
"""Seconds with no result, after which an evening is over."""
LONGEST = 24 * 3600
"""Where play never stops, a new evening begins after this long."""


def tonight(db: Database) -> int | None:
    """The id of tonight's first result, if it has one."""
    now = db.clock()
    for first, began, last in db.read(
        "SELECT first_result, began, last FROM evenings ORDER BY first_result DESC LIMIT 1"
    ):
        if now - last < GAP and abs(now - began) < LONGEST:
            return int(first)
    return None


def note_result(db: Database, result: int) -> None:
    now = db.clock()
    if first := tonight(db):
        db.write("UPDATE evenings SET last = ? WHERE first_result = ?", now, first)
    else:
        day = date.fromtimestamp(now).isoformat()
        db.write("INSERT INTO evenings VALUES (?, ?, ?, ?)", result, day, now, now)
