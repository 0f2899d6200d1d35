"""The command: runs the parts asked for, and prints Markdown."""

import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench.speed import report
from bench.speed.parts import (
    browsers,
    cascade,
    contest,
    peers,
    screens,
    season,
    storage,
    strains,
    study,
    wall,
)
from bench.speed.rig import Rig

GROUPS = {
    "referee": [peers.busy, peers.crowd, peers.memory],
    "scale": [strains.connections, strains.tournament],
    "terminal": [screens.keys, screens.across, screens.launch],
    "web": [browsers.page, browsers.browsers, wall.wall],
    "learning": [study.study],
    "bots": [contest.contest],
    "strains": [
        *(strains.colony, strains.races, strains.lobby, strains.arrivals, strains.deals),
        *(strains.hostile, strains.disk),
        *(strains.long, storage.restart, storage.stored, season.season, cascade.cascade),
    ],
}
PARTS = {part.__name__: part for group in GROUPS.values() for part in group}
BUILD = Path("build")


@click.command(
    epilog="\b\n"
    + "\n".join(f"{name}: {' '.join(p.__name__ for p in parts)}" for name, parts in GROUPS.items())
)
@click.argument("names", metavar="[PART]...", nargs=-1, type=click.Choice([*GROUPS, *PARTS]))
@click.option("--alone", is_flag=True, help="Leave the peers out.")
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs to take a median of.")
@click.option("--seconds", type=click.FloatRange(0.5, 10), default=1.5, help="Length of a run.")
@click.option(
    "--profiler",
    type=click.Choice(["cprofile", "py-spy"]),
    help=f"Profile each linkcable process into {BUILD}/profiles. This slows it.",
)
def main(
    names: tuple[str, ...], alone: bool, repeats: int, seconds: float, profiler: str | None
) -> None:
    """Measure linkcable's speed. A PART is one of the groups or parts below; the default is all."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    BUILD.mkdir(exist_ok=True)
    print(report.hardware())
    # Not the system's temporary folder, which may be in memory and would flatter the journal.
    with TemporaryDirectory(prefix="speed-", dir=BUILD) as scratch:
        rig = Rig(Path(scratch).resolve(), alone, repeats, seconds, profiler, BUILD / "profiles")
        for name in names or GROUPS:
            for part in GROUPS.get(name) or [PARTS[name]]:
                began = time.monotonic()
                print(f"\n{part(rig)}", flush=True)
                print(f"({part.__name__}: {time.monotonic() - began:.0f} s)", file=sys.stderr)


main()
