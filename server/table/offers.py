"""Draws, takebacks and rematches: offered by one player, and done when all the others agree."""

from collections.abc import Collection
from random import Random

from linkcable.engine.errors import Illegal
from linkcable.engine.game import Game
from linkcable.engine.options import Options
from linkcable.protocol.replies import Proposal
from linkcable.protocol.requests import OfferKind

Change = tuple[type[Game], Options]


class Offers:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.open: Proposal | None = None
        self.change: Change | None = None
        """The game that the open rematch is to be of, if it is another."""
        self._declined: set[tuple[OfferKind, int]] = set()
        """What each seat has offered in vain since the last move."""

    def propose(self, kind: OfferKind, seat: int, change: Change | None = None) -> Proposal:
        # Two players who both want a draw or a rematch agree. Two takebacks undo different moves.
        if not (self.open and self.open.kind == kind != "takeback" and change == self.change):
            if (kind, seat) in self._declined:
                raise Illegal(f"Your {kind} was declined. You can ask again after the next move.")
            # A count would start again with the referee, and an old answer could fit a new offer.
            game = change[0].caption(change[1]) if change else ""
            self.open, self.change = (
                Proposal(self._rng.randrange(1, 2**48), kind, [], (), game),
                change,
            )
        return self.open

    def find(self, offer_id: int) -> Proposal:
        """An answer names its offer, so that it can never accept another one put in its place."""
        if not self.open or self.open.id != offer_id:
            raise Illegal("That offer is no longer open.", "stale")
        return self.open

    def agree(self, offer: Proposal, seats: list[int]) -> None:
        offer.agreed += [seat for seat in seats if seat not in offer.agreed]
        offer.declined = [seat for seat in offer.declined if seat not in seats]

    def decline(self, offer: Proposal, seats: list[int], *, others_can_go_on: bool) -> None:
        if others_can_go_on and offer.agreed[0] not in seats:
            offer.agreed = [seat for seat in offer.agreed if seat not in seats]
            offer.declined = [*offer.declined, *seats]
            return
        self.open = None
        if offer.kind != "rematch" and offer.agreed[0] not in seats:
            self._declined.add((offer.kind, offer.agreed[0]))

    def take_if_agreed(self, voters: Collection[int]) -> Proposal | None:
        """The open offer, now closed, if everyone who has a say has answered it."""
        offer = self.open
        if not offer or any(e not in offer.agreed and e not in offer.declined for e in voters):
            return None
        self.open = None
        return offer

    def moved(self, seat: int) -> bool:
        """A move declines an offer, unless it is the mover's own draw. Returns whether it did."""
        self._declined.clear()
        if self.open and (self.open.kind == "takeback" or seat not in self.open.agreed):
            self.open = None
            return True
        return False

    def clear(self) -> None:
        self.open = None
        self._declined.clear()
