"""This machine's addresses: which to show to guests, and whose count as its own network."""

import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from time import monotonic
from typing import NamedTuple

from linkcable.engine.errors import Refusal
from linkcable.protocol.address import Address

IP = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

PRIVATE = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
SHARED = ip_network("100.64.0.0/10")
"""Tailscale gives each of its machines a /32 in this range."""
VIRTUAL = re.compile(
    "^(docker|br-[0-9a-f]{12}$|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|flannel|awdl|llw|anpi)"
    "|virtual|vethernet|vmware"
)
TUNNEL = re.compile(
    "^(tun|utun|tap|wg|zt|ppp|ipsec|cscotun|gpd)"
    "|vpn|tunnel|wireguard|wintun|tailscale|zerotier|anyconnect|nordlynx|proton|mullvad|warp"
    "|fortinet|pangp|juniper|hamachi"
)
"""Windows gives an adapter's description, and other systems its name."""
HOTSPOT = re.compile("wi-fi direct|hosted network")
"""Windows' own hotspot is a virtual adapter. While it is off, its address is link-local."""
LOOK_AGAIN = 1.0


class Interface(NamedTuple):
    adapter: str
    ip: IP
    subnet: Network
    host: str
    """The address as it is dialled, which for link-local IPv6 includes the scope."""

    @property
    def is_tunnel(self) -> bool:
        return TUNNEL.search(self.adapter) is not None

    @property
    def is_hotspot(self) -> bool:
        return bool(HOTSPOT.search(self.adapter)) and not self.ip.is_link_local

    @property
    def has_neighbours(self) -> bool:
        return _is_private(self.ip) or self.subnet.num_addresses > 1


class OwnNetwork:
    """Loopback, the private and link-local ranges, and the subnets of this machine's interfaces."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._subnets: list[Network] = []
        self._stale_at = clock()

    def includes(self, address: str) -> bool:
        if "/" in address:  # `origin` gives a whole /64 only for an outsider
            return False
        ip = _normalised(address)
        return _is_private(ip) or any(ip in subnet for subnet in self._current_subnets())

    def origin(self, peer: str) -> str:
        """What counts as one address. On the internet, one IPv6 subscriber has a whole /64."""
        ip = _normalised(peer)
        if ip.version == 4 or self.includes(peer):
            return str(ip)
        return str(ip_network((ip, 64), strict=False))

    def _current_subnets(self) -> list[Network]:
        """Wi-Fi and VPNs come and go while a host runs."""
        if (now := self._clock()) >= self._stale_at:
            self._stale_at = now + LOOK_AGAIN
            with suppress(OSError):  # looking needs a file descriptor, and a full host has none
                self._subnets = [each.subnet for each in _interfaces()]
        return self._subnets


def reachable_at(listener: socket.socket, *, open_to_all: bool) -> list[Address]:
    """Where guests would be admitted, likeliest first. Loopback only if there is nowhere else."""
    host, port = listener.getsockname()[:2]
    bound = _normalised(host)
    if bound.is_loopback:
        return [Address(host, port)]
    if not bound.is_unspecified:
        found = next((each for each in _interfaces() if each.ip == bound), None)
        if found and not (open_to_all or found.has_neighbours):
            raise Refusal(f"Guests at {host} would all come from outside: set a --password.")
        return [Address(found.host if found else host, port)]
    versions = {bound.version}
    if bound.version == 6 and not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        versions.add(4)
    usable = [
        each
        for each in _likeliest_first(_interfaces())
        if each.ip.version in versions and (open_to_all or each.has_neighbours)
    ]
    # A scope means nothing on another machine, so such an address is only a last resort.
    if usable and "%" not in usable[0].host:
        usable = [each for each in usable if "%" not in each.host]
    hosts = [each.host for each in usable] or ["127.0.0.1" if 4 in versions else "::1"]
    return [Address(each, port) for each in hosts]


def _likeliest_first(interfaces: list[Interface]) -> list[Interface]:
    """Without those that lead only to this machine, its containers and its virtual machines."""
    routed = _routed_addresses()
    real = {each.adapter for each in interfaces if not VIRTUAL.search(each.adapter)}
    real -= {each.adapter for each in interfaces if each.ip.is_loopback}
    real |= {each.adapter for each in interfaces if each.ip in routed or each.is_hotspot}

    def rank(each: Interface) -> tuple[int, ...]:
        is_usual = each.ip in routed
        return (
            each.is_tunnel,
            each.ip.is_link_local,
            each.ip.version,
            not each.is_hotspot,
            not is_usual,
        )

    usable = [each for each in interfaces if each.adapter in real and not each.ip.is_loopback]
    return sorted((e for e in usable if not (e.is_tunnel and e.ip.is_link_local)), key=rank)


def _routed_addresses() -> list[IP]:
    """Our addresses on the default routes. Connecting a UDP socket only looks the route up."""
    routed = []
    for family, far in (socket.AF_INET, "203.0.113.1"), (socket.AF_INET6, "2001:db8::1"):
        with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((far, 9))
            routed.append(_normalised(probe.getsockname()[0]))
    return routed


def _interfaces() -> list[Interface]:
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            # DHCPv6 gives a /128 within a /64. No real subnet is a /0, which holds everyone.
            prefix = each.network_prefix or ip.max_prefixlen
            prefix = 64 if prefix == 128 and not ip.is_loopback else prefix
            subnet = SHARED if ip in SHARED else ip_network((ip, prefix), strict=False)
            host = f"{ip}%{adapter.index}" if ip.version == 6 and ip.is_link_local else str(ip)
            found.append(Interface(adapter.nice_name.lower(), ip, subnet, host))
    return found


def _normalised(address: str) -> IP:
    ip = ip_address(address.partition("%")[0])
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _is_private(ip: IP) -> bool:
    return any(ip in network for network in PRIVATE)
