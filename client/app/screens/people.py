"""Who is here, and what can be done about each of them."""

from functools import partial
from typing import NamedTuple

from linkcable.client.app import wording
from linkcable.client.app.actions import (
    Action,
    Menu,
    confirm,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.forms import NewGameForm, read_game
from linkcable.client.app.goals import NewGame
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens.form import FormScreen
from linkcable.engine.catalog import DEFAULT_GAME, GAMES
from linkcable.protocol.requests import Appoint, Remove


class PersonRow(NamedTuple):
    name: str
    doing: str
    is_busy: bool
    """Whether they are in the middle of a game."""


def rows(client: AnyClient) -> list[PersonRow]:
    """At a table, only those who are at it."""
    if not (table := client.session.table):
        return [
            PersonRow(each.name, "asleep" if each.asleep else each.doing, each.doing == "playing")
            for each in client.room.people
        ]
    seated = [
        PersonRow(
            each.name,
            "playing" if each.present else "away",
            table.stage == "playing" and table.view.takes_part(seat),
        )
        for seat, each in enumerate(table.scene.players)
    ]
    # Only the first spectators are named, so add any others who have spoken.
    chat = table.chat if table.scene.watching > len(table.scene.watchers) else ()
    spoken = (line.name for line in chat if line.name and not line.announced)
    watchers = dict.fromkeys([*table.scene.watchers, *spoken])
    return seated + [
        PersonRow(name, "watching" if name in table.scene.watchers else "has spoken", False)
        for name in watchers
        if name not in table.names
    ]


def actions_on(context: Context, client: AnyClient, person: PersonRow) -> list[Action]:
    name, table, rights = person.name, client.session.table, client.room.rights
    if name == (table.snapshot.name if table else client.session.name):
        return []
    seats = {each.name: each for each in table.scene.players} if table else {}
    is_here = name not in seats or seats[name].present
    is_computer = name in seats and seats[name].brought_by is not None
    may_remove = client.may("remove_from_server") or (
        client.may("remove_from_table") and not person.is_busy
    )
    may_appoint = client.may("appoint") and is_here and not is_computer
    where = "server" if client.may("remove_from_server") else "table"
    remove = partial(client.session.request, Remove(name))
    appoint = partial(client.session.request, Appoint(name))
    actions = [
        Action(
            "challenge",
            "challenge",
            partial(_challenge_form, context, client, name),
            key="c",
            offered=not (table or person.is_busy),
        ),
        Action(
            "remove",
            "remove",
            partial(confirm, f"remove {name}", remove, f"They have to leave the {where}."),
            key="x",
            group="organise",
            offered=may_remove and is_here and name not in rights.protected,
        ),
        Action(
            "appoint",
            "make a host",
            partial(
                confirm,
                f"make {name} a host",
                appoint,
                "For this evening, they can do all that you can.",
            ),
            key="m",
            group="organise",
            offered=may_appoint and name not in rights.hosts,
        ),
        Action(
            "dismiss_host",
            "make a guest again",
            partial(client.session.request, Appoint(name, is_host=False)),
            key="g",
            group="organise",
            offered=may_appoint and name in rights.appointed,
        ),
    ]
    return [each._replace(subject=name) for each in actions]


def menu(context: Context, client: AnyClient) -> Menu:
    table, invitation = client.session.table, client.invitation
    choices, others = [], []
    for person in rows(client):
        if ways := [each for each in actions_on(context, client, person) if each.offered]:
            label = f"{person.name}, {person.doing}"
            choices.append(
                Action("person", label, partial(Menu, person.name, ways), subject=person.name)
            )
        else:
            others.append((person.name, person.doing))
    where = f"Table {table.code}, {table.scene.watching} watching. " if table else ""
    text = f"{where}Others join at {invitation.page}\nor with: {invitation.command}"
    return Menu("Who is here", choices, f"{text}\n{wording.host_key(invitation)}", tuple(others))


def commands(client: AnyClient) -> list[Action]:
    """The same actions, for someone who types the name."""
    request = client.session.request
    return [
        Action(
            "challenge",
            "challenge",
            offered=not client.is_local,
            typed=lambda text: client.open(_read_challenge(text)),
            usage="NAME GAME [OPTION=VALUE ...]: open a table for someone",
        ),
        Action(
            "remove",
            "remove someone",
            offered=client.may("remove_from_table"),
            typed=lambda name: request(Remove(name)),
            usage="NAME: send a nuisance away",
        ),
        Action(
            "appoint",
            "make someone a host",
            offered=client.may("appoint"),
            typed=lambda name: request(Appoint(name)),
            word="host",
            usage="NAME: make someone a host for the evening",
        ),
        Action(
            "dismiss_host",
            "make someone a guest again",
            offered=client.may("appoint"),
            typed=lambda name: request(Appoint(name, is_host=False)),
            word="guest",
            usage="NAME: undo that",
        ),
    ]


def _challenge_form(context: Context, client: AnyClient, name: str) -> Screen:
    return FormScreen(context, NewGameForm(local=False, rival=name), client.open)


def _read_challenge(text: str) -> NewGame:
    """A name may have spaces, so it is all that comes before the game."""
    words = text.split()
    start = next((n for n, word in enumerate(words) if n and word.lower() in GAMES), len(words))
    game = read_game(" ".join(words[start:]) or DEFAULT_GAME)
    game.rival = " ".join(words[:start])
    return game.for_players(2)
