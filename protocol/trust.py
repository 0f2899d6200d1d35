"""The hashes by which hosts and seats are known."""

from base64 import b64decode
from hashlib import sha256
from hmac import digest

HOST_FILE = "host.pem"


def key_of(secret: str) -> str:
    """What a referee keeps in place of a secret."""
    return sha256(secret.encode()).hexdigest()


def key_of_certificate(der: bytes) -> str:
    return sha256(der).hexdigest()


def proof(seat_key: str, host_key: str) -> str:
    """Shows that the host with this key is the one that was given a seat's secret."""
    return digest(seat_key.encode(), host_key.encode(), "sha256").hex()


def host_secret_of(pem: str) -> str:
    """What shows that a client can read the file with the host's private key."""
    return digest(" ".join(pem.split()).encode(), b"host", "sha256").hex()


def key_of_pem(pem: str) -> str:
    """The key of the certificate in a host's file. Raises ValueError if there is none."""
    _, text, _ = pem.split("CERTIFICATE-----")
    return key_of_certificate(b64decode(text.partition("-----")[0]))


def fingerprint(host_key: str) -> str:
    """The start of a key, for people to compare. Browsers show the same digits as "SHA-256"."""
    return " ".join(host_key[start : start + 4] for start in range(0, 16, 4)).upper()
