"""What stands in for the lobby, the tournament or a table after a fault in its screen."""

from collections.abc import Callable
from functools import partial

from linkcable.client.app.actions import (
    Action,
    Follow,
    Step,
)
from linkcable.client.app.client import AnyClient
from linkcable.client.app.screen import Context, ListScreen
from linkcable.client.app.screens.room import RoomScreen


class BrokenScreen(RoomScreen, ListScreen):
    name, title = "broken", "Sorry"
    empty = "This screen could not be shown. Your seat and your moves are kept."

    def __init__(self, context: Context, client: AnyClient, try_again: Callable[[], Step]) -> None:
        super().__init__(context, client)
        self._try_again = try_again
        self.rows = []

    def actions(self) -> list[Action]:
        return [
            Action("retry", "try again", self._try_again, key="r", primary=True),
            Action("lobby", "lobby", partial(Follow, tournament=False), key="escape", group="back"),
            self._quit(),
        ]
