"""Starts the right client, full-screen or plain, for each command."""

import locale
import logging
import os
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from socket import gethostname
from typing import TYPE_CHECKING, BinaryIO, TextIO, cast

import click
import trio

from linkcable import process
from linkcable.client.app import wording
from linkcable.client.app.goals import Goal, HostGoal, JoinGoal, NewGame
from linkcable.client.endpoint import Endpoint, Hosted, Local, Remote
from linkcable.client.player import told_apart
from linkcable.client.profile.identity import lowest_free
from linkcable.client.profile.profile import Profile, data_folder
from linkcable.engine.catalog import DEFAULT_GAME
from linkcable.engine.errors import Illegal
from linkcable.engine.options import Options
from linkcable.engine.text import printable, tidy
from linkcable.hosting import FolderHosting
from linkcable.options import games_in
from linkcable.protocol.address import Address
from linkcable.protocol.replies import Ended, Reply
from linkcable.protocol.requests import LONGEST_NAME
from linkcable.protocol.trust import fingerprint

if TYPE_CHECKING:
    from linkcable.client.player import Player
    from linkcable.client.tui.app import App

SIXTEEN_COLOURS = ("xterm", "xterm-color", "xterm-16color", "screen", "tmux", "ansi", "vt100")
Chosen = tuple[str, Options] | None


class Launcher:
    def __init__(
        self,
        name: str | None,
        plain: bool,
        theme: str | None,
        ascii: bool,
        *,
        players: Iterable["Player"] = (),
    ) -> None:
        dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
        self.plain = plain or dumb or not (os.isatty(0) and os.isatty(1))
        self._ascii = ascii
        folder = data_folder()
        self._profile, self._hosting = Profile(folder), FolderHosting(folder)
        self._profile.players = {each.level: each for each in told_apart([*players])}
        if name is not None:
            self._profile.chosen_name = tidy(name, LONGEST_NAME, "A name")
        first = False  # only the first terminal's name is remembered, or a second would rename it
        with suppress(OSError):
            first = not click.get_current_context().with_resource(lowest_free(folder, "any"))
        with self._profile.editing() as settings:
            settings.name = (first and self._profile.chosen_name) or settings.name
            settings.theme = theme or settings.theme
        self._theme = settings.theme

    def menu(self) -> None:
        self._full_screen(lambda app: app.title())

    def host(self, endpoint: Hosted, game: NewGame | None) -> None:
        goal = HostGoal(game)
        process.allow_many_files()
        if self.plain:
            self._run(partial(self._line_by_line, endpoint, goal))
        else:
            self._full_screen(lambda app: app.connect(endpoint, goal))

    def play(self, chosen: Chosen, computers: list[int], watch: bool, side: str) -> None:
        if self.plain or computers or watch or side:  # otherwise a form can ask
            chosen = chosen or (DEFAULT_GAME, {})
        game = NewGame.local(*chosen, computers, watch, side) if chosen else None
        if self.plain and game:
            self._run(partial(self._line_by_line, Local(), game))
        else:
            self._full_screen(lambda app: app.play(game))

    def train(self, file: Path, number: int | None) -> bool:
        """Returns False if what was asked for is not a problem for the trainer."""
        if self.plain:
            return False
        from linkcable.client.app.study.trainer import problems_in

        problems = problems_in(list(games_in(file)))
        first = next((each for each in problems if each.number == number), None)
        if not problems or (number and not first):
            return False
        self._full_screen(lambda app: app.train(problems, first))
        return True

    def join(
        self, address: str | None, table: str | None, password: str, watch: bool, wall: bool = False
    ) -> None:
        if wall and self.plain:
            raise Illegal("The wall needs a terminal, without --plain, or /wall in a browser.")
        if wall and table:
            raise Illegal("The wall shows every public table, so it takes no --table.")
        goal = JoinGoal(watch, table, wall)
        endpoint = Remote(Address.read(address), password) if address is not None else None

        async def line_by_line() -> None:
            from linkcable.client.discovery.finder import the_only_host

            found = endpoint or Remote(await the_only_host(self._profile), password)
            await self._line_by_line(found, goal)

        if self.plain:
            self._run(line_by_line)
        else:
            self._full_screen(lambda app: app.join(endpoint, goal, password))

    def send_bot(
        self, player: "Player", name: str, address: str | None, table: str | None, password: str
    ) -> None:
        from linkcable.client.bot import connected, visit
        from linkcable.client.discovery.finder import the_only_host
        from linkcable.client.players.turns import Turns, running

        def tell(line: str) -> None:
            click.echo(printable(line), err=True)

        def print_result(reply: Reply | None) -> None:
            if isinstance(reply, Ended):
                click.echo(printable(reply.record.result))

        async def main() -> None:
            found = await the_only_host(self._profile) if address is None else Address.read(address)
            async with (
                running(player, self._profile.folder) as runner,
                connected(found, name, password) as session,
            ):
                tell(f"{session.name} has joined {found}.")
                session.listeners.append(print_result)
                await visit(session, partial(Turns(session).take_with_runner, runner, tell), table)

        self._run(main)

    def resume(self, number: int | None) -> None:
        if not self.plain and number is None:
            self._full_screen(lambda app: app.resume())
            return
        seats = self._profile.seats.unfinished()
        if number is None and len(seats) > 1:
            for place, seat in enumerate(seats, 1):
                click.echo(printable(f"{place}. {'; '.join(wording.saved_seat(seat))}"))
            raise Illegal("Choose one by its number: linkcable continue 1")
        if not seats:
            raise Illegal(
                "No unfinished game is saved here, or another terminal has it open."
                " A host keeps your seats too: join it to get them back."
            )
        if (number or 1) > len(seats):
            raise Illegal(f"Unfinished games that no terminal has open: {len(seats)}.")
        seat = seats[(number or 1) - 1]
        if self.plain:
            self._run(partial(self._line_by_line, seat.endpoint, seat))
        else:
            self._full_screen(lambda app: app.connect(seat.endpoint, seat))

    def replay(self, file: Path | None) -> None:
        from linkcable.client.plain.replay import replay_entries, replay_past

        if not self.plain:
            entries = list(games_in(file)) if file else []
            self._full_screen(lambda app: app.replay(file.name if file else "", entries))
        elif not file:
            self._run(
                partial(replay_past, self._profile, self._hosting, _typed_lines(), sys.stdout)
            )
        elif not replay_entries(games_in(file), sys.stdout):
            sys.exit(1)

    def _run(self, main: Callable[[], Awaitable[None]]) -> None:
        logging.getLogger("linkcable").addHandler(_fault_log(self._profile.folder))
        try:
            stopped_by = process.run(main)
        finally:
            with suppress(OSError):  # the terminal may have been closed
                if tally := self._profile.tally:
                    click.echo(f"Games won: {sum(tally)}. Games lost: {len(tally) - sum(tally)}.")
        if stopped_by:
            sys.exit(128 + stopped_by)

    async def _line_by_line(self, endpoint: Endpoint, goal: Goal) -> None:
        from linkcable.client.plain.main import run_plain

        await run_plain(self._profile, self._hosting, endpoint, goal, _typed_lines(), sys.stdout)

    def _full_screen(self, flow: Callable[["App"], Awaitable[None]]) -> None:
        from prompt_toolkit.input import create_input
        from prompt_toolkit.output import ColorDepth, create_output

        from linkcable.client.tui.app import App
        from linkcable.client.tui.terminal import Terminal
        from linkcable.client.tui.theme import Theme
        from linkcable.client.tui.ui import UI

        terminal = Terminal(create_input(), create_output())
        few = os.environ.get("TERM") in SIXTEEN_COLOURS and "COLORTERM" not in os.environ
        depth = ColorDepth.from_env() or (ColorDepth.DEPTH_4_BIT if few else terminal.depth)
        unicode = sys.platform == "win32" or locale.getencoding().lower() == "utf-8"
        ascii = self._ascii or self._profile.settings.ascii or not unicode
        ui = UI(terminal, Theme(self._theme, ascii, depth))
        self._run(lambda: ui.run(lambda: flow(App(ui, self._profile, self._hosting))))


