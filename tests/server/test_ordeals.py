import sys

import pytest

from tests.server.fuzzing import fuzz_client, fuzz_decoders, fuzz_referee, fuzz_tls
from tests.server.ordeals import kills, storm


@pytest.mark.parametrize("seed", range(2))
def test_every_client_ends_in_the_referees_state_through_cuts_resends_and_restarts(tmp_path, seed):
    tally = storm(tmp_path, seed, games=1 + seed)
    assert tally["games"] == 3 * (1 + seed)
    assert min(tally["cuts"], tally["restarts"], tally["repeats refused"]) > 0


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL")
async def test_killing_a_real_server_loses_no_move_that_anyone_had_seen(tmp_path):
    assert (await kills(tmp_path, seed=1, times=2))["kills"] == 2


def test_the_decoders_read_or_refuse_any_bytes(tmp_path):
    tally = fuzz_decoders(tmp_path, seed=1, inputs=4000)
    assert min(tally["read"], tally["refused"]) > 500


def test_no_request_trips_the_referee_and_every_record_survives_a_file(tmp_path):
    tally = fuzz_referee(tmp_path, seed=1, inputs=8000)
    assert min(tally["Event"], tally["Refused"], tally["Snapshot"]) > 200
    assert tally["Ended"] > 20


async def test_nonsense_over_tls_harms_no_other_game(tmp_path):
    tally = await fuzz_tls(tmp_path, seed=1, links=100)
    assert min(tally["Welcome"], tally["Refused"], tally["corrupt records"]) > 10


def test_a_client_survives_a_host_that_talks_nonsense(tmp_path):
    tally = fuzz_client(tmp_path, seed=1, inputs=5000)
    assert min(tally["broken"], tally["lost"]) > 50
