"""Draws, takebacks and rematches: offered by one player, and done when all the others agree."""

from random import Random

from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Game
from linkcable.engine.options import Options
from linkcable.protocol.replies import Proposal
from linkcable.protocol.requests import Offer, OfferKind
from linkcable.server.table.match import Match
from linkcable.server.table.seating import Seating

Change = tuple[type[Game], Options]


class Offers:
    def __init__(self, seating: Seating, rng: Random) -> None:
        self._seating, self._rng = seating, rng
        self.open: Proposal | None = None
        self.change: Change | None = None
        """The game that the open rematch is to be of, if it is another."""
        self._declined: dict[tuple[OfferKind, int], int] = {}
        """What each seat has offered in vain, and how many moves had been made by then."""

    def propose_rematch(self, request: Offer, seats: list[int], match: Match | None) -> None:
        if not (match and match.game.outcome and seats):
            raise Illegal("Only the players of a finished game can have a rematch.")
        game = find_game(request.game) if request.game else None
        change = (game, game.choose_options(request.options or {})) if game else None
        if (here := len(self._voters(match))) not in self._sizes(change):
            raise Illegal(f"That game is not for the {here} who are still here.")
        self._propose("rematch", seats, change)

    def propose_in_play(self, kind: OfferKind, seats: list[int], match: Match) -> None:
        if kind not in match.game.offers:
            raise Illegal(f"{match.game.title} has no {kind}s.")
        if set(seats).isdisjoint(match.playing):
            raise Illegal("You are out.")
        if kind == "takeback":
            match.last_move_of(seats)
        agrees = self.open and self.open.kind == kind == "draw"
        if not agrees and self._declined.get((kind, seats[0])) == sum(match.moves_made):
            raise Illegal(f"Your {kind} was declined. You can ask again after the next move.")
        self._propose(kind, seats)

    def answer(self, id: int, accept: bool, seats: list[int], match: Match | None) -> Proposal:
        """An answer names its offer, so that it can never accept another one put in its place."""
        if not (match and (offer := self.open) and offer.id == id):
            raise Illegal("That offer is no longer open.", "stale")
        if set(seats).isdisjoint(self._voters(match)):
            raise Illegal("That offer is not yours to answer.", "forbidden")
        if accept:
            _agree(offer, seats)
        else:
            self.decline(offer, seats, match)
        return offer

    def decline(self, offer: Proposal, seats: list[int], match: Match) -> None:
        """A rematch stays open while enough of the others could still play it."""
        others = set(self._voters(match)) - {*offer.declined, *seats}
        if offer.agreed[0] in seats:
            self.open = None
        elif offer.kind != "rematch":
            self.open = None
            self._declined[offer.kind, offer.agreed[0]] = sum(match.moves_made)
        elif len(others) in self._sizes(self.change):
            offer.agreed = [seat for seat in offer.agreed if seat not in seats]
            offer.declined = [*offer.declined, *seats]
        else:
            self.open = None

    def declined(self) -> list[tuple[OfferKind, int, int]]:
        return [(kind, seat, moves) for (kind, seat), moves in self._declined.items()]

    def is_rematch_by(self, seats: list[int]) -> bool:
        """Whoever proposes a rematch may start it without those who do not answer."""
        return bool(self.open and self.open.kind == "rematch" and self.open.agreed[0] in seats)

    def fewest(self) -> int:
        """How many players the next game needs."""
        return self._sizes(self.change if self.open else None)[0]

    def take_if_agreed(self, match: Match) -> Proposal | None:
        """The open offer, now closed, if everyone who has a say has answered it."""
        offer = self.open
        if not offer or set(self._voters(match)) - {*offer.agreed, *offer.declined}:
            return None
        self.open = None
        return offer

    def lapses(self, mover: int) -> bool:
        """A move declines an offer, unless it is the mover's own draw. Returns whether it did."""
        if self.open and (self.open.kind == "takeback" or mover not in self.open.agreed):
            self.open = None
        return not self.open

    def clear(self) -> None:
        self.open = None
        self._declined.clear()

    def _propose(self, kind: OfferKind, seats: list[int], change: Change | None = None) -> None:
        # Two players who both want a draw or a rematch agree. Two takebacks undo different moves.
        if not (self.open and self.open.kind == kind != "takeback" and change == self.change):
            # A count would start again with the referee, and an old answer could fit a new offer.
            id, game = self._rng.randrange(1, 2**48), change[0].caption(change[1]) if change else ""
            self.open, self.change = Proposal(id, kind, [], (), game), change
        _agree(self.open, seats)

    def _voters(self, match: Match) -> list[int]:
        return match.playing or [seat for peer in self._seating.players for seat in peer.seats]

    def _sizes(self, change: Change | None) -> range:
        return change[0].seating(change[1]) if change else self._seating.sizes


def _agree(offer: Proposal, seats: list[int]) -> None:
    offer.agreed += [seat for seat in seats if seat not in offer.agreed]
    offer.declined = [seat for seat in offer.declined if seat not in seats]
