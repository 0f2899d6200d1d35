"""A record as a file: to download, or to save on the user's own machine."""

import re
from itertools import count
from pathlib import Path

from linkcable.engine.errors import Refusal
from linkcable.engine.record import Record
from linkcable.engine.records.notes import Notes


def as_file(record: Record, notes: Notes | None = None) -> tuple[str, str, str]:
    """The stem and the suffix of a name for it, and its text."""
    from linkcable.engine.records.writer import suffix, write_record

    words = re.findall(r"\w+", " ".join([record.game, record.date, *record.players[:2]]))
    return "-".join(words)[:50], suffix(record), write_record(record, notes)


def save(record: Record, folder: Path, notes: Notes | None = None) -> Path:
    """Write a record under a name of its own. No file is ever replaced."""
    stem, suffix, text = as_file(record, notes)
    for number in count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        except OSError as error:
            reason = f"Cannot save in {folder.absolute()}: {error.strerror}."
            raise Refusal(reason, "storage") from error
        break
    return path
