"""The ways through the full-screen client, from the title screen to a table and back."""

import errno
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from linkcable.client.endpoint import Endpoint, Hosted, Local, Remote
from linkcable.client.goals import Goal, Host, Join, NewGame
from linkcable.client.model import wording
from linkcable.client.model.lesson import Lesson
from linkcable.client.seats import SavedSeat
from linkcable.client.session.machine import LinkError
from linkcable.client.session.session import Session
from linkcable.client.tasks import background
from linkcable.client.tui.screens.archive import ListScreen, show_file, show_history, show_standings
from linkcable.client.tui.screens.form import ask_new_game, edit_settings
from linkcable.client.tui.screens.lobby import LobbyScreen
from linkcable.client.tui.screens.practice import show_lesson
from linkcable.client.tui.screens.table import TableScreen
from linkcable.client.tui.screens.title import IntroScreen, TitleScreen
from linkcable.client.tui.ui import UI, Action
from linkcable.client.tui.widgets import Prompt, Waiting, confirm
from linkcable.client.user import User, open_visit
from linkcable.client.visit import Visit
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Refusal
from linkcable.engine.text import tidy
from linkcable.protocol.requests import DEFAULT_PORT, LONGEST_NAME

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


class App:
    def __init__(self, ui: UI, user: User) -> None:
        self.ui, self.user = ui, user
        ui.play_from = lambda start: self.play(start=start)

    async def title(self) -> None:
        ways: dict[str, Callable[[], Awaitable[None]]] = {
            "play": self.play,
            "host": self._host_anywhere,
            "join": lambda: self.join(None, Join()),
            "watch": lambda: self.join(None, Join(watch=True)),
            "continue": self.resume,
            "past": lambda: self.consult(show_history),
            "standings": lambda: self.consult(show_standings),
            "settings": lambda: edit_settings(self.ui, self.user),
        }
        choice, trouble = None, ""
        while True:
            screen = TitleScreen(self.ui, self.user.name, choice, self.user.reminder())
            screen.notice, trouble = trouble, ""
            if (choice := await self.ui.show(screen)) not in ways or not choice:
                return
            try:
                if choice not in ("play", "host", "join", "watch") or await self._has_name():
                    await ways[choice]()
            except Refusal as refusal:
                trouble = str(refusal)

    async def _has_name(self) -> bool:
        """Ask the first time that it matters. Returns False if the user would rather go back."""
        if self.user.chosen_name or self.user.profile.settings.name:
            return True
        backdrop = TitleScreen(self.ui, "", None)
        with self.ui.showing(backdrop):
            typed = await self.ui.show(Prompt(self.ui, f"Your name (Enter for {self.user.name})"))
        if typed is not None:
            with self.user.profile.editing() as settings:
                settings.name = tidy(typed.strip() or self.user.name, LONGEST_NAME, "A name")
        return typed is not None

    async def play(self, game: NewGame | None = None, start: NewGame | None = None) -> None:
        if game := game or await ask_new_game(self.ui, local=True, start=start):
            await self.visit(Local(), game)

    async def _host_anywhere(self) -> None:
        """The menu has no --port: it takes that of an unfinished game, or the first free one."""
        endpoints = [endpoint for _, endpoint in self.user.profile.seats.hosted()[:1]]
        endpoints += [Hosted(port=port) for port in range(DEFAULT_PORT, DEFAULT_PORT + 10)]
        for endpoint in endpoints:
            try:
                await self.visit(endpoint, Host())
                return
            except Refusal as refusal:
                in_use = getattr(refusal.__cause__, "errno", None) == errno.EADDRINUSE
                if not in_use or endpoint is endpoints[-1]:
                    raise

    async def join(self, endpoint: Remote | None, goal: Join, password: str = "") -> None:
        if not endpoint:
            from linkcable.client.tui.screens.hosts import find_host

            if not (address := await find_host(self.ui, self.user.profile)):
                return
            endpoint = Remote(address, password)
        while True:
            try:
                await self.visit(endpoint, goal)
                return
            except LinkError as error:
                if error.cause != "password":
                    raise
                label = "Wrong password. Try again" if endpoint.password else "The host's password"
                if not (typed := await self.ui.show(Prompt(self.ui, label, secret=True))):
                    return
                endpoint = replace(endpoint, password=typed)

    async def resume(self) -> None:
        store = self.user.profile.seats
        screen: ListScreen[SavedSeat] = ListScreen(self.ui, "Continue", "No game is unfinished.")
        seats = store.unfinished()

        async def forget() -> None:
            if seats and await confirm(self.ui, "Give up this seat?", "", "Forget it", "Keep it"):
                if store.hold(seat := seats.pop(screen.picker.index)):
                    store.release(seat, forget=True)
                screen.rows = [wording.saved_seat(each) for each in seats]

        screen.rows = [wording.saved_seat(each) for each in seats]
        screen.pick = lambda index: screen.close(seats[index])
        screen.extra = [Action("x", "forget", forget)] * bool(seats)
        if seat := await self.ui.show(screen):
            await self.visit(seat.endpoint, seat)

    async def replay(self, name: str, entries: Sequence["Entry"]) -> None:
        """A file's games or, with none, this user's own."""
        if entries:
            await show_file(self.ui, name, entries)
        else:
            await self.consult(show_history)

    async def consult(self, show: Callable[[UI, Session], Awaitable[None]]) -> None:
        """Look at the games in this user's own folder."""
        async with open_visit(self.user, Local()) as visit:
            await show(self.ui, visit.session)

    async def visit(self, endpoint: Endpoint, goal: Goal) -> None:
        ui = self.ui
        if isinstance(goal, NewGame) and isinstance(endpoint, Local):
            await self._introduce(goal)
        waiting = Waiting(
            ui,
            f"Calling {endpoint.address.short}..."
            if isinstance(endpoint, Remote)
            else "Setting up...",
        )
        with ui.waiting(waiting) as arrived:
            async with open_visit(self.user, endpoint, goal) as visit:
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
                    visit.notices += filter(None, [self.user.reminder(hosted_only=True)])
                outer = ui.may_quit  # a game played on from a review keeps its host's question
                ui.may_quit = outer or partial(self._may_close, visit)
                try:
                    await self._stay(visit, watching=isinstance(goal, Join) and goal.watch)
                finally:
                    ui.may_quit = outer

    async def _stay(self, visit: Visit, watching: bool) -> None:
        """Go between the lobby, the tournament and tables until the user leaves."""
        session, following = visit.session, visit.tournament is not None
        while True:
            way: str | None
            await self._teach_while_waiting(visit)
            if session.table:
                following |= bool(session.table.snapshot.event and session.tournament)
                way = await TableScreen(self.ui, visit).run()
            elif following:
                from linkcable.client.tui.screens.tournament import TournamentScreen

                way = await TournamentScreen(self.ui, visit).run()
                following = way != "lobby"
            else:
                way = await LobbyScreen(self.ui, visit, watching).run()
                following = way == "tournament"
            if way == "leave for sure" or visit.is_local:
                return
            if way == "leave" and await self._may_close(visit):
                return
            if way == "lobby" and session.table:
                with suppress(LinkError):  # the table's screen will say what is wrong
                    await visit.browse()

    async def _may_close(self, visit: Visit) -> bool:
        if visit.is_host and visit.tournament:
            text = "The tournament is kept, and goes on when you host again."
            return await confirm(self.ui, "Stop hosting?", text, "Stop", "Keep hosting")
        if not visit.is_host or not (guests := visit.guests()):
            return True
        playing = "1 player is" if guests == 1 else f"{guests} players are"
        text = f"{playing} at a table here. Games are kept, and wait until you host again."
        return await confirm(self.ui, "Stop hosting?", text, "Stop", "Keep hosting")

    async def _teach_while_waiting(self, visit: Visit) -> None:
        """Not a host, whose screen must show the address."""
        session, profile, table = visit.session, self.user.profile, visit.session.table
        if visit.is_host or visit.is_local or Lesson.GAME in profile.settings.introduced:
            return

        def is_waiting() -> bool:
            now = session.table
            return bool(now and now.stage == "waiting" and len(now.names) < now.seating[-1])

        async def give_way() -> None:
            await session.until(lambda: not is_waiting())
            self.ui.terminal.ring()
            nursery.cancel_scope.cancel()

        if table and table.seats and Lesson.fits(table) and is_waiting():
            async with background() as nursery:
                nursery.start_soon(give_way)
                await show_lesson(self.ui)
                with profile.editing() as settings:
                    settings.introduced.append(Lesson.GAME)

    async def _introduce(self, game: NewGame) -> None:
        """Solo Minesweeper gives its directions the first time, and Colony its lesson."""
        kind = find_game(game.game)
        solo = kind.seating(options := kind.validate_options(game.options))[-1] == 1
        taught = (
            kind.name == Lesson.GAME and game.seats != "none" and not kind.is_set_position(options)
        )
        if (solo or taught) and kind.name not in self.user.profile.settings.introduced:
            await (show_lesson(self.ui) if taught else self.ui.show(IntroScreen(self.ui, kind)))
            with self.user.profile.editing() as settings:
                settings.introduced.append(kind.name)
