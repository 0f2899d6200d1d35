"""What each command, and each choice of the menu, starts in the terminal."""

import errno
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from linkcable.client.app.actions import Close, Step
from linkcable.client.app.forms import NewGameForm
from linkcable.client.app.goals import Goal, HostGoal, JoinGoal, NewGame
from linkcable.client.app.navigator import Navigator
from linkcable.client.app.notices import Notice
from linkcable.client.app.screen import Context, Screen
from linkcable.client.app.screens import start
from linkcable.client.app.screens.form import FormScreen
from linkcable.client.endpoint import Endpoint, Hosted, Hosting, Local, Remote
from linkcable.client.errors import LinkError
from linkcable.client.profile.profile import Profile
from linkcable.client.profile.seats import SavedSeat
from linkcable.client.services import TrioServices
from linkcable.client.tasks import background
from linkcable.client.tui.theme import THEMES, Theme
from linkcable.client.tui.ui import UI
from linkcable.engine.catalog import find_game
from linkcable.engine.errors import Refusal
from linkcable.protocol.address import DEFAULT_PORT, Address

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


class App:
    """It imports what a choice needs only when that is chosen, so that the menu comes up sooner."""

    def __init__(self, ui: UI, profile: Profile, hosting: Hosting) -> None:
        self._ui, self._profile, self._hosting = ui, profile, hosting

    async def title(self) -> None:
        ways: dict[str, Callable[[], Awaitable[None]]] = {
            "play": self.play,
            "host": lambda: self._host_anywhere(HostGoal()),
            "host anew": lambda: self._host_anywhere(HostGoal(anew=True)),
            "join": lambda: self.join(None, JoinGoal()),
            "watch": lambda: self.join(None, JoinGoal(watch=True)),
            "continue": self.resume,
            "past": lambda: self._consult(standings=False),
            "standings": lambda: self._consult(standings=True),
            "settings": self._edit_settings,
            "look": self._change_look,
        }
        choice, trouble = "", None
        while True:
            async with self._context() as context:
                is_lcd = self._ui.theme.name == "lcd"
                screen = start.TitleScreen(context, self._profile, choice, is_calculator=is_lcd)
                choice, trouble = str(await self._show(screen, trouble)), None
            if choice not in ways:
                return
            try:
                await ways[choice]()
            except Refusal as refusal:
                trouble = Notice(str(refusal), "bad")

    async def play(self, game: NewGame | None = None) -> None:
        if game := game or await self._ask_new_game(NewGameForm(local=True)):
            await self._introduce(game)
            await self.connect(Local(), game)

    async def join(self, endpoint: Remote | None, goal: JoinGoal, password: str = "") -> None:
        if not endpoint:
            if not (address := await self._find_host()):
                return
            endpoint = Remote(address, password)
        while True:
            try:
                await self.connect(endpoint, goal)
                return
            except LinkError as error:
                if error.cause != "password":
                    raise
            async with self._context() as context:
                screen = start.PasswordScreen(context, was_wrong=bool(endpoint.password))
                if not (typed := await self._show(screen, screen.question)):
                    return
            endpoint = replace(endpoint, password=str(typed))

    async def resume(self) -> None:
        async with self._context() as context:
            seat = await self._show(start.ContinueScreen(context, self._profile))
        if isinstance(seat, SavedSeat):
            await self.connect(seat.endpoint, seat)

    async def replay(self, name: str, entries: Sequence["Entry"]) -> None:
        """A file's games or, with none, this user's own."""
        from linkcable.client.app.screens.archive import file_screen

        if not entries:
            await self._consult(standings=False)
            return
        async with self._context() as context:
            await self._show(file_screen(context, name, entries))

    async def train(self, entries: Sequence["Entry"], first: "Entry | None") -> None:
        """Unless another is asked for, start at the first problem that is not yet solved."""
        from linkcable.client.app.screens.problem import ProblemScreen
        from linkcable.client.app.screens.replay import ReplayScreen
        from linkcable.client.app.study.problems import Problems
        from linkcable.client.app.study.trainer import FileAttempt

        def remember(key: str) -> None:
            with self._profile.editing() as settings:
                settings.solved = sorted({*settings.solved, key})

        problems = Problems(entries, FileAttempt, set(self._profile.settings.solved), remember)
        async with self._context() as context:
            entry = first or problems.first_unsolved()
            await self._show(ProblemScreen(context, problems, entry, ReplayScreen))

    async def connect(self, endpoint: Endpoint, goal: Goal) -> None:
        from linkcable.client.app.client_navigator import ClientNavigator
        from linkcable.client.connect import open_client

        doing = (
            f"Calling {endpoint.address.short}" if isinstance(endpoint, Remote) else "Setting up"
        )
        with self._ui.waiting(f"{doing}...") as arrived:
            async with (
                open_client(self._profile, self._hosting, endpoint, goal) as client,
                self._context() as context,
            ):
                navigator = ClientNavigator(context, client)
                await client.session.finish(navigator.arrive(goal))
                arrived()
                if isinstance(goal, HostGoal):
                    if not (client.session.table or client.tournament):
                        form = NewGameForm(local=False, may_organise=True)
                        if not (game := await self._ask_new_game(form)):
                            return
                        await client.session.finish(client.open(game))
                    client.room.notices += [] if client.tournament else self._profile.reminders()
                async with client.session.kept():
                    await self._ui.show(navigator, self.play)

    @asynccontextmanager
    async def _context(self) -> AsyncIterator[Context]:
        async with background() as nursery:
            yield Context(
                TrioServices(nursery), can_nest=True, is_first_time=self._profile.is_first_time
            )

    async def _show(self, screen: Screen, first_step: Step = None) -> object:
        navigator = Navigator(screen.context, screen)
        navigator.take(first_step)
        return await self._ui.show(navigator, self.play)

    async def _ask_new_game(self, form: NewGameForm) -> NewGame | None:
        async with self._context() as context:
            game = await self._show(FormScreen(context, form))
        return game if isinstance(game, NewGame) else None

    async def _introduce(self, game: NewGame) -> None:
        """Solo Minesweeper gives its directions the first time, and Colony its lesson."""
        from linkcable.client.app.screens.practice import LessonScreen
        from linkcable.client.app.study.lesson import Lesson

        kind = find_game(game.game)
        options = kind.validate_options(game.options)
        is_solo = kind.seating(options)[-1] == 1
        has_lesson = (
            kind.name == Lesson.GAME and game.seats != "none" and not kind.is_set_position(options)
        )
        if (is_solo or has_lesson) and self._profile.is_first_time(kind.name):
            async with self._context() as context:
                await self._show(
                    LessonScreen(context) if has_lesson else start.IntroScreen(context, kind)
                )

    async def _host_anywhere(self, goal: HostGoal) -> None:
        """The menu has no --port: it takes that of an unfinished game, or the first free one."""
        endpoints = [endpoint for _, endpoint in self._profile.seats.hosted()[:1]]
        endpoints += [Hosted(port=port) for port in range(DEFAULT_PORT, DEFAULT_PORT + 10)]
        for endpoint in endpoints:
            try:
                await self.connect(endpoint, goal)
                return
            except Refusal as refusal:
                in_use = getattr(refusal.__cause__, "errno", None) == errno.EADDRINUSE
                if not in_use or endpoint is endpoints[-1]:
                    raise

    async def _find_host(self) -> Address | None:
        """If just one is found, it is joined without asking."""
        from linkcable.client.discovery.finder import Finder

        def relist() -> None:
            screen.show({host.address: host.about for host in finder.hosts})
            navigator.progress()

        async def join_the_only_one() -> None:
            if len(hosts := await finder.settled()) == 1 and not navigator.dialog:
                navigator.take(Close(hosts[0].address))

        async with self._context() as context, background() as nursery:
            screen = start.HostsScreen(context, self._profile.settings.recent)
            navigator, finder = Navigator(context, screen), Finder(self._profile, relist)
            nursery.start_soon(finder.run)
            nursery.start_soon(join_the_only_one)
            address = await self._ui.show(navigator, self.play)
        return address if isinstance(address, Address) else None

    async def _consult(self, *, standings: bool) -> None:
        """Look at the games in this user's own folder."""
        from linkcable.client.app.screens.archive import PastScreen
        from linkcable.client.app.screens.season import StandingsScreen
        from linkcable.client.connect import open_client

        fetch = (StandingsScreen if standings else PastScreen).fetch
        async with (
            open_client(self._profile, self._hosting, Local()) as client,
            self._context() as context,
        ):
            screen = await client.session.finish(fetch(context, client))
            navigator = Navigator(context, screen)
            with client.session.listening(lambda _: navigator.progress()):
                await self._ui.show(navigator, self.play)

    async def _change_look(self) -> None:
        before = self._ui.theme
        with self._profile.editing() as settings:
            settings.theme = "auto" if before.name == "lcd" else "lcd"
        self._ui.theme = Theme(settings.theme, before.ascii, before.depth)

    async def _edit_settings(self) -> None:
        def preview(theme: str, ascii: bool) -> None:
            ui.theme = Theme(theme, ascii, before.depth)

        ui, before = self._ui, self._ui.theme
        form = start.SettingsForm(self._profile, ("auto", *THEMES), before.ascii, preview)
        async with self._context() as context:
            if not await self._show(FormScreen(context, form, lambda _: Close(True))):
                ui.theme = before
