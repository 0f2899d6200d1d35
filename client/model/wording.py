"""The sentences and rows that front ends show."""

from typing import Literal

from linkcable.client.endpoint import Hosted, Remote
from linkcable.client.seats import SavedSeat
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.client.visit import Visit
from linkcable.engine.catalog import GAMES, find_game
from linkcable.protocol import replies
from linkcable.protocol.trust import fingerprint

Tone = Literal["", "accent", "strong", "dim", "good", "bad", "ice"]
"""Each front end turns it into a colour."""
Toned = tuple[str, Tone]

LEVEL_NAMES = {1: "beginner", 2: "casual", 3: "steady", 4: "strong", 5: "its very best"}
WAITING = "Waiting for players"
BEST_TIMES = "Best times"
NO_TABLES = "No tables yet."


def listing(table: replies.Listing) -> tuple[str, str, str]:
    """A table in the lobby: its game, its players and its state."""
    title = GAMES[table.game].title if table.game in GAMES else table.game
    state = f"{len(table.players)} of {table.seats} seated" if table.has_room else table.stage
    return f"{title} {table.details}".strip(), ", ".join(table.players), state


def saved_seat(seat: SavedSeat) -> tuple[str, str, str, str]:
    """An unfinished game: when, what, who and where."""
    place = seat.endpoint
    where = "you host" if isinstance(place, Hosted) else "here"
    where = f"at {place.address.short}" if isinstance(place, Remote) else where
    game = find_game(seat.game).caption(seat.options)
    return seat.date[:16], game, ", ".join(seat.players), where


def offer(table: Replica, proposal: replies.Proposal) -> str:
    asks = {"draw": "offers a draw", "takeback": "asks to take a move back"}
    again = f"wants to change to {proposal.game}" if proposal.game else "wants a rematch"
    count = f" {len(proposal.agreed)} are in." if len(proposal.agreed) > 1 else ""
    return f"{table.names[proposal.agreed[0]]} {asks.get(proposal.kind, again)}.{count}"


def trouble(session: Session) -> str:
    playing = session.table and session.table.stage == "playing"
    return f"{session.trouble} Reconnecting{'; every move so far is kept.' if playing else '...'}"


def link(visit: Visit) -> str:
    """The state of the link, in a few words."""
    if visit.session.trouble:
        return "host gone" if visit.session.table and visit.session.table.record else "reconnecting"
    role = "hosting at" if visit.is_host else "linked to"
    return "" if visit.is_local else f"{role} {visit.addresses[0].short}"


def notice(visit: Visit, reply: replies.Reply | None, before: str) -> str:
    """The notice to show after a reply. A refusal is out of date once the turn has passed."""
    table = visit.session.table
    if visit.notices:
        return visit.notices.pop()
    if isinstance(reply, replies.Said) and reply.announced:
        return said(reply)
    if isinstance(reply, replies.Refused):  # but for a move too late, which the result explains
        return before if reply.request == "move" and table and table.record else reply.reason
    passed = isinstance(reply, replies.Event) and table and table.kind.has_turns
    return "" if passed or isinstance(reply, replies.Ended) else before


def read_time(notice: str) -> float:
    """The seconds for which a notice is shown."""
    return 2 + len(notice) / 20


def waiting(visit: Visit, table: Replica, how_to_start: str) -> list[Toned]:
    """What to show over the board until the game starts."""
    return [
        (latest(table.names), "strong"),
        *seating(table, how_to_start),
        ("", ""),
        *invitation(visit),
    ]


def latest(names: list[str]) -> str:
    """The last few to have come."""
    return ("... " if len(names) > 8 else "") + ", ".join(names[-8:])


def seating(table: Replica, how_to_start: str) -> list[Toned]:
    """How things stand at a table that is waiting."""
    seated, seats, owner = len(table.names), table.seating[-1], table.scene.owner
    lines: list[Toned] = [(f"{seated} of {seats} seats taken.", "dim")]
    lines += [(text, "accent") for text in awaited(table)]
    if table.snapshot.private:
        lines.append((f"This table is private. Its code is {table.code}.", ""))
    lines += [(rule, "") for rule in house_rules(table)]
    if owner and seated >= table.seating[0]:
        who = how_to_start if owner == table.snapshot.name else f"{owner} starts"
        lines.append((f"{who} when everyone is here.", "strong"))
    return lines


def awaited(table: Replica) -> list[str]:
    return [f"Waiting for {table.scene.rival} to answer."] if table.scene.rival else []


def invitation(visit: Visit) -> list[Toned]:
    """How others can join. The last line has the command."""
    return [
        ("Others join in any browser at", ""),
        (visit.page, "accent"),
        ("", ""),
        (f"Fingerprint {fingerprint(visit.server.key)}", "dim"),
        (f"Or in a terminal: {visit.invitation}", "strong"),
    ]


def host_key(visit: Visit) -> str:
    return f"The host's fingerprint is {fingerprint(visit.server.key)}."


def player_note(table: Replica, seat: int) -> str:
    """What follows a player's name."""
    player, scored = table.scene.players[seat], any(e.half_points for e in table.scene.players)
    notes = [score(player.half_points)] if scored else []
    if not player.present:
        notes.append("left" if table.record else "away")
    elif not table.view.takes_part(seat) and not table.record:
        notes.append("out")
    elif table.seats == [seat]:
        notes.append("you")
    return f" ({', '.join(notes)})" if notes else ""


def watchers(table: Replica) -> str:
    scene = table.scene
    return f"{scene.watching} watching: {', '.join(scene.watchers)}" if scene.watching else ""


def turn(table: Replica) -> Toned:
    if table.seats == [table.view.turn]:
        return "Your move.", "accent"
    return f"{table.names[table.view.turn or 0]} to move.", ""


def hint(move: str) -> str:
    return f"Try {move}."


def absence(table: Replica) -> str:
    names = " and ".join(table.away)
    if table.scene.claimable and table.seats:
        return f"{names} did not come back. You may claim the game, or leave it for later."
    return f"{names} {'is' if len(table.away) == 1 else 'are'} reconnecting..."


def house_rules(table: Replica) -> list[str]:
    """The switches that are on, for everyone to see before the start."""
    on = (each for each in table.kind.declared if table.options.get(each.name) is True)
    return [each.help for each in on if not each.solo]


def said(line: replies.Said) -> str:
    if line.announced and line.name:
        return f"{line.name} announces: {line.text}"
    return f"<{line.name}> {line.text}" if line.name else line.text


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def score(half_points: int) -> str:
    return f"{half_points / 2:g}"
