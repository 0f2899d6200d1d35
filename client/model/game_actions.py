"""What can be done about the game at a table, other than on its board."""

from collections.abc import Sequence
from functools import partial

import trio

from linkcable.client.goals import NewGame
from linkcable.client.model.actions import Action, Fill, Save, Send, Study, ask_level
from linkcable.client.model.forms import NewGameForm
from linkcable.client.model.people import is_in_charge
from linkcable.client.session.replica import Replica
from linkcable.client.tasks import timer
from linkcable.client.visit import Visit
from linkcable.engine.errors import Illegal
from linkcable.protocol.requests import Answer, Claim, Offer, Resign, Start

HINT_SECONDS = 0.5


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
    # A computer stops with the terminal that added it, so a mere spectator cannot add one.
    may_add = table.has_room and not visit.is_local and (seated or visit.is_host)
    may_claim = table.stage == "playing" and scene.claimable and seated
    friendly, company = not table.snapshot.event, len(table.names) > 1
    may_rematch = over and seated and friendly and not (scene.offer or visit.session.trouble)
    may_change = may_rematch and company and not visit.is_local
    may_hint = in_play and visit.is_local and kind.allows_hints(len(table.names))
    may_undo = in_play and friendly and "takeback" in kind.offers
    may_draw = in_play and "draw" in kind.offers
    again = "rematch" if company else "play again"

    def answer(yes: bool) -> object:
        if not table.question:
            raise Illegal("Nothing is on offer.")
        return send(Answer(table.question.id, yes))

    def change() -> Fill:
        return Fill(NewGameForm(local=False, only_game=True), partial(change_game, send))

    actions = [
        Action("accept", "accept", partial(answer, True), asked, asked),
        Action("decline", "decline", partial(answer, False), asked, asked),
        Action("start", "start", partial(send, Start()), may_start, enough),
        Action("computer", "add a computer", partial(ask_level, visit.add_computer), may_add),
        Action("claim", "claim the game", partial(send, Claim()), may_claim, scene.claimable),
        Action("rematch", again, partial(send, Offer("rematch")), may_rematch),
        *on_board[:3],
        Action("hint", "hint", partial(find_hint, visit, table), may_hint, may_move),
        *on_board[3:],
        Action("takeback", "undo", partial(send, Offer("takeback")), may_undo, not waiting),
        Action("draw", "draw", partial(send, Offer("draw")), may_draw, not waiting),
        Action("resign", "resign", partial(send, Resign(table.round)), in_play, not waiting),
        Action("move", "type", visit.session.move, in_play, may_move, f"Move ({kind.example})"),
    ]
    if record := table.record:
        study = partial(Study, record, table.viewer)
        actions += [
            Action("review", "review", partial(study, review=True), record.can_review),
            Action("replay", "replay", study),
            Action("change", "other game", change, may_change),
            Action("save", "save", partial(Save, record)),
        ]
    return actions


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
    view = table.rewound(len(table.facts), now).view
    think = partial(table.kind.advise, view, seat, timer(HINT_SECONDS))
    return await trio.to_thread.run_sync(think, abandon_on_cancel=True)
