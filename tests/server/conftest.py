import pytest

from tests.referees import Club, faults_are_fatal


@pytest.fixture(autouse=True)
def no_faults(request):
    """A test that expects the referee to log a fault asks for `caplog`."""
    if "caplog" in request.fixturenames:
        yield
    else:
        with faults_are_fatal():
            yield


@pytest.fixture
def open_club(tmp_path):
    clubs = []

    def open_(**settings):
        clubs.append(Club(tmp_path, **settings))
        return clubs[-1]

    yield open_
    for club in clubs:
        club.close()


@pytest.fixture
def club(open_club):
    return open_club()
