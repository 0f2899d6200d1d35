"""Write a player in Python.

A bot is a function of (view, seat, spent) that returns a move; docs/bots.md has an example.
"""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain
from secrets import token_hex

import trio

from linkcable.client.players.adapter import LOADING, Bot, Loaded
from linkcable.client.players.turns import Turns
from linkcable.client.profile.identity import identity_in
from linkcable.client.profile.profile import data_folder
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.catalog import GAMES, find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.options import Value
from linkcable.engine.record import Record
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Ended, Entered, Reply, Snapshot
from linkcable.protocol.requests import Browse, Enter, Open, PlayAnyone, Sit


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
    if LOADING in os.environ:
        raise Loaded
    kind = find_game(game)
    opening = Open(kind.name, kind.choose_options(options or {}), token_hex(16))

    async def main() -> Record:
        async with connected(Address.read(address), name, password) as session:
            turns = Turns(session, seconds)
            return await visit(session, partial(turns.take_with_function, bot), table, opening)

    return trio.run(main)


@asynccontextmanager
async def connected(address: Address, name: str, password: str) -> AsyncIterator[Session]:
    dial = Dialer(address)
    with identity_in(data_folder(), await dial.learn_key(), name) as identity:
        async with open_session(dial, name, password, identity=identity, computer=True) as session:
            yield session


async def visit(
    session: Session,
    take_turns: Callable[[], Awaitable[None]],
    table: str | None,
    opening: Open | None = None,
) -> Record:
    """With no `opening` to ask for if need be, any game will do."""
    await session.go(Browse())
    secret, games = token_hex(16), [opening.game] if opening else [*GAMES]
    async with background() as nursery:
        nursery.start_soon(take_turns)
        event = session.room.tournament
        if event and event.stage != "over" and event.game in games and not table:
            return await _play_tournament(session, secret)
        own = (held.listing for held in session.room.unfinished if not opening)
        free = (each for each in session.room.lobby.values() if each.has_room)
        code = table or next((e.table for e in chain(own, free) if e.game in games), None)
        await session.go(Sit(code, secret) if code else opening or PlayAnyone(secret))
        await session.until(lambda: not session.table or session.table.record)
    if not (session.table and session.table.record):
        raise Illegal("The table has closed.")
    return session.table.record


async def _play_tournament(session: Session, secret: str) -> Record:
    def listen(reply: Reply | None) -> None:
        if isinstance(reply, Ended | Snapshot) and reply.record:
            records.append(reply.record)

    records: list[Record] = []
    session.listeners.append(listen)
    await session.ask(Enter(secret), Entered)
    await session.until(lambda: session.room.tournament and session.room.tournament.stage == "over")
    if not records:
        raise Illegal("The tournament ended before this bot had a game.")
    return records[-1]
