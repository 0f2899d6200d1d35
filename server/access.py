"""Who is let in: local networks, the password, and the limits on connections and guesses."""

import logging
from collections import Counter, deque
from hmac import compare_digest, digest
from secrets import token_hex

from linkcable.protocol.replies import Cause
from linkcable.server.addresses import OwnNetwork
from linkcable.server.limits import Limits, Throttle

log = logging.getLogger("linkcable")

FREE_GUESSES = 5
SECONDS_A_GUESS = 10
TOO_MANY_GUESSES = f"Too many wrong guesses. Try again in {SECONDS_A_GUESS} s."


class TurnedAway(Exception):
    def __init__(self, cause: Cause, reason: str) -> None:
        self.cause, self.reason = cause, reason


def hash_password(password: str, salt: str = "") -> str:
    """What the journal keeps. It is checked at every hello, so it cannot be a slow hash."""
    salt = salt or token_hex(16)
    return f"{salt}:{digest(salt.encode(), password.encode(errors='replace'), 'sha256').hex()}"


class Guesses:
    """The wrong guesses that each address has made lately at one kind of secret."""

    def __init__(self) -> None:
        self._wrong: dict[str, tuple[Throttle, deque[str]]] = {}

    def must_wait(self, address: str, now: float) -> bool:
        """After too many wrong guesses even a right one is turned away, or it would stand out."""
        known = self._wrong.get(address)
        return bool(known and known[0].full_at - now > (FREE_GUESSES - 1) * SECONDS_A_GUESS)

    def count_wrong(self, address: str, guess: str, now: float) -> None:
        """A repeat is no new guess: many phones behind one address may have one old link."""
        fresh = Throttle(1 / SECONDS_A_GUESS, FREE_GUESSES), deque[str](maxlen=FREE_GUESSES)
        throttle, latest = self._wrong.setdefault(address, fresh)
        if guess not in latest:
            latest.append(guess)
            throttle.allows(now)

    def forget(self, now: float) -> None:
        self._wrong = {key: each for key, each in self._wrong.items() if each[0].full_at > now}


class AccessControl:
    def __init__(self, limits: Limits, password_hash: str) -> None:
        self._limits, self._password = limits, password_hash
        self.has_password = bool(password_hash)
        self._network = OwnNetwork()
        self.origin = self._network.origin
        self._inside: Counter[str] = Counter()
        self._claimed: Counter[str] = Counter()
        self._total = 0
        self._banned: dict[str, tuple[int, float]] = {}
        """Each address, with the player for whom it is banned and until when."""
        self._passwords = Guesses()
        self.codes = Guesses()

    def enter(self, address: str) -> None:
        if not (self._password or self._network.includes(address)):
            raise TurnedAway(
                "removed", "This host admits only its own network, unless it sets a --password."
            )
        self.check_not_banned(address)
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

    def ban(self, address: str, player: int, until: float) -> None:
        self._banned[address] = player, until

    def lift_ban(self, player: int) -> None:
        self._banned = {key: each for key, each in self._banned.items() if each[0] != player}

    def check_not_banned(self, address: str) -> None:
        if address in self._banned:
            raise TurnedAway("removed", "The host has removed you.")

    def may_claim_name(self, address: str) -> bool:
        """Names are kept for good, so one address gets only so many."""
        self._claimed[address] += 1
        return self._claimed[address] <= self._limits.names

    def check_password(self, address: str, password: str, now: float) -> None:
        if not self._password:
            return
        if not password:
            raise TurnedAway("password", "This host needs a password: give it with --password.")
        if self._passwords.must_wait(address, now):
            raise TurnedAway("busy", TOO_MANY_GUESSES)
        given = hash_password(password, self._password.split(":")[0])
        if not compare_digest(given, self._password):
            self._passwords.count_wrong(address, given, now)
            log.info("A wrong password came from %s", address)
            raise TurnedAway("password", "That is not this host's password.")

    def forget(self, now: float) -> None:
        self._passwords.forget(now)
        self.codes.forget(now)
        self._banned = {key: each for key, each in self._banned.items() if each[1] > now}
