"""The machine's interfaces and routes are replaced, so that these hold on any network."""

from ipaddress import ip_address, ip_interface
from types import SimpleNamespace

import ifaddr
import pytest

from linkcable.engine.errors import Refusal
from linkcable.server import addresses
from linkcable.server.addresses import OwnNetwork, reachable_at


class Machine:
    def __init__(self):
        self.adapters, self.routed, self.looks, self.now = {}, [], 0, 0.0

    def get_adapters(self):
        self.looks += 1
        adapters = {"lo": "127.0.0.1/8 ::1/128 fe80::1/64", **self.adapters}
        for index, (name, listed) in enumerate(adapters.items(), 1):
            ips = [
                ifaddr.IP(
                    str(e.ip) if e.version == 4 else (str(e.ip), 0, 0), e.network.prefixlen, name
                )
                for e in map(ip_interface, listed.split())
            ]
            yield ifaddr.Adapter(name, name, ips, index)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(ifaddr, "get_adapters", machine.get_adapters)
    monkeypatch.setattr(addresses, "_routed_addresses", lambda: [*map(ip_address, machine.routed)])
    return machine


def shown(bind="::", *, v6_only=False, open_to_all=False):
    listener = SimpleNamespace(getsockname=lambda: (bind, 9700), getsockopt=lambda *_: v6_only)
    return " ".join(each.host for each in reachable_at(listener, open_to_all=open_to_all))


@pytest.mark.parametrize(
    ("adapters", "routed", "expected"),
    [
        (
            {"docker0": "172.17.0.1/16", "tun0": "10.8.0.2/32", "wlan0": "10.0.0.7/24"},
            "10.8.0.2",
            "10.0.0.7 10.8.0.2",
        ),
        ({"br-0123456789ab": "172.18.0.1/16", "br-lan": "10.0.0.7/24"}, "", "10.0.0.7"),
        (
            {"eth0": "10.1.0.7/24", "vEthernet (LAN)": "10.0.0.7/24"},
            "10.0.0.7",
            "10.0.0.7 10.1.0.7",
        ),
        ({"lxcbr0": "2001:db8::7/64 10.0.0.7/24"}, "2001:db8::7", "10.0.0.7 2001:db8::7"),
        ({"eth0": "fe80::7/64 169.254.0.7/16 2001:db8::7/128"}, "", "2001:db8::7 169.254.0.7"),
        ({"eth0": "fe80::7/64"}, "", "fe80::7%2"),
        ({"eth0": "203.0.113.7/32", "tailscale0": "100.99.0.7/32"}, "203.0.113.7", "100.99.0.7"),
        ({"eth0": "203.0.113.7/32"}, "203.0.113.7", "127.0.0.1"),
        ({"eth0": "203.0.113.7/32 fe80::7/64"}, "203.0.113.7", "fe80::7%2"),
        *(
            ({vpn: "10.8.0.2/24", "Wi-Fi": "10.0.0.7/24"}, "10.8.0.2", "10.0.0.7 10.8.0.2")
            for vpn in (
                *("WireGuard Tunnel", "Wintun Userspace Tunnel", "nordlynx", "proton0"),
                "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter",
            )
        ),
        (
            {
                "Wi-Fi": "10.0.0.7/24",
                "Microsoft Wi-Fi Direct Virtual Adapter": "169.254.3.4/16",
                "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1/24",
            },
            "10.0.0.7",
            "192.168.137.1 10.0.0.7",
        ),
        ({"utun0": "fe80::9/64"}, "", "127.0.0.1"),
        ({"eth0": "203.0.113.7/24"}, "", "203.0.113.7"),
    ],
)
def test_the_addresses_shown_are_those_that_guests_can_use(machine, adapters, routed, expected):
    machine.adapters, machine.routed = adapters, routed.split()
    assert shown() == expected


def test_only_addresses_that_are_listened_on_are_shown(machine):
    machine.adapters = {"eth0": "10.0.0.7/24 fd00::7/64 fe80::7/64"}
    assert shown("127.0.0.1") == "127.0.0.1" and machine.looks == 0
    assert shown("0.0.0.0") == shown("10.0.0.7") == "10.0.0.7"
    assert shown("::", v6_only=True) == "fd00::7"
    assert shown("fe80::7") == "fe80::7%2"


def test_a_public_address_with_no_subnet_needs_a_password(machine):
    machine.adapters = {"eth0": "203.0.113.7/32"}
    assert shown(open_to_all=True) == shown("203.0.113.7", open_to_all=True) == "203.0.113.7"
    with pytest.raises(Refusal, match="--password"):
        shown("203.0.113.7")


@pytest.mark.parametrize(
    ("interface", "inside", "outside"),
    [
        ("198.51.100.7/25", "::ffff:198.51.100.99", "198.51.100.200"),
        ("100.99.0.7/32", "100.64.3.4", "100.128.0.1"),
        ("10.0.0.7/24", "192.168.5.5", "100.64.3.4"),
        ("10.0.0.7/0", "fe80::9%eth0", "198.51.100.200"),
        ("2001:db8:1::7/64", "2001:db8:1::99", "2001:db8:2::99"),
        ("2001:db8:1::7/128", "2001:db8:1:0:ffff::99", "2001:db8:1:1::99"),
        ("2001:db8:1::7/112", "2001:db8:1::99", "2001:db8:1::1:99"),
        ("fd00::7/64", "::1", "::2"),
    ],
)
def test_the_own_network_follows_the_interfaces(machine, interface, inside, outside):
    machine.adapters, own = {"eth0": interface}, OwnNetwork()
    assert own.includes(inside) and own.includes(own.origin(inside))
    assert not own.includes(outside) and not own.includes(own.origin(outside))


def test_neighbours_count_singly_and_other_ipv6_by_its_64(machine):
    machine.adapters = {"eth0": "2001:db8:1::7/64"}
    origins = {
        "2001:db8:1::8": "2001:db8:1::8",
        "2001:db8:2::8": "2001:db8:2::/64",
        "fe80::8%eth0": "fe80::8",
        "::ffff:203.0.113.8": "203.0.113.8",
    }
    assert {peer: OwnNetwork().origin(peer) for peer in origins} == origins


def test_interfaces_are_read_only_when_needed_and_once_a_second(machine):
    own = OwnNetwork(lambda: machine.now)
    assert all(own.includes(own.origin(peer)) for peer in ("::1", "10.1.2.3", "fd00::8"))
    assert machine.looks == 0
    assert not own.includes("100.64.3.4")
    machine.adapters, machine.now = {"tailscale0": "100.99.0.7/32"}, 0.9
    assert not own.includes("100.64.3.4") and machine.looks == 1
    machine.now = 1.0
    assert own.includes("100.64.3.4")
    machine.adapters, machine.now = {}, 2.0
    assert not own.includes("100.64.3.4")
