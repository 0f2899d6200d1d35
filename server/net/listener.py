"""A referee's place on the network: its listening socket, its addresses and its announcement."""

import errno
import logging
import socket
from collections.abc import Sequence
from ipaddress import ip_address
from threading import Event

import trio

from linkcable.engine.errors import Refusal
from linkcable.protocol.address import SERVICE, Address

log = logging.getLogger("linkcable")

VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman", "flannel")
VIRTUAL_WORDS = ("virtual", "vethernet", "vmware")
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt", "ppp")


def listen(bind: str | None, port: int) -> socket.socket:
    """Listen on one address, or with None on all of IPv4 and IPv6."""
    try:
        if bind is None and socket.has_dualstack_ipv6():
            return socket.create_server(
                ("", port), family=socket.AF_INET6, backlog=4096, dualstack_ipv6=True
            )
        bind = "0.0.0.0" if bind is None else bind.strip("[] ")
        found = socket.getaddrinfo(bind, port, type=socket.SOCK_STREAM)
        family, *_, place = min(found, key=lambda each: each[0] != socket.AF_INET)
        return socket.create_server(place, family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            problem = f"Port {port} is in use: join the game there, or choose another --port."
        elif code == errno.EACCES:
            problem = f"You may not listen on port {port}: choose a --port above 1023."
        else:
            problem = f"Cannot listen on {bind!r}: give --bind an address of this machine."
        raise Refusal(problem) from error


def reachable_at(listener: socket.socket) -> list[Address]:
    """The addresses that a guest could use, likeliest first. Loopback only if there is no other."""
    host, port = listener.getsockname()[:2]
    if not ip_address(host).is_unspecified:
        return [Address(host, port)]
    import ifaddr

    routed, ranked = _routed_address(), []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        if name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_WORDS):
            continue
        for each in adapter.ips:
            ip = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            usable = ip.version == 4 or (":" in host and not ip.is_link_local)
            if usable and not ip.is_loopback:
                rank = (name.startswith(TUNNELS), ip.version, ip.is_link_local, str(ip) != routed)
                ranked.append((rank, str(ip)))
    return [Address(ip, port) for _, ip in sorted(ranked)] or [Address("127.0.0.1", port)]


def _routed_address() -> str | None:
    """Our address on the default route. Connecting a UDP socket only looks the route up."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


async def announce(name: str, server: str, addresses: Sequence[Address]) -> None:
    """Advertise by multicast DNS until cancelled, on the interfaces that have these addresses."""
    hosts = [each.host for each in addresses if not ip_address(each.host).is_loopback]
    if not hosts:
        return
    stop = Event()

    def advertise() -> None:
        from zeroconf import Error, ServiceInfo, Zeroconf

        info = ServiceInfo(
            SERVICE,
            f"{server[:60]}.{SERVICE}",
            addresses[0].port,
            properties={"name": name},
            server=f"linkcable-{server[:50]}.local.",
            parsed_addresses=hosts,
        )
        try:
            with Zeroconf(interfaces=[h for h in hosts if ":" not in h] or hosts) as zeroconf:
                # The name is unique by construction, so the 1.7 s probe for a rival is skipped.
                zeroconf.register_service(info, cooperating_responders=True)
                stop.wait()
        except (OSError, RuntimeError, Error) as error:
            log.warning("Guests will need the address, because announcing failed: %s", error)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(trio.to_thread.run_sync, advertise)
        try:
            await trio.sleep_forever()
        finally:
            stop.set()
