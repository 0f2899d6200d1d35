import os

import pytest

# The tests start hundreds of processes, and each would otherwise compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LINKCABLE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def terminal(home):
    """Starts linkcable on a pty. Every terminal of a test is the same user's."""
    terminals = pytest.importorskip("tests.terminals", reason="ptys are POSIX only")
    started = []

    def start(arguments, **settings):
        started.append(terminals.Terminal(arguments, home, **settings))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def host(terminal):
    """Starts a host on a free loopback port. Gives its terminal, and its address."""

    def start(arguments, **settings):
        hosting = terminal(f"host {arguments} --bind 127.0.0.1 --port 0", **settings)
        # A computer can fill the table before the invitation is ever drawn.
        shown = "hosting at" if "--computer" in arguments else "linkcable join"
        return hosting, hosting.expect(rf"{shown} (127\.0\.0\.1:\d+) ")[1]

    return start


def pytest_collection_modifyitems(items):
    """The page's tests wait the longest, so they must not be the last to start."""
    items.sort(key=lambda item: item.path.parent.name != "web")