def _fault_log(folder: Path) -> logging.Handler:
    """Faults go to a file, since the terminal is in use. It is made for the first of them."""
    handler = logging.FileHandler(
        folder / "faults.log", encoding="utf-8", errors="replace", delay=True
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return handler


def serve(endpoint: Hosted) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO, stream=sys.stdout)
    process.allow_many_files()
    process.run(partial(_serve, endpoint))
    logging.info("Stopped. Unfinished games resume when this port is served again.")


async def _serve(endpoint: Hosted) -> None:
    async with FolderHosting(folder := data_folder()).run(
        endpoint, gethostname(), unattended=True
    ) as server:
        logging.info("Serving at %s, with games kept in %s", server.addresses[0], folder)
        logging.info("Players can type: linkcable join %s", server.addresses[0].typed)
        logging.info("Or they can open http://%s in a browser", server.addresses[0])
        logging.info("This host's fingerprint is %s", fingerprint(server.key))
        for notice in server.notices:
            logging.info("%s", notice)
        await trio.sleep_forever()


class _TypedLines(TextIOWrapper):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        from linkcable.reading import decode

        return decode(cast(BinaryIO, self.buffer).readline(size), "The input")


def _typed_lines() -> TextIO:
    """Not sys.stdin, which Python cannot close at exit while a thread is still reading it."""
    source = 0 if sys.stdin else os.devnull
    return _TypedLines(open(source, "rb", closefd=source != 0), "utf-8")
