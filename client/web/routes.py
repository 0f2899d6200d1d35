"""Where each of the page's addresses leads."""

import re
from collections.abc import Callable
from functools import partial

from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.goals import JoinGoal
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.flows import Flow
from linkcable.engine.errors import Refusal

WALL = "/wall"

Route = Callable[[ClientNavigator], Flow[None]]


def _arrive(navigator: ClientNavigator) -> Flow[None]:
    return navigator.arrive(JoinGoal())


def _wall(navigator: ClientNavigator) -> Flow[None]:
    return navigator.arrive(JoinGoal(watch=True, wall=True))


def _table(navigator: ClientNavigator, code: str, *, watch: bool = False) -> Flow[None]:
    client = navigator.client
    try:
        yield from navigator.arrive(JoinGoal(watch, code))
    except Refusal as refusal:
        if refusal.code != "full":
            raise
        yield from client.watch(code)
    finally:  # a phone that was asleep may come back with the address of an earlier round
        client.entry.arrive(to_play=True)


def _room(
    navigator: ClientNavigator, action: str = "", *, to_tournament: bool = False
) -> Flow[None]:
    """The lobby or the tournament, and then one of the lobby's actions."""
    yield from navigator.follow(to_tournament=to_tournament)
    if not navigator.client.entry.has_arrived:  # or nobody could leave a game for the standings
        navigator.client.entry.arrive(to_play=True)
    if action:
        navigator.perform(action)


def _past_game(navigator: ClientNavigator, number: str) -> Flow[None]:
    yield from _room(navigator)
    past = yield from PastScreen.fetch(navigator.context, navigator.client)
    navigator.take(past)
    navigator.take(past.replay(int(number)))


ROUTES: dict[str, Callable[..., Flow[None]]] = {
    "/": _arrive,
    WALL: _wall,
    r"/t/(\w{1,20})": _table,
    r"/watch/(\w{1,20})": partial(_table, watch=True),
    r"/past/(\d{1,15})": _past_game,
    "/tournament": partial(_room, to_tournament=True),
    "/lobby": _room,
    "/(new|standings|past)": _room,
}


def find_route(path: str) -> Route | None:
    """A replay or a lesson can be open over anything, and a reload leads to what is beneath."""
    for pattern, route in ROUTES.items():
        if found := re.fullmatch(f"{pattern}(?:/replay|/lesson)?", path, re.ASCII):
            return lambda navigator: route(navigator, *found.groups())
    return None
