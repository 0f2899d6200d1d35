"""A round's games: opening their tables, seating their players, and letting nobody hold one up."""

from contextlib import suppress
from math import inf

from msgspec.structs import replace

from linkcable.engine.errors import Refusal
from linkcable.engine.game import Outcome
from linkcable.protocol.replies import Said
from linkcable.server.limits import Limits
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job
from linkcable.server.table.registry import Tables
from linkcable.server.table.table import Table
from linkcable.server.tournament.scoring import Pairing, race_half_points
from linkcable.server.tournament.state import State

WARNING = 15
"""Seconds of notice before a player who does not move is retired."""


class RoundGames:
    def __init__(self, state: State, tables: Tables, limits: Limits) -> None:
        self._state, self._tables, self._limits = state, tables, limits
        self._open: dict[str, tuple[Table, Pairing]] = {}
        self._progress: dict[tuple[str, int], tuple[int, float]] = {}
        """For each seat that is awaited: its moves so far, and since when."""
        self._warned: set[tuple[str, int]] = set()
        self._late: set[tuple[str, int]] = set()
        """Seats that earn nothing, even if the game ended before their turn to be retired."""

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
        table.keep_open(True)
        self._open[table.code] = table, pairing

    def seat(self, number: int, peer: Peer, pairings: list[Pairing] | None = None) -> None:
        """Take an entrant to their game, if they have one that is on."""
        for pairing in pairings or [pairing for _, pairing in self._open.values()]:
            if number in pairing.seats and pairing.table in self._open:
                table, _ = self._open[pairing.table]
                if not (self._tables.of.get(peer) is table and peer.seats):
                    with suppress(Refusal):  # the host has removed them from that table
                        self._tables.arrive(peer, table, self._state.entrants[number].seat.key)

    def finished(self, table: Table, outcome: Outcome) -> bool:
        """Score a game. Returns whether it was one of this round's."""
        if table.code not in self._open:
            return False
        _, pairing = self._open.pop(table.code)
        table.keep_open(False)
        seats = range(len(pairing.seats))
        if self._state.races:
            field = max(len(each.seats) for each in self._state.rounds[-1])
            scores = race_half_points([outcome.place(seat) for seat in seats], field)
            assert table.match
            acts = table.match.record.acts
            absent = {act.seat for act in acts if act.kind == "retire" and act.text != "resigned"}
            pairing.half_points = [0 if seat in absent else scores[seat] for seat in seats]
        else:
            pairing.half_points = [outcome.half_points(seat) for seat in seats]
            pairing.forfeit = outcome.termination == "absent"
        for seat in seats:
            if (table.code, seat) in self._late:
                pairing.half_points[seat], pairing.forfeit = 0, not self._state.races
        return True

    def retire(self, number: int, now: float) -> None:
        for table, pairing in list(self._open.values()):
            if number in pairing.seats:
                table.retire([pairing.seats.index(number)], "absent", now)

    def retire_laggards(self, now: float) -> None:
        for table, _ in list(self._open.values()):
            left = {seat: self._time_left(table, seat, now) for seat in table.playing}
            for seat, seconds in left.items():
                self._warn(table, seat, seconds)
            if late := [seat for seat, seconds in left.items() if seconds <= 0]:
                nobody_came = [] if table.seating.players else table.playing
                self._late.update((table.code, seat) for seat in (*late, *nobody_came))
                for seat in late:
                    table.retire(
                        [seat], "time" if table.seating.seats[seat].peer else "absent", now
                    )

    def let_go(self) -> None:
        """The games that are still on no longer count. Their players may finish them."""
        while self._open:
            self._open.popitem()[1][0].keep_open(False)

    def _warn(self, table: Table, seat: int, left: float) -> None:
        """The clock on their screen does not show this limit."""
        key, peer = (table.code, seat), table.seating.seats[seat].peer
        if left > WARNING:
            self._warned.discard(key)
        elif peer and left >= 1 and key not in self._warned:
            self._warned.add(key)
            peer.tell(Said("", f"Move within {round(left)} s, or you forfeit.", True))

    def _time_left(self, table: Table, seat: int, now: float) -> float:
        """A clock limits a player who is there and has begun. This limits everyone else."""
        assert table.match
        moves, game, key = table.match.moves_made[seat], table.match.game, (table.code, seat)
        here = table.seating.seats[seat].peer is not None
        first_move = not moves and game.turn in (seat, None) and not (here and table.match.paused)
        if not first_move and here and (game.has_turns or table.match.paused):
            self._progress.pop(key, None)
            return inf
        if key not in self._progress or self._progress[key][0] != moves:
            self._progress[key] = moves, now
        patience = self._limits.first_move if first_move else self._limits.claim
        return self._progress[key][1] + patience - now
