"""A few of the evenings of which `python -m bench.soak evenings` runs thousands."""

import pytest

from linkcable.server.table.forfeits import Forfeits
from tests.simulation.evening import Failure, simulate


@pytest.mark.parametrize("seed", range(10))
def test_an_evening_holds_every_invariant(tmp_path, seed):
    assert simulate(tmp_path, seed)["presses"] > 20


def test_a_failure_names_its_seed_and_its_last_steps(tmp_path, monkeypatch):
    monkeypatch.setattr(Forfeits, "_late", lambda self, now: [*self._clocks])
    with pytest.raises(Failure, match=r"(?s)seed 0 failed with .*had only.*\n +\d+\.\d \w+"):
        simulate(tmp_path, 0)
