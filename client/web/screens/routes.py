"""The page's addresses, and the screen that each leads to."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from linkcable.client.goals import Join
from linkcable.client.web.screens.archive import PastScreen, StandingsScreen, open_past_game
from linkcable.client.web.screens.form import NewTableScreen
from linkcable.client.web.screens.lobby import LobbyScreen
from linkcable.client.web.screens.table import TableScreen
from linkcable.client.web.window import Screen, Window
from linkcable.engine.errors import Illegal, Refusal


def base_screen(window: Window) -> Screen:
    return TableScreen(window) if window.visit.session.table else LobbyScreen(window)


async def _arrive(window: Window) -> None:
    await window.visit.arrive(Join())


async def _table(window: Window, code: str, *, watch: bool = False) -> None:
    try:
        await window.visit.arrive(Join(watch, code))
    except Refusal as refusal:
        if refusal.code != "full":
            raise
        await window.visit.watch(code)


async def _from_lobby(screen: Callable[[Window], Screen] | None, window: Window) -> None:
    await window.visit.browse()
    window.close(keep=1)
    if screen:
        window.open(screen(window))


async def _past_game(window: Window, number: str) -> None:
    if not window.return_to(PastScreen.path):
        await _from_lobby(PastScreen, window)
    await open_past_game(window, int(number))


ROUTES: dict[str, Callable[..., Awaitable[None]]] = {
    "/": _arrive,
    r"/t/(\w{1,20})(?:/replay|/lesson)?": _table,
    r"/watch/(\w{1,20})(?:/replay|/lesson)?": partial(_table, watch=True),
    r"/past/(\d{1,15})": _past_game,
    LobbyScreen.path: partial(_from_lobby, None),
    **{e.path: partial(_from_lobby, e) for e in (NewTableScreen, StandingsScreen, PastScreen)},
}


def find_route(path: str) -> Callable[[Window], Awaitable[None]] | None:
    for pattern, route in ROUTES.items():
        if found := re.fullmatch(pattern, path, re.ASCII):
            return lambda window: route(window, *found.groups())
    return None


async def go(window: Window, path: str) -> None:
    if not (route := find_route(path)):
        await window.visit.browse()
        raise Illegal("There is no such page.")
    if not (window.has_arrived and window.return_to(path)):
        await route(window)
