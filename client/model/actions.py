"""The things that a person can do. A front end maps their ids to keys, commands or buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple

import trio

from linkcable.client.goals import NewGame
from linkcable.client.session.replica import Replica
from linkcable.client.visit import Visit
from linkcable.engine.errors import Illegal
from linkcable.engine.review import can_review
from linkcable.protocol.requests import (
    Announce,
    Answer,
    Claim,
    Offer,
    Release,
    Remove,
    Request,
    Resign,
    Say,
    Start,
)

HINT_SECONDS = 0.5

Send = Callable[[Request], object]


def _unsupported() -> None:
    raise Illegal("That cannot be done here.")


class Action(NamedTuple):
    id: str
    label: str
    run: Callable[..., object] = _unsupported
    """May return an awaitable. Left out where each front end has a screen or a file of its own."""
    offered: bool = True
    """Whether to show it now. If it is run regardless, it is refused with the reason."""
    ready: bool = True
    """False while a script that asks for it should wait."""
    asks: str = ""
    """The label of the text that `run` takes, if it takes one."""


def find(actions: Sequence[Action], id: str) -> Action:
    return next(each for each in actions if each.id == id)


def chat_actions(visit: Visit, send: Send) -> list[Action]:
    """What can be done about other people, from any screen."""
    session, company = visit.session, not visit.is_local
    challenged = session.challenge is not None
    freeing = "The name to free for whoever next asks for it"
    return [
        Action("take_up", "accept", partial(visit.answer_challenge, True), challenged, challenged),
        Action(
            "turn_down", "decline", partial(visit.answer_challenge, False), challenged, challenged
        ),
        Action("say", "chat", lambda text: send(Say(text)), company, asks="Say"),
        Action("who", "who", offered=company),
        Action(
            "announce",
            "announce",
            lambda text: send(Announce(text)),
            visit.is_organiser,
            asks="To every screen",
        ),
        Action("remove", "remove", lambda name: send(Remove(name)), False, asks="Name"),
        Action(
            "release",
            "free a name",
            lambda name: send(Release(name)),
            visit.is_host and not session.table,
            asks=freeing,
        ),
    ]


def game_actions(
    visit: Visit, table: Replica, send: Send, on_board: Sequence[Action] = ()
) -> list[Action]:
    """The most useful first. `on_board` are those of the game's own board."""
    kind, scene, seated, in_play = table.kind, table.scene, bool(table.seats), table.in_play
    waiting, over, asked = table.stage == "waiting", table.stage == "over", bool(table.question)
    enough, may_move = len(table.names) >= table.seating[0], table.may_move(trio.current_time())
    may_start = waiting and enough and len(table.seating) > 1 and is_in_charge(visit)
    if (offer := scene.offer) and over and len(table.names) > 2:  # without those who do not answer
        may_start = offer.agreed[0] in table.seats and len(offer.agreed) >= table.seating[0]
    free = waiting and len(table.names) < table.seating[-1]
    # A computer leaves with whoever added it, so a mere spectator cannot add one.
    may_add = free and not visit.is_local and (seated or visit.is_host)
    may_claim = table.stage == "playing" and scene.claimable and seated
    friendly = not table.snapshot.event
    may_rematch = over and seated and friendly and not (scene.offer or visit.session.trouble)
    may_hint = in_play and visit.is_local and kind.allows_hints(len(table.names))
    may_undo, may_draw = (in_play and each in kind.offers for each in ("takeback", "draw"))
    again = "rematch" if len(table.names) > 1 else "play again"

    def answer(yes: bool) -> object:
        if not table.question:
            raise Illegal("Nothing is on offer.")
        return send(Answer(table.question.id, yes))

    return [
        Action("accept", "accept", partial(answer, True), asked, asked),
        Action("decline", "decline", partial(answer, False), asked, asked),
        Action("start", "start", partial(send, Start()), may_start, enough),
        Action("computer", "add a computer", visit.add_computer, may_add),
        Action("claim", "claim the game", partial(send, Claim()), may_claim, scene.claimable),
        Action("rematch", again, partial(send, Offer("rematch")), may_rematch),
        *on_board[:3],
        Action("hint", "hint", partial(find_hint, visit, table), may_hint, may_move),
        *on_board[3:],
        Action(
            "takeback", "undo", partial(send, Offer("takeback")), may_undo and friendly, not waiting
        ),
        Action("draw", "draw", partial(send, Offer("draw")), may_draw, not waiting),
        Action("resign", "resign", partial(send, Resign(table.round)), in_play, not waiting),
        Action("move", "type", visit.session.move, in_play, may_move, f"Move ({kind.example})"),
        Action("review", "review", offered=over and can_review(kind.name, len(table.names))),
        Action("replay", "replay", offered=over),
        Action(
            "change",
            "other game",
            partial(change_game, send),
            may_rematch and len(table.names) > 1 and not visit.is_local,
        ),
        Action("save", "save", offered=over),
    ]


def is_in_charge(visit: Visit) -> bool:
    table = visit.session.table
    return visit.is_host or bool(table and table.scene.owner == table.snapshot.name)


def change_game(send: Send, game: NewGame) -> object:
    return send(Offer("rematch", game.game, game.options))


async def find_hint(visit: Visit, table: Replica) -> str:
    """The best move that can be found from this client's view."""
    if not visit.is_local or not table.kind.allows_hints(len(table.names)):
        raise Illegal("There are hints only in local games, and none in a race.")
    now, seat = trio.current_time(), table.seat
    if seat is None or not table.may_move(now):
        raise Illegal("A hint has to wait for your turn.")
    if table.kind.hint_move:
        visit.session.move(table.kind.hint_move)
    view, began = table.rewound(len(table.facts), now).view, monotonic()
    think = partial(table.kind.advise, view, seat, lambda: (monotonic() - began) / HINT_SECONDS)
    return await trio.to_thread.run_sync(think, abandon_on_cancel=True)
