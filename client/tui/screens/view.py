"""What the terminal keeps for one of the navigator's screens, such as where its highlight is."""

from typing import Generic, TypeVar

from linkcable.client.app.actions import Action
from linkcable.client.app.notices import Toned
from linkcable.client.app.screen import ListScreen, Screen
from linkcable.client.tui.canvas import Canvas, Intent
from linkcable.client.tui.widgets import Picker, first_offered

S = TypeVar("S", bound=Screen, covariant=True)
L = TypeVar("L", bound=ListScreen, covariant=True)


class Typing(Intent):
    """Open the prompt of an action, with its text as the start."""


class View(Generic[S]):
    keys_help = ""
    """About the keys that are no action's."""
    takes_letters = False
    """Whether `key` gets h, j, k and l as they are, and not as arrows."""
    frame_gap = 0.0
    """The least seconds between drawings that no key asked for."""

    def __init__(self, screen: S) -> None:
        self.screen = screen

    @property
    def title(self) -> str:
        return self.screen.title

    def update(self) -> None:
        """Catch up with the screen. It comes before each drawing, and before each key."""

    def draw(self, canvas: Canvas) -> None:
        """Draw between the title line and the status line."""
        raise NotImplementedError

    def hint(self) -> Toned:
        """For the status line, if the screen has no status."""
        return "", ""

    def actions(self) -> list[Action]:
        """Those of whatever is highlighted."""
        return []

    def key(self, key: str) -> Intent | None:
        """Take a key that is no action's."""
        return None

    def paste(self, text: str) -> Intent | None:
        return Typing("say", text)

    def as_move(self, action: Action, text: str) -> str:
        """The move that a text means, if it was never meant for the prompt that it is in."""
        return ""


def body_of(canvas: Canvas) -> Canvas:
    return canvas.part(0, 1, canvas.width, canvas.height - 3)


class PickingView(View[S]):
    """A view with rows, of which one is highlighted."""

    def __init__(self, screen: S) -> None:
        super().__init__(screen)
        self.picker = Picker()

    def actions(self) -> list[Action]:
        return self.screen.actions_on(self.picker.subject) if self.picker.subject else []

    def key(self, key: str) -> Intent | None:
        self.picker.key(key)
        return first_offered(self.actions()) if key in ("space", "enter") else None

    def choose(self, subject: str) -> Intent | None:
        return first_offered(self.screen.actions_on(subject)) if subject else None


class ListView(PickingView[L]):
    title = ""

    def update(self) -> None:
        self.picker.follow([row.subject for row in self.screen.rows])

    def draw(self, canvas: Canvas) -> None:
        body, rows = body_of(canvas), self.screen.rows
        inside = body.middle(min(body.width - 2, 110), min(body.height, 40)).box(self.screen.title)
        inside = inside.part(0, self.draw_above(inside))
        self.picker.draw(inside, lambda n: rows[n].cells, lambda n: self.choose(rows[n].subject))
        if not rows:
            inside.centre(inside.height // 2, self.screen.empty)

    def draw_above(self, area: Canvas) -> int:
        """Draw whatever comes before the rows. Returns its height."""
        return 0
