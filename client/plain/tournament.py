"""Tells how a tournament goes, as lines of text."""

from linkcable.client.app import crosstable, tournament
from linkcable.client.app.client import AnyClient
from linkcable.protocol.replies import Tournament


def table(event: Tournament) -> list[str]:
    lines = []
    for *cells, _, status in crosstable.crosstable(event):
        line = ", ".join(cell or "-" for cell in cells)
        lines.append(f"{line} (removed)" if status == "removed" else line)
    return lines


def news(client: AnyClient, before: Tournament | None, now: float) -> list[str]:
    """What is worth saying since the tournament was as `before`."""
    if not (event := client.room.tournament) or event is before:
        return []
    if before and before.id != event.id:
        before = None
    status, _ = tournament.status(client, now)
    if event.stage == "over":
        changed = before and (before.stage, before.rounds) != (event.stage, event.rounds)
        return [*(table(event) if event.rounds else ()), status] if changed else []
    lines = []
    if not before:
        lines.append(f"{tournament.title(event)}. Others can type: {client.invitation.command}")
        lines.append(f"Or they can open {client.invitation.page} in a browser.")
        if event.stage == "entry" and client.may("run_rounds"):
            lines.append("Type start when everyone has entered.")
        if not event.enters_all and tournament.own_row(client.room) is None:
            lines.append("Type in to enter.")
    known = {each.name for each in before.entrants} if before else set()
    lines += [f"{each.name} is entered." for each in event.entrants if each.name not in known]
    if (me := tournament.own_row(client.room)) is not None and event.entrants[me].forfeited:
        was_told = before and any(
            e.forfeited and e.name == event.entrants[me].name for e in before.entrants
        )
        lines += [] if was_told else [f"{tournament.own_news(client.room)} Type in to come back."]
    playing = tournament.own_row(client.room) in tournament.playing(event)
    if not before or (_phase(before) != _phase(event) and not playing):
        lines.append(status)
    return lines


def _phase(event: Tournament) -> object:
    upcoming = [[event.entrants[seat].name for seat in each.seats] for each in event.upcoming]
    absent = tournament.absentees(event) if event.stage != "entry" else ""
    return event.stage, event.paused, len(event.rounds), upcoming, absent
