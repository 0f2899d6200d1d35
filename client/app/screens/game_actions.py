"""What can be done about the game at a table, other than on its board."""

from functools import partial

from linkcable.client.app.actions import (
    Action,
    Close,
    Step,
    ask_level,
    confirm,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.forms import NewGameForm, read_game
from linkcable.client.app.goals import NewGame
from linkcable.client.app.screen import Context
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.app.screens.organising import read_level
from linkcable.client.app.screens.practice import retry_action
from linkcable.client.app.screens.replay import ReplayScreen
from linkcable.client.app.signals import Save
from linkcable.client.flows import Flow
from linkcable.client.session.replica import Replica
from linkcable.protocol.requests import Answer, Claim, Offer, Resign, Start

COMPUTERS_START_WITHIN = 10.0


def answers(client: AnyClient, table: Replica) -> list[Action]:
    """To the offer that awaits ours."""
    offer = table.question
    subject, id = (str(offer.id), offer.id) if offer else ("", 0)
    is_rematch = bool(offer and offer.kind == "rematch" and not offer.game)
    answer = partial(
        Action,
        offered=bool(offer),
        subject=subject,
        about="nothing",
        refusal="Nothing is on offer.",
        ready=bool(offer),
    )
    accept, decline = (partial(client.session.request, Answer(id, yes)) for yes in (True, False))
    return [
        answer(
            "accept",
            "accept",
            accept,
            key="y r" if is_rematch else "y",
            usage="agree to an offer",
            primary=True,
        ),
        answer("decline", "decline", decline, key="n backspace", usage="turn it down"),
    ]


def before_the_game(client: AnyClient, table: Replica) -> list[Action]:
    is_owner = client.room.may("start_table")
    enough = len(table.names) >= table.seating[0]
    may_start = table.stage == "waiting" and enough and table.has_room and is_owner
    if (offer := table.scene.offer) and table.stage == "over":  # without those who do not answer
        is_ours = is_owner or offer.agreed[0] in table.seats
        may_start = is_ours and len(offer.agreed) >= max(table.seating[0], 2)
    may_add = table.has_room and not table.scene.rival and client.may("add_computer")
    may_sit = table.has_room and not table.seats and not (table.scene.rival or client.is_local)
    return [
        Action(
            "take_seat",
            "sit down",
            partial(client.sit, table.code),
            key="p",
            offered=may_sit and not table.snapshot.in_tournament,
            word="play",
            usage="take a free seat",
        ),
        Action(
            "start",
            "start",
            partial(client.session.request, Start()),
            key="s enter",
            offered=may_start,
            usage="start without waiting for more players",
            refusal="" if enough else f"The game needs {table.seating[0]} players to start.",
            ready=enough,
            primary=True,
        ),
        Action(
            "computer",
            "add a computer",
            partial(ask_level, client.bring_computers),
            key="a",
            offered=may_add,
            typed=lambda text: client.bring_computers(read_level(text)),
            usage="[LEVEL]: add a computer player",
        ),
    ]


def claim(client: AnyClient, table: Replica) -> Action:
    has_stake = table.in_play or (table.seats and not table.kind.has_turns)
    may_claim = table.stage == "playing" and table.scene.claimable and bool(has_stake)
    return Action(
        "claim",
        "claim",
        partial(client.session.request, Claim()),
        key="x",
        offered=may_claim,
        usage="win against a player who did not come back",
        ready=table.scene.claimable,
        primary=True,
    )


def in_the_game(client: AnyClient, table: Replica) -> list[Action]:
    request, kind, offer = client.session.request, table.kind, table.scene.offer
    has_begun = table.stage != "waiting"
    may_offer = table.in_play and not table.question
    barred = {each for each in kind.offers if table.was_declined(each)} | {offer and offer.kind}
    may_undo = (
        "takeback" in kind.offers and table.has_move_to_undo and not table.snapshot.in_tournament
    )
    resign = partial(request, Resign(table.round))
    return [
        Action(
            "takeback",
            "undo",
            partial(request, Offer("takeback")),
            key="u",
            offered=may_offer and may_undo and "takeback" not in barred,
            about="position",
            usage="ask to undo your last move",
            ready=has_begun,
        ),
        Action(
            "draw",
            "draw",
            partial(request, Offer("draw")),
            key="d",
            offered=may_offer and "draw" in kind.offers and "draw" not in barred,
            about="position",
            usage="offer a draw",
            ready=has_begun,
        ),
        Action(
            "resign",
            "resign",
            partial(confirm, "resign", resign),
            offered=table.in_play,
            subject=str(table.round),
            typed=lambda _: resign(),
            usage="give up",
            ready=has_begun,
        ),
    ]


def rematch(context: Context, client: AnyClient, table: Replica) -> Action:
    label = "rematch" if len(table.names) > 1 else "play again"
    offered = _may_play_again(client, table) and _available(client, table) >= table.seating[0]
    return Action(
        "rematch",
        label,
        partial(_offer_rematch, context, client, Offer("rematch")),
        key="r",
        offered=offered,
        subject=str(table.round),
        usage="play again",
        primary=True,
    )


def after_the_game(context: Context, client: AnyClient, table: Replica) -> list[Action]:
    if not (record := table.record):
        return [
            Action("save", "save", offered=False, refusal="A game can be saved once it is over.")
        ]

    def change_to(game: NewGame) -> Flow[None]:
        return _offer_rematch(context, client, Offer("rematch", game.game, game.options))

    def change_and_close(game: NewGame) -> Flow[Step]:
        yield from change_to(game)
        return Close()

    study = partial(ReplayScreen.of, context, client, record, table.viewer)
    may_change = (
        _may_play_again(client, table) and _available(client, table) > 1 and not client.is_local
    )
    return [
        Action(
            "review",
            "review",
            partial(study, review=True),
            key="e",
            offered=record.can_review,
            usage="find the mistakes in this game",
        ),
        retry_action(context, record, table.viewer),
        Action("replay", "replay", study, key="v", usage="go through the game again"),
        Action(
            "change",
            "other game",
            lambda: FormScreen(
                context,
                NewGameForm(local=False, players=_available(client, table)),
                change_and_close,
            ),
            key="g",
            offered=may_change,
            typed=lambda text: change_to(read_game(text)),
            usage="GAME [OPTION=VALUE ...]: ask to play another game next",
        ),
        Action(
            "save",
            "save",
            partial(Save, record),
            key="" if table.scene.offer else "s",
            group="tool",
            usage="write the finished game to a file",
        ),
    ]


def _may_play_again(client: AnyClient, table: Replica) -> bool:
    is_free = not (table.snapshot.in_tournament or table.scene.offer or client.session.trouble)
    return table.stage == "over" and bool(table.seats) and is_free


def _absent_computers(client: AnyClient, table: Replica) -> list[int]:
    """The levels of those that we brought, and that the referee let go while we were away."""
    absent = (each.brought_by for each in table.scene.players if not each.present)
    return [level for name, level in filter(None, absent) if name == client.session.name]


def _available(client: AnyClient, table: Replica) -> int:
    return sum(each.present for each in table.scene.players) + len(_absent_computers(client, table))


def _offer_rematch(context: Context, client: AnyClient, offer: Offer) -> Flow[None]:
    session, table = client.session, client.session.table
    assert table
    if levels := _absent_computers(client, table):
        client.bring_computers(*levels, returning=True)
        patience = context.services.sleep(COMPUTERS_START_WITHIN)
        yield (
            lambda: (
                patience.is_done
                or session.table is not table
                or not _absent_computers(client, table)
            )
        )
    yield from session.request(offer) or ()
