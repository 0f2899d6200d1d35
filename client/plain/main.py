"""Runs the plain client: finds the table, then reads lines until the user or the game is done."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TextIO

import trio

from linkcable.client.endpoint import Endpoint
from linkcable.client.goals import Goal, Host, Join, NewGame
from linkcable.client.plain.commands import is_ready, obey, split
from linkcable.client.plain.narrator import Narrator
from linkcable.client.session.machine import LinkError
from linkcable.client.session.replica import Replica
from linkcable.client.tasks import background
from linkcable.client.user import User, open_visit
from linkcable.client.visit import Visit, choices
from linkcable.engine.catalog import DEFAULT_GAME
from linkcable.engine.errors import Illegal, Refusal

LONGEST_LINE = 1000
KEPT = "`linkcable continue` takes the game up again."
QUIET_RACE = 90.0
"""Longer than a race goes on after its winner has finished."""
SCRIPT_PATIENCE = 60.0
"""Seconds for which a script, with nobody there to stop it, waits for a host that has gone."""


async def run_plain(user: User, endpoint: Endpoint, goal: Goal, lines: TextIO, out: TextIO) -> None:
    async with open_visit(user, endpoint, goal) as visit:
        narrator = Narrator(visit, out)
        await visit.arrive(goal)
        if isinstance(goal, Host):
            if not (visit.session.table or visit.tournament):
                await visit.open(NewGame(DEFAULT_GAME, {}))
            visit.notices += user.reminders()
        narrator.introduce()
        client = _Client(visit, narrator, goal, lines, piped=not lines.isatty())
        try:
            await client.run()
        finally:
            narrator.speaking = False


@dataclass
class _Client:
    visit: Visit
    narrator: Narrator
    goal: Goal
    lines: TextIO
    piped: bool

    async def run(self) -> None:
        async with background() as nursery:
            nursery.start_soon(self.watch_link)
            nursery.start_soon(self.end_with_game, nursery.cancel_scope)
            if not await self.read() and self.piped:
                await self.outlast_input()

    async def read(self) -> bool:
        """Obey each line. Returns whether the user quit, as opposed to the input running out."""
        warned = False
        while line := await trio.to_thread.run_sync(
            self.lines.readline, LONGEST_LINE, abandon_on_cancel=True
        ):
            command, rest = split(self.visit, line)
            if not line.strip():
                continue
            if self.piped:
                if command is None:
                    await self._find_table()
                await self._until(partial(is_ready, self.visit, command))
            if command == "quit":
                if self.piped or warned or not self.visit.guests():
                    return True
                self.narrator.say("Others are here. Type quit again to stop hosting them.")
                warned = True
                continue
            try:
                await obey(self.visit, self.narrator, command, rest)
            except Refusal as refusal:
                self.narrator.say(str(refusal))
        return False

    async def outlast_input(self) -> None:
        """Stay for the rest of the game, unless it would wait for our move for ever."""
        session = self.visit.session
        await self._find_table()
        while self.visit.tournament:  # which goes on, so give each game up and see it to its end
            await self._until(lambda: bool(session.table and self._is_our_move(session.table)))
            with suppress(Refusal):
                await obey(self.visit, self.narrator, "resign", "")
        while True:
            await self._until(lambda: not (table := session.table) or self._is_our_move(table))
            if not (table := session.table):
                return
            # Nobody waits for a racer, so the race goes on for as long as anyone else is moving.
            racing, heard = not table.kind.has_turns and len(table.names) > 1, table.heard
            await trio.sleep(QUIET_RACE if racing else 0)
            if table.heard == heard:
                raise Illegal(f"The input ended before the game did. {KEPT}")

    def _is_our_move(self, table: Replica) -> bool:
        return bool(table.seats) and is_ready(self.visit, None)

    async def end_with_game(self, scope: trio.CancelScope) -> None:
        """A script ends with its game. So does the organiser of a tournament, with that."""
        visit, session = self.visit, self.visit.session
        await session.until(
            lambda: visit.tournament or (self.piped and session.table and session.table.record)
        )
        await session.until(lambda: not visit.tournament)
        others_play = {"playing", "waiting"} & {*visit.guests()}
        if self.piped or (isinstance(self.goal, Host) and not others_play):
            scope.cancel()

    async def watch_link(self) -> None:
        session = self.visit.session
        while True:
            await session.until(lambda: session.trouble)
            playing = self.visit.tournament or (session.table and session.table.stage == "playing")
            patience = SCRIPT_PATIENCE if playing else 2
            with trio.move_on_after(patience if self.piped else float("inf")) as waiting:
                await session.until(lambda: not session.trouble)
            if waiting.cancelled_caught:
                kept = "; your seat is kept" if playing else ""
                raise LinkError(f"The host did not come back. Join again when it does{kept}.")

    async def _find_table(self) -> None:
        """A script that came early waits for a table. It cannot choose among several."""
        session, goal = self.visit.session, self.goal
        while not (session.table or self.visit.tournament) and isinstance(goal, Join):
            await session.until(lambda: choices(session, goal.watch) or self.visit.tournament)
            if self.visit.tournament:
                return
            if len(choices(session, goal.watch)) > 1:
                raise Illegal("There are several tables here: choose one with --table.")
            await self.visit.arrive(goal)

    async def _until(self, condition: Callable[[], bool]) -> None:
        """Like Session.until, but also for what time alone brings about, such as a thaw."""
        all_here = trio.current_time()
        while not condition():
            table = self.visit.session.table
            if not (table and table.in_play and table.away and table.kind.has_turns):
                all_here = trio.current_time()
            elif not table.snapshot.event and (
                table.scene.claimable or trio.current_time() > all_here + 2 * SCRIPT_PATIENCE
            ):
                raise Illegal(f"{' and '.join(table.away)} did not come back. {KEPT}")
            with trio.move_on_after(0.1):
                await self.visit.session.changed()
