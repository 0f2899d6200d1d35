"""Multicast is replaced by a list of announcements, so that nothing leaves this machine."""

import pytest

from linkcable.client.connect import open_client
from linkcable.client.discovery import finder as discovery
from linkcable.client.discovery import mdns
from linkcable.client.endpoint import Hosted
from linkcable.client.errors import LinkError
from linkcable.client.profile.profile import Profile
from linkcable.hosting import FolderHosting
from linkcable.protocol.address import Address
from tests.referees import PATIENCE


@pytest.fixture
def announced(monkeypatch):
    addresses = []
    monkeypatch.setattr(mdns, "browse", lambda found, stop: [*map(found, addresses)])
    monkeypatch.setattr(discovery, "USUAL_PLACES", [])
    monkeypatch.setattr(discovery, "GIVE_UP", PATIENCE)
    return addresses


def hosting(home, password=""):
    user = Profile(home, "ann"), FolderHosting(home)
    return open_client(*user, Hosted("127.0.0.1", 0, password))


async def test_a_host_on_this_machine_is_found_with_no_multicast(home, announced):
    async with hosting(home):
        pass  # one that has ended is remembered too, and does not answer
    async with hosting(home) as host:
        assert await discovery.the_only_host(Profile(home)) == host.addresses[0]


async def test_several_hosts_are_listed_once_each(tmp_path, announced):
    async with hosting(tmp_path / "a") as one, hosting(tmp_path / "b", "sesame") as two:
        announced += [*one.addresses, *two.addresses]
        announced += [Address("localhost", each.port) for each in announced]
        with pytest.raises(LinkError, match="Several games") as refusal:
            await discovery.the_only_host(Profile(tmp_path / "c"))
    assert str(refusal.value).count("(") == 2 and "needs a password" in str(refusal.value)
