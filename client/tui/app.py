"""The ways through the full-screen client: the menu, and where each of its choices leads."""

import errno
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from linkcable.client.endpoint import Endpoint, Hosted, Local, Remote
from linkcable.client.goals import Goal, Host, Join, NewGame
from linkcable.client.model import wording
from linkcable.client.model.actions import Action, Fill, Menu, PlayFrom, Save, Step, Study
from linkcable.client.saving import save
from linkcable.client.seats import SavedSeat
from linkcable.client.session.machine import LinkError
from linkcable.client.session.session import Session
from linkcable.client.tui.screens.archive import ListScreen, show_history, show_standings
from linkcable.client.tui.screens.form import FormScreen, ask_new_game, edit_settings
from linkcable.client.tui.screens.title import TitleScreen
from linkcable.client.tui.ui import UI, Binding
from linkcable.client.tui.widgets import Dialog, Prompt, confirm, enter_text, show_menu
from linkcable.client.user import User, open_visit
from linkcable.engine.errors import Refusal
from linkcable.engine.text import tidy
from linkcable.protocol.requests import DEFAULT_PORT, LONGEST_NAME

if TYPE_CHECKING:
    from linkcable.engine.records.reader import Entry


class App:
    def __init__(self, ui: UI, user: User) -> None:
        self.ui, self.user = ui, user
        ui.show_step = self._show_step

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
            screen = TitleScreen(self.ui, self.user.name, choice, self.user.unfinished())
            screen.notice, trouble = trouble, ""
            if (choice := await self.ui.show(screen)) not in ways or not choice:
                return
            try:
                if choice not in ("play", "host", "join", "watch") or await self._has_name():
                    await ways[choice]()
            except Refusal as refusal:
                trouble = str(refusal)

    async def _show_step(self, step: Step) -> object:
        ui = self.ui
        match step:
            case Action():
                return await enter_text(ui, step)
            case Menu():
                return await show_menu(ui, step)
            case Fill(form, then):
                return then(game) if (game := await ui.show(FormScreen(ui, form))) else None
            case Study(record, seat, review):
                from linkcable.client.model.replay import Replay
                from linkcable.client.tui.screens.replay import show_replay

                await show_replay(ui, Replay(record, seat=seat), review=review)
            case Save(record, notes):
                path = save(record, Path(), notes).absolute()
                await ui.show(Dialog(ui, "Saved", str(path), [["OK"]]))
            case PlayFrom(start):
                await self.play(start=start)
        return None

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
        endpoints, goal = [endpoint for _, endpoint in self.user.profile.seats.hosted()[:1]], Host()
        if endpoints:
            ways = [["Go back to it"], ["Start something new"]]
            question = Dialog(self.ui, "Host a game", self.user.unfinished(hosted_only=True), ways)
            with self.ui.showing(TitleScreen(self.ui, self.user.name, "host")):
                if (choice := await self.ui.show(question)) is None:
                    return
            goal.anew = choice == 1
        endpoints += [Hosted(port=port) for port in range(DEFAULT_PORT, DEFAULT_PORT + 10)]
        for endpoint in endpoints:
            try:
                await self.visit(endpoint, goal)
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
        screen.extra = [Binding("x", "forget", forget)] if seats else []
        if seat := await self.ui.show(screen):
            await self.visit(seat.endpoint, seat)

    async def replay(self, name: str, entries: Sequence["Entry"]) -> None:
        """A file's games or, with none, this user's own."""
        if entries:
            from linkcable.client.tui.screens.replay import show_file

            await show_file(self.ui, name, entries)
        else:
            await self.consult(show_history)

    async def consult(self, show: Callable[[UI, Session], Awaitable[None]]) -> None:
        """Look at the games in this user's own folder."""
        async with open_visit(self.user, Local()) as visit:
            await show(self.ui, visit.session)

    async def visit(self, endpoint: Endpoint, goal: Goal) -> None:
        from linkcable.client.tui.stay import stay  # late, so that the menu waits for no board

        await stay(self.ui, self.user, endpoint, goal)
