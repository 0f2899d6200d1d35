"""Many simulated evenings, on all cores."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from shutil import rmtree

from tests.simulation.evening import Failure, simulate

MOST_FAILURES = 8


def _one(folder: Path, seed: int) -> Counter[str] | str:
    try:
        return simulate(folder / str(seed), seed)
    except Failure as failure:
        return str(failure)
    finally:
        rmtree(folder / str(seed))


def evenings(folder: Path, first: int, count: int) -> Counter[str]:
    if count == 1:  # here, so that a failure has its traceback
        return simulate(folder, first)
    tally, failures = Counter[str](), []
    with ProcessPoolExecutor() as pool:
        for result in pool.map(partial(_one, folder), range(first, first + count)):
            if isinstance(result, Counter):
                tally += result
            elif len(failures := [*failures, result]) == MOST_FAILURES:
                pool.shutdown(cancel_futures=True)
                break
    if failures:
        raise SystemExit("\n\n".join(failures))
    return tally
