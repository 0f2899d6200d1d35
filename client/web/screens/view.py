"""What the page keeps for one of the navigator's screens, and the pieces that all of them use."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from linkcable.client.app.actions import Action, Group
from linkcable.client.app.client_navigator import ClientNavigator
from linkcable.client.app.screen import Screen
from linkcable.client.web.frame import Frame
from linkcable.client.web.messages import Memo
from linkcable.protocol.replies import Said

S = TypeVar("S", bound=Screen, covariant=True)

CHAT_SHOWN = 50
NESTED = (
    "replay", "lesson", "problem", "book", "retry", "career", "games", "tournaments", "results",
    "device",
)  # fmt: skip
"""The screens that can be open over any other. A reload leads to what is beneath."""


class Button(NamedTuple):
    ref: str
    id: str
    label: str
    enabled: bool
    primary: bool


class Entry(NamedTuple):
    """A line to type in."""

    ref: str
    id: str
    label: str


def buttons(actions: Iterable[Action], *groups: Group) -> tuple[Button, ...]:
    return tuple(
        Button(each.ref, each.id, each.label, each.offered, each.primary)
        for each in actions
        if each.group in groups and (each.offered or each.keeps_place)
    )


def entry(action: Action) -> Entry:
    return Entry(action.ref, action.id, action.asks)


def entries(actions: Iterable[Action], group: Group) -> tuple[Entry, ...]:
    return tuple(entry(each) for each in actions if each.group == group and each.offered)


class View(Generic[S]):
    frame_gap = 0.1
    """The least seconds between drawings, unless for the user's own input."""
    least_wait = 0.0
    """The same for drawings that only the passing of time calls for."""
    has_status = False
    """Whether it has a line for the navigator's status."""
    beneath = ""
    """The address of the screen beneath."""

    def __init__(self, screen: S, navigator: ClientNavigator) -> None:
        self.screen, self.navigator = screen, navigator

    @property
    def path(self) -> str:
        """Its address, which a reload comes back to."""
        name = self.screen.name
        return f"{self.beneath.rstrip('/')}/{name}" if name in NESTED else f"/{name}"

    @property
    def title(self) -> str:
        return self.screen.title

    @property
    def catches_back(self) -> bool:
        """Whether the browser's Back should do what Esc does, and not leave the screen."""
        return False

    def draw(self, frame: Frame) -> None:
        """Fill the slot "screen", and any slots in that."""
        raise NotImplementedError

    def draw_own_cells(self, frame: Frame) -> bool:
        """Draw only what a gesture has changed, if the rest can wait. Returns whether it did."""
        return False

    def draw_chat(self, frame: Frame, chat: Iterable[Said]) -> None:
        """An announcement joins it once its banner has gone."""
        lines = [
            line for line in list(chat)[-CHAT_SHOWN:] if line is not self.navigator.announcement
        ]
        frame.put("chat", "common.chat", tuple((line.name, line.text) for line in lines))

    def memo(self) -> Memo:
        """What inputs have set up that only this process knows, for `restore` in another."""
        return Memo()

    def restore(self, memo: Memo) -> None:
        """The memo comes from the browser, and may hold anything."""
