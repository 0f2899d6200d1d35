import pytest

from tests.server.conftest import no_faults  # noqa: F401
from tests.world import World


@pytest.fixture
def open_world(tmp_path):
    worlds = []

    def open_(**settings):
        worlds.append(World(tmp_path / f"world{len(worlds)}", **settings))
        return worlds[-1]

    yield open_
    for world in worlds:
        world.kill()


@pytest.fixture
def world(open_world):
    return open_world()


@pytest.fixture
def table(world):
    """Seats some people at a game, which the first of them opens."""

    def seat(game="checkers", names="ann bob"):
        first, *others = names.split()
        people = [world.person(first).perform("new", game)]
        people += [world.person(name) for name in others]
        world.wait(0.1)
        return people

    return seat
