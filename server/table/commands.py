"""What a player can ask for at a table besides a move: to start, to stop, or to agree something."""

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act
from linkcable.protocol.replies import Said
from linkcable.protocol.requests import Answer, Claim, Offer, Request, Resign, Start
from linkcable.server.peer import Peer
from linkcable.server.scheduler import Job
from linkcable.server.table.table import Table


def obey(table: Table, peer: Peer, request: Request, now: float) -> Job:
    match request:
        case Start():
            _start(table, now)
        case Resign(round):
            _, seat = table.acting(peer, round, now)
            table.retire([seat], "resigned", now)
        case Claim():
            _claim(table, peer, now)
        case Offer():
            _offer(table, peer, request, now)
            yield from _carry_out(table, now)
        case Answer(offer_id, accept):
            table.tick(now)
            offer = table.offers.answer(offer_id, accept, peer.seats, table.match)
            if not accept:
                table.broadcaster.tell(Said("", f"{peer.table_name} declines the {offer.kind}."))
            yield from _carry_out(table, now)


def _start(table: Table, now: float) -> None:
    """Start without waiting for the table to fill, or for everyone to answer a rematch."""
    offer = table.offers.open if table.stage == "over" else None
    if table.match and not offer:
        raise Illegal("The game has already started.")
    if len(offer.agreed if offer else table.seating.seats) < (fewest := table.offers.fewest()):
        raise Illegal(f"The game needs {fewest} players to start.")
    table.offers.clear()
    table.deal(now, offer)


def _claim(table: Table, peer: Peer, now: float) -> None:
    match, seat = table.acting(peer, table.round, now)
    if seat not in match.playing and table.kind.has_turns:  # a racer still awaits the result
        raise Illegal("You are out.")
    if not (overdue := table.presence.overdue(match, now)):
        raise Illegal(f"Nobody has been away for {table.context.limits.claim} s.")
    table.retire(overdue, "absent", now)


def _offer(table: Table, peer: Peer, request: Offer, now: float) -> None:
    if table.in_tournament and request.kind != "draw":
        raise Illegal("A tournament has no takebacks or rematches.")
    if request.kind == "rematch":
        table.offers.propose_rematch(request, peer.seats, table.match)
    else:
        match, _ = table.acting(peer, table.round, now)
        table.offers.propose_in_play(request.kind, peer.seats, match)


def _carry_out(table: Table, now: float) -> Job:
    """The open offer, if everyone has now agreed to it."""
    assert table.match
    if not (offer := table.offers.take_if_agreed(table.match)):
        table.show(now)
    elif offer.kind == "rematch":
        table.deal(now, offer)
    elif offer.kind == "draw":
        table.act(table.match, Act("draw", at=table.match.at(now)), now)
    else:
        yield from table.take_back(table.match, offer.agreed[0])
