"""Draws, takebacks and rematches: offered by one player, and done when all the others agree."""

from collections.abc import Collection
from random import Random

from linkcable.engine.errors import Illegal
from linkcable.protocol.replies import Proposal
from linkcable.protocol.requests import OfferKind


class Offers:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.open: Proposal | None = None
        self._declined: set[tuple[OfferKind, int]] = set()
        """What each seat has offered in vain since the last move."""

    def propose(self, kind: OfferKind, seat: int) -> Proposal:
        # Two players who both want a draw or a rematch agree. Two takebacks undo different moves.
        if not (self.open and self.open.kind == kind != "takeback"):
            if (kind, seat) in self._declined:
                raise Illegal(f"Your {kind} was declined. You can ask again after the next move.")
            # A count would start again with the referee, and an old answer could fit a new offer.
            self.open = Proposal(self._rng.randrange(1, 2**48), kind, [])
        return self.open

    def find(self, offer_id: int) -> Proposal:
        """An answer names its offer, so that it can never accept another one put in its place."""
        if not self.open or self.open.id != offer_id:
            raise Illegal("That offer is no longer open.", "stale")
        return self.open

    def agree(self, offer: Proposal, seats: list[int], voters: Collection[int]) -> bool:
        """Returns whether all have now agreed, which closes the offer."""
        offer.agreed += [seat for seat in seats if seat not in offer.agreed]
        if all(voter in offer.agreed for voter in voters):
            self.open = None
        return not self.open

    def decline(self, offer: Proposal, seats: list[int]) -> None:
        self.open = None
        if offer.kind != "rematch" and offer.agreed[0] not in seats:
            self._declined.add((offer.kind, offer.agreed[0]))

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
