"""Runs the plain client: finds the table, then reads lines until the user or the game is done."""

from collections.abc import Callable
from math import inf
from typing import TextIO

import trio

from linkcable.client.app import resuming
from linkcable.client.app.actions import Quit
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.goals import Goal, HostGoal, JoinGoal, NewGame
from linkcable.client.app.screen import Context
from linkcable.client.app.screens.room import RoomScreen
from linkcable.client.connect import open_client
from linkcable.client.endpoint import Endpoint, Hosting
from linkcable.client.errors import LinkError
from linkcable.client.plain import commands, tournament
from linkcable.client.plain.narrator import Narrator
from linkcable.client.profile.profile import Profile
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.engine.catalog import DEFAULT_GAME
from linkcable.engine.errors import Illegal

NO_TABLE = "You are not at a table."
LONGEST_LINE = 1000
KEPT = "`linkcable continue` takes the game up again."
QUIET_RACE = 90.0
"""Longer than a race goes on after its winner has finished."""
PODIUM_WITHIN = 7.0
"""Seconds after a tournament's last game by which every guest has been shown its podium."""
SCRIPT_PATIENCE = 60.0
"""Seconds for which a script, with nobody there to stop it, waits for a host that has gone."""


async def run_plain(
    profile: Profile, hosting: Hosting, endpoint: Endpoint, goal: Goal, lines: TextIO, out: TextIO
) -> None:
    async with open_client(profile, hosting, endpoint, goal) as client, background() as nursery:
        navigator = ClientNavigator(Context(TrioServices(nursery)), client)
        await client.session.finish(navigator.arrive(goal))
        if isinstance(goal, HostGoal):
            if not (client.session.table or client.tournament):
                await client.session.finish(client.open(NewGame(DEFAULT_GAME, {})))
            client.room.notices += [] if client.tournament else profile.reminders()
        async with client.session.kept():
            await LineReader(navigator, goal, lines, out).run()


