"""Who is let in: local networks, the password, and the limits on connections and guesses."""

from collections import Counter
from hmac import compare_digest
from ipaddress import IPv6Address, ip_address, ip_network

from linkcable.protocol.replies import Cause
from linkcable.server.limits import Limits, Throttle

LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
FREE_GUESSES = 5
SECONDS_A_GUESS = 10


class TurnedAway(Exception):
    def __init__(self, cause: Cause, reason: str) -> None:
        self.cause, self.reason = cause, reason


def is_local(address: str) -> bool:
    return "/" not in address and any(ip_address(address) in each for each in LOCAL_NETWORKS)


def is_this_machine(address: str) -> bool:
    return is_local(address) and ip_address(address).is_loopback


def origin(peer: str) -> str:
    """What counts as one address. On the internet, one IPv6 subscriber has a whole /64."""
    address = ip_address(peer.partition("%")[0])
    if not isinstance(address, IPv6Address):
        return str(address)
    if address.ipv4_mapped or is_local(str(address)):
        return str(address.ipv4_mapped or address)
    return str(ip_network((address, 64), strict=False))


class Guesses:
    """The wrong guesses that each address has made lately at one kind of secret."""

    def __init__(self) -> None:
        self._wrong: dict[str, Throttle] = {}

    def judge(self, address: str | None, right: bool, now: float) -> bool:
        """After too many wrong guesses even a right one is turned away, or it would stand out."""
        if not address:
            return right
        throttle = self._wrong.get(address) or Throttle(1 / SECONDS_A_GUESS, FREE_GUESSES)
        if throttle.full_at - now > (FREE_GUESSES - 1) * SECONDS_A_GUESS:
            raise TurnedAway("busy", f"Too many wrong guesses. Try again in {SECONDS_A_GUESS} s.")
        if not right:
            throttle.allows(now)
            self._wrong[address] = throttle
        return right

    def forget(self, now: float) -> None:
        self._wrong = {address: each for address, each in self._wrong.items() if each.full_at > now}


class AccessControl:
    def __init__(self, limits: Limits, password: str) -> None:
        self._limits, self._password = limits, password.encode(errors="replace")
        self._inside: Counter[str] = Counter()
        self._total = 0
        self._banned: set[str] = set()
        self._passwords = Guesses()
        self.codes = Guesses()

    def enter(self, address: str) -> None:
        if not (self._password or is_local(address)):
            raise TurnedAway(
                "removed", "This host admits only its own network, unless it sets a --password."
            )
        if address in self._banned:
            raise TurnedAway("removed", "The host has removed you.")
        if self._inside[address] >= (most := self._limits.per_address):
            raise TurnedAway("busy", f"Your address is at its limit of {most} connections.")
        if self._total >= (most := self._limits.connections):
            raise TurnedAway("busy", f"This host is at its limit of {most} connections.")
        self._inside[address] += 1
        self._total += 1

    def leave(self, address: str) -> None:
        self._total -= 1
        self._inside[address] -= 1
        if not self._inside[address]:
            del self._inside[address]

    def ban(self, address: str) -> None:
        self._banned.add(address)

    def check_password(self, address: str, password: str, now: float) -> None:
        if not self._password:
            return
        if not password:
            raise TurnedAway("password", "This host needs a password: give it with --password.")
        right = compare_digest(password.encode(), self._password)
        if not self._passwords.judge(address, right, now):
            raise TurnedAway("password", "That is not this host's password.")

    def forget(self, now: float) -> None:
        self._passwords.forget(now)
        self.codes.forget(now)
