"""Write a player in Python.

A bot is a function of (view, seat, spent) that returns a move; docs/bots.md has an example.
"""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from secrets import token_hex

import trio

from linkcable.client.players.turns import Bot, take_turns
from linkcable.client.profile.identity import identity_in
from linkcable.client.profile.profile import data_folder
from linkcable.client.session.link import Dialer
from linkcable.client.session.session import Session, open_session
from linkcable.client.tasks import background
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Illegal
from linkcable.engine.options import Value
from linkcable.engine.record import Record
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Ended, Entered, Reply, Snapshot
from linkcable.protocol.requests import Browse, Enter, Open, Sit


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
                tournament = session.room.tournament
                if (
                    tournament
                    and tournament.stage != "over"
                    and tournament.game == kind.name
                    and not table
                ):
                    return await _play_tournament(session, secret)
                free = (
                    e for e in session.room.lobby.values() if e.has_room and e.game == kind.name
                )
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
    await session.until(lambda: session.room.tournament and session.room.tournament.stage == "over")
    if not records:
        raise Illegal("The tournament ended before this bot had a game.")
    return records[-1]
