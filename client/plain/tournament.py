"""Tells how a tournament goes, as lines of text."""

import trio

from linkcable.client.model import crosstable, tournament
from linkcable.client.visit import Visit
from linkcable.protocol.replies import Tournament


def table(shown: Tournament) -> list[str]:
    rows = crosstable.crosstable(shown)
    return [", ".join(cell or "-" for cell in row[1:]) for row in rows]


def news(visit: Visit, before: Tournament | None) -> list[str]:
    """What is worth saying since the tournament was as `before`."""
    if not (shown := visit.session.tournament):
        return []
    if before and before.id != shown.id:
        before = None
    status, _ = tournament.status(visit.session, trio.current_time())
    if shown.stage == "over":
        changed = before and (before.stage, before.rounds) != (shown.stage, shown.rounds)
        return [*(table(shown) if shown.rounds else ()), status] if changed else []
    lines = []
    if not before:
        lines.append(f"{tournament.title(shown)}. Others can type: {visit.invitation}")
        lines.append(f"Or they can open {visit.page} in a browser.")
        if shown.stage == "entry" and visit.is_organiser:
            lines.append("Type start when everyone has entered.")
    known = {each.name for each in before.entrants} if before else set()
    lines += [f"{each.name} is entered." for each in shown.entrants if each.name not in known]
    playing = tournament.own_row(visit.session) in tournament.playing(shown)
    if not before or (_phase(before) != _phase(shown) and not playing):
        lines.append(status)
    return lines


def _phase(shown: Tournament) -> object:
    upcoming = [[shown.entrants[seat].name for seat in each.seats] for each in shown.upcoming]
    return shown.stage, shown.paused, len(shown.rounds), upcoming
