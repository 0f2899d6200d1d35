"""Nobody loses a game, a point or their entry but by their own act or a documented rule.

It knows the rules from docs/evening.md, and watches only what people do and what they are sent.
"""

from collections import defaultdict
from math import inf

FIRST_MOVE, AWAY = 30, 120
SLACK = 1.5
"""The referee looks once a second."""


class Fairness:
    def __init__(self, world, guests):
        self._world, self._guests = world, guests
        self._awake_at = defaultdict(lambda: -inf)
        """When someone was last awake in each seat, by table."""
        self._acted_at = defaultdict(dict)
        """When each seat of a game last moved, with the game's start under None."""
        self._tried = {}
        """Each game's last move, which counts once it is seen not to have been refused."""
        self._started_at = world.now
        self._back = None
        """Since a restart, and until the organiser goes on: the names that have been awake."""
        self._last = None
        self.requests = []
        """What the referee has been asked since the last look, each with the asker's name."""
        self.removed = set()
        self._has_merged = False

    def restarted(self):
        self._started_at = self._world.now
        self._back = set() if self._last and self._last.stage in ("break", "round") else None

    def observe(self):
        for guest in self._guests:
            session = guest.person and guest.person.session
            # What someone on a slow link has just done may not have reached the referee yet.
            if session and guest.person.link and not guest.person.link.connection.is_asleep:
                if self._back is not None:
                    self._back.add(session.name)
                if table := self._world.referee.tables.of.get(guest.person.link.connection):
                    for seat in guest.person.link.connection.seats:
                        self._awake_at[table.code, seat] = self._world.now

    def hear(self, name, request):
        self.requests.append((name, request))
        action = getattr(request, "action", None)
        if action in ("resume", "start"):
            self._back = None
        if action == "remove" or type(request).__name__ == "Remove":
            self.removed.add(request.name)

    def renamed(self, old, new, *, is_merge):
        """A merge may remove a spare entry, and rearranges the rounds."""
        for names in (self.removed, self._back or set()):
            if old in names:
                names.add(new)
        self.requests = [(new if name == old else name, e) for name, e in self.requests]
        self._has_merged |= is_merge
        for entrant in self._last.entrants if self._last else ():
            entrant.name = new if entrant.name == old else entrant.name

    def began(self, table):
        self._acted_at[table.match.id].setdefault(None, self._world.now)

    def check_act(self, table, act):
        """Called just before the referee applies it."""
        match, now = table.match, self._world.now
        times = self._acted_at[match.id]
        tried, acts, when = self._tried.pop(match.id, (None, 0, 0))
        if tried in match.record.acts[acts : acts + 1]:
            times[tried.seat] = when
        if act.kind == "move":
            self._tried[match.id] = act, len(match.record.acts), now
        is_forfeit = act.kind == "retire" and act.text != "resigned"
        if not (is_forfeit and table.presence.is_supervised):
            return
        names = match.record.players
        losers = match.playing if act.text == "abandoned" else [act.seat]
        is_spare = self._has_merged and table.seating.seats[act.seat].stored.revoked
        if is_spare or names[act.seat] in self.removed:
            return
        people = [names[seat] for seat in match.playing if not names[seat].startswith("CPU")]
        assert self._back is None or self._back >= {*people}, "A forfeit came before all were back."
        for seat in losers:
            allowed = AWAY if match.moves_made[seat] else FIRST_MOVE
            since = max(self._started_at, times.get(None, -inf), times.get(seat, -inf))
            if table.kind.has_turns:
                since = max(since, *times.values())
                if match.moves_made[seat]:
                    since = max(since, self._awake_at[table.code, seat] - SLACK)
            else:
                thaw = match.game.sweepers[seat].lane.thaw
                assert match.paused or act.at >= thaw, f"{names[seat]} forfeited while frozen."
            assert now - since >= allowed - 0.01, f"{names[seat]} had only {now - since:.1f} s."
        if table.kind.has_turns and len(losers) == 1:
            winner = table.seating.seats[seat := 1 - losers[0]]
            was_there = winner.is_awake or self._awake_at[table.code, seat] > -inf
            assert was_there or winner.stored.is_computer, f"{winner.name} won, and never came."

    def check_tournament(self, now):
        """Compare the referee's tournament with how it was at the last look."""
        before, self._last = self._last, now
        requests, self.requests = self.requests, []
        if not before or before.id != now.id:
            self.removed.clear()
            self._back = None
            return
        if self._has_merged:
            self._has_merged = False
            return
        asked = {getattr(request, "action", type(request).__name__) for _, request in requests}
        steppers = {name for name, e in requests if getattr(e, "playing", None) is False}
        rows = {each.name: each for each in now.entrants}
        for was in before.entrants:
            row = rows.get(was.name)
            if was.status in ("in", "away") and not (row and row.status in ("in", "away")):
                has_cause = was.name in steppers | self.removed or (row and row.forfeited)
                assert has_cause, f"{was.name} is no longer in the tournament."
            if row and row.half_points < was.half_points:
                assert asked & {"Correct", "end"}, f"{was.name} has lost points."
        if now.stage == "over" != before.stage:
            assert "end" in asked or len(now.rounds) == now.total_rounds, "It ended by itself."
        if len(now.rounds) > len(before.rounds):
            self._check_round(
                before, now, is_unchanged=not asked & {"Enter", "Correct", "remove", "Remove"}
            )

    def _check_round(self, before, now, is_unchanged):
        played = _names(now, now.rounds[-1])
        field = {each.name for each in before.entrants if each.status in ("in", "away")}
        if is_unchanged and before.stage == "break":
            assert {name for names in played for name in names} == field, "Someone was left out."
            assert played == _names(before, before.upcoming) or not before.upcoming
        assert sum(len(names) == 1 for names in played) <= 1


def _names(tournament, pairings):
    return [[tournament.entrants[seat].name for seat in each.seats] for each in pairings]
