"""Everyone who is connected: their names, what they are doing, and messages meant for them all."""

from collections.abc import Iterator, Mapping
from itertools import islice

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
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

    def __contains__(self, peer: object) -> bool:
        return peer in self._peers

    def add(self, peer: Peer, hello: Hello, name: str) -> None:
        peer.is_computer = hello.computer
        peer.is_built_in = bool(hello.level)
        peer.wants_news = hello.news
        peer.wants_rights = hello.rights
        players = self._players
        if players and hello.secret:
            owned = players.name_of(key := key_of(f"{hello.secret} {hello.terminal}"))
            if hello.level:
                peer.brought_by = (owned, hello.level) if owned else None
            elif owned or self._access.may_claim_name(peer.address):
                peer.owned_name = owned or players.claim(name, key)
                peer.secret_id = key_of(hello.secret)[:16]
        peer.name = peer.owned_name or (players.unowned(name) if players else name)
        peer.table_name = peer.name
        self._peers[peer] = None

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)

    def is_owned(self, name: str) -> bool:
        return bool(self._players and self._players.is_owned(name))

    def named(self, name: str, but: Peer) -> Peer:
        wanted = folded(name)
        for peer in self._peers:
            if peer.is_person and folded(peer.name) == wanted and peer is not but:
                return peer
        raise Illegal(f"Nobody else here is called {quoted(name)}.")

    def release(self, name: str) -> None:
        if not self._players:
            raise Illegal("Nobody owns a name in a local game.")
        self._players.release(name)

    def announce(self, text: str, by: str = "") -> None:
        tell_all(self._peers, replies.Said(by, text, announced=True))

    def publish(self, message: Message) -> None:
        """Tell those who asked for news."""
        tell_all((peer for peer in self._peers if peer.wants_news), message)

    def listed(self, tables: Mapping[Peer, Table]) -> replies.People:
        people = islice((each for each in self._peers if each.is_person), MOST_LISTED)
        return replies.People([replies.Person(each.name, _doing(each, tables)) for each in people])

    def guests(self, tables: Mapping[Peer, Table]) -> list[replies.Activity]:
        """Not those who are only looking at a finished game."""
        guests = (each for each in self._peers if each.is_person and not each.is_in_process)
        return [_doing(e, tables) for e in guests if e not in tables or tables[e].stage != "over"]


def _doing(peer: Peer, tables: Mapping[Peer, Table]) -> replies.Activity:
    if not (table := tables.get(peer)) or table.stage == "over":
        return "free"
    return "watching" if not peer.seats else "playing" if table.match else "waiting"
