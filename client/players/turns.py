"""Plays a session's seat with a function that chooses moves."""

from collections.abc import Callable
from copy import deepcopy
from time import monotonic
from typing import Any

import trio

from linkcable.client.session.replica import Replica
from linkcable.client.session.session import Session
from linkcable.engine.errors import Illegal
from linkcable.engine.game import Choice, Game
from linkcable.protocol.replies import Event, Refused, Reply, Snapshot
from linkcable.protocol.requests import Answer

Bot = Callable[[Any, int, Callable[[], float]], str | Choice]
"""Gets the game's view, its seat, and a function for the share of its thinking time now gone."""
BotFor = Callable[[type[Game]], Bot]
"""A table can change its game."""

MOVES_AHEAD = 25
"""A bot on a clock spends no more than this fraction of its time on a move."""
MOST_REFUSALS = 3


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
