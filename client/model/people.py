"""Who is here, and what can be done about them."""

from functools import partial

from linkcable.client.model import wording
from linkcable.client.model.actions import Action, Fill, Menu, Send, confirm
from linkcable.client.model.forms import NewGameForm
from linkcable.client.visit import Visit
from linkcable.protocol.requests import Announce, Release, Remove, Say


def rows(visit: Visit) -> list[tuple[str, str]]:
    """Each one's name, and what they are doing. At a table, only those who are at it."""
    if not (table := visit.session.table):
        return [(each.name, each.doing) for each in visit.session.people]
    scene = table.scene
    seated = [(each.name, "playing" if each.present else "away") for each in scene.players]
    # Only the first spectators are named, so add any others who have spoken.
    spoken = (line.name for line in table.chat if line.name and not line.announced)
    watchers = dict.fromkeys([*scene.watchers, *spoken])
    return seated + [(name, "watching") for name in watchers if name not in table.names]


def is_in_charge(visit: Visit) -> bool:
    table = visit.session.table
    return visit.is_host or bool(table and table.scene.owner == table.snapshot.name)


def may_challenge(visit: Visit, name: str, doing: str) -> bool:
    return not visit.session.table and name != visit.session.name and doing != "playing"


def challenge(visit: Visit, name: str) -> Fill:
    return Fill(NewGameForm(local=False, rival=name), visit.open)


def challenged(visit: Visit) -> str:
    """The challenge that awaits an answer, if there is one."""
    if not (table := visit.session.challenge):
        return ""
    game, players, _ = wording.listing(table)
    return f"{players} challenges you to {game}."


def actions(visit: Visit, send: Send) -> list[Action]:
    """Those for any screen."""
    session, company, answer = visit.session, not visit.is_local, visit.answer_challenge
    asked, may_free = session.challenge is not None, visit.is_host and not session.table
    everyone, freeing = "To every screen", "The name to free for whoever next asks for it"
    return [
        Action("take_up", "accept", partial(answer, True), asked, asked),
        Action("turn_down", "decline", partial(answer, False), asked, asked),
        Action("say", "chat", lambda text: send(Say(text)), company, asks="Say"),
        Action("who", "who", partial(_menu, visit), company),
        Action(
            "announce", "announce", lambda e: send(Announce(e)), visit.is_organiser, asks=everyone
        ),
        Action("release", "free a name", lambda name: send(Release(name)), may_free, asks=freeing),
    ]


def _menu(visit: Visit) -> Menu:
    session, table = visit.session, visit.session.table
    choices, others = [], []
    for name, doing in rows(visit):
        ways = []
        if may_challenge(visit, name, doing):
            ways.append(Action("challenge", "challenge", partial(challenge, visit, name)))
        if is_in_charge(visit) and name != (table.snapshot.name if table else session.name):
            remove = Action("", f"remove {name}", partial(session.send, Remove(name)))
            ways.append(Action("remove", "remove", partial(confirm, remove)))
        if ways:
            choices.append(Action(f"person-{name}", f"{name}, {doing}", partial(Menu, name, ways)))
        else:
            others.append((name, doing))
    where = f"Table {table.code}, {table.scene.watching} watching. " if table else ""
    text = f"{where}Others join at {visit.page}\nor with: {visit.invitation}"
    return Menu("Who is here", choices, f"{text}\n{wording.host_key(visit)}", tuple(others))
