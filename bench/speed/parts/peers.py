"""The referee beside other servers, all playing the same games of Checkers."""

import sys
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from bench.speed import games, report
from bench.speed.rig import BASELINES, Command, Figures, Rig, node, serve


class Contender(NamedTuple):
    name: str
    client: str
    variant: str = ""

    def command(self) -> Command:
        if self.variant == "tasks":
            return [sys.executable, BASELINES / "task_per_socket.py", *serve()[1:]]
        if self.client == "linkcable":
            return serve()
        if self.client == "relay":
            return [sys.executable, BASELINES / "relay.py"]
        return [node(), BASELINES / f"{self.client}.js", self.variant]

    def run(self, rig: Rig, scenario: str, **plan: object) -> Figures:
        plan |= games.checkers() if self.client == "linkcable" else games.checkers_as_paths()
        with (
            rig.server(self.command(), rig.home_with_key()) as server,
            rig.load(server, scenario, client=self.client, variant=self.variant, **plan) as figures,
        ):
            return figures


OURS = Contender("linkcable", "linkcable")
TLS = Contender("over TLS", "linkcable", "tls")
TASKS = Contender("with no epoll", "linkcable", "tasks")
COLYSEUS = (
    Contender("Colyseus, state", "colyseus", "state"),
    Contender("Colyseus, messages", "colyseus", "message"),
)
BOARDGAME = (
    Contender("boardgame.io, state", "boardgame", "state"),
    Contender("boardgame.io, deltas", "boardgame", "delta"),
)
PEERS = (*COLYSEUS, *BOARDGAME)
RELAY = Contender("Bare Trio relay", "relay")


class Contest:
    """The contenders take turns, so that a drift in the machine's speed falls on all alike."""

    def __init__(self, rig: Rig, repeats: int, scenario: str, **plan: object) -> None:
        self.contenders = (OURS, TLS, TASKS, *(() if rig.alone else (*PEERS, RELAY)))
        self._rounds = [
            {each: each.run(rig, scenario, **plan) for each in self.contenders}
            for _ in range(repeats)
        ]

    def medians(self, figure: str) -> dict[Contender, float]:
        return {each: median(r[each][figure] for r in self._rounds) for each in self.contenders}

    def row(self, label: str, figure: str, show: Callable[[float], str]) -> list[str]:
        return [label, *map(show, self.medians(figure).values())]

    def target(
        self, label: str, figure: str, most: float, *rivals: Contender, ours: Contender = OURS
    ) -> str:
        """Judge our figure against the best of `rivals`."""
        medians = self.medians(figure)
        rival = min((each for each in rivals if each in medians), key=medians.get, default=None)
        own, theirs = (
            each and [run[each][figure] for run in self._rounds] for each in (ours, rival)
        )
        return f"- {label}, at most {most}x: {report.ratio(own, theirs, most, len(self._rounds))}"

    def table(self, title: str, rows: list[list[str]], targets: list[str]) -> str:
        if "crowded" in self._rounds[0][OURS]:
            rows += [self.row(label, key, report.share) for key, label in report.CONDITIONS.items()]
        table = report.table(title, ["", *(each.name for each in self.contenders)], rows)
        return "\n".join([table, "", *targets])


def busy(rig: Rig) -> str:
    contest = Contest(rig, rig.repeats, "flatOut", tables=200)
    return contest.table(
        "200 busy tables",
        [
            contest.row("Server CPU a move", "cpuMsPerMove", report.duration),
            contest.row("Moves a second", "movesPerSecond", report.number),
        ],
        [
            contest.target("CPU beside boardgame.io", "cpuMsPerMove", 0.4, *BOARDGAME),
            contest.target("CPU beside Colyseus", "cpuMsPerMove", 1.2, *COLYSEUS),
            contest.target("CPU over TLS beside without", "cpuMsPerMove", 1.25, OURS, ours=TLS),
        ],
    )


def crowd(rig: Rig) -> str:
    contest = Contest(rig, rig.repeats, "flatOut", tables=1, spectators=500)
    return contest.table(
        "One table with 500 spectators",
        [
            contest.row("Move reaches the opponent", "p50", report.duration),
            contest.row("Server CPU a move", "cpuMsPerMove", report.duration),
        ],
        [
            contest.target("Reaching the opponent, beside the better peer", "p50", 0.5, *PEERS),
            contest.target("CPU beside Colyseus", "cpuMsPerMove", 1, *COLYSEUS),
        ],
    )


def memory(rig: Rig) -> str:
    contest = Contest(rig, 1, "seated", tables=1000)  # once, as others' load does not move it
    return contest.table(
        "2,000 seated players",
        [contest.row("Resident memory", "residentMiB", lambda mib: f"{report.number(mib)} MiB")],
        [contest.target("Memory beside the better peer", "residentMiB", 0.5, *PEERS)],
    )
