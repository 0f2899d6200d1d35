"""Everyone who is connected: their names, what they are doing, and messages meant for them all."""

from collections.abc import Iterator, Mapping
from itertools import islice

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.protocol import replies
from linkcable.protocol.requests import Hello, Message
from linkcable.protocol.trust import key_of
from linkcable.server.access import AccessControl, TurnedAway
from linkcable.server.peer import Peer, tell_all
from linkcable.server.storage.players import Players
from linkcable.server.table.table import Table

MOST_LISTED = 250


class People:
    def __init__(self, players: Players, access: AccessControl, *, public: bool) -> None:
        """In a local game, which is not `public`, nobody owns a name."""
        self._players, self._access, self._public = players, access, public
        self._peers: dict[Peer, None] = {}
        self._links: dict[int, list[Peer]] = {}
        """Each player's."""

    def __iter__(self) -> Iterator[Peer]:
        return iter(self._peers)

    def __contains__(self, peer: object) -> bool:
        return peer in self._peers

    def add(self, peer: Peer, hello: Hello, name: str) -> None:
        peer.is_computer = hello.computer
        peer.is_built_in = bool(hello.level)
        peer.wants_news = hello.news
        peer.wants_rights = hello.rights
        peer.wants_progress = hello.progress
        peer.is_asleep = hello.asleep
        players = self._players
        if self._public and hello.secret:
            player = players.with_key(key := key_of(f"{hello.secret} {hello.terminal}"))
            self._check_not_overheard(peer, player)
            if hello.level:
                peer.brought_by = (player, hello.level) if player else None
            elif player or self._access.may_claim_name(peer.address):
                peer.player = player or players.claim(name, key)
                peer.secret_id = key_of(hello.secret)[:16]
        if peer.player:
            peer.name = players.name_of(peer.player)
            self._links.setdefault(peer.player, []).append(peer)
        else:
            peer.name = players.unowned(name) if self._public else name
        peer.table_name = peer.name
        self._peers[peer] = None

    def _check_not_overheard(self, peer: Peer, player: int) -> None:
        """Plain HTTP shows a browser's secret to the network, where anyone could copy it."""
        if (
            any(each.is_tab and each.address != peer.address for each in self.links_of(player))
            and not peer.is_tab
        ):
            raise TurnedAway("busy", "That player is connected from a browser at another address.")

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)
        if peer in (links := self.links_of(peer.player)):
            links.remove(peer)
            if not links:
                del self._links[peer.player]

    def links_of(self, player: int) -> list[Peer]:
        return self._links.get(player, [])

    def named(self, name: str, but: Peer) -> Peer:
        wanted = folded(name)
        for peer in self._peers:
            if peer.is_person and folded(peer.name) == wanted and peer is not but:
                return peer
        raise Illegal(f"Nobody else here is called {quoted(name)}.")

    def release(self, name: str) -> None:
        if not self._public:
            raise Illegal("Nobody owns a name in a local game.")
        self._players.release(name)

    def announce(self, text: str, by: str = "") -> None:
        tell_all(self._peers, replies.Said(by, text, announced=True))

    def publish(self, message: Message) -> None:
        """Tell those who asked for news."""
        tell_all((peer for peer in self._peers if peer.wants_news), message)

    def listed(self, tables: Mapping[Peer, Table]) -> replies.People:
        people = islice((each for each in self._peers if each.is_person), MOST_LISTED)
        return replies.People(
            [replies.Person(e.name, _doing(e, tables), e.is_asleep) for e in people]
        )

    def guests(self, tables: Mapping[Peer, Table]) -> list[replies.Activity]:
        """Not those who are only looking at a finished game."""
        guests = (each for each in self._peers if each.is_person and not each.is_in_process)
        return [_doing(e, tables) for e in guests if e not in tables or tables[e].stage != "over"]


def _doing(peer: Peer, tables: Mapping[Peer, Table]) -> replies.Activity:
    if not (table := tables.get(peer)) or table.stage == "over":
        return "free"
    return "watching" if not peer.seats else "playing" if table.match else "waiting"
