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
        self.namesakes: dict[int, list[Peer]] = {}
        """For each player, those who are here under their name with a number."""

    def __iter__(self) -> Iterator[Peer]:
        return iter(self._peers)

    def __contains__(self, peer: object) -> bool:
        return peer in self._peers

    def recognise(self, peer: Peer, hello: Hello, name: str) -> None:
        """Work out which player a newcomer is."""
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
            if player in players.marked("barred") and not (
                peer.is_in_process or peer.has_host_folder
            ):
                raise TurnedAway("removed", "The host has removed you.")
            if hello.level:
                peer.brought_by = (player, hello.level) if player else None
            elif player or self._access.may_claim_name(peer.address):
                peer.player = player or players.register(name, key)
                for earlier in [] if player else self.links_of(peer.player):
                    if not earlier.is_in_process:
                        earlier.dismiss("removed", "The host has freed your name for someone else.")
                peer.secret_id = key_of(hello.secret)[:16]

    def add(self, peer: Peer, name: str) -> None:
        if peer.player:
            self._index(peer)
        else:
            peer.name = self._players.unowned(name) if self._public else name
        peer.table_name = peer.name
        self._peers[peer] = None

    def follow_names(self, source: int, target: int) -> None:
        """A player has been renamed, or merged into another."""
        for peer in [*self.links_of(source), *self.namesakes.get(source, [])]:
            self._unindex(peer)
            peer.player = self._players.current(peer.player)
            self._index(peer)
        for peer in self._peers:
            if peer.brought_by and peer.brought_by[0] == source:
                peer.brought_by = target, peer.brought_by[1]

    def _index(self, peer: Peer) -> None:
        peer.name = self._players.name_of(peer.player)
        peer.namesake = self._players.namesake_of(peer.name)
        self._links.setdefault(peer.player, []).append(peer)
        if peer.namesake:
            self.namesakes.setdefault(peer.namesake, []).append(peer)

    def _unindex(self, peer: Peer) -> None:
        for index, player in ((self._links, peer.player), (self.namesakes, peer.namesake)):
            if peer in index.get(player, ()):
                index[player].remove(peer)
                if not index[player]:
                    del index[player]

    def _check_not_overheard(self, peer: Peer, player: int) -> None:
        """Plain HTTP shows a browser's secret to the network, where anyone could copy it."""
        if (
            any(each.is_tab and each.address != peer.address for each in self.links_of(player))
            and not peer.is_tab
        ):
            raise TurnedAway("busy", "That player is connected from a browser at another address.")

    def remove(self, peer: Peer) -> None:
        self._peers.pop(peer, None)
        self._unindex(peer)

    def links_of(self, player: int) -> list[Peer]:
        return self._links.get(player, [])

    def is_awake(self, player: int) -> bool:
        return any(not peer.is_asleep for peer in self.links_of(player))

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

    def tell_navigators(self, message: Message) -> None:
        """Tell those who asked for their rights."""
        tell_all((peer for peer in self._peers if peer.wants_rights), message)

    def listed(self, tables: Mapping[Peer, Table]) -> replies.People:
        """Someone with several devices is listed by one that is awake."""
        people = islice(
            (each for each in self._peers if self._stands_for_player(each)), MOST_LISTED
        )
        return replies.People(
            [replies.Person(e.name, _doing(e, tables), e.is_asleep) for e in people]
        )

    def _stands_for_player(self, peer: Peer) -> bool:
        links = (each for each in self.links_of(peer.player) if each.is_person)
        return peer.is_person and peer is min(links, key=lambda e: e.is_asleep, default=peer)

    def guests(self, tables: Mapping[Peer, Table]) -> list[replies.Activity]:
        """Not those who are only looking at a finished game."""
        guests = (each for each in self._peers if each.is_person and not each.is_in_process)
        return [_doing(e, tables) for e in guests if e not in tables or tables[e].stage != "over"]


def _doing(peer: Peer, tables: Mapping[Peer, Table]) -> replies.Activity:
    if not (table := tables.get(peer)) or table.stage == "over":
        return "free"
    return "watching" if not peer.seats else "playing" if table.match else "waiting"
