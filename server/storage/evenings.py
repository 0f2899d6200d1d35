"""Evenings: runs of results with no long gap in them, which can cross midnight."""

from datetime import date

from linkcable.server.storage.database import Database

GAP = 6 * 3600
"""Seconds with no result, after which an evening is over."""
LONGEST = 24 * 3600
"""Where play never stops, a new evening begins after this long."""
NO_RESULT = 2**62
"""An id above that of every result."""


def tonight(db: Database) -> int | None:
    """The id of tonight's first result, if it has one."""
    now = db.clock()
    for first, began, last in db.read(
        "SELECT first_result, began, last FROM evenings ORDER BY first_result DESC LIMIT 1"
    ):
        if now - last < GAP and abs(now - began) < LONGEST:
            return int(first)
    return None


def results_between(db: Database, since: str, until: str) -> range:
    """The ids of the results of the evenings that began on these days. Either may be empty."""
    after = "SELECT min(first_result) FROM evenings WHERE date"
    first = db.value(f"{after} >= ?", since) or NO_RESULT if since else 0
    return range(first, db.value(f"{after} > ?", until) or NO_RESULT if until else NO_RESULT)


def note_result(db: Database, result: int) -> None:
    now = db.clock()
    if first := tonight(db):
        db.write("UPDATE evenings SET last = ? WHERE first_result = ?", now, first)
    else:
        day = date.fromtimestamp(now).isoformat()
        db.write("INSERT INTO evenings VALUES (?, ?, ?, ?)", result, day, now, now)
