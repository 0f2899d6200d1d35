"""The sentences and rows that front ends show."""

from math import ceil

from linkcable.client.app.client import AnyClient, Invitation
from linkcable.client.app.notices import Toned
from linkcable.client.endpoint import Hosted, Remote
from linkcable.client.profile.seats import SavedSeat
from linkcable.client.session.machine import SessionMachine
from linkcable.client.session.replica import Replica
from linkcable.engine.catalog import GAMES, find_game
from linkcable.engine.text import isolated
from linkcable.protocol import replies

WAITING = "Waiting for players"
BEST_TIMES = "Best times"
MOST_NAMED = 4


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
    who, what = table.names[proposal.agreed[0]], asks.get(proposal.kind, again)
    if table.seats == proposal.agreed[:1]:
        who, what = "You", what.replace("s ", " ", 1)
    return f"{who} {what}.{count}"


def challenge(table: replies.Listing) -> str:
    game, players, _ = listing(table)
    return f"{players} challenges you to {game}."


def trouble(session: SessionMachine) -> str:
    playing = session.table and session.table.stage == "playing"
    return f"{session.trouble} Reconnecting{'; every move so far is kept.' if playing else '...'}"


def link(client: AnyClient) -> Toned:
    """The state of the link, in a few words."""
    table = client.session.table
    if client.session.trouble:
        return "host gone" if table and table.record else "reconnecting", "bad"
    role = "hosting at" if client.is_hosting else "linked to"
    return "" if client.is_local else f"{role} {client.addresses[0].short}", "good"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def latest(names: list[str]) -> str:
    """The last few to have come."""
    return ("... " if len(names) > 8 else "") + ", ".join(names[-8:])


def listed(names: list[str]) -> str:
    """As the subject of a sentence. Of many, only the first few are named."""
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def forfeit(table: Replica, now: float) -> Toned | None:
    """Who must move or wake in a tournament's game. A racer is told only of themselves."""
    if table.scene.held and table.stage == "playing":
        awaited = [e.name for e in table.scene.players if e.asleep or not e.present]
        who = listed(awaited) if awaited else "its players"
        return f"The host was interrupted. This game waits for {who}.", "accent"
    clocks = table.forfeits(now)
    if own := [left for seat, left in clocks.items() if seat in table.seats]:
        may_move = table.may_move(now)
        return (f"Your move: {ceil(own[0] / 1000)} s, or you forfeit.", "bad") if may_move else None
    if not (clocks and table.kind.has_turns):
        return None
    seat = max(clocks, key=clocks.__getitem__)
    player = table.scene.players[seat]
    task = "move" if player.present and not player.asleep else "come back"
    return f"{player.name} has {ceil(clocks[seat] / 1000)} s to {task}.", ""


def seating(table: Replica, how_to_start: str) -> list[Toned]:
    """How things stand at a table that is waiting. `how_to_start` is empty if we may not."""
    seated, seats, owner = len(table.names), table.seating[-1], table.scene.owner
    lines: list[Toned] = [(f"{seated} of {seats} seats taken.", "dim")]
    lines += [(text, "accent") for text in awaited(table)]
    if table.snapshot.private:
        lines.append((f"This table is private. Its code is {table.code}.", ""))
    lines += [(rule, "") for rule in house_rules(table)]
    if (owner or how_to_start) and seated >= table.seating[0]:
        who = how_to_start or f"{owner} starts"
        lines.append((f"{who} when everyone is here.", "strong"))
    return lines


def awaited(table: Replica) -> list[str]:
    return [f"Waiting for {table.scene.rival} to answer."] if table.scene.rival else []


def how_to_join(invitation: Invitation) -> list[Toned]:
    """The last line has the command."""
    return [
        ("Others join in any browser at", ""),
        (invitation.page, "accent"),
        ("", ""),
        (f"Fingerprint {invitation.fingerprint}", "dim"),
        (f"Or in a terminal: {invitation.command}", "strong"),
    ]


def host_key(invitation: Invitation) -> str:
    return f"The host's fingerprint is {invitation.fingerprint}."


def player_note(table: Replica, seat: int) -> str:
    """What follows a player's name."""
    player = table.scene.players[seat]
    if not player.present:
        return " (left)" if table.record else " (away)"
    if player.asleep and table.seats != [seat]:
        return " (asleep)"
    if not table.view.takes_part(seat) and len(table.names) > 2 and not table.record:
        return " (out)"
    return " (you)" if table.seats == [seat] else ""


def points_at(table: Replica, seat: int) -> str:
    """Over the table's rematches, once anyone has some."""
    players = table.scene.players
    if not any(each.half_points for each in players):
        return ""
    return "1 pt" if players[seat].half_points == 2 else f"{score(players[seat].half_points)} pts"


def last_move(table: Replica) -> str:
    """With the number that it has in the list of moves."""
    if not table.move_rows:
        return "the start"
    seat, move = max(table.move_rows[-1].items())
    mover = table.kind.sides[seat] if table.kind.sides else table.names[seat]
    return f"move {len(table.move_rows)}, {mover} {move}"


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
    return f"{names} {'is' if len(table.away) == 1 else 'are'} away. The seat is kept."


def house_rules(table: Replica) -> list[str]:
    """The switches that are on, for everyone to see before the start."""
    on = (each for each in table.kind.declared if table.options.get(each.name) is True)
    return [each.help for each in on if not each.solo]


def said(line: replies.Said) -> str:
    if line.announced and line.name:
        return f"{line.name} announces: {isolated(line.text)}"
    return f"<{line.name}> {isolated(line.text)}" if line.name else line.text


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def score(half_points: int) -> str:
    return f"{half_points / 2:g}"
