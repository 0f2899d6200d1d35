"""Keeps a copy of a browser's secret and name in an HttpOnly cookie."""

from urllib.parse import quote, unquote_to_bytes

from linkcable.client.endpoint import BrowserConnection
from linkcable.client.web.http import KEEP, LINK_HEADER, Exchange, Headers, HttpError

LONGEST = 1000
LASTS = 400 * 24 * 3600
"""The most that browsers allow."""


def keep(exchange: Exchange, browser: BrowserConnection, port: int) -> tuple[bytes, Headers]:
    """A post's body goes into the cookie. One with no body is answered with what is there.

    Ports and schemes share their cookies but not their storage, so each has a name of its own.
    """
    if browser.needs_tls or LINK_HEADER not in exchange.headers or len(exchange.body) > LONGEST:
        raise HttpError(403, "Only this host's own page may ask that.")
    name = f"player-{'https' if browser.secure else 'http'}-{port}"
    if exchange.body:
        value = f"{name}={quote(exchange.body, safe='')}; Path={KEEP}; Max-Age={LASTS}"
        secure = "; Secure" if browser.secure else ""
        return b"{}", [("set-cookie", f"{value}; HttpOnly; SameSite=Strict{secure}")]
    cookies = (
        each.strip().partition("=") for each in exchange.headers.get("cookie", "").split(";")
    )
    return next((unquote_to_bytes(text) for key, _, text in cookies if key == name), b"{}"), []
