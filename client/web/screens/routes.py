"""The screen that each of the page's addresses, and each of the model's steps, leads to."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from linkcable.client.goals import Join, NewGame
from linkcable.client.model.actions import (
    Action,
    Fill,
    Menu,
    PlayFrom,
    Save,
    Step,
    Study,
    ask_level,
)
from linkcable.client.model.lobby import PastGames
from linkcable.client.saving import as_file
from linkcable.client.web.screens.archive import PastScreen, StandingsScreen
from linkcable.client.web.screens.form import FormScreen
from linkcable.client.web.screens.lobby import LobbyScreen
from linkcable.client.web.screens.replay import ReplayScreen
from linkcable.client.web.screens.table import TableScreen
from linkcable.client.web.screens.tournament import TournamentScreen
from linkcable.client.web.screens.wall import WallScreen, open_wall
from linkcable.client.web.window import Screen, Window
from linkcable.engine.errors import Illegal, Refusal


def base_screen(window: Window) -> Screen:
    if window.visit.session.table:
        return TableScreen(window)
    return TournamentScreen(window) if window.is_following else LobbyScreen(window)


def show_step(window: Window, step: Step) -> None:
    match step:
        case Action():
            window.dialog = Menu(step.label.capitalize(), [step._replace(id="typed", label="")])
        case Menu():
            window.dialog = step
        case Fill():
            window.open(FormScreen(window, step))
        case Study():
            window.open(ReplayScreen(window, step, f"{window.top.path}/replay"))
        case Save(record):
            stem, suffix, text = as_file(record)
            window.events["file"] = stem + suffix, text
        case PlayFrom(start):
            window.dialog = ask_level(partial(_play_from, window, start))


async def _play_from(window: Window, start: NewGame, level: int) -> None:
    game = NewGame.local(start.game, start.options, [level], watch=False)
    await window.visit.open(replace(game, private=True))


async def _arrive(window: Window) -> None:
    await window.visit.arrive(Join())
    window.visit.entry.enter_again(to_game=True)


async def _table(window: Window, code: str, *, watch: bool = False) -> None:
    try:
        await window.visit.arrive(Join(watch, code))
    except Refusal as refusal:
        if refusal.code != "full":
            raise
        await window.visit.watch(code)
    finally:  # a phone that was asleep comes back with the address of an earlier round
        if window.visit.tournament:
            window.visit.entry.enter_again(to_game=True)


async def _from_lobby(screen: Callable[[Window], Screen] | None, window: Window) -> None:
    from_table = window.visit.session.table is not None
    await window.visit.browse()
    window.visit.entry.enter_again()
    window.close(keep=1)
    if not from_table:  # a tournament's table leads back to the tournament
        window.follow_tournament(False)
    if screen:
        window.open(screen(window))


async def _tournament(window: Window) -> None:
    await _from_lobby(None, window)
    window.follow_tournament(True)


async def _past_game(window: Window, number: str) -> None:
    if not window.return_to(PastScreen.path):
        await _from_lobby(PastScreen, window)
    record = await PastGames(window.visit.session).record(int(number))
    window.open(ReplayScreen(window, Study(record), f"{PastScreen.path}/{int(number)}"))


ROUTES: dict[str, Callable[..., Awaitable[None]]] = {
    "/": _arrive,
    WallScreen.path: open_wall,
    r"/t/(\w{1,20})(?:/replay|/lesson)?": _table,
    r"/watch/(\w{1,20})(?:/replay|/lesson)?": partial(_table, watch=True),
    r"/past/(\d{1,15})": _past_game,
    f"{TournamentScreen.path}(?:/replay)?": _tournament,
    LobbyScreen.path: partial(_from_lobby, None),
    **{e.path: partial(_from_lobby, e) for e in (FormScreen, StandingsScreen, PastScreen)},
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
