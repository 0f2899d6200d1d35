"""Plays a session's seat, with a function in this process or with a runner."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from copy import deepcopy
from pathlib import Path
from time import monotonic

import trio

from linkcable.client.player import Player
from linkcable.client.players.adapter import Bot, as_choice
from linkcable.client.players.runner import Fault, Runner, log_of, thinking_time
from linkcable.client.players.sight import Sight
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.client.timer import timer
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Choice
from linkcable.protocol.replies import Event, Refused, Reply, Snapshot
from linkcable.protocol.requests import Answer, Resign

Choose = Callable[[Sight, float], Awaitable[Choice]]
"""Gets what its seat has seen, and its seconds to think."""

MOST_REFUSALS = 3
MOST_CRASHES = 3


@asynccontextmanager
async def running(player: Player, folder: Path | None) -> AsyncIterator[Runner]:
    """Its process starts at once, so that no clock need wait for it. `folder` keeps its log."""
    runner = Runner(player, folder and log_of(folder, player.name))
    try:
        with suppress(Fault):  # its first move says so
            await trio.to_thread.run_sync(runner.start)
        yield runner
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(runner.close)


class Turns:
    """Plays a session's seats. Of all offers, only a draw is declined."""

    def __init__(self, session: Session, seconds: float = 1.0) -> None:
        self._session, self._seconds = session, seconds
        self._sight: Sight | None = None
        self._refusals: list[str] = []
        self._answered = 0
        self._last_move = ""
        session.listeners.append(self._listen)
        if table := session.table:
            self._listen(table.snapshot)
            for fact, at in table.facts[len(table.snapshot.facts) :]:
                self._hear(fact, at)

    async def take_with_function(self, bot: Bot) -> None:
        """Until cancelled. It gets a copy of the view, which holds still while it thinks."""

        async def choose(sight: Sight, seconds: float) -> Choice:
            arguments = deepcopy(sight.view), sight.seat, timer(seconds)
            return as_choice(await trio.to_thread.run_sync(bot, *arguments, abandon_on_cancel=True))

        await self._move_until_refused(choose, MOST_REFUSALS)
        raise Illegal(f"The bot's moves keep being refused: {self._refusals[-1]}")

    async def take_with_runner(self, runner: Runner, tell: Callable[[str], None]) -> None:
        """A fault loses that game. A built-in level is tried again, and this returns if in vain."""

        async def choose(sight: Sight, seconds: float) -> Choice:
            question = runner.question(sight, seconds)
            answer = await trio.to_thread.run_sync(
                runner.ask, question, seconds, abandon_on_cancel=True
            )
            return Choice(answer.move, answer.pause)

        session, crashes = self._session, 0
        while crashes < MOST_CRASHES:
            try:
                await self._move_until_refused(choose, 1)
                refused = self._last_move, self._refusals.pop()
                raise await trio.to_thread.run_sync(runner.refused, *refused)
            except Fault as fault:
                for line in (f"{runner.player.name} {fault}", *fault.errors):
                    tell(line)
            if runner.player.is_built_in:
                crashes += 1
            elif (table := session.table) and table.in_play:
                await session.until(lambda: not session.trouble)
                session.send(Resign(table.round))
                await self._until_out(table)
        tell(f"{runner.player.name} keeps crashing. Leave and continue to retry.")

    async def _until_out(self, table: Replica) -> None:
        await self._session.until(lambda: self._session.table is not table or not table.in_play)

    async def _move_until_refused(self, choose: Choose, times: int) -> None:
        session = self._session
        while len(self._refusals) < times:
            table, sight = session.table, self._sight
            if not (table and sight and table.may_move(trio.current_time())) or session.pending:
                # In a race, a freeze ends with no message.
                racing = table and table.stage == "playing" and not table.kind.has_turns
                with trio.move_on_after(0.05 if racing else float("inf")):
                    await session.changed()
                continue
            left, began = (
                table.view.time_left(sight.seat, table.at(trio.current_time())),
                monotonic(),
            )
            move, pause = await choose(sight, thinking_time(self._seconds, left))
            await trio.sleep(max(0, thinking_time(pause, left) - (monotonic() - began)))
            if session.table is table and table.may_move(trio.current_time()):
                session.move(move)
                self._last_move = move
                if not table.kind.has_turns:
                    sight.history.append(move)

    def _listen(self, reply: Reply | None) -> None:
        session, table = self._session, self._session.table
        match reply:
            case Snapshot(seats=[seat, *_]) if table:
                seats = max(len(table.names), table.seating[0])
                self._sight = Sight(reply.game, table.options, seats, seat, table.view)
                for fact, at in reply.facts:
                    self._hear(fact, at)
            case Event(fact, at):
                self._hear(fact, at)
            case Refused("move", reason, code=code) if code != "stale" and table and table.in_play:
                self._refusals.append(reason)
        if isinstance(reply, Snapshot) or (table and getattr(reply, "seat", None) in table.seats):
            self._refusals.clear()
        offer = table.question if table and not session.trouble else None
        if offer and offer.id != self._answered:
            session.send(Answer(offer.id, offer.kind != "draw"))
        self._answered = offer.id if offer else 0

    def _hear(self, fact: object, at: int) -> None:
        if sight := self._sight:
            sight.facts.append((fact, at))
            if isinstance(fact, str):
                sight.history.append(fact)
