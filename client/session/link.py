"""Opening a byte stream to a referee."""

import socket
from collections.abc import Awaitable, Callable

import trio

from linkcable.client.session.machine import LinkError
from linkcable.protocol.address import Address

Dial = Callable[[], Awaitable[trio.abc.Stream]]

CONNECT_WITHIN = 4.0


def dial_tcp(address: Address) -> Dial:
    async def dial() -> trio.SocketStream:
        try:
            with trio.fail_after(CONNECT_WITHIN):
                return await trio.open_tcp_stream(*address)
        except (socket.gaierror, UnicodeError):
            problem = (
                f"No computer is called {address.host}. Check the address on the host's screen."
            )
        except (OSError, trio.TooSlowError):
            problem = (
                f"Nobody is hosting at {address}. "
                "Check the address on the host's screen, and its firewall."
            )
        raise LinkError(problem)

    return dial
