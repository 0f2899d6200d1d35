"""Figures as Markdown."""

import json
import os
import platform
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import median

NONE = "-"
CONDITIONS = {
    "serverShare": "Server's core in use",
    "loadShare": "Load's core in use",
    "crowded": "Time spent waiting for a core",
}
"""The figures that tell how far a run can be trusted."""


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    pinned = json.loads(Path(__file__).with_name("package.json").read_text())["dependencies"]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"Linux {platform.release().partition('-')[0]}, Python {platform.python_version()}, "
        f"Node {pinned['node']}, Colyseus {pinned['@colyseus/core']}, "
        f"boardgame.io {pinned['boardgame.io']}. "
        f"Load average at the start: {os.getloadavg()[0]:.1f}."
    )


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    return "\n".join((f"**{title}**", "", *lines))


def listing(title: str, figures: dict[str, str]) -> str:
    return table(title, ("Measure", "linkcable"), figures.items())


def number(value: float) -> str:
    """To three significant figures."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(ms: float) -> str:
    if ms < 0.1:
        return f"{number(ms * 1000)} µs"
    return f"{number(ms)} ms" if ms < 1000 else f"{number(ms / 1000)} s"


def share(fraction: float) -> str:
    return f"{fraction:.1%}"


def spread(figures: dict[str, float]) -> str:
    return ", ".join(f"{name} {duration(figures[name])}" for name in ("p50", "p99", "max"))


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def ratio(ours: Sequence[float], theirs: Sequence[float] | None, most: float, repeats: int) -> str:
    """Our median as a multiple of theirs, if they were measured, with its range over the repeats.

    Both have their figures in the order in which they were taken.
    """

    def medians(figures: Sequence[float]) -> list[float]:
        ends = [len(figures) * repeat // repeats for repeat in range(repeats + 1)]
        return [median(figures[start:end]) for start, end in pairwise(ends)]

    if not theirs:
        return NONE
    ratios = [a / b for a, b in zip(medians(ours), medians(theirs), strict=True)]
    return f"{ratio_range(ratios)}, {verdict(median(ratios) <= most)}"


def under(ms: float, limit: float) -> str:
    return f"{duration(ms)} (under {duration(limit)}: {verdict(ms < limit)})"


def ratio_range(ratios: list[float]) -> str:
    """One from each repeat."""
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
