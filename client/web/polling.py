"""Serves the links of pages whose WebSockets fail, as they do to a LAN address on some iPhones."""

import logging
from collections import Counter
from contextlib import suppress

import trio

from linkcable.client.endpoint import BrowserConnection
from linkcable.client.web.admission import Admission
from linkcable.client.web.http import LINK_HEADER, Exchange, HttpError
from linkcable.client.web.links import POLL_WAITS, PolledLink

log = logging.getLogger("linkcable")

MOST_NAME = 100


class Polling:
    def __init__(self, admission: Admission, nursery: trio.Nursery, per_address: int) -> None:
        self._admission, self._nursery, self._per_address = admission, nursery, per_address
        self._links: dict[tuple[str, str], PolledLink] = {}
        self._counts = Counter[str]()

    async def answer(self, exchange: Exchange, browser: BrowserConnection) -> bytes:
        """The body of the response. A post has a message on each line."""
        name = exchange.headers.get(LINK_HEADER, "")
        if browser.needs_tls or not 0 < len(name) <= MOST_NAME:
            raise HttpError(403, "Only this host's own page may connect.")
        link = self._links.get(key := (browser.address, name))
        if exchange.path == "/send":
            (link or self._open(key, browser)).post(
                exchange.body.decode(errors="replace").split("\n")
            )
            return b"[]"
        if (messages := link and await link.poll()) is None:
            raise HttpError(410, "That link has ended.")
        return str(messages).encode()

    def _open(self, key: tuple[str, str], browser: BrowserConnection) -> PolledLink:
        if self._counts[browser.address] >= self._per_address:
            raise HttpError(
                429, f"Your address is at its limit of {self._per_address} connections."
            )
        self._counts[browser.address] += 1
        self._links[key] = PolledLink()
        self._nursery.start_soon(self._attend, key, browser)
        return self._links[key]

    async def _attend(self, key: tuple[str, str], browser: BrowserConnection) -> None:
        try:
            with suppress(trio.BrokenResourceError):
                await self._admission.attend(browser, self._links[key])
        except Exception:  # this runs beside the referee, which must go on
            log.exception("A fault ended a browser's link")
        self._links[key].close()
        await trio.sleep(POLL_WAITS)  # so that its last message can still be fetched
        del self._links[key]
        self._counts -= Counter([browser.address])
