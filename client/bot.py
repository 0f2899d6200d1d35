"""Write a player in Python. The built-in computer players run on this too.

A bot is a function of (view, seat, spent) that returns a move; docs/bots.md has an example.
"""

from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from copy import deepcopy
from secrets import token_hex
from time import monotonic
from typing import Any

import trio

from linkcable.client.identity import identity_in
from linkcable.client.profile import data_folder
from linkcable.client.session.link import Dialer
from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Choice, Game
from linkcable.engine.options import Value
from linkcable.engine.record import Record
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Ended, Entered, Event, Refused, Reply, Snapshot
from linkcable.protocol.requests import Answer, Browse, Enter, Open, Sit

Bot = Callable[[Any, int, Callable[[], float]], str | Choice]
"""Gets the game's view, its seat, and a function for the share of its thinking time now gone."""
BotFor = Callable[[type[Game]], Bot]
"""A table can change its game."""

MOVES_AHEAD = 25
"""A bot on a clock spends no more than this fraction of its time on a move."""
MOST_REFUSALS = 3


def play(
    bot: Bot,
    game: str,
    address: str = "127.0.0.1",
    *,
    name: str = "Bot",
    options: Mapping[str, Value] | None = None,
    table: str | None = None,
    password: str = "",
    seconds: float = 1.0,
) -> Record:
    """Play one game, or all of a tournament that is on, and return the last record.

    The bot sits at `table`, or else at a table of `game` that has room, or else opens one with
    `options`. It reconnects by itself. Raises Refusal if it cannot sit or keeps making bad moves.
    """
    kind, secret = find_game(game), token_hex(16)
    chosen = kind.choose_options(options or {})

    async def main() -> Record:
        dial = Dialer(Address.read(address))
        async with AsyncExitStack() as stack:
            identity = stack.enter_context(identity_in(data_folder(), await dial.learn_key(), name))
            session = await stack.enter_async_context(
                open_session(dial, name, password, identity=identity, computer=True)
            )
            await session.go(Browse())
            async with background() as nursery:
                nursery.start_soon(take_turns, session, lambda _: bot, seconds)
                shown = session.tournament
                if shown and shown.stage != "over" and shown.game == kind.name and not table:
                    return await _play_tournament(session, secret)
                free = (e for e in session.lobby.values() if e.has_room and e.game == kind.name)
                code = table or next((each.table for each in free), None)
                await session.go(Sit(code, secret) if code else Open(game, chosen, secret))
                await session.until(lambda: not session.table or session.table.record)
            if not (session.table and session.table.record):
                raise Illegal("The table has closed.")
            return session.table.record

    return trio.run(main)


async def _play_tournament(session: Session, secret: str) -> Record:
    def listen(reply: Reply | None) -> None:
        if isinstance(reply, Ended | Snapshot) and reply.record:
            records.append(reply.record)

    records: list[Record] = []
    session.listeners.append(listen)
    await session.ask(Enter(secret), Entered)
    await session.until(lambda: session.tournament and session.tournament.stage == "over")
    if not records:
        raise Illegal("The tournament ended before this bot had a game.")
    return records[-1]


async def take_turns(session: Session, bot_for: BotFor, seconds: float = 1.0) -> None:
    """Play a session's seat until cancelled. Of all offers, only a draw is declined."""
    refusals: list[str] = []
    answered = 0

    def listen(reply: Reply | None) -> None:
        nonlocal answered
        if isinstance(reply, Event | Snapshot):
            refusals.clear()
        elif isinstance(reply, Refused) and reply.request == "move":
            refusals.append(reply.reason)
        offer = session.table.question if session.table and not session.trouble else None
        if offer and offer.id != answered:
            session.send(Answer(offer.id, offer.kind != "draw"))
        answered = offer.id if offer else 0

    with session.listening(listen):
        listen(None)
        await _keep_moving(session, bot_for, seconds, refusals)


async def _keep_moving(
    session: Session, bot_for: BotFor, seconds: float, refusals: list[str]
) -> None:
    while True:
        if len(refusals) >= MOST_REFUSALS:
            raise Illegal(f"The bot's moves keep being refused: {refusals[-1]}")
        table = session.table
        if not table or session.pending or not table.may_move(trio.current_time()):
            # In a race, a freeze ends with no message.
            racing = table and table.stage == "playing" and not table.kind.has_turns
            with trio.move_on_after(0.05 if racing else float("inf")):
                await session.changed()
            continue
        move = await _choose(table, bot_for(table.kind), seconds)
        if session.table is table and table.may_move(trio.current_time()):
            session.move(move)


async def _choose(table: Replica, bot: Bot, seconds: float) -> str:
    """The bot gets a copy of the view, which holds still while it thinks in its thread."""
    view, seat, began = deepcopy(table.view), table.seats[0], monotonic()
    left = view.time_left(seat, table.at(trio.current_time()))
    allowed = float("inf") if left is None else max(left, 1) / 1000 / MOVES_AHEAD
    budget = min(seconds, allowed)
    choice = await trio.to_thread.run_sync(
        bot, view, seat, lambda: (monotonic() - began) / budget, abandon_on_cancel=True
    )
    if isinstance(choice, str):
        return choice
    await trio.sleep(max(0, min(choice.pause, allowed) - (monotonic() - began)))
    return choice.move
