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
    me, own_name = tournament.own_row(client.room), client.room.entered_as
    if _is_out(event, own_name) and not (before and _is_out(before, own_name)):
        way_back = " Type in to come back." * event.entrants[me or 0].forfeited
        lines.append(tournament.own_news(client.room) + way_back)
    is_being_paired = event.wait is not None and not event.upcoming
    is_news = before and _phase(before) != _phase(event) and me not in tournament.playing(event)
    if not before or (is_news and not is_being_paired):
        lines.append(status)
    return lines


def _is_out(event: Tournament, name: str) -> bool:
    return any(e.name == name and (e.forfeited or e.status == "removed") for e in event.entrants)


def _phase(event: Tournament) -> object:
    upcoming = [[event.entrants[seat].name for seat in each.seats] for each in event.upcoming]
    absent = tournament.absentees(event) if event.stage != "entry" else ""
    return event.stage, event.paused, len(event.rounds), upcoming, absent
