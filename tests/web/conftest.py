from contextlib import ExitStack, closing

import pytest

from tests.browsers import browser, chromium  # noqa: F401
from tests.relay import Relay


@pytest.fixture
def serve(terminal):
    def start(arguments=""):
        server = terminal(f"serve --bind 127.0.0.1 --port 0 {arguments}")
        return "http://" + server.expect(r"linkcable join (127\.0\.0\.1:\d+)")[1]

    return start


@pytest.fixture
def relay():
    with ExitStack() as stack:
        yield lambda *given, **named: stack.enter_context(closing(Relay(*given, **named)))
