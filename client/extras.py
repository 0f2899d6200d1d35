"""Small services that both clients offer at a table: hints, and saving a record to a file."""

import re
from itertools import count
from pathlib import Path
from time import monotonic

import trio

from linkcable.client.session.replica import Replica
from linkcable.client.visit import Visit
from linkcable.engine.errors import Illegal
from linkcable.engine.record import Record

HINT_SECONDS = 0.5


async def hint(visit: Visit, table: Replica) -> str:
    """The best move that can be found from this client's view."""
    if not visit.is_local or not table.kind.allows_hints(len(table.names)):
        raise Illegal("There are hints only in local games, and none in a race.")
    now, seat = trio.current_time(), table.seat
    if seat is None or not table.may_move(now):
        raise Illegal("A hint has to wait for your turn.")
    if table.kind.hint_move:
        visit.session.move(table.kind.hint_move)
    view, began = table.rewound(len(table.facts), now).view, monotonic()
    return await trio.to_thread.run_sync(
        table.kind.advise,
        view,
        seat,
        lambda: (monotonic() - began) / HINT_SECONDS,
        abandon_on_cancel=True,
    )


def save(record: Record, folder: Path) -> Path:
    """Write a record under a name of its own. No file is ever replaced."""
    from linkcable.engine.records.writer import suffix, write_record

    words = re.findall(r"\w+", " ".join([record.game, record.date, *record.players[:2]]))
    stem, text = "-".join(words)[:50], write_record(record)
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix(record)}"
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        except OSError as error:
            raise Illegal(f"Cannot save in {folder.absolute()}: {error.strerror}.") from error
        break
    return path
