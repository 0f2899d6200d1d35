"""Everyone who is connected: their names, what they are doing, and messages meant for them all."""

from collections.abc import Iterator
from itertools import islice

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import tidy
from linkcable.protocol import replies
from linkcable.protocol.requests import Hello, Message
from linkcable.protocol.trust import key_of
from linkcable.server.access import AccessControl
from linkcable.server.peer import Peer, tell_all
from linkcable.server.storage.players import Players
from linkcable.server.table.table import Table

MOST_LISTED = 250


class People:
    def __init__(self, players: Players | None, access: AccessControl) -> None:
        """With no `players`, as in a local game, nobody owns a name."""
        self._players, self._access = players, access
        self._peers: dict[Peer, None] = {}

    def __iter__(self) -> Iterator[Peer]:
        return iter(self._peers)

    def add(self, peer: Peer, hello: Hello, name: str) -> None:
        players, peer.is_computer, peer.wants_news = self._players, hello.computer, hello.news
        peer.is_built_in = bool(hello.level)
        if players and hello.secret:
            owned = players.name_of(key := key_of(f"{hello.secret} {hello.terminal}"))
            if hello.level:
                peer.brought_by = (owned, hello.level) if owned else None
            elif owned or self._access.may_claim_name(peer.address):
                peer.player = owned or players.claim(name, key)
                peer.person = key_of(hello.secret)[:16]
        peer.name = peer.given_name = peer.player or (players.unowned(name) if players else name)
        self._peers[peer] = None

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)

    def is_here(self, player: str) -> bool:
        return any(peer.player == player for peer in self._peers)

    def is_owned(self, name: str) -> bool:
        return bool(self._players and self._players.is_owned(name))

    def named(self, name: str, but: Peer) -> Peer:
        for peer in self._peers:
            if peer.given_name.casefold() == name.casefold() and peer is not but:
                return peer
        raise Illegal(f"Nobody else here is called {quoted(name)}.")

    def release(self, by: Peer, name: str) -> None:
        if not (by.is_host and self._players):
            raise Illegal("Only the host can release a name.", "forbidden")
        self._players.release(name)
        by.tell(replies.Said("", f"The name {tidy(name, 100, 'A name')} is free again."))

    def publish(self, message: Message) -> None:
        """To those who asked for news, since others may not know the message."""
        tell_all((peer for peer in self._peers if peer.wants_news), message)

    def listed(self, tables: dict[Peer, Table]) -> replies.People:
        people = islice((e for e in self._peers if not (e.is_wall or e.is_built_in)), MOST_LISTED)
        return replies.People([replies.Person(e.given_name, _doing(e, tables)) for e in people])

    def guests(self, tables: dict[Peer, Table]) -> list[replies.Activity]:
        """Not those who are only looking at a finished game."""
        guests = (e for e in self._peers if not (e.is_host or e.is_wall or e.is_built_in))
        return [_doing(e, tables) for e in guests if e not in tables or tables[e].stage != "over"]


def _doing(peer: Peer, tables: dict[Peer, Table]) -> replies.Activity:
    if not (table := tables.get(peer)) or table.stage == "over":
        return "free"
    return "watching" if not peer.seats else "playing" if table.match else "waiting"
