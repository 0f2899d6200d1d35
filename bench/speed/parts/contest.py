"""`linkcable match` between two instant commands, beside bare round trips to the same commands."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil

from bench.speed import report
from bench.speed.rig import BASELINES, SCRIPTS, Rig, running
from linkcable.client.player import Player
from linkcable.client.players.duel import Duel, Fixture
from linkcable.client.players.match import options_for
from linkcable.client.players.runner import Runner
from linkcable.client.players.sight import Sight

BOT = (sys.executable, str(BASELINES / "first_move.py"))
PLAYER = " ".join(f'"{word}"' for word in BOT)
GAMES, LONG_RUN = 1500, 10_000


def contest(rig: Rig) -> str:
    one, both = {rig.measured_core}, {rig.measured_core, rig.load_core}
    runs = []
    for _ in range(rig.repeats):
        alone, together = (_match(rig.new_home(), cores, GAMES)[0] for cores in (one, both))
        runs.append((_bare_trip(one), alone, together))
    _, memory = _match(rig.new_home(), both, LONG_RUN)
    os.sched_setaffinity(0, {rig.load_core})
    bare, alone, _ = (1e6 * median(each) for each in zip(*runs, strict=True))
    return report.listing(
        "A match of Checkers between two commands that print their first move",
        {
            "A move on one core": f"{alone:.0f} µs, where a bare round trip takes {bare:.0f} µs",
            "Their ratio": report.ratio_range([ours / trip for trip, ours, _ in runs]),
            "Two cores beside one": report.ratio_range([a / b for _, a, b in runs]),
            f"Memory of all its processes, early and late in {LONG_RUN:,} games": (
                f"{memory[0] >> 20} and {memory[-1] >> 20} MiB"
            ),
        },
    )


def _match(home: Path, cores: set[int], games: int) -> tuple[float, list[int]]:
    """The seconds a move from the first tenth of the games on, and the memory at each tenth."""
    os.sched_setaffinity(0, cores)
    command = [SCRIPTS / "linkcable", "match", "checkers", PLAYER, PLAYER, "--json", "--seed=1"]
    environment, memory, moves, began = os.environ | {"LINKCABLE_HOME": str(home)}, [], 0, 0.0
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with running([*command, f"--games={games}"], env=environment, **streams) as process:
        assert process.stdout
        for number, line in zip(range(1, games + 1), process.stdout, strict=False):
            moves += json.loads(line)["moves"] - 3  # the ballot is not asked for
            if number % (games // 10) == 0 and number < games:
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                memory.append(sum(each.memory_info().rss for each in family))
            if number == games // 10:
                moves, began = 0, time.perf_counter()
        return (time.perf_counter() - began) / moves, memory


def _bare_trip(cores: set[int]) -> float:
    """The seconds to write one of a real game's lines, and to read the answer."""
    os.sched_setaffinity(0, cores)
    lines = _questions() * 200
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        bots = [stack.enter_context(running(BOT, **pipes)) for _ in range(2)]
        times = []
        for bot, line in zip(cycle(bots), lines):
            assert bot.stdin and bot.stdout
            os.write(bot.stdin.fileno(), line)
            bot.stdout.readline()
            times.append(time.perf_counter())
    return (times[-1] - times[100]) / (len(times) - 101)


def _questions() -> list[bytes]:
    class Noting(Runner):
        def question(self, sight: Sight, seconds: float) -> bytes:
            asked.append((line := super().question(sight, seconds)) + b"\n")
            return line

    asked: list[bytes] = []
    with closing(Noting(Player.read(PLAYER))) as runner:
        fixture = Fixture(1, (0, 0), (), 0)
        Duel("checkers", options_for("checkers", {}), fixture, [runner, runner], 0.1).play()
    return asked
