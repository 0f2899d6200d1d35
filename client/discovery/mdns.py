"""Listens for the referees that announce themselves by multicast DNS."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from threading import Event

from linkcable.protocol.address import SERVICE, Address


def browse(found: Callable[[Address], None], stop: Event) -> None:
    """Block until `stop` is set, and call `found` from other threads."""
    from zeroconf import Error, IPVersion, ServiceBrowser, Zeroconf

    def changed(zeroconf: Zeroconf, service_type: str, name: str, **_: object) -> None:
        info = zeroconf.get_service_info(service_type, name, timeout=1000)
        for host in info.parsed_scoped_addresses() if info else ():
            if info and info.port and not stop.is_set() and not ip_address(host).is_loopback:
                found(Address(host, info.port))

    with ExitStack() as stack:
        for version in IPVersion.V4Only, IPVersion.V6Only:
            # A machine may lack either version, or any network.
            with suppress(OSError, RuntimeError, Error):
                zeroconf = stack.enter_context(Zeroconf(ip_version=version))
                stack.enter_context(ServiceBrowser(zeroconf, SERVICE, handlers=[changed]))
        stop.wait()
