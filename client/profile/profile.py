"""What a user's folder remembers between runs: settings, recent hosts, and seats in games."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from getpass import getuser
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from linkcable.client.profile.files import Files
from linkcable.client.profile.seats import SeatStore
from linkcable.engine.catalog import find_game
from linkcable.protocol.address import Address
from linkcable.protocol.requests import LONGEST_NAME

RECENT_HOSTS = 8

if TYPE_CHECKING:
    from linkcable.client.player import Player


class Settings(Struct):
    name: str = ""
    theme: str = "auto"
    ascii: bool = False
    introduced: list[str] = []
    """The games whose directions have been shown."""
    solved: list[str] = []
    """The positions of the problems that have been solved."""
    recent: list[Address] = []
    hosted: list[Address] = []
    """Where this user has hosted, so that a second terminal finds the game without multicast."""


def data_folder() -> Path:
    if chosen := os.environ.get("LINKCABLE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("linkcable", appauthor=False)


class Profile:
    """The person at a terminal, as their data folder and this run know them."""

    def __init__(self, folder: Path, chosen_name: str = "") -> None:
        self.folder, self.files = folder, Files(folder)
        self.chosen_name = chosen_name
        """The name given for this run, if one was."""
        self.players: dict[int, Player] = {}
        """The programs that this run's command line has named, by their `level`."""
        self.tally: list[bool] = []
        """Whether each solo game of this run was won."""
        self.seats = SeatStore(self.files)

    @property
    def settings(self) -> Settings:
        return self.files.load(self.folder / "settings.json", Settings) or Settings()

    @property
    def name(self) -> str:
        if name := self.chosen_name or self.settings.name:
            return name
        with suppress(OSError, KeyError):
            return getuser()[:LONGEST_NAME]
        return "Player"

    @contextmanager
    def editing(self) -> Iterator[Settings]:
        """Settings are a convenience, so a folder that cannot keep them does not stop a game."""
        settings = self.settings
        yield settings
        if settings != self.settings:
            self.files.save(self.folder / "settings.json", settings)

    def is_first_time(self, game: str) -> bool:
        """Whether a game's directions have yet to be shown. From now on they count as shown."""
        with self.editing() as settings:
            if is_first := game not in settings.introduced:
                settings.introduced.append(game)
        return is_first

    def unfinished(self, *, hosted_only: bool = False) -> str:
        """A sentence about the latest unfinished game that no terminal has open, if any."""
        store = self.seats
        for seat in [seat for seat, _ in store.hosted()] if hosted_only else store.unfinished():
            game = f"{find_game(seat.game).title} ({', '.join(seat.players)})"
            return f"Your game of {game} is unfinished."
        return ""

    def reminders(self) -> list[str]:
        """For a host who has started something else."""
        unfinished = self.unfinished(hosted_only=True)
        return [f"{unfinished} `linkcable continue` goes back to it."] if unfinished else []

    def remember(self, address: Address, *, hosted: bool = False) -> None:
        with self.editing() as settings:
            known = settings.hosted if hosted else settings.recent
            known[:] = [address, *(each for each in known if each != address)][:RECENT_HOSTS]
