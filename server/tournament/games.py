"""A round's games: opening their tables, seating their players, holding them, and scoring them."""

from contextlib import suppress

from msgspec.structs import replace

from linkcable.engine.errors import Refusal
from linkcable.server.scheduler import Job
from linkcable.server.table.match import Match
from linkcable.server.table.registry import Tables
from linkcable.server.table.table import Table
from linkcable.server.tournament.entries import Entries
from linkcable.server.tournament.scoring import Pairing, race_half_points
from linkcable.server.tournament.state import State


class RoundGames:
    def __init__(self, state: State, entries: Entries, tables: Tables) -> None:
        self._state, self._entries, self._tables = state, entries, tables
        self.cut_off: set[int] = set()
        """The entrants who have not been awake since the referee was interrupted."""

    def is_open(self, pairing: Pairing) -> bool:
        return self._table(pairing) is not None

    def open(self, pairing: Pairing) -> Job:
        """Its table from the journal or, if the referee stopped before the deal, a new one."""
        state, tables = self._state, self._tables
        try:
            tables.add(table := (yield from tables.load(pairing.table)))
        except Refusal:
            seats = [(e.name, replace(e.seat)) for e in (state.entrants[n] for n in pairing.seats)]
            options = state.options | {"players": len(seats)} if state.races else state.options
            event = f"Round {len(state.rounds)} of {state.total_rounds}"
            table = tables.reserve(pairing.table, state.game, options, seats, event)
        if state.stage == "round":
            table.supervise(table.context.scheduler.now, held=self._must_wait(pairing, table))
            for number in pairing.seats:
                self._seat(number, table)

    def seat(self, number: int) -> None:
        """Take an entrant to their game, if they have one that is on."""
        for pairing in self._state.unfinished:
            if number in pairing.seats and (table := self._table(pairing)):
                self._seat(number, table)

    def awaited(self) -> set[int]:
        """Those who were cut off, and have a game that is on or that is still to be paired."""
        awaited = set(self._state.field) if self._state.stage == "break" else set()
        for pairing in self._state.unfinished:
            awaited.update(self._still_in(pairing, self._table(pairing)))
        return awaited & self.cut_off

    def update(self, now: float) -> None:
        """Hold the games of those who are cut off, and retire those who have been removed."""
        for pairing in self._state.unfinished:
            if not (table := self._table(pairing)):
                continue
            if (held := self._must_wait(pairing, table)) != table.presence.is_held:
                table.supervise(now, held=held)
                for number in () if held else self._still_in(pairing, table):
                    self._seat(number, table)  # whoever left it meanwhile would now forfeit
            entrants = [self._state.entrants[number] for number in pairing.seats]
            if removed := [seat for seat in table.playing if entrants[seat].status == "removed"]:
                table.unseat(removed, now)

    def score(self, pairing: Pairing, match: Match) -> list[int]:
        """Also marks a forfeit. Whoever forfeited without moving sits out from now on."""
        outcome, seats = match.record.outcome, range(len(pairing.seats))
        assert outcome
        for seat in match.forfeited:
            if not match.moves_made[seat]:
                self._entries.sit_out_for_forfeit(pairing.seats[seat])
        if not self._state.races:
            pairing.forfeit = bool(match.forfeited) and not all(match.moves_made)
            return [outcome.half_points(seat) for seat in seats]
        field = max(len(each.seats) for each in self._state.rounds[-1])
        scores = race_half_points([outcome.place(seat) for seat in seats], field)
        return [0 if seat in match.forfeited else scores[seat] for seat in seats]

    def has_moved(self, pairing: Pairing, number: int) -> bool:
        table = self._table(pairing)
        return bool(table and table.match and table.match.moves_made[pairing.seats.index(number)])

    def restart_clocks(self, number: int, now: float) -> None:
        """Those of the forfeits at an entrant's table."""
        for pairing in self._state.unfinished:
            if number in pairing.seats and (table := self._table(pairing)):
                table.supervise(now, held=table.presence.is_held)

    def let_go(self, now: float) -> None:
        """The games that are still on no longer count. Their players may finish them."""
        for table in filter(None, map(self._table, self._state.unfinished)):
            table.stop_supervising(now)

    def _table(self, pairing: Pairing) -> Table | None:
        table = self._tables.in_use.get(pairing.table)
        return table if table and table.presence.is_supervised else None

    def _still_in(self, pairing: Pairing, table: Table | None) -> list[int]:
        return [pairing.seats[n] for n in table.playing] if table and table.match else pairing.seats

    def _must_wait(self, pairing: Pairing, table: Table) -> bool:
        return not self.cut_off.isdisjoint(self._still_in(pairing, table))

    def _seat(self, number: int, table: Table) -> None:
        peer, entrant = self._entries.peers.get(number), self._state.entrants[number]
        if peer and not (self._tables.of.get(peer) is table and peer.seats):
            with suppress(Refusal):  # they have been removed from that table
                self._tables.arrive(peer, table, entrant.seat.key)
