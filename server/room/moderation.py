"""Keeping order: muting, erasing lines, and sending a nuisance off the server or from a table."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.text import folded
from linkcable.protocol.replies import Erased, Said
from linkcable.protocol.requests import Moderate
from linkcable.server.access import AccessControl
from linkcable.server.peer import Peer
from linkcable.server.room.room import Room
from linkcable.server.storage.players import EVENING
from linkcable.server.table.table import Table

log = logging.getLogger("linkcable")


@dataclass
class Moderation:
    room: Room
    access: AccessControl
    to_lobby: Callable[[Peer, float], None]
    withdraw: Callable[[Peer | int, float], None]
    """Takes a peer or a player out of the tournament, if they are in it."""

    def moderate(self, by: Peer, request: Moderate, now: float) -> None:
        room, action = self.room, request.action
        if action in ("chat_on", "chat_off"):
            room.rights.has_chat = action == "chat_on"
            news = f"{by.name} has turned the chat {'on' if room.rights.has_chat else 'off'}."
            room.people.announce(news)
        else:
            name, player = self._find(by, request.name)
            if action == "erase":
                news = f"{by.name} has erased {name}'s lines."
                self._erase(name)
            elif action == "readmit":
                news = f"{by.name} has let {name} back in."
                room.context.players.set_mark(player, "barred", is_on=False)
                self.access.lift_ban(player)
            else:
                news = f"{by.name} has {action}d {name}."
                self._mute(name, player, is_on=action == "mute")
                for peer in room.people.links_of(player):
                    peer.tell(Said("", news, announced=True))
            by.tell(Said("", news, announced=True))
        log.info("%s", news)
        room.rights.tick(now)

    def remove(self, by: Peer, name: str, now: float) -> None:
        room = self.room
        own_table = room.tables.of.get(by)
        from_server = "remove_from_server" in room.rights.of(by)
        named = [e for e in room.people if folded(e.table_name) == folded(name) and e is not by]
        # Names need be unique only at a table, so a host means someone there if anyone fits.
        at_table = [each for each in named if room.tables.of.get(each) is own_table]
        found = at_table or (named if from_server else [])
        players = {peer.player for peer in found} or {room.context.players.owner_of(name)}
        players = players - {0, by.player} if from_server else set()
        if not (found or players):
            raise Illegal(f"There is nobody called {quoted(name)} to remove.")
        links = [peer for player in players for peer in room.people.links_of(player)]
        room.rights.check_outranks(by, found := [*dict.fromkeys([*found, *links])])
        for player in players:
            self._bar(player, now)
        for peer in found:
            if from_server:
                self._remove_from_server(by, peer, found, now)
            elif own_table:
                self._remove_from_table(by, peer, own_table, now)
        room.rights.tick(now)
        log.info(
            "%s removed %s from the %s", by.name, quoted(name), ("table", "server")[from_server]
        )

    def _find(self, by: Peer, name: str) -> tuple[str, int]:
        """The exact name of someone who is here or who owns one, and their player or 0."""
        players = self.room.context.players
        here = [each for each in self.room.people if folded(each.name) == folded(name)]
        here = here or [e for e in self.room.people if folded(e.table_name) == folded(name)]
        self.room.rights.check_outranks(by, here)
        if here:
            return here[0].name, here[0].player
        return players.name_of(player := players.named(name)), player

    def _mute(self, name: str, player: int, *, is_on: bool) -> None:
        if player:
            self.room.context.players.set_mark(player, "muted", is_on=is_on)
        elif is_on:
            self.room.rights.muted_guests.add(name)
        else:
            self.room.rights.muted_guests.discard(name)

    def _erase(self, name: str) -> None:
        for table in self.room.tables.in_use.values():
            table.broadcaster.erase(name)
        self.room.people.tell_navigators(Erased(name))

    def _bar(self, player: int, now: float) -> None:
        self.room.context.players.set_mark(player, "barred")
        for table in [*self.room.tables.in_use.values()]:
            if seats := [n for n, e in enumerate(table.seating.stored()) if e.player == player]:
                table.unseat(seats, now)
        self.withdraw(player, now)

    def _remove_from_server(self, by: Peer, peer: Peer, going: list[Peer], now: float) -> None:
        room = self.room
        if (table := room.tables.of.get(peer)) and peer.seats:
            table.unseat(peer.seats, now)
        self.withdraw(peer, now)
        sharers = (e for e in room.people if e.address == peer.address and not e.is_built_in)
        # Everyone on this machine shares one address, whether or not they are connected.
        if not (peer.is_local or peer.is_built_in) and all(each in going for each in sharers):
            self.access.ban(peer.address, peer.player, now + EVENING)
        room.tables.part(peer, now)
        peer.dismiss("removed", f"{by.name} has removed you.")

    def _remove_from_table(self, by: Peer, peer: Peer, table: Table, now: float) -> None:
        if any(seat in table.playing for seat in peer.seats):
            raise Illegal("Only a host can remove a player during a game.", "forbidden")
        reason = f"{by.name} has removed you from the table."
        table.unseat(peer.seats, now)
        table.seating.bar(peer)
        self.to_lobby(peer, now)
        if peer.is_built_in:
            peer.dismiss("removed", reason)
        else:
            peer.tell(Said("", reason, announced=True))
