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
from linkcable.client.app.screens import names, season
from linkcable.client.app.screens.form import FormScreen
from linkcable.engine.catalog import DEFAULT_GAME, GAMES
from linkcable.protocol.requests import Appoint, Moderate, Moderating, Remove


class PersonRow(NamedTuple):
    name: str
    doing: str
    is_busy: bool
    """Whether they are in the middle of a game."""
    is_here: bool = True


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
    career = season.career_action(context, client, name, name)._replace(key="s", group="organise")
    if name == (table.snapshot.name if table else client.session.name):
        own = [
            *names.own_actions(context, client),
            career._replace(offered=client.may("move_device")),
        ]
        return [each._replace(subject=name, group="organise") for each in own]
    seats = {each.name: each for each in table.scene.players} if table else {}
    is_here = seats[name].present if name in seats else person.is_here
    is_computer = name in seats and seats[name].brought_by is not None
    may_remove = client.may("remove_from_server") or (
        client.may("remove_from_table") and not person.is_busy
    )
    may_appoint = client.may("appoint") and is_here and not is_computer
    may_keep_order = client.may("keep_order") and not is_computer and name not in rights.protected
    where = "the tournament and the server" if client.tournament else "the server"
    where = f"{where}, for this evening" if client.may("remove_from_server") else "the table"
    remove = partial(client.session.request, Remove(name))
    appoint = partial(client.session.request, Appoint(name))
    actions = [
        Action(
            "challenge",
            "challenge",
            partial(_challenge_form, context, client, name),
            key="c",
            offered=is_here and not (table or person.is_busy),
        ),
        *(
            Action(
                id,
                label,
                partial(client.session.request, Moderate(id, name)),
                key=key,
                group="organise",
                offered=may_keep_order and applies,
            )
            for id, label, key, applies in _order(
                name in rights.muted, is_host=name in rights.hosts
            )
        ),
        *(e._replace(offered=may_keep_order) for e in names.host_actions(client, name)),
        Action(
            "remove",
            "remove",
            partial(confirm, f"remove {name}", remove, f"They have to leave {where}."),
            key="x",
            group="organise",
            offered=may_remove and (is_here or may_keep_order) and name not in rights.protected,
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
        career._replace(offered=not is_computer),
    ]
    return [each._replace(subject=name) for each in actions]


def _order(is_muted: bool, *, is_host: bool) -> list[tuple[Moderating, str, str, bool]]:
    """Each with its label, its key, and whether it applies."""
    return [
        ("mute", "mute", "u", not (is_muted or is_host)),
        ("unmute", "unmute", "u", is_muted),
        ("erase", "erase their lines", "e", True),
    ]


def own_menu(context: Context, client: AnyClient) -> Menu:
    ways = actions_on(context, client, PersonRow(name := client.session.name, "", is_busy=False))
    return Menu(name, [each for each in ways if each.offered])


def room_actions(client: AnyClient) -> list[Action]:
    """A host's, which concern nobody who is here."""
    request, has_chat = client.session.request, client.room.rights.has_chat
    switch: Moderating = "chat_off" if has_chat else "chat_on"
    return [
        Action(
            switch,
            "turn the chat off" if has_chat else "turn the chat on",
            partial(request, Moderate(switch)),
            offered=client.may("keep_order"),
            word=switch.replace("_", "-"),
        ),
        Action(
            "readmit",
            "let someone back in",
            offered=client.may("keep_order"),
            typed=lambda name: request(Moderate("readmit", name)),
            asks="Who was removed",
            usage="NAME: let someone back in who was removed",
        ),
    ]


def menu(context: Context, client: AnyClient) -> Menu:
    table, invitation = client.session.table, client.invitation
    choices, others = [], []
    for person in [*(here := rows(client)), *_elsewhere(client, {each.name for each in here})]:
        if ways := [each for each in actions_on(context, client, person) if each.offered]:
            label = f"{person.name}, {person.doing}"
            choices.append(
                Action("person", label, partial(Menu, person.name, ways), subject=person.name)
            )
        else:
            others.append((person.name, person.doing))
    own_name = table.snapshot.name if table else client.session.name
    choices.sort(key=lambda each: each.subject == own_name)
    choices += [each for each in room_actions(client) if each.offered]
    where = f"Table {table.code}, {table.scene.watching} watching. " if table else ""
    text = f"{where}Others join at {invitation.page}\nor with: {invitation.command}"
    return Menu("Who is here", choices, f"{text}\n{wording.host_key(invitation)}", tuple(others))


def _elsewhere(client: AnyClient, listed: set[str]) -> list[PersonRow]:
    """A host also has a say over entrants who are away, or at other tables."""
    event = client.room.tournament if client.may("keep_order") else None
    return [
        PersonRow(each.name, "in the tournament", is_busy=False, is_here=False)
        for each in (event.entrants if event else ())
        if each.name not in listed and each.is_person
    ]


def commands(context: Context, client: AnyClient) -> list[Action]:
    """The same actions, for someone who types the name."""
    request = client.session.request

    def moderate(action: Moderating, meaning: str) -> Action:
        return Action(
            action,
            action,
            offered=client.may("keep_order"),
            typed=lambda name: request(Moderate(action, name)),
            usage=f"NAME: {meaning}",
        )

    return [
        *names.own_actions(context, client),
        *names.commands(client),
        *room_actions(client),
        moderate("mute", "stop someone from chatting this evening"),
        moderate("unmute", "undo that"),
        moderate("erase", "erase someone's lines from every screen"),
        Action(
            "career",
            "record",
            typed=partial(season.CareerScreen.fetch, context, client),
            word="record",
            usage="[NAME]: a player's ratings, opponents and games",
        ),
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
