"""Starts and stops the programs that are measured, and the load, each on a core of its own."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
BASELINES = HERE / "baselines"
SCRIPTS = Path(sys.executable).parent
LIMITS = dict.fromkeys(("connections", "per_address", "names", "tables"), 20_000) | {"rate": 10**6}
PATIENCE = 30.0
"""The most seconds that a program may take to start, to draw or to stop."""

Command = Sequence[str | Path]
Figures = dict[str, Any]


class Server(NamedTuple):
    pid: int
    port: int
    home: Path
    start_ms: float = 0.0


@cache
def node() -> Path:
    """The Node that package.json pins, installed with the peers when need be."""
    installed = HERE / "node_modules" / ".package-lock.json"
    if (
        not installed.exists()
        or installed.stat().st_mtime < (HERE / "package.json").stat().st_mtime
    ):
        subprocess.run(("npm", "install", "--silent", "--no-package-lock"), cwd=HERE, check=True)
        installed.touch()
    return HERE / "node_modules" / "node" / "bin" / "node"


@contextmanager
def running(
    command: Command, stop: int = signal.SIGTERM, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


@dataclass
class Rig:
    scratch: Path
    alone: bool
    repeats: int
    seconds: float
    profiler: str | None
    profiles: Path

    def __post_init__(self) -> None:
        cores = sorted(os.sched_getaffinity(0))
        self.measured_core, self.load_core = cores[0], cores[-1]
        os.sched_setaffinity(0, {self.load_core})
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        self._profile_numbers = count(1)

    def new_home(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def home_with_key(self) -> Path:
        """As on any launch but a host's first, which loads a library to make its key."""
        if not (key := self.scratch / "host.pem").exists():
            with self.referee(self.scratch):
                pass
        return Path(shutil.copy(key, self.new_home())).parent

    @contextmanager
    def program(
        self, command: Command, home: Path, core: int | None = None, **streams: Any
    ) -> Iterator[subprocess.Popen[bytes]]:
        """Run a program to be measured. A command that starts with "linkcable" is ours."""
        environment = {
            "PATH": os.environ["PATH"],
            "LINKCABLE_HOME": home,
            "NODE_ENV": "production",
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }
        profile = None
        if command[0] == "linkcable":
            profile = self._next_profile()
            command = [SCRIPTS / "linkcable", *command[1:]]
        if profile and self.profiler == "cprofile":
            command = [sys.executable, "-m", "cProfile", "-o", profile, *command]
        pin = ("taskset", "-c", str(self.measured_core if core is None else core))
        with ExitStack() as stack:
            started = running([*pin, *command], env=environment, cwd=home, **streams)
            process = stack.enter_context(started)
            if profile and self.profiler == "py-spy":
                spy = (SCRIPTS / "py-spy", "record", "--nonblocking", "--format=raw", "--rate=500")
                watch = [*spy, f"--output={profile}", f"--pid={process.pid}"]
                time.sleep(0.05)  # until Python has replaced taskset
                stack.enter_context(running(watch, signal.SIGINT, stdout=subprocess.DEVNULL))
            yield process

    @contextmanager
    def server(self, command: Command, home: Path | None = None) -> Iterator[Server]:
        """Run a server that logs where it listens. A file takes the log, as a pipe would fill."""
        home = home or self.new_home()
        log, began = home / "log", time.perf_counter()
        with (
            log.open("w") as file,
            self.program(command, home, stdout=file, stderr=file) as process,
        ):
            while not (found := re.search(r"Serving at 127\.0\.0\.1:(\d+)\D", log.read_text())):
                if process.poll() is not None or time.perf_counter() > began + PATIENCE:
                    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                time.sleep(0.002)
            try:
                yield Server(process.pid, int(found[1]), home, 1000 * (time.perf_counter() - began))
            finally:
                if fault := re.search(r"Traceback.*", log.read_text(), re.DOTALL):
                    raise RuntimeError(f"The server had a fault:\n{fault[0][:4000]}")

    def referee(self, home: Path | None = None, port: int = 0) -> AbstractContextManager[Server]:
        return self.server(serve(port), home)

    @contextmanager
    def load(self, server: Server, scenario: str, **plan: object) -> Iterator[Figures]:
        """The figures of a scenario in load/, whose clients stay for the length of the block."""
        times = {"warmUp": 1000 * self.seconds, "measure": 1000 * self.seconds}
        plan = {"scenario": scenario, "client": "linkcable", **server._asdict(), **times, **plan}
        command = (node(), "--no-warnings", HERE / "load" / "main.js")
        with running(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            with process.stdin:
                process.stdin.write(json.dumps(plan, default=str).encode())
            if not (line := process.stdout.readline()):
                raise RuntimeError(f"The scenario {scenario} failed.")
            yield json.loads(line)

    def measure(self, scenario: str, **plan: object) -> Figures:
        """The figures of a scenario on a fresh referee."""
        with self.referee() as server, self.load(server, scenario, **plan) as figures:
            return figures

    def _next_profile(self) -> Path | None:
        if not self.profiler:
            return None
        self.profiles.mkdir(exist_ok=True)
        path = self.profiles / f"{next(self._profile_numbers)}.{self.profiler}"
        print(f"Profiling into {path}", file=sys.stderr)
        return path.resolve()


def serve(port: int = 0) -> Command:
    limits = (f"--limit={name}={most}" for name, most in LIMITS.items())
    return ["linkcable", "serve", "--bind=127.0.0.1", f"--port={port}", *limits]
