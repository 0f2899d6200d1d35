"""Multicast is replaced by a list of announcements, so that nothing leaves this machine."""

from types import SimpleNamespace

import pytest

from linkcable.client import discovery
from linkcable.client.endpoint import Hosted
from linkcable.client.profile import Profile
from linkcable.client.session.link import LinkError
from linkcable.client.visit import User, open_visit
from linkcable.hosting import FolderReferees
from linkcable.protocol.address import Address
from linkcable.server.net import listener as network


@pytest.fixture
def announced(monkeypatch):
    addresses = []
    monkeypatch.setattr(discovery, "_browse", lambda found, stop: [*map(found, addresses)])
    monkeypatch.setattr(discovery, "USUAL_PLACES", [])
    return addresses


def hosting(home, password=""):
    user = User(Profile(home), FolderReferees(home), "ann")
    return open_visit(user, Hosted("127.0.0.1", 0, password))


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


def test_the_address_shown_is_not_a_bridge_a_tunnel_or_loopback(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "wlan0": "10.0.0.7",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routed_address", lambda: "10.8.0.2")
    everywhere = SimpleNamespace(getsockname=lambda: ("::", 9700))
    assert network.reachable_at(everywhere) == [Address("10.0.0.7"), Address("10.8.0.2")]
