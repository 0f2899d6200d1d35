"""Opens the socket that a referee listens on."""

import errno
import socket

from linkcable.engine.errors import Refusal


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
