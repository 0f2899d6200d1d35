"""All of a referee's tables: finding, opening and closing them, and who is at which.

Only tables with someone at them are in memory. The rest wait in the journal until a player comes
back, so neither start-up nor memory grows with the games stored.
"""

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Protocol, TypeVar

from linkcable.engine.catalog import DEFAULT_GAME, find_game
from linkcable.engine.errors import Illegal, quoted
from linkcable.engine.options import Options
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.replies import Held, Listing
from linkcable.protocol.requests import Open, PlayAnyone, Sit
from linkcable.protocol.trust import key_of
from linkcable.server.access import TOO_MANY_GUESSES, Guesses
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job
from linkcable.server.storage.database import StorageError, one_game
from linkcable.server.storage.journal import Stored, StoredSeat
from linkcable.server.storage.waiting import WaitingTable, WaitingTables
from linkcable.server.table.match import Match, replay
from linkcable.server.table.seating import is_same_holder
from linkcable.server.table.table import Context, Reservations, Table

log = logging.getLogger("linkcable")

T = TypeVar("T")
Steps = Generator[None, None, T]
Found = Table | Stored | WaitingTable | None

FAULT = "The referee hit a fault here. The moves so far are kept."


class Room(Protocol):
    """What the tables need of the room around them."""

    def table_opened(self, table: Table) -> None: ...

    def table_closed(self, table: Table) -> None: ...

    def leave_lobby(self, peer: Peer) -> None: ...

    def check_computer(self, computer: Peer, table: Table | None) -> None:
        """Refuse a new seat to a built-in computer that nobody had the right to bring."""


