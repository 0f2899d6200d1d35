"""One person's part in a tournament: when they are entered, and the computers that they bring."""

from collections.abc import Callable, Sequence
from secrets import token_hex

from linkcable.client.app.goals import NewGame, Rounds
from linkcable.client.flows import Flow
from linkcable.client.session.machine import SessionMachine
from linkcable.client.session.replica import Replica
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import Lobby, Reply, Tournament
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
        self.wanted = False
        """Whether the person came to play, and so is entered once they are at no other table."""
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

    def open(self, game: NewGame, rounds: Rounds) -> Flow[None]:
        options = find_game(game.game).tournament_options(game.options)
        self.wanted = game.seats != "none"
        yield from self._session.head_for(Browse())
        yield from self._session.fetch(OpenTournament(game.game, options, *rounds), Tournament)
        self.brought = int(self.wanted)
        self.add_computer(*game.computers)

    def enter(self, playing: bool | None = None) -> None:
        """Enter, or sit out. An entrant whose game is on is taken to it."""
        self._session.send(Enter(self._secret, playing))
        self._entered = self.tournament.id if self.tournament else 0

    def enter_if_free(self) -> None:
        table, tournament = self._session.table, self.tournament
        is_free = not (self._session.trouble or (table and not table.snapshot.in_tournament))
        if self.wanted and is_free and tournament and self._entered != tournament.id:
            self.enter()

    def enter_again(self, *, to_game: bool = False) -> None:
        """Take up the place that the tournament keeps for our name, or with none on, the next.

        With `to_game`, go to our game if it is on, even if we had left it.
        """
        session, entrants = self._session, self.tournament.entrants if self.tournament else []
        mine = any(each.name == session.name and each.status != "removed" for each in entrants)
        self.wanted |= mine or not self.tournament
        if mine and (to_game or not session.room.entered_as):
            self.enter()

    def add_computer(self, *levels: int) -> None:
        self._enter_computers(levels)
        self.brought += len(levels)

    def _listen(self, reply: Reply | None) -> None:
        session, tournament, table = self._session, self.tournament, self._session.table
        if table and table.record and table.seats and table.snapshot.in_tournament:
            self.last_table = table
        if not tournament or session.trouble or not isinstance(reply, Lobby | Tournament):
            return
        if (
            table
            and not table.snapshot.in_tournament
            and tournament.id != self._heard_of
            and not session.room.entered_as
        ):
            session.room.notices.append("A tournament has opened. Go to the lobby to enter it.")
        self._heard_of = tournament.id
        if isinstance(reply, Lobby) and not self.brought:
            self.add_computer(*session.room.missing_computers)
        self.enter_if_free()
