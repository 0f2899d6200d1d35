"""Who is here, and what can be done about each of them."""

from functools import partial

from linkcable.client.model import wording
from linkcable.client.model.actions import Action, is_in_charge
from linkcable.client.visit import Visit
from linkcable.protocol.requests import Remove
from linkcable.protocol.trust import fingerprint


def heading(visit: Visit) -> str:
    table = visit.session.table
    where = f"Table {table.code}, {table.scene.watching} watching. " if table else ""
    return (
        f"{where}Others join at {visit.page}\nor with: {visit.invitation}\n"
        f"The host's fingerprint is {fingerprint(visit.server.key)}."
    )


def rows(visit: Visit) -> list[list[str]]:
    """Each one's name, and what they are doing. At a table, only those who are at it."""
    if not (table := visit.session.table):
        return [[each.name, each.doing] for each in visit.session.people]
    scene = table.scene
    seated = [[each.name, "playing" if each.present else "away"] for each in scene.players]
    # Only the first spectators are named, so add any others who have spoken.
    spoken = (line.name for line in table.chat if line.name and not line.announced)
    watchers = dict.fromkeys([*scene.watchers, *spoken])
    return seated + [[name, "watching"] for name in watchers if name not in table.names]


def actions(visit: Visit, name: str) -> list[Action]:
    """A front end answers "challenge" with a `NewGameForm` for that rival."""
    session, table = visit.session, visit.session.table
    other = name != (table.snapshot.name if table else session.name)
    free = any(each.name == name and each.doing != "playing" for each in session.people)
    remove = partial(session.send, Remove(name))
    return [
        Action("challenge", "challenge", offered=other and free and not table),
        Action("remove", "remove", remove, other and is_in_charge(visit)),
    ]


def challenge(visit: Visit) -> str:
    """The challenge that awaits an answer, if there is one."""
    if not (table := visit.session.challenge):
        return ""
    game, players, _ = wording.listing(table)
    return f"{players} challenges you to {game}."
