"""How right and how fast the record reader is: `python -m bench.records [FOLDER]`.

FOLDER holds PDN files and an expected.json, which lists for each file its games' final positions,
or "error" (must be refused) or "either". With no folder, random games are used. The comparisons
with pydraughts need that package.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from linkcable.check import verdict
from linkcable.engine.checkers.notation import read_fen, write_fen
from linkcable.engine.record import Record
from linkcable.engine.records.reader import read_records
from linkcable.engine.records.writer import write_record
from linkcable.reading import read_file
from tests.random_games import random_records

RUNS = 5
# Linux reports a process's own peak here; getrusage would count that of its parent too.
CHECK = """
import atexit, pathlib, re, sys
from linkcable.cli import check
status = pathlib.Path("/proc/self/status")
if status.exists():
    atexit.register(lambda: sys.stderr.write(re.search(r"VmHWM:(.*)kB", status.read_text())[1]))
check()
"""


def final_fen(record: Record) -> str:
    return write_fen(record.played().position)


def generate(folder: Path) -> None:
    records = list(random_records(1, 700, "checkers"))
    (folder / "random.pdn").write_text("\n".join(map(write_record, records)), "utf-8")
    (folder / "expected.json").write_text(json.dumps({"random.pdn": [*map(final_fen, records)]}))


def agreement(folder: Path) -> bool:
    agreed = total = 0
    for name, positions in json.loads((folder / "expected.json").read_text()).items():
        for entry, expected in zip(read_file(folder / name), positions, strict=True):
            found = "error" if entry.error else verdict(entry)["position"]
            total += 1
            if expected in (found, "either"):
                agreed += 1
            else:
                print(f"  {name}, game {entry.number}: {entry.error or found}, not {expected}")
    print(f"Agreement with expected.json: {agreed} of {total} games")
    return agreed == total


def scaling(path: Path, scratch: Path) -> None:
    for copies in (1, 10):
        file = scratch / f"{copies}.txt"
        file.write_bytes((path.read_bytes() + b"\n") * copies)
        times = []
        for _ in range(RUNS):
            started = perf_counter()
            done = subprocess.run([sys.executable, "-c", CHECK, file], capture_output=True)
            times.append(perf_counter() - started)
        peak = f", peak {int(done.stderr) / 1024:.0f} MB" if done.stderr else ""
        print(
            f"check, {copies} x {path.name} ({len(done.stdout.splitlines())} games): "
            f"median {sorted(times)[RUNS // 2]:.2f} s of {RUNS} runs{peak}"
        )


def replayed_by_pydraughts(texts: Iterable[str]) -> list[str]:
    """The final position of each game."""
    from draughts import Board, Move
    from draughts.PDN import PDNReader

    positions = []
    for text in texts:
        # pydraughts 0.6.7 repeats the first move of any game whose FEN has Black to move, so such
        # a FEN goes straight to its board.
        black_first = re.search(r'\[FEN "(B.*)"\]\n', text)
        (game,) = PDNReader(text.replace(black_first[0], "") if black_first else text).games
        fen = black_first[1] if black_first else game.tags.get("FEN", "startpos")
        board = Board("english", fen)
        for move in game.moves:
            board.push(Move(board, pdn_move=move))
        positions.append(write_fen(read_fen(board.fen)))
    return positions


def against_pydraughts(what: str, records: list[Record]) -> bool:
    """Both read the same PDN, written by linkcable, and play every move."""
    texts = [write_record(record) for record in records]
    moves = sum(act.kind == "move" for record in records for act in record.acts)
    replayed_by_pydraughts([])  # its import is not timed
    started = perf_counter()
    ours = [verdict(entry)["position"] for text in texts for entry in read_records(text)]
    between = perf_counter()
    theirs = replayed_by_pydraughts(texts)
    ended = perf_counter()
    same = sum(mine == other for mine, other in zip(ours, theirs, strict=True))
    print(f"pydraughts reads back {same} of {len(texts)} {what} to the same position")
    for name, seconds in (("linkcable", between - started), ("pydraughts", ended - between)):
        print(f"  {name}: {moves / seconds:,.0f} moves a second")
    return same == len(texts)


@click.command(help=__doc__)
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--sample", default=100, help="Games of each kind to give pydraughts, which is slow.")
def main(folder: Path | None, sample: int) -> None:
    with TemporaryDirectory() as scratch:
        if folder is None:
            generate(folder := Path(scratch))
        right = agreement(folder)
        files = sorted(folder.glob("*.pdn"))
        scaling(max(files, key=lambda file: file.stat().st_size), Path(scratch))
        read = [entry.record for file in files for entry in read_file(file) if not entry.error]
    if find_spec("draughts"):
        for what, records in (
            ("games from the files", read),
            ("random games", random_records(2, 2 * sample, "checkers")),
        ):
            # pydraughts has no such house rule.
            usable = [record for record in records if not record.options["optional_capture"]]
            right &= against_pydraughts(what, usable[:: max(1, len(usable) // sample)][:sample])
    else:
        print("Install pydraughts to compare with it.")
    sys.exit(not right)


if __name__ == "__main__":
    main()
