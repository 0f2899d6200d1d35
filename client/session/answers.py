"""Which reply answers which request."""

from collections.abc import Callable
from typing import NamedTuple

from linkcable.client.flows import Pending
from linkcable.engine.errors import Illegal, Refusal
from linkcable.protocol import replies, requests
from linkcable.protocol.codes import code_of, read_code
from linkcable.protocol.replies import Lobby, Reply, Snapshot
from linkcable.protocol.requests import Browse, Open, PlayAnyone, Request, Sit, Watch

Place = Browse | Open | PlayAnyone | Sit | Watch

ANSWERS: dict[type[Request], tuple[type[Reply], ...]] = {
    requests.Start: (Snapshot,),
    requests.Resign: (replies.Event,),
    requests.Claim: (replies.Event,),
    requests.Offer: (replies.Changed, replies.Event, Snapshot),
    requests.Answer: (replies.Changed, replies.Event, Snapshot),
    requests.Say: (replies.Said,),
    requests.Announce: (replies.Said,),
    requests.Release: (replies.Said,),
    requests.Appoint: (replies.Said,),
    requests.Moderate: (replies.Said,),
    requests.Rename: (replies.Said,),
    requests.Merge: (replies.Said,),
    requests.ClaimName: (replies.Said,),
    requests.Settle: (replies.Said,),
    requests.OpenTournament: (replies.Tournament,),
    requests.Enter: (replies.Entered,),
    requests.Organise: (replies.Tournament,),
    requests.Correct: (replies.Tournament,),
    requests.GetStandings: (replies.Standings,),
    requests.GetHistory: (replies.History,),
    requests.GetRecord: (replies.Found,),
}
"""The others are answered only if they are refused."""


class _Awaited(NamedTuple):
    request: str
    fits: Callable[[Reply], bool]
    answer: Pending[Reply]


class Answers:
    """The requests whose answers someone waits for, oldest first."""

    def __init__(self) -> None:
        self._awaited: list[_Awaited] = []
        self.latest: Reply | None = None
        """The last reply that was taken as an answer."""

    def expect(self, request: Request, fits: Callable[[Reply], bool]) -> Pending[Reply]:
        answer = Pending[Reply]()
        self._awaited.append(_Awaited(type(request).__name__.lower(), fits, answer))
        return answer

    def take(self, reply: Reply) -> None:
        for awaited in self._awaited:
            if isinstance(reply, replies.Refused) and reply.request == awaited.request:
                refusal = Illegal(reply.reason)
                refusal.code = reply.code
                awaited.answer.fail(refusal)
            elif awaited.fits(reply):
                awaited.answer.resolve(reply)
            else:
                continue
            self._awaited.remove(awaited)
            self.latest = reply
            return

    def fail_all(self, error: Refusal) -> None:
        while self._awaited:
            self._awaited.pop().answer.fail(error)


def arrives(reply: Reply, place: Place) -> bool:
    """The table that we are leaving may send a snapshot of its own just before the answer."""
    match place, reply:
        case Open(secret=secret), Snapshot(table):
            return table == code_of(secret)
        case PlayAnyone(), Snapshot(seats=seats, record=None):
            return bool(seats)
        case Sit(code) | Watch(code), Snapshot(table, seats=seats):
            return table == read_code(code) and bool(seats) == isinstance(place, Sit)
    return isinstance(place, Browse) and isinstance(reply, Lobby)
