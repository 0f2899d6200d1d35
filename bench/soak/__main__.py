import resource
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import trio

from bench.soak.evenings import evenings
from bench.soak.memory import memory
from bench.soak.phones import phones
from tests.server.fuzzing import fuzz_client, fuzz_decoders, fuzz_referee, fuzz_tls
from tests.server.ordeals import kills, storm

Run = Callable[[Path, int, int], Counter[str] | None]
MEMORY_CAP = 512 << 20


def capped(fuzz: Run, folder: Path, seed: int, inputs: int) -> Counter[str] | None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    return fuzz(folder, seed, inputs)


def storms(folder: Path, seed: int, count: int) -> Counter[str]:
    return sum((storm(folder / str(n), seed + n) for n in range(count)), Counter())


RUNS: dict[str, tuple[Run, int]] = {
    "storms": (storms, 100),
    "kills": (partial(trio.run, kills), 100),
    "evenings": (evenings, 2000),
    "phones": (phones, 180),
    "fuzz-decoders": (partial(capped, fuzz_decoders), 1_000_000),
    "fuzz-referee": (partial(capped, fuzz_referee), 1_000_000),
    "fuzz-client": (partial(capped, fuzz_client), 1_000_000),
    "fuzz-tls": (partial(trio.run, fuzz_tls), 10_000),
    "memory": (lambda folder, _, games: trio.run(memory, folder, games), 20_000),
}


def main() -> None:
    parser = ArgumentParser("python -m bench.soak", description="A run fails with a traceback.")
    parser.add_argument("name", choices=RUNS)
    parser.add_argument(
        "--count", type=int, help="storms, kills, evenings, seconds down, links, inputs or games"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    run, usual = RUNS[given.name]
    count, began = given.count or usual, perf_counter()
    with TemporaryDirectory() as folder:
        tally = run(Path(folder), given.seed, count) or Counter()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{given.name}: {count:,} passed in {perf_counter() - began:.0f} s, peak {peak:.0f} MB")
    print(", ".join(f"{number:,} {what}" for what, number in tally.most_common()))


if __name__ == "__main__":
    main()
