"""A stay at one server: the way in, between its lobby, tournament and tables, and out again."""

from contextlib import suppress
from functools import partial

from linkcable.client.endpoint import Endpoint, Local, Remote
from linkcable.client.goals import Goal, Host, Join, NewGame
from linkcable.client.model.lesson import Lesson
from linkcable.client.profile import Profile
from linkcable.client.session.machine import LinkError
from linkcable.client.tasks import background
from linkcable.client.tui.screens.form import ask_new_game
from linkcable.client.tui.screens.lobby import LobbyScreen
from linkcable.client.tui.screens.practice import show_lesson
from linkcable.client.tui.screens.table import TableScreen
from linkcable.client.tui.screens.title import IntroScreen
from linkcable.client.tui.ui import UI
from linkcable.client.tui.widgets import Waiting, confirm
from linkcable.client.user import User, open_visit
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game


async def stay(ui: UI, user: User, endpoint: Endpoint, goal: Goal) -> None:
    if isinstance(goal, NewGame) and isinstance(endpoint, Local):
        await _introduce(ui, user.profile, goal)
    doing = f"Calling {endpoint.address.short}" if isinstance(endpoint, Remote) else "Setting up"
    with ui.waiting(Waiting(ui, f"{doing}...")) as arrived:
        async with open_visit(user, endpoint, goal) as visit:
            await visit.arrive(goal)
            arrived()
            if isinstance(goal, Join) and goal.wall:
                from linkcable.client.tui.screens.wall import WallScreen

                await WallScreen(ui, visit).run()
                return
            if isinstance(goal, Host):
                if not (visit.session.table or visit.tournament):
                    if not (game := await ask_new_game(ui, local=False)):
                        return
                    await visit.open(game)
                visit.notices += user.reminders()
            outer = ui.may_quit  # a game played on from a review keeps its host's question
            ui.may_quit = outer or partial(_may_close, ui, visit)
            try:
                await _go_round(ui, user.profile, visit, isinstance(goal, Join) and goal.watch)
            finally:
                ui.may_quit = outer


async def _go_round(ui: UI, profile: Profile, visit: Visit, watching: bool) -> None:
    """Go between the lobby, the tournament and tables until the user leaves."""
    session, following = visit.session, visit.tournament is not None
    while True:
        way: str | None
        await _teach_while_waiting(ui, profile, visit)
        if session.table:
            following |= bool(session.table.snapshot.event and session.tournament)
            way = await TableScreen(ui, visit).run()
        elif following:
            from linkcable.client.tui.screens.tournament import TournamentScreen

            way = await TournamentScreen(ui, visit).run()
            following = way != "lobby"
        else:
            way = await LobbyScreen(ui, visit, watching).run()
            following = way == "tournament"
        if way == "leave for sure" or visit.is_local:
            return
        if way == "leave" and await _may_close(ui, visit):
            return
        if way == "lobby" and session.table:
            with suppress(LinkError):  # the table's screen will say what is wrong
                await visit.browse()


async def _may_close(ui: UI, visit: Visit) -> bool:
    if not visit.is_host or not ((guests := len(visit.guests())) or visit.tournament):
        return True
    others = "1 other person is" if guests == 1 else f"{guests} other people are"
    text = f"{others} here. Games are kept, and wait until you host again."
    if visit.tournament:
        text = "The tournament is kept, and goes on when you host again."
    return await confirm(ui, "Stop hosting?", text, "Stop", "Keep hosting")


async def _teach_while_waiting(ui: UI, profile: Profile, visit: Visit) -> None:
    """Not a host, whose screen must show the address."""
    session, table = visit.session, visit.session.table
    if visit.is_host or visit.is_local or Lesson.GAME in profile.settings.introduced:
        return

    async def give_way() -> None:
        await session.until(lambda: not (session.table and session.table.has_room))
        ui.terminal.ring()
        nursery.cancel_scope.cancel()

    if table and table.seats and table.has_room and Lesson.fits(table):
        async with background() as nursery:
            nursery.start_soon(give_way)
            await show_lesson(ui)
            with profile.editing() as settings:
                settings.introduced.append(Lesson.GAME)


async def _introduce(ui: UI, profile: Profile, game: NewGame) -> None:
    """Solo Minesweeper gives its directions the first time, and Colony its lesson."""
    kind = find_game(game.game)
    solo = kind.seating(options := kind.validate_options(game.options))[-1] == 1
    taught = kind.name == Lesson.GAME and game.seats != "none" and not kind.is_set_position(options)
    if (solo or taught) and kind.name not in profile.settings.introduced:
        await (show_lesson(ui) if taught else ui.show(IntroScreen(ui, kind)))
        with profile.editing() as settings:
            settings.introduced.append(kind.name)