class Tables:
    def __init__(self, context: Context, room: Room, guesses: Guesses) -> None:
        self._context, self._room, self._guesses = context, room, guesses
        self.in_use: dict[str, Table] = {}
        self.of: dict[Peer, Table] = {}
        self._loading: set[str] = set()
        self._waiting = WaitingTables(context.journal.db, context.journal.station)
        self._saved: set[Table] = set()
        """Those that are among the stored waiting tables."""

    def open(self, peer: Peer, request: Open) -> Job:
        code, key = code_of(request.secret), key_of(request.secret)
        found = self._peek(code)
        # Codes are short, so among thousands of finished tables one will come up again.
        if not found or (isinstance(found, Stored) and found.at is None and not _has(found, key)):
            table, every = self._new(code, request), request.seats == "all"
            table.seating.opener = peer.name
        elif request.seats != "none" and _has_begun(found) and not _has(found, key):
            raise Illegal("That table's code is taken. Try again, with a new secret.")
        else:
            table, every = (yield from self.load(code)), False
        self.arrive(peer, table, None if request.seats == "none" else key, request.seat, every)

    def sit(self, peer: Peer, request: Sit) -> Job:
        found = self._peek(code := read_code(request.table))
        if not (key := _own_key(found, peer, key_of(request.secret))):
            key = key_of(request.secret)
            if request.returning:  # also if there is no such table, so that this tells nothing
                raise Illegal("You have no seat at that table.", "no_seat")
            self._check_guess(peer, code, found)
            if isinstance(found, Stored):
                raise Illegal("That table has no free seat, but you can watch.", "full")
        table = yield from self.load(code)
        self.arrive(peer, table, _own_key(table, peer, key_of(request.secret)) or key, request.seat)

    def watch(self, peer: Peer, code: str) -> Job:
        self._check_guess(peer, code := read_code(code), self._peek(code))
        self.arrive(peer, (yield from self.load(code)), None)

    def play_anyone(self, peer: Peer, request: PlayAnyone) -> Job:
        """Safe to repeat. Nothing happens between looking and sitting, so two cannot collide."""
        game, key = request.game and find_game(request.game).name, key_of(request.secret)
        waiting = [e for e in self.in_use.values() if not (e.match or e.private or e.in_tournament)]
        for table in sorted(waiting, key=lambda each: not _own_key(each, peer, key)):
            if game in ("", table.kind.name):
                with suppress(Illegal):
                    self.arrive(peer, table, _own_key(table, peer, key) or key)
                    return
        yield from self.open(peer, Open(game or DEFAULT_GAME, {}, request.secret))

    def reserve(
        self, code: str, game: str, options: Options, seats: Reservations, event: str = ""
    ) -> Table:
        """Open a table for these players alone. Its game starts whether or not they have come."""
        kind = find_game(game)
        options = kind.draw_lots(kind.validate_options(options), self._context.rng)
        table = Table(self._context, code, kind, options, False)
        table.reserve(seats, event, self._context.scheduler.now)
        self.add(table)
        return table

    def held_by(self, peer: Peer) -> Iterator[Held]:
        """The unfinished games that wait for a player, wherever they last sat.

        After those come the seats that are kept for them at waiting tables, since a restart.
        """
        yield from self._games_held_by(peer)
        waiting = self._waiting.left_over | {e.code: e.as_waiting() for e in self._kept_for(peer)}
        for code, each in waiting.items():
            if any(seat.player == peer.player != 0 for seat in each.seats):
                kind = find_game(each.game)
                details, most = kind.describe(each.options), kind.seating(each.options)[-1]
                listing = Listing(code, kind.name, details, each.names, most, "waiting")
                levels = _levels_brought_by(peer, each.seats)
                yield Held(listing, each.options, each.private, levels)

    def _kept_for(self, peer: Peer) -> Iterator[Table]:
        for table in self._saved:
            if any(seat.stored.player == peer.player for seat in table.seating.absent()):
                yield table

    def _games_held_by(self, peer: Peer) -> Iterator[Held]:
        for code, private, seats, record in self._context.journal.held_by(peer.player):
            table, kind = self.in_use.get(code), find_game(record.game)
            here = [seat for seat in table.seating.seats if seat.peer] if table else []
            own = (seat.peer for seat in here if seat.stored.player == peer.player)
            if all(other and other.player == peer.player for other in own):
                details = kind.describe(record.options)
                names = self._context.players.follow_names(seats, record.players)
                listing = Listing(code, kind.name, details, names, len(seats), "playing")
                taken = {seat.stored.key for seat in here}
                levels = _levels_brought_by(peer, [e for e in seats if e.key not in taken])
                yield Held(listing, record.options, private, levels)

    def load(self, code: str) -> Steps[Table]:
        """A table that exists. One from the journal is not in use until someone arrives at it."""
        while code in self._loading:
            yield
        if isinstance(found := self._peek(code), Table):
            return found
        if not found:
            raise _no_table(code)
        if isinstance(found, WaitingTable):
            table = Table(self._context, code, find_game(found.game), found.options, found.private)
            table.restore_waiting(found, self._context.scheduler.now)
            self.add(table)
            return table
        self._loading.add(code)
        try:
            with one_game():
                journal = self._context.journal
                record, numbers = yield from journal.load(found.id)
                game = yield from replay(record)
                table = Table(self._context, code, type(game), game.options, found.private)
                match = Match(journal, found.id, record, game, numbers, found.at or 0)
                table.restore(found, match, self._context.scheduler.now)
        finally:
            self._loading.remove(code)
        return table

    def arrive(
        self,
        peer: Peer,
        table: Table,
        key: str | None,
        seat: int | None = None,
        every: bool = False,
    ) -> None:
        """Sit down with `key` or, with None, watch."""
        now, held = self._context.scheduler.now, table.seating.held_by(key) if key else []
        if self.of.get(peer) is table and peer.seats:
            if not held or held[0].peer is not peer:
                raise Illegal("You already have a seat at this table.")
            table.send_snapshot(peer, now)
            return
        if not held:  # a game under way always has room to go on
            table.admit(peer, sitting=bool(key), wanted=seat)
            if peer.is_built_in and key:
                self._room.check_computer(peer, table)
            most = self._context.limits.tables
            if table.code not in self.in_use and len(self.in_use) >= most:
                raise Illegal(f"This host is at its limit of {most} tables.", "limit")
        self.part(peer, now)
        self.add(table)
        self.of[peer] = table
        if not key:
            table.watch(peer, now)
        elif previous := table.sit(peer, key, now, seat, every):
            if previous.is_in_process and previous.is_person:  # whose end would be the referee's
                table.watch(previous, now)
            else:
                del self.of[previous]
                previous.dismiss("removed", "Your seat was taken up from another terminal.")
        if peer.is_built_in:
            self._release_computers(table, now)

    def add(self, table: Table) -> None:
        if table.code not in self.in_use:
            self.in_use[table.code] = table
            self._waiting.left_over.pop(table.code, None)
            self.save(table)
            self._room.table_opened(table)

    def save(self, table: Table) -> None:
        """Keep a table on the network for as long as it waits. A game is in the journal."""
        is_open = self.in_use.get(table.code) is table and self._context.journal.public
        if is_open and not (table.match or table.in_tournament):
            self._saved.add(table)
            self._waiting.save(table.code, table.as_waiting())
        elif table in self._saved:
            self._saved.remove(table)
            self._waiting.remove(table.code)

    def follow_names(self, player: int, old: str, new: str, now: float) -> None:
        """After a renaming or a merge. A table in the journal follows when it is next read."""
        for table in [*self.in_use.values()]:
            table.follow_names(player, old, new, now)
        for each in self._waiting.left_over.values():
            each.names = self._context.players.follow_names(each.seats, each.names)
            each.opener, each.rival = (new if e == old else e for e in (each.opener, each.rival))

    def part(self, peer: Peer, now: float) -> None:
        """Take a peer away from wherever they are."""
        self._room.leave_lobby(peer)
        if table := self.of.pop(peer, None):
            self.guarded(table, lambda now: table.part(peer, now), now)

    def guarded(self, table: Table, action: Callable[[float], None], now: float) -> None:
        """Do something at a table, which is closed if that fails or leaves it deserted."""
        try:
            action(now)
        except StorageError:
            raise
        except Exception:
            self.contain_fault(table)
        else:
            self._release_computers(table, now)
        if table.is_deserted:
            self._close(table)

    def contain_fault(self, table: Table | None) -> None:
        """Drop a table that has failed. Its people come back to what the journal has of it."""
        log.exception("A fault at %s", table or "the lobby")
        if table:
            for peer in [*table.seating.players, *table.seating.watchers.values()]:
                self.of.pop(peer, None)
                peer.seats = []
                peer.dismiss("closing", FAULT)
            self._close(table)

    def _release_computers(self, table: Table, now: float) -> None:
        """In a tournament, they are needed for the next round."""
        for computer in (
            [] if table.in_tournament else table.presence.idle_computers(table.match, now)[:1]
        ):
            computer.dismiss("closing", "Nobody is left to play.")
            self.part(computer, now)  # which goes on to the next

    def _close(self, table: Table) -> None:
        self._context.scheduler.cancel(table)
        if self.in_use.get(table.code) is table:
            del self.in_use[table.code]
            self.save(table)
            self._room.table_closed(table)

    def _peek(self, code: str) -> Found:
        """Enough to tell who may come, at a cost that does not grow with the game."""
        with one_game():
            found: Found = self.in_use.get(code) or self._waiting.left_over.get(code)
            found = found or self._context.journal.latest(code)
            if isinstance(found, Stored | WaitingTable):
                self._context.players.follow_merges(found.seats)
            return found

    def _check_guess(self, peer: Peer, code: str, found: Found) -> None:
        """Only a private table's code can be guessed at."""
        if not peer.is_in_process and (not found or found.private):
            if self._guesses.must_wait(peer.address, now := self._context.scheduler.now):
                raise Illegal(TOO_MANY_GUESSES, "limit")
            if not found:
                self._guesses.count_wrong(peer.address, code, now)
        if not found:
            raise _no_table(code)

    def _new(self, code: str, request: Open) -> Table:
        kind = find_game(request.game)
        options = kind.draw_lots(kind.validate_options(request.options), self._context.rng)
        kind.check_playable(options)
        if request.seats == "all" and not kind.sides:
            raise Illegal(f"{kind.title} cannot be shared at one keyboard.")
        table = Table(self._context, code, kind, options, request.private)
        table.seating.rival = request.rival
        return table


def _seats(found: Found) -> list[StoredSeat]:
    seats = found.seating.stored() if isinstance(found, Table) else found.seats if found else []
    return [seat for seat in seats if not seat.revoked]


def _has(found: Found, key: str) -> bool:
    return any(seat.key == key for seat in _seats(found))


def _own_key(found: Found, peer: Peer, key: str) -> str | None:
    """That of the seat that a peer holds: by its secret, as its player, or as the same computer."""
    if _has(found, key):
        return key
    taken = [e.stored for e in found.seating.seats if e.peer] if isinstance(found, Table) else []
    return next((e.key for e in _seats(found) if is_same_holder(e, peer, e in taken)), None)


def _has_begun(found: Found) -> bool:
    return isinstance(found, Stored) or (isinstance(found, Table) and found.match is not None)


def _levels_brought_by(peer: Peer, seats: list[StoredSeat]) -> list[int]:
    brought = filter(None, (seat.brought_by for seat in seats))
    return [level for player, level in brought if player == peer.player]


def _no_table(code: str) -> Illegal:
    return Illegal(f"There is no table {quoted(code)} here.", "no_table")
