"""Answers browsers: with the page, or with a link to a tab."""

import gzip
import logging
import re
import socket
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from ipaddress import ip_address

import trio

from linkcable.client.endpoint import BrowserConnection, Hosted, Server
from linkcable.client.web.admission import Admission
from linkcable.client.web.cookie import keep
from linkcable.client.web.frame import TEMPLATES
from linkcable.client.web.http import KEEP, POLLING, Exchange, HttpError
from linkcable.client.web.polling import Polling
from linkcable.client.web.routes import find_route
from linkcable.engine.errors import Refusal
from linkcable.protocol.address import Address
from linkcable.protocol.trust import fingerprint

log = logging.getLogger("linkcable")

_SPARE = re.compile(r"^ *//.*\n|^ +|/\*(?s:.*?)\*/\n?|^import .*\n|^export ", re.MULTILINE)
"""Comments and indents, which the page is sent without. Its modules become one, in this order."""
SCRIPTS = (
    "dom",
    "store",
    "gestures",
    "forecast",
    "parts",
    "phone",
    "link",
    "buttons",
    "board",
    "page",
)
_HOST_SOURCE = re.compile(r"wss?://[a-z0-9.-]+(:\d+)?")
POLICY = (
    "default-src 'none'; script-src {script}; style-src {style}; img-src data:; media-src data:; "
    "connect-src 'self' {{socket}}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    ("cache-control", "no-cache"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
]


class HttpServer:
    def __init__(self, server: Server, nursery: trio.Nursery) -> None:
        self._server, self._admission = server, Admission(server, nursery)
        own_name = socket.gethostname().lower()
        short = own_name.partition(".")[0]
        self._names = {"localhost", own_name, short, f"{short}.local"}
        if isinstance(server.endpoint, Hosted):
            self._names.update(name.lower() for name in server.endpoint.hostnames)
        static = files("linkcable.client.web") / "static"
        self._style, self._script = (
            _SPARE.sub("", "".join((static / name).read_text("utf-8") for name in names))
            for names in (("page.css", "wall.css"), (f"{name}.js" for name in SCRIPTS))
        )
        self._video = b64encode((static / "awake.mp4").read_bytes()).decode()
        self._polling = Polling(self._admission, nursery, server.limits["per_address"])
        self._policy = POLICY.format(script=_hash(self._script), style=_hash(self._style))
        self._page = self._document(secure_link="")

    async def serve(self, browser: BrowserConnection) -> None:
        exchange = Exchange(browser.stream)
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            try:
                await exchange.read()
                await self._answer(exchange, browser)
                while exchange.path in POLLING and exchange.start_next():
                    await exchange.read()
                    await self._answer(exchange, browser)
            except HttpError as error:
                headers = [*HEADERS, ("content-type", "text/plain"), ("allow", "GET, HEAD")]
                await exchange.respond(error.status, f"{error.reason}\n".encode(), headers)
            except (trio.BrokenResourceError, trio.ClosedResourceError):
                raise
            except Exception:  # this runs beside the referee, which must go on
                log.exception("A fault ended a browser's connection")

    async def _answer(self, exchange: Exchange, browser: BrowserConnection) -> None:
        host = exchange.headers.get("host", "").lower()
        if not self._is_ours(host):
            raise HttpError(
                421, "Use the address on the host's screen, or have the host add --hostname."
            )
        if exchange.path == "/socket":
            origin = f"{'https' if browser.secure else 'http'}://{host}"
            if browser.needs_tls or exchange.headers.get("origin", "").lower() != origin:
                raise HttpError(403, "Only this host's own page may connect.")
            await self._admission.attend(browser, await exchange.upgrade())
        elif exchange.path in POLLING:
            body = await self._polling.answer(exchange, browser)
            headers = [*HEADERS, ("content-type", "application/json")]
            await exchange.respond(200, body, headers, again=True)
        elif exchange.path == KEEP:
            body, cookie = keep(exchange, browser, self._server.addresses[0].port)
            headers = [*HEADERS, ("content-type", "application/json"), *cookie]
            await exchange.respond(200, body, headers)
        elif not find_route(exchange.path):
            raise HttpError(404, "There is no such page.")
        else:
            secure_link = f"https://{host}{exchange.path}"
            page = self._document(secure_link) if browser.needs_tls else self._page
            await self._send_page(exchange, f"{'wss' if browser.secure else 'ws'}://{host}", *page)

    def _is_ours(self, host: str) -> bool:
        """Any other name could be one that a web site has pointed at this machine."""
        try:
            name = Address.read(host).host.removesuffix(".")
            return name in self._names or ip_address(name) is not None
        except (Refusal, ValueError):
            return False

    def _document(self, secure_link: str) -> tuple[bytes, bytes]:
        """Plain and compressed. With its style and script inside, the page takes one request."""
        values = {"style": self._style, "script": self._script, "secure_link": secure_link}
        text = TEMPLATES.get_template("page.html").render(
            values, video=self._video, fingerprint=fingerprint(self._server.key)
        )
        return text.encode(), gzip.compress(text.encode(), 6)

    async def _send_page(
        self, exchange: Exchange, socket: str, plain: bytes, packed: bytes
    ) -> None:
        """Safari 15 does not count a WebSocket's address as 'self', so the policy names it."""
        headers = [*HEADERS, ("content-type", "text/html; charset=utf-8")]
        headers.append(
            (
                "content-security-policy",
                self._policy.format(socket=socket if _HOST_SOURCE.fullmatch(socket) else ""),
            )
        )
        if "gzip" in exchange.headers.get("accept-encoding", ""):
            await exchange.respond(200, packed, [*headers, ("content-encoding", "gzip")])
        else:
            await exchange.respond(200, plain, headers)


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
