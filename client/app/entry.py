"""One person's part in a tournament: when they are entered, and the computers that they bring."""

from collections.abc import Callable, Sequence
from secrets import token_hex

from linkcable.client.app.goals import NewGame, Rounds
from linkcable.client.flows import Flow
from linkcable.client.session.machine import SessionMachine
from linkcable.client.session.replica import Replica
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import Entered, Lobby, Reply, Tournament
from linkcable.protocol.requests import Browse, Enter, OpenTournament
from linkcable.protocol.trust import key_of


class TournamentEntry:
    def __init__(
        self, session: SessionMachine, enter_computers: Callable[[Sequence[int]], None]
    ) -> None:
        self._session, self._enter_computers = session, enter_computers
        hello = session.hello
        self._secret = key_of(f"entry {hello.secret or token_hex(16)} {hello.terminal}")
        """The secret of our seats in every round. A restarted terminal derives the same one."""
        self.has_arrived = False
        self._came_to_play = False
        self._stays_at = ""
        self.brought = 0
        """How many entrants are on their way from this client."""
        self.last_table: Replica | None = None
        """The table of our latest finished game."""
        self._entered = 0
        """The id of the last tournament that we asked to enter."""
        self._heard_of = 0
        session.listeners.append(self._listen)

    @property
    def tournament(self) -> Tournament | None:
        """The one that is on, if any."""
        tournament = self._session.room.tournament
        return tournament if tournament and tournament.stage != "over" else None

    def set_out(self) -> None:
        """Enter nothing on the way to a place, since the way may lead through the lobby."""
        self.has_arrived = False

    def arrive(self, *, to_play: bool, stay: bool = False) -> None:
        """An entrant takes up their place, and is taken to their game if that is on.

        With `stay`, that waits until they leave the table that they have asked for.
        """
        self.has_arrived, self._entered = True, 0
        self._stays_at = self._session.table.code if stay and self._session.table else ""
        self._came_to_play |= to_play
        self._enter_if_due()

    def open(self, game: NewGame, rounds: Rounds) -> Flow[None]:
        options = find_game(game.game).tournament_options(game.options)
        self._came_to_play = plays = game.seats != "none"
        yield from self._session.head_for(Browse())
        request = OpenTournament(game.game, options, *rounds)
        opened = yield from self._session.fetch(request, Tournament)
        if plays and self._entered != opened.id:
            self.enter()
        self.brought = int(plays)
        self.add_computer(*game.computers)

    def enter(self, playing: bool | None = None) -> None:
        """Enter, or sit out. An entrant whose game is on is taken to it."""
        self._session.send(Enter(self._secret, playing))
        self._entered = self.tournament.id if self.tournament else 0

    def withdraw(self) -> Flow[None]:
        if self.tournament and self._own_status(self.tournament) not in (None, "removed"):
            yield from self._session.fetch(Enter(self._secret, playing=False), Entered)

    def add_computer(self, *levels: int) -> None:
        self._enter_computers(levels)
        self.brought += len(levels)

    def _own_status(self, tournament: Tournament) -> str | None:
        return next((e.status for e in tournament.entrants if e.name == self._session.name), None)

    def _enter_if_due(self) -> None:
        """A host's tournament enters whoever came to play, once they are at no other table."""
        session, tournament, table = self._session, self.tournament, self._session.table
        if not (self.has_arrived and tournament) or self._entered == tournament.id:
            return
        status, is_free = self._own_status(tournament), not table or table.snapshot.in_tournament
        if table and not is_free and table.code == self._stays_at:
            return
        is_wanted = tournament.enters_all and self._came_to_play and is_free
        if status != "removed" and (status or is_wanted) and not session.trouble:
            self.enter()

    def _listen(self, reply: Reply | None) -> None:
        session, tournament, table = self._session, self.tournament, self._session.table
        if table and table.record and table.seats and table.snapshot.in_tournament:
            self.last_table = table
        if not tournament or session.trouble or not isinstance(reply, Lobby | Tournament | None):
            return
        is_elsewhere = table and not table.snapshot.in_tournament
        if is_elsewhere and tournament.id != self._heard_of and not self._own_status(tournament):
            session.room.notices.append("A tournament has opened. Go to the lobby to enter it.")
        self._heard_of = tournament.id
        if isinstance(reply, Lobby) and not self.brought:
            self.add_computer(*session.room.missing_computers)
        self._enter_if_due()