class LineReader:
    def __init__(self, navigator: ClientNavigator, goal: Goal, lines: TextIO, out: TextIO) -> None:
        self._navigator, self._client = navigator, navigator.client
        self._session = navigator.client.session
        self._goal, self._lines = goal, lines
        self._is_piped = not lines.isatty()
        self._narrator = Narrator(navigator, out)
        self._changes = trio.lowlevel.ParkingLot()
        self._is_narrating = False

    async def run(self) -> None:
        self._narrator.say(*self._narrator.fingerprint())
        self._navigator.on_change = self._changed
        self._changed()
        try:
            async with background() as nursery:
                nursery.start_soon(self._watch_link)
                nursery.start_soon(self._end_with_game, nursery.cancel_scope)
                if not await self._read() and self._is_piped:
                    await self._outlast_input()
        finally:
            self._navigator.on_change = lambda: None

    def _changed(self) -> None:
        self._changes.unpark_all()
        if not self._is_narrating:  # narrating a fault is a change too
            self._is_narrating = True
            self._navigator.tick()
            self._narrator.catch_up()
            self._is_narrating = False

    async def _read(self) -> bool:
        """Obey each line. Returns whether the user quit, as opposed to the input running out."""
        while line := await trio.to_thread.run_sync(
            self._lines.readline, LONGEST_LINE, abandon_on_cancel=True
        ):
            if line.strip():
                await self._obey(line)
            if self._navigator.is_finished:
                return True
        return False

    async def _obey(self, line: str) -> None:
        navigator = self._navigator
        if self._is_piped:
            await self._wait_to_obey(line)
        if (printed := self._printout(line)) is not None:
            self._narrator.say(*printed)
        elif not (command := commands.resolve(navigator, line)):
            self._narrator.say(
                "You are in the lobby. Type sit TABLE, watch TABLE, new GAME or help."
            )
        elif command.action.group == "quit" and self._is_piped:
            navigator.take(Quit())  # there is nobody to ask whether they are sure
        elif refusal := commands.obey(navigator, command):
            self._narrator.say(refusal)
        await self._wait(lambda: navigator.is_settled)

    def _printout(self, line: str) -> list[str] | None:
        """The answer to a command that only prints something again."""
        navigator, table, event = (
            self._navigator,
            self._narrator.table,
            self._client.room.tournament,
        )
        match commands.split(line):
            case "help", _:
                return [*filter(None, [navigator.top.help]), *commands.help_lines(navigator)]
            case "board" | "moves" as word, _:
                return (
                    (table.board() if word == "board" else table.moves()) if table else [NO_TABLE]
                )
            case "who", _ if isinstance(navigator.base, RoomScreen):
                here = [f"{each.name}: {each.doing}" for each in navigator.base.people()]
                return [*(table.people() if table else here), *self._narrator.fingerprint()]
            case "tournament", "":
                return tournament.table(event) if event else ["There is no tournament here."]
        return None

    # Scripts

    async def _wait_to_obey(self, line: str) -> None:
        """A script that came early waits for a table, but it cannot choose among several."""
        goal, client = self._goal, self._client

        def needs_table() -> bool:
            is_known = self._printout(line) is not None or commands.resolve(self._navigator, line)
            return not (is_known or self._session.table or client.tournament)

        while isinstance(goal, JoinGoal) and needs_table():
            await self._until(
                lambda: resuming.choices(client, watch=goal.watch) or not needs_table()
            )
            if needs_table():
                if len(resuming.choices(client, watch=goal.watch)) > 1:
                    raise Illegal("There are several tables here: choose one with --table.")
                self._navigator.take(self._navigator.arrive(goal))
                await self._until(lambda: self._navigator.is_settled)
        await self._until(lambda: self._is_ready(line))

    def _is_ready(self, line: str) -> bool:
        session, table = self._session, self._session.table
        if session.pending or session.trouble:
            return False
        if commands.split(line)[0] in commands.OWN:
            return True
        command = commands.resolve(self._navigator, line)
        needs_game = not command or command.action.id in ("move", "resign")
        if self._client.tournament and needs_game and not (table and table.in_play):
            return False
        return not command or command.action.ready or bool(table and not table.seats)

    def _is_our_move(self) -> bool:
        return bool(self._session.table and self._session.table.seats) and self._is_ready("move")

    async def _outlast_input(self) -> None:
        """Stay for the rest of the game, unless it would wait for our move for ever."""
        if not self._session.table:
            await self._wait_to_obey("move")
        while self._client.tournament:  # which goes on, so give each game up and see it to its end
            await self._until(self._is_our_move)
            await self._obey("resign")
        while True:
            await self._until(lambda: not self._session.table or self._is_our_move())
            if not (table := self._session.table):
                return
            # Nobody waits for a racer, so the race goes on for as long as anyone else is moving.
            racing, heard = not table.kind.has_turns and len(table.names) > 1, table.heard
            await trio.sleep(QUIET_RACE if racing else 0)
            if table.heard == heard:
                raise Illegal(f"The input ended before the game did. {KEPT}")

    async def _end_with_game(self, scope: trio.CancelScope) -> None:
        """A script ends with its game. So does the host of a tournament, with that."""
        client, session = self._client, self._session
        await self._wait(
            lambda: client.tournament or (self._is_piped and session.table and session.table.record)
        )
        await self._wait(lambda: not client.tournament)
        others_play = {"playing", "waiting"} & {*client.server.guests()}
        if self._is_piped or (isinstance(self._goal, HostGoal) and not others_play):
            if client.is_hosting and client.room.tournament:
                await trio.sleep(PODIUM_WITHIN)
            scope.cancel()

    async def _watch_link(self) -> None:
        session = self._session
        while True:
            await self._wait(lambda: session.trouble)
            playing = self._client.tournament or (
                session.table and session.table.stage == "playing"
            )
            patience = SCRIPT_PATIENCE if playing else 2
            with trio.move_on_after(patience if self._is_piped else inf) as waiting:
                await self._wait(lambda: not session.trouble)
            if waiting.cancelled_caught:
                kept = "; your seat is kept" if playing else ""
                raise LinkError(f"The host did not come back. Join again when it does{kept}.")

    async def _wait(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changes.park()

    async def _until(self, condition: Callable[[], object]) -> None:
        """Also wait for what time alone brings about, such as a thaw, but not for someone gone."""
        all_here = trio.current_time()
        while not condition():
            table = self._session.table
            if not (table and table.in_play and table.away and table.kind.has_turns):
                all_here = trio.current_time()
            elif not table.snapshot.in_tournament and (
                table.scene.claimable or trio.current_time() > all_here + 2 * SCRIPT_PATIENCE
            ):
                raise Illegal(f"{' and '.join(table.away)} did not come back. {KEPT}")
            with trio.move_on_after(0.1):
                await self._changes.park()
