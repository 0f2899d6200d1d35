"""The computer players that a session brings. Each is an ordinary client, with a runner."""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

import trio

from linkcable.client.errors import LinkError
from linkcable.client.player import Player
from linkcable.client.profile.identity import Identity
from linkcable.client.profile.profile import Profile
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.errors import Illegal, Refusal
from linkcable.engine.game import LEVELS
from linkcable.protocol.replies import Entered, Reply
from linkcable.protocol.requests import Enter, Sit

if TYPE_CHECKING:
    from linkcable.client.players.runner import Runner

TOURNAMENT = ""
"""In place of a table's code."""
RETURN_AFTER = 1.0
NOT_GIVEN = "A bot of yours has a seat here. To bring it back, give the same --computer again."


class ComputerPlayers:
    """The computers that one session brings. The referee lets each go when no person needs it."""

    def __init__(
        self,
        session: Session,
        nursery: trio.Nursery,
        places: trio.CapacityLimiter | None = None,
        profile: Profile | None = None,
    ) -> None:
        """The sessions that a host runs share `places`. Half are kept for games under way.

        With no `profile`, only the built-in levels can be brought.
        """
        self._given = profile.players if profile else {}
        self._folder = profile.folder if profile else None
        self._session, self._nursery = session, nursery
        self._places = places or trio.CapacityLimiter(inf)
        self._brought: dict[str, dict[str, int]] = {}
        """For each table, the level of each of our computers there, by its secret."""
        self._starting: tuple[str, dict[str, int]] = ("", {})
        self._running: set[str] = set()
        session.listeners.append(self._listen)

    def at(self, table: str) -> dict[str, int]:
        return self._brought.get(table, {})

    def bring(self, table: str, levels: dict[str, int], *, returning: bool = False) -> None:
        self._check_room(len(levels), share=1 if returning else 0.5)
        self._starting = table, levels
        self._listen(None)

    def enter(self, levels: Sequence[int]) -> None:
        self._check_room(len(levels), share=0.5)
        for level in levels:
            self._nursery.start_soon(self._run, TOURNAMENT, token_hex(16), level)

    def _check_room(self, count: int, share: float) -> None:
        places = self._places
        if count and places.borrowed_tokens + count > (most := share * places.total_tokens):
            limit = f"its limit of {most:g} computer players"
            raise Illegal(f"This host is at {limit}. Try again when one has left.", "limit")

    def _listen(self, reply: Reply | None) -> None:
        table, levels = self._starting
        if levels and _is_at(self._session, table):
            self._starting, self._brought[table] = ("", {}), self.at(table) | levels
            for secret, level in levels.items():
                self._nursery.start_soon(self._run, table, secret, level)

    async def _run(self, table: str, secret: str, level: int) -> None:
        if not (player := Player.built_in(level) if level in LEVELS else self._given.get(level)):
            self._session.remark(NOT_GIVEN)
        elif secret not in self._running:
            self._running.add(secret)
            async with self._places:
                await run_computer(self._session, table, secret, player, self._folder)
            self._running.remove(secret)


def _is_at(session: Session, table: str) -> bool:
    return bool(session.table and session.table.code == table)


async def run_computer(
    session: Session, table: str, secret: str, player: Player, folder: Path | None = None
) -> None:
    """It comes back after a break in its link, for as long as the session is with it."""
    from linkcable.client.players.turns import running

    async with running(player, folder) as runner:
        while True:
            await session.until(lambda: not session.trouble or session.ended)
            if session.ended or not (table == TOURNAMENT or _is_at(session, table)):
                return
            try:
                await _play(session, table, secret, runner)
            except Refusal as refusal:
                if not (isinstance(refusal, LinkError) and refusal.may_pass):
                    return
                await trio.sleep(RETURN_AFTER)
            else:
                return


async def _play(bringer: Session, table: str, secret: str, runner: "Runner") -> None:
    """Raises LinkError as soon as its link fails."""
    from linkcable.client.players.turns import Turns

    hello, player = bringer.hello, runner.player
    async with open_session(
        bringer.dial,
        player.name,
        hello.password,
        identity=Identity(hello.secret, hello.terminal),
        computer=True,
        level=player.level,
    ) as session:

        async def watch_for_the_end() -> None:
            await session.until(lambda: session.trouble or (table == TOURNAMENT and is_over()))
            if session.trouble:
                raise session.trouble
            nursery.cancel_scope.cancel()

        def is_over() -> bool:
            event, is_playing = session.room.tournament, session.table and session.table.in_play
            return bool(event and event.stage == "over" and not is_playing)

        turns, session.room.trusted = Turns(session), bringer.room.trusted
        if table == TOURNAMENT:
            await session.ask(Enter(secret), Entered)
        else:
            await session.go(Sit(table, secret))
        async with background() as nursery:
            nursery.start_soon(watch_for_the_end)
            await turns.take_with_runner(runner, bringer.remark)
