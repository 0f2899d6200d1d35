"""The journal's formats. Each step leads from one to the next, and is never changed once released.

All the steps run in one transaction, so a kill leaves the file in its old format or the newest.
"""

import sqlite3
from importlib import import_module

FORMAT = 3


def migrate(db: sqlite3.Connection, found: int) -> None:
    if found < FORMAT:
        db.execute("BEGIN IMMEDIATE")
        for number in range(found + 1, FORMAT + 1):
            import_module(f"{__name__}.format_{number}").upgrade(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")
        db.execute("COMMIT")
