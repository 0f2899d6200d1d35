"""Sentences about a table that the full-screen client and the plain one both use."""

from collections.abc import Sequence

from linkcable.client.endpoint import Hosted, Remote
from linkcable.client.profile import SavedSeat
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.engine.catalog import GAMES, find_game
from linkcable.protocol.replies import Listing, Proposal, Said, Standings


def listing(table: Listing) -> tuple[str, str, str]:
    """A table in the lobby: its game, its players and its state."""
    title = GAMES[table.game].title if table.game in GAMES else table.game
    state = f"{len(table.players)} of {table.seats} seated" if table.has_room else table.stage
    return f"{title} {table.details}".strip(), ", ".join(table.players), state


def saved_seat(seat: SavedSeat) -> tuple[str, str, str, str]:
    """An unfinished game: when, what, who and where."""
    kind, route = find_game(seat.game), seat.route
    where = f"at {route.address.short}" if isinstance(route, Remote) else "here"
    game = kind.caption(seat.options)
    return (
        seat.date[:16],
        game,
        ", ".join(seat.players),
        "you host" if isinstance(route, Hosted) else where,
    )


def offer(table: Replica, proposal: Proposal) -> str:
    asks = {"draw": "offers a draw", "takeback": "asks to take a move back"}
    return f"{table.names[proposal.agreed[0]]} {asks.get(proposal.kind, 'wants a rematch')}."


def trouble(session: Session) -> str:
    playing = session.table and session.table.stage == "playing"
    return f"{session.trouble} Reconnecting{'; every move so far is kept.' if playing else '...'}"


def absence(table: Replica) -> str:
    names = " and ".join(table.away)
    if table.scene.claimable and table.seats:
        return f"{names} did not come back. You may claim the game, or leave it for later."
    return f"{names} {'is' if len(table.away) == 1 else 'are'} reconnecting..."


def house_rules(table: Replica) -> list[str]:
    """The switches that are on, for everyone to see before the start."""
    on = (each for each in table.kind.declared if table.options[each.name] is True)
    return [each.help for each in on if not each.solo]


def said(line: Said) -> str:
    return f"<{line.name}> {line.text}" if line.name else line.text


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def score(half_points: int) -> str:
    return f"{half_points / 2:g}"


def standings(found: Standings) -> list[Sequence[str]]:
    """Rows of a table. A row of one cell is a heading."""
    rows: list[Sequence[str]] = []
    if found.results:
        rows.append(("Player", "Game", "Won", "Drawn", "Lost"))
    rows += [(e.name, e.game, str(e.won), str(e.drawn), str(e.lost)) for e in found.results]
    board = None
    for best in found.times:
        if best.board != board:
            rows += [("",), (f"Best times: {(board := best.board)}",)]
        rows.append((best.name, best.date, f"{best.milliseconds / 1000:.1f} s"))
    return rows or [("No results yet. Games at one keyboard do not count.",)]


def best_times(found: Standings, table: Replica) -> list[str]:
    """Those for a table's kind of board."""
    board = table.kind.caption(table.options)
    times = [each for each in found.times if each.board == board]
    return [f"{n}.{e.milliseconds / 1000:6.1f} {e.name}" for n, e in enumerate(times, 1)]
