"""What a client knows of the room beyond its own table, kept up to date from the replies."""

from collections import deque
from itertools import chain

from linkcable.client.errors import nonsense
from linkcable.client.session.replica import CHAT_KEPT, Replica
from linkcable.engine.catalog import find_game
from linkcable.protocol import replies
from linkcable.protocol.framing import reply_decoder
from linkcable.protocol.replies import Listing, Reply, Right


class KnownRoom:
    def __init__(self) -> None:
        self.trusted = False
        """Whether the referee is this process's own, so that slow checks on it can be skipped."""
        self.lobby: dict[str, Listing] = {}
        self.unfinished: list[replies.Held] = []
        """Our unfinished games here, as they were when we last came to the lobby."""
        self.missing_computers: list[int] = []
        """The levels of the computers that we entered and that were not running then."""
        self.people: list[replies.Person] = []
        self.rights = replies.Rights(rights=[], protected=[], hosts=[], appointed=[])
        self.challenges: dict[str, Listing] = {}
        """The tables that are kept for us, oldest first."""
        self.tournament: replies.Tournament | None = None
        self.tournament_at = 0.0
        """When the tournament's latest message came. Its countdown runs from then."""
        self.own_name = ""
        self.entered_as = ""
        self.boards: dict[str, Replica] = {}
        """Every public table, once we have sent WatchAll."""
        self.chat: deque[replies.Said] = deque(maxlen=CHAT_KEPT)
        self.notices: deque[str] = deque()
        """Things to tell the person, which the navigator takes away."""

    def may(self, right: Right) -> bool:
        return right in self.rights.rights

    def forget_link(self) -> None:
        """Drop what the referee tells again on each new link, if it still holds."""
        self.boards.clear()
        self.challenges.clear()

    def take(self, reply: Reply, now: float) -> None:
        match reply:
            case replies.Lobby(tables, mine, computers):
                self.lobby = {listing.table: listing for listing in tables}
                self.unfinished = list(mine)
                self.missing_computers = list(computers)
            case replies.Listed(listing):
                self.lobby[listing.table] = listing
            case replies.Unlisted(code):
                self.lobby.pop(code, None)
                self.challenges.pop(code, None)
            case replies.People(people):
                self.people = people
            case replies.Rights():
                self.rights = reply
            case replies.Challenged(listing):
                self.challenges[listing.table] = listing
            case replies.Tournament():
                self._follow_tournament(reply, now)
            case replies.Entered(_, name):
                self.entered_as = name
            case replies.Relayed(code, frames):
                self._follow_board(code, frames, now)

    def _follow_tournament(self, tournament: replies.Tournament, now: float) -> None:
        find_game(tournament.game)
        for pairing in chain(*tournament.rounds, tournament.upcoming):
            scores = pairing.seats if pairing.half_points is None else pairing.half_points
            if max(pairing.seats) >= len(tournament.entrants) or len(scores) != len(pairing.seats):
                raise nonsense()
        if tournament.stage == "round" and not tournament.rounds:
            raise nonsense()
        if any(entrant >= len(tournament.entrants) for entrant in tournament.awaited):
            raise nonsense()
        if self.tournament and self.tournament.id != tournament.id:
            self.entered_as = ""
        self.tournament = tournament
        self.tournament_at = now

    def _follow_board(self, code: str, frames: bytes, now: float) -> None:
        if not frames:
            self.boards.pop(code, None)
        for reply in reply_decoder().feed(frames):
            if isinstance(reply, replies.Snapshot):
                self.boards[code] = Replica(reply, now, trusted=self.trusted)
            elif isinstance(reply, replies.Event | replies.Changed | replies.Ended):
                self.boards[code].take(reply, now)
