"""Who is away from a game, against whom it may be claimed, and when its time stands still."""

from math import inf

from linkcable.protocol.framing import DEAD_AFTER
from linkcable.server.peer import Peer
from linkcable.server.table.match import Match
from linkcable.server.table.seating import Seat, Seating

CUT_OFF_WITHIN = DEAD_AFTER + 2
"""Links that fail at one moment are all given up within this many seconds."""
REGROUP = 5.0
"""Seconds for which a paused race, or a tournament's game, waits for all its players to be back."""


class Presence:
    def __init__(self, seating: Seating, claim_after: float) -> None:
        self._seating, self._claim_after = seating, claim_after
        self._resume_by = inf
        self.excused_until = -inf
        """Links that drop before then were broken by the referee's own interruption."""
        self.seats_kept_until = -inf
        """Before the game, how long those whom the referee has cut off keep their seats."""
        self.is_supervised = False
        """Whether a tournament deals with those who stay away, so that nobody need claim."""
        self.is_held = False
        """Whether that tournament has stopped the game's time."""

    def interrupted(self, match: Match | None, now: float) -> None:
        self.excused_until = now + CUT_OFF_WITHIN
        self.seats_kept_until = now + self._claim_after
        if match:
            match.note_interruption(now)

    def departed(self, seats: list[Seat], match: Match | None, now: float) -> None:
        cut_off = now < self.excused_until
        for seat in seats:
            seat.away_since, seat.stored.has_left = now, not cut_off
        if match and match.playing and (cut_off or not self._seating.players):
            match.pause(now)
            self._resume_by = inf
            if self._seating.players:
                self.arrived(match, now)

    def arrived(self, match: Match, now: float) -> None:
        if match.paused:
            match.note_interruption(now)
            if self.is_supervised or not match.game.has_turns:
                self._resume_by = min(self._resume_by, now + REGROUP)

    def resume_if_ready(self, match: Match, now: float) -> None:
        if self.is_held:
            self._resume_by = inf
        elif match.paused and (now >= self._resume_by or not self._away(match)):
            match.run(now)
        if not match.paused:
            self._resume_by = inf

    def overdue(self, match: Match, now: float) -> list[int]:
        return [seat for seat, claimable in self._claims(match) if claimable <= now]

    def idle_computers(self, match: Match | None, now: float) -> list[Peer]:
        """The built-in players, unless a person is playing them, or one who brought them watches.

        They wait for someone else who is away, since only who brought them can bring them back.
        """
        seating = self._seating
        if not all(each.is_built_in for each in seating.players):
            return []
        bringers = {each.brought_by[0] if each.brought_by else 0 for each in seating.players}
        claims = self._claims(match) if match else []
        due_back = (seating.seats[seat].stored for seat, claimable in claims if claimable > now)
        awaited = any(not e.is_computer and e.player not in bringers for e in due_back)
        watched = any(each.player in bringers for each in seating.watchers.values())
        return [] if awaited or watched else seating.players

    def next_due(self, match: Match, now: float) -> float:
        claims = (claimable for _, claimable in self._claims(match) if claimable > now)
        return min([match.due(), self._resume_by, *claims])

    def _away(self, match: Match) -> list[int]:
        return [index for index in match.playing if not self._seating.seats[index].peer]

    def _claims(self, match: Match) -> list[tuple[int, float]]:
        """Those who left a running referee, and when the others may claim the game from each."""
        if self.is_supervised:
            return []
        seats = self._seating.seats
        left = (index for index in self._away(match) if seats[index].stored.has_left)
        return [(index, seats[index].away_since + self._claim_after) for index in left]
