"""Where each of the page's addresses leads."""

import re
from collections.abc import Callable
from functools import partial

from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.goals import JoinGoal
from linkcable.client.app.screens.archive import PastScreen
from linkcable.client.flows import Flow
from linkcable.client.web.screens.view import NESTED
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


def _move_here(navigator: ClientNavigator, code: str) -> Flow[None]:
    """The script has taken the player's name from the end of the link."""
    with navigator.guard():
        yield from navigator.client.use_device_code(code)
    yield from _arrive(navigator)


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
    r"/me/(\w{1,20})": _move_here,
    "/tournament": partial(_room, to_tournament=True),
    "/lobby": _room,
    "/(new|standings|past)": _room,
}


def find_route(path: str) -> Route | None:
    for pattern, route in ROUTES.items():
        if found := re.fullmatch(f"{pattern}(?:/(?:{'|'.join(NESTED)}|[0-9]+))*", path, re.ASCII):
            return lambda navigator: route(navigator, *found.groups())
    return None
