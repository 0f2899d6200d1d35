"""Who a player is to a host: a name, and a secret derived for that host's key and that name."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hmac import digest
from itertools import count
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from filelock import FileLock, Timeout

from linkcable.client.profile.files import replace_file
from linkcable.protocol.trust import HOST_FILE, host_secret_of, key_of, key_of_pem

FILE_NAME = "player.key"


class Identity(NamedTuple):
    secret: str = ""
    """With none, a client plays under a name that nobody owns."""
    terminal: int = 0
    """Tells apart one person's simultaneous terminals or tabs, which are separate players."""


NOBODY = Identity()


def derive(own_secret: str, host_key: str, name: str) -> str:
    """No host learns anything that another host would accept."""
    message = f"{host_key} {name.casefold()}".encode(errors="replace")
    return digest(own_secret.encode(), message, "sha256").hex()


@contextmanager
def identity_in(folder: Path, host_key: str, name: str) -> Iterator[Identity]:
    """A folder that cannot keep a secret claims no name, since it could never use it again."""
    with ExitStack() as stack:
        identity = NOBODY
        with suppress(OSError):
            secret = derive(_own_secret(folder), host_key, name)
            identity = Identity(
                secret, stack.enter_context(lowest_free(folder, key_of(secret)[:16]))
            )
        yield identity


def host_secret_in(folder: Path, host_key: str) -> str:
    """What makes a client a host, if the referee with this key keeps its data in this folder."""
    with suppress(OSError, ValueError):
        pem = (folder / HOST_FILE).read_text("ascii")
        return host_secret_of(pem) if key_of_pem(pem) == host_key else ""
    return ""


@contextmanager
def lowest_free(folder: Path, series: str) -> Iterator[int]:
    """Hold the lowest number of a series that no running process holds."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as stack:
        for number in count():
            with suppress(Timeout):
                stack.enter_context(FileLock(folder / "terminals" / f"{series}-{number}.lock", 0))
                break
        yield number


def _own_secret(folder: Path) -> str:
    path = folder / FILE_NAME
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            replace_file(path, token_hex(32).encode())
    return path.read_text("ascii", "replace").strip()
