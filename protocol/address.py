"""Where a referee is, and how it is advertised."""

import re
from typing import NamedTuple

from linkcable.engine.errors import Unreadable, quoted

DEFAULT_PORT = 9700
SERVICE = "_linkcable._tcp.local."


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @classmethod
    def read(cls, text: str) -> "Address":
        """From `host`, `host:port`, `[v6]:port` or a bare IPv6 address."""
        text = text.strip()
        if text.count(":") > 1 and not text.startswith("["):
            text = f"[{text}]"
        found = re.fullmatch(r"(?:\[([\w:.%-]+)\]|([\w.-]+))(?::(\d{1,5}))?", text)
        if not found or not 0 < (port := int(found[3] or DEFAULT_PORT)) < 65536:
            raise Unreadable(f"{quoted(text)} is no address. Give host, host:port or [v6]:port.")
        return cls(found[1] or found[2], port)

    @property
    def short(self) -> str:
        """Without the port, if that is the usual one."""
        return self.host if self.port == DEFAULT_PORT else str(self)

    @property
    def typed(self) -> str:
        """As it must be given in a shell, to which brackets are special."""
        return f'"{self.short}"' if "[" in self.short else self.short

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
