"""Advertises a referee by multicast DNS, so that guests need no address."""

import logging
from collections.abc import Sequence
from ipaddress import ip_address
from threading import Event

import trio

from linkcable.protocol.address import SERVICE, Address

log = logging.getLogger("linkcable")


async def announce(name: str, server: str, addresses: Sequence[Address]) -> None:
    """Advertise until cancelled, on the interfaces that have these addresses."""
    ips = [ip_address(each.host.partition("%")[0]) for each in addresses]
    ips = [ip for ip in ips if not ip.is_loopback]
    if not ips:
        return
    stop = Event()

    def advertise(version: int) -> None:
        from zeroconf import Error, ServiceInfo, Zeroconf

        info = ServiceInfo(
            SERVICE,
            f"{server[:60]}.{SERVICE}",
            addresses[0].port,
            properties={"name": name},
            server=f"linkcable-{server[:50]}.local.",
            addresses=[ip.packed for ip in ips],
        )
        try:
            with Zeroconf([str(ip) for ip in ips if ip.version == version]) as zeroconf:
                # The name is unique by construction, so the 1.7 s probe for a rival is skipped.
                zeroconf.register_service(info, cooperating_responders=True)
                stop.wait()
        except (OSError, RuntimeError, Error) as error:
            log.warning("Guests on IPv%d need the address: announcing failed: %s", version, error)

    async with trio.open_nursery() as nursery:
        # Not every system lets one socket join the multicast groups of both IP versions.
        for version in {ip.version for ip in ips}:
            nursery.start_soon(trio.to_thread.run_sync, advertise, version)
        try:
            await trio.sleep_forever()
        finally:
            stop.set()
