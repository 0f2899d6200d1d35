"""One person's part in a tournament: when they are entered, and the computers that they bring."""

from collections.abc import Callable, Sequence
from secrets import token_hex

from linkcable.client.goals import NewGame, Rounds
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.engine.catalog import find_game
from linkcable.protocol.replies import Lobby, Reply, Tournament
from linkcable.protocol.requests import Browse, Enter, OpenTournament
from linkcable.protocol.trust import key_of


class TournamentEntry:
    def __init__(self, session: Session, enter_computers: Callable[[Sequence[int]], None]) -> None:
        self._session, self._enter_computers, hello = session, enter_computers, session.hello
        self._secret = key_of(f"entry {hello.secret or token_hex(16)} {hello.terminal}")
        """Of our seats. It is the same after a restart, and so is their file."""
        self.wanted = False
        """Whether the person came to play, and so is entered once they are at no other table."""
        self.brought = 0
        """How many entrants are on their way from this client."""
        self.last_table: Replica | None = None
        """That of our latest finished game."""
        self._entered = self._heard_of = 0
        session.listeners.append(self._listen)

    @property
    def tournament(self) -> Tournament | None:
        """The one that is on, if any."""
        shown = self._session.tournament
        return shown if shown and shown.stage != "over" else None

    async def open(self, game: NewGame, rounds: Rounds) -> None:
        options = find_game(game.game).tournament_options(game.options)
        self.wanted = game.seats != "none"
        await self._session.go(Browse())
        await self._session.ask(OpenTournament(game.game, options, *rounds), Tournament)
        self.brought = int(self.wanted)
        self.add_computer(*game.computers)

    def enter(self, playing: bool | None = None) -> None:
        """Enter, or sit out. An entrant whose game is on is taken to it."""
        self._session.send(Enter(self._secret, playing))
        self._entered = self.tournament.id if self.tournament else 0

    def enter_if_free(self) -> None:
        table, shown = self._session.table, self.tournament
        is_free = not (self._session.trouble or (table and not table.snapshot.event))
        if self.wanted and is_free and shown and self._entered != shown.id:
            self.enter()

    def enter_again(self, *, to_game: bool = False) -> None:
        """Take up the place that the tournament keeps for our name, or with none on, the next.

        With `to_game`, go to our game if it is on, even if we had left it.
        """
        session, entrants = self._session, self.tournament.entrants if self.tournament else []
        mine = any(each.name == session.name and each.status != "removed" for each in entrants)
        self.wanted |= mine or not self.tournament
        if mine and (to_game or not session.entered_as):
            self.enter()

    def add_computer(self, *levels: int) -> None:
        self._enter_computers(levels)
        self.brought += len(levels)

    def _listen(self, reply: Reply | None) -> None:
        session, shown, table = self._session, self.tournament, self._session.table
        if table and table.record and table.seats and table.snapshot.event:
            self.last_table = table
        if not shown or session.trouble or not isinstance(reply, Lobby | Tournament):
            return
        if table and not table.snapshot.event and shown.id != self._heard_of:
            session.notices.append("A tournament has opened. Go to the lobby to enter it.")
        self._heard_of = shown.id
        if isinstance(reply, Lobby) and not self.brought:
            self.add_computer(*session.computers_missing)
        self.enter_if_free()
