"""Draws, takebacks and rematches: offered by one player, and done when all the others agree."""

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Act
from linkcable.protocol.replies import Proposal, Said
from linkcable.protocol.requests import OfferKind
from linkcable.server.peer import Peer, tell_all
from linkcable.server.table.table import Table


def propose(table: Table, member: Peer, kind: OfferKind, now: float) -> None:
    if kind == "rematch":
        if table.stage != "over" or not member.seats:
            raise Illegal("Only the players of a finished game can have a rematch.")
        if len(_voters(table)) not in table.seating:
            raise Illegal("Too few players are still here for a rematch.")
    else:
        match, seat = table.acting(member, table.round, now)
        if kind not in table.kind.offers:
            raise Illegal(f"{table.kind.title} has no {kind}s.")
        if seat not in match.game.playing:
            raise Illegal("You are out.")
        if kind == "takeback":
            match.since_last_move(member.seats)
    # Two players who both want a draw or a rematch agree. Two takebacks undo different moves.
    if not (table.offer and table.offer.kind == kind != "takeback"):
        table.offers_made += 1
        table.offer = Proposal(table.round << 20 | table.offers_made, kind, [])
    _agree(table, table.offer, member, now)


def answer(table: Table, member: Peer, offer_id: int, accept: bool, now: float) -> None:
    """An answer names its offer, so that it can never accept another one put in its place."""
    table.tick(now)
    offer = table.offer
    if not offer or offer.id != offer_id:
        raise Illegal("That offer is no longer open.")
    if not _voters(table).intersection(member.seats):
        raise Illegal("That offer is not yours to answer.")
    if accept:
        _agree(table, offer, member, now)
    else:
        table.offer = None
        tell_all(table.roster.everyone(), Said("", f"{member.name} declines the {offer.kind}."))
        table.broadcaster.show_scene(now)


def _voters(table: Table) -> set[int]:
    return set(table.playing or (seat for each in table.roster.players for seat in each.seats))


def _agree(table: Table, offer: Proposal, member: Peer, now: float) -> None:
    offer.agreed += [seat for seat in member.seats if seat not in offer.agreed]
    if not _voters(table) <= set(offer.agreed):
        table.broadcaster.show_scene(now)
        return
    assert table.match
    table.offer = None
    if offer.kind == "rematch":
        table.deal(now)
        table.broadcaster.show_any_change(now)  # a slow deal must not leave the offer standing
    elif offer.kind == "draw":
        table.act(Act("draw", at=table.match.at(now)), now)
    else:
        roster = table.roster
        asker = roster.seats[offer.agreed[0]].key
        table.take_back([n for n, seat in enumerate(roster.seats) if seat.key == asker], now)
