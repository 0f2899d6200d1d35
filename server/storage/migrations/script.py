"""Runs several SQL statements inside the open transaction, which `executescript` would commit."""

import sqlite3


def run(db: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):
        db.execute(statement)
